//go:build unix

package host

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner keeps a private file readable by the daemon's user when root has rewritten it.
func copyOwner(file *os.File, like fs.FileInfo) error {
	owner := like.Sys().(*syscall.Stat_t)
	err := file.Chown(int(owner.Uid), int(owner.Gid))
	if int(owner.Uid) == os.Geteuid() {
		return nil // Only the group can have been refused, and the owner loses nothing by that.
	}
	return err
}
