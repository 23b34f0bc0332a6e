package files

import (
	"io/fs"
	"path"
	"strings"
	"unicode"
)

// HasDrive reports whether a path starts with a Windows drive, such as "C:".
func HasDrive(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	return len(first) == 2 && first[1] == ':' && unicode.IsLetter(rune(first[0]))
}

// IsAbs reports whether a path is absolute on any platform.
func IsAbs(name string) bool { return path.IsAbs(name) || HasDrive(name) }

// AbsoluteOnly is a system as a text with no directory sees it: relative paths are unknowable.
type AbsoluteOnly struct{ Base System }

func (a AbsoluteOnly) at(name string) System {
	if IsAbs(name) {
		return a.Base
	}
	return Unknowable
}

// Read implements [System].
func (a AbsoluteOnly) Read(name string) (string, error) { return a.at(name).Read(name) }

// Mode implements [System].
func (a AbsoluteOnly) Mode(name string) (fs.FileMode, error) { return a.at(name).Mode(name) }

// List implements [System].
func (a AbsoluteOnly) List(dir string) ([]string, error) { return a.at(dir).List(dir) }

// Same implements [System].
func (a AbsoluteOnly) Same(first, second string) bool {
	return first == second || IsAbs(second) && a.at(first).Same(first, second)
}

// Subdirectories implements [SubdirectoryLister].
func (a AbsoluteOnly) Subdirectories(dir string) ([]string, error) {
	return Subdirectories(a.at(dir), dir)
}
