// Package version names the release that this binary was built from.
package version

import (
	"runtime/debug"
	"strings"
)

const unstamped = "dev"

// Version is stamped by the linker's -X flag.
var Version = unstamped

// String returns the stamped version, else the one that `go install` recorded, else "dev".
func String() string {
	if Version == unstamped {
		if info, ok := debug.ReadBuildInfo(); ok {
			if recorded, tagged := strings.CutPrefix(info.Main.Version, "v"); tagged {
				return recorded
			}
		}
	}
	return Version
}
