// Package files is the checker's view of a file system. To the checker a file is
// present, absent or unknowable, and a rule that needs an unknowable one is skipped.
//
// Paths are slash-separated on every platform, so a Windows path reads "C:/dir/file".
package files

import (
	"errors"
	"io/fs"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 8 << 20

// A System reports an absent file with [fs.ErrNotExist], and these where they apply.
// Error texts are shown to the user after the path, so they should not repeat it.
var (
	ErrUnknowable = errors.New("cannot be seen from here")
	ErrDirectory  = errors.New("is a directory")
	ErrIrregular  = errors.New("is not a regular file")
	ErrTooLarge   = errors.New("is over the limit of 8 MiB a file")
	// ErrBrokenLink is a kind of [fs.ErrNotExist].
	ErrBrokenLink error = brokenLinkError{}
)

// IsAbsent reports whether an error says that there is nothing at a path, not even a broken link.
func IsAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) && !errors.Is(err, ErrBrokenLink)
}

type brokenLinkError struct{}

func (brokenLinkError) Error() string { return "is a link to a file that does not exist" }
func (brokenLinkError) Unwrap() error { return fs.ErrNotExist }

// System gives read access to files. It follows symbolic links, and never blocks on a
// pipe or a device.
type System interface {
	// Read returns the text of a regular file of at most [MaxSize] bytes.
	Read(path string) (string, error)
	// Mode returns the type and permissions of a file or directory.
	Mode(path string) (fs.FileMode, error)
	// List returns the sorted names of the entries of dir that are not themselves
	// directories; links are listed whatever they point to. With [ErrUnknowable] it
	// returns the names that are known, and there may be more.
	List(dir string) ([]string, error)
	// Same reports whether two paths lead to one file or directory.
	Same(a, b string) bool
}

var (
	// Unknowable is a system of which nothing is known.
	Unknowable System = failing{ErrUnknowable}
	// Empty is a system known to hold no files.
	Empty System = failing{fs.ErrNotExist}
)

type failing struct{ err error }

func (f failing) Read(string) (string, error)      { return "", f.err }
func (f failing) Mode(string) (fs.FileMode, error) { return 0, f.err }
func (f failing) List(string) ([]string, error)    { return nil, f.err }
func (failing) Same(a, b string) bool              { return a == b }
