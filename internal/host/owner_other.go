//go:build !unix

package host

import (
	"io/fs"
	"os"
)

// copyOwner has nothing to do where a new file takes its access rights from its directory.
func copyOwner(*os.File, fs.FileInfo) error { return nil }
