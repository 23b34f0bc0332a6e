package load

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Look returns nil if a path that a config leads to exists. If it cannot be seen, the check says so.
func (r *Reader) Look(name string) error {
	if r.isHidden(name) {
		name = ""
	}
	_, err := r.mode(name)
	if errors.Is(err, files.ErrUnknowable) {
		r.Skip(machineFilesSkipped)
	}
	return err
}

// ListAll returns the sorted names of the files and directories in dir. What is absent, or no directory, has none.
// With [files.ErrUnknowable] there may be more.
func (r *Reader) ListAll(dir string) ([]string, error) {
	if err := r.Look(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if !r.isDirectory(dir) {
		return nil, nil
	}
	names, fileErr := r.config.World.Files.List(dir)
	dirs, dirErr := files.Subdirectories(r.config.World.Files, dir)
	names = slices.Concat(names, dirs)
	slices.Sort(names)
	if fileErr != nil {
		return slices.Compact(names), fileErr
	}
	return slices.Compact(names), dirErr
}
