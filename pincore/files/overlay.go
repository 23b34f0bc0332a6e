package files

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Overlay lays texts held in memory, such as unsaved buffers, over another system.
// Over [Empty] they are a complete set of files; over [Unknowable], a partial one.
type Overlay struct {
	// Texts maps clean paths to their contents.
	Texts map[string]string
	Base  System
}

// Read implements [System].
func (o Overlay) Read(name string) (string, error) {
	text, held := o.Texts[name]
	switch {
	case len(text) > MaxSize:
		return "", ErrTooLarge
	case held:
		return text, nil
	}
	text, err := o.Base.Read(name)
	if errors.Is(err, fs.ErrNotExist) && o.holdsBelow(name) {
		return "", ErrDirectory
	}
	return text, err
}

// Mode implements [System]. A text that exists only in memory counts as private to its owner.
func (o Overlay) Mode(name string) (fs.FileMode, error) {
	mode, err := o.Base.Mode(name)
	if err == nil {
		return mode, nil
	}
	if _, held := o.Texts[name]; held {
		return 0o600, nil
	}
	if o.holdsBelow(name) {
		return fs.ModeDir | 0o700, nil
	}
	return 0, err
}

// List implements [System].
func (o Overlay) List(dir string) ([]string, error) {
	listed, err := o.Base.List(dir)
	names := slices.Clone(listed)
	for name := range o.Texts {
		if Dir(name) == dir {
			names = append(names, path.Base(name))
		}
	}
	if errors.Is(err, fs.ErrNotExist) && o.holdsBelow(dir) {
		err = nil
	}
	slices.Sort(names)
	return slices.Compact(names), err
}

// Same implements [System].
func (o Overlay) Same(a, b string) bool { return a == b || o.Base.Same(a, b) }

func (o Overlay) holdsBelow(dir string) bool {
	prefix := strings.TrimSuffix(dir, "/")
	for name := range o.Texts {
		below, hasPrefix := strings.CutPrefix(name, prefix)
		if hasPrefix && strings.HasPrefix(below, "/") || dir == "." && !path.IsAbs(name) {
			return true
		}
	}
	return false
}
