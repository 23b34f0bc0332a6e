package host

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// The reasons for which [Rewrite] leaves a file alone.
var (
	ErrChanged  = errors.New("it changed while it was being checked")
	ErrReadOnly = errors.New("it is read-only")
)

// Rewrite atomically replaces the text of a file that still holds old. It writes through
// symbolic links, and keeps the file's mode and owner.
func Rewrite(osPath, old, text string) error { return Cause(rewrite(osPath, old, text)) }

func rewrite(osPath, old, text string) error {
	target, err := filepath.EvalSymlinks(osPath)
	if err != nil {
		return err
	}
	info, err := statRegular(target)
	if err != nil {
		return err
	}
	if info.Mode()&0o222 == 0 {
		return ErrReadOnly
	}
	// The name does not end in .toml, so a daemon that watches the directory will not load it.
	draft, err := os.CreateTemp(filepath.Dir(target), ".pin-lsp-*.tmp")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := fill(draft, text, info); err != nil {
		return err
	}
	if current, err := ReadFile(target); err != nil || current != old {
		return ErrChanged
	}
	return os.Rename(draft.Name(), target)
}

func fill(draft *os.File, text string, like fs.FileInfo) error {
	defer draft.Close()
	if _, err := draft.WriteString(text); err != nil {
		return err
	}
	if err := copyOwner(draft, like); err != nil {
		return err
	}
	if err := draft.Chmod(like.Mode()); err != nil {
		return err
	}
	return draft.Sync()
}
