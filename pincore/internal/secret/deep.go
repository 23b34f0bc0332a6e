package secret

import (
	"reflect"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// CleanAll returns a copy of value in which every string, at any depth, is cleaned. It uses
// reflection so that a field which is added later is covered too.
//
// What is used rather than read stays: edits, fields named Path, and strings of a named type,
// such as codes.
func CleanAll[T any](s *Set, value T) T {
	if s != nil {
		s.cleanInPlace(reflect.ValueOf(&value).Elem())
	}
	return value
}

// cleanInPlace changes v, but copies what v points to, which may be shared.
func (s *Set) cleanInPlace(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet(), v.IsZero(), v.Type() == reflect.TypeFor[diag.Edit]():
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(s.Clean(v.String()))
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if v.Type().Field(i).Name != "Path" {
				s.cleanInPlace(v.Field(i))
			}
		}
	case kind == reflect.Pointer:
		v.Set(s.cleanCopy(v.Elem()).Addr())
	case kind == reflect.Interface:
		v.Set(s.cleanCopy(v.Elem()))
	case kind == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			s.cleanInPlace(v.Index(i))
		}
	}
}

func (s *Set) cleanCopy(v reflect.Value) reflect.Value {
	copied := reflect.New(v.Type()).Elem()
	copied.Set(v)
	s.cleanInPlace(copied)
	return copied
}
