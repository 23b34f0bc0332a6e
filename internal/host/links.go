package host

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Directories is the layout of the real disk, in the checker's form of paths.
type Directories struct{}

// ReadDir lists a directory, sorted. A link counts as a file, whatever it points to.
func (Directories) ReadDir(dir string) (fileNames, dirNames []string, err error) {
	entries, err := os.ReadDir(Native(dir))
	for _, entry := range entries {
		if entry.IsDir() {
			dirNames = append(dirNames, entry.Name())
		} else {
			fileNames = append(fileNames, entry.Name())
		}
	}
	return fileNames, dirNames, Cause(err)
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
