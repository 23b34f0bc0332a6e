package files

import (
	"errors"
	"io/fs"
	"strings"
)

// SubdirectoryLister is a [System] that can tell with one call which of many directories exist.
type SubdirectoryLister interface {
	// Subdirectories returns the names in dir that are, or may lead to, directories, in any order.
	Subdirectories(dir string) ([]string, error)
}

// Subdirectories asks a [SubdirectoryLister]. Of any other system, the answer is [ErrUnknowable].
func Subdirectories(system System, dir string) ([]string, error) {
	if lister, ok := system.(SubdirectoryLister); ok {
		return lister.Subdirectories(dir)
	}
	return nil, ErrUnknowable
}

// Subdirectories implements [SubdirectoryLister].
func (o Overlay) Subdirectories(dir string) ([]string, error) {
	names, err := Subdirectories(o.Base, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	prefix := strings.TrimSuffix(dir, "/") + "/"
	for name := range o.Texts {
		below, isBelow := strings.CutPrefix(name, prefix)
		if first, _, isNested := strings.Cut(below, "/"); isBelow && isNested {
			names = append(names, first)
		}
	}
	return names, nil
}

// Subdirectories implements [SubdirectoryLister]. Where nothing can be read, no directory is worth a look.
func (failing) Subdirectories(string) ([]string, error) { return nil, nil }
