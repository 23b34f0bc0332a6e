package host

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Directories is the layout of the real disk, in the checker's form of paths.
type Directories struct{}

// ReadDir lists a directory, sorted by name.
func (Directories) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(Native(dir))
	return entries, Cause(err)
}

// IsLink reports whether the last element of a path is a symbolic link.
func (Directories) IsLink(path string) bool {
	info, err := os.Lstat(Native(path))
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// RealPath returns [RealPath] of path.
func (Directories) RealPath(path string) string { return RealPath(Native(path)) }

// RealPath returns the checker's form of a path with its symbolic links resolved, as far as the path exists.
func RealPath(osPath string) string {
	osPath = Native(Slash(osPath))
	missing := ""
	for {
		target, err := filepath.EvalSymlinks(osPath)
		if err == nil {
			return Slash(filepath.Join(target, missing))
		}
		parent := filepath.Dir(osPath)
		if parent == osPath {
			return Slash(filepath.Join(osPath, missing))
		}
		osPath, missing = parent, filepath.Join(filepath.Base(osPath), missing)
	}
}

// LinkTarget returns what the symbolic link at one of the checker's paths points to, or "" if it is not one.
func LinkTarget(path string) string {
	target, _ := os.Readlink(Native(path))
	return filepath.ToSlash(target)
}
