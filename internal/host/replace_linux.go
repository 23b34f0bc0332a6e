package host

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// newReplacement creates an empty file that can take the place of target with nothing lost.
// It returns nil if there can be none.
func newReplacement(target string, like fs.FileInfo) *os.File {
	stat := like.Sys().(*syscall.Stat_t)
	if stat.Nlink > 1 || hasAttributes(target) {
		return nil
	}
	// The name does not end in .toml, so a daemon that watches the directory will not load it.
	draft, err := os.CreateTemp(filepath.Dir(target), ".pin-lsp-*.tmp")
	if err != nil {
		return nil
	}
	err = errors.Join(draft.Chown(int(stat.Uid), int(stat.Gid)), draft.Chmod(like.Mode()))
	// A new file has attributes if it inherits an ACL from its directory.
	if err != nil || hasAttributes(draft.Name()) {
		draft.Close()
		os.Remove(draft.Name())
		return nil
	}
	return draft
}

// hasAttributes reports whether a file may have extended attributes. An ACL is one.
func hasAttributes(name string) bool {
	size, err := syscall.Listxattr(name, nil)
	return size > 0 || err != nil && !errors.Is(err, syscall.ENOTSUP)
}
