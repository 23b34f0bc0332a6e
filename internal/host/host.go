// Package host gives the checker the real file system and environment.
package host

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
)

// Env reads the directories that the daemon would use from the process's environment.
func Env() pincore.Env {
	home, _ := os.UserHomeDir() // Without one, paths under ~ are unknowable.
	return pincore.Env{
		Home:       Slash(home),
		ConfigHome: Slash(os.Getenv("XDG_CONFIG_HOME")),
		StateHome:  Slash(os.Getenv("XDG_STATE_HOME")),
		ConfigFile: Slash(os.Getenv("HARNESS_CONFIG")),
	}
}

// Slash turns a path of this system into the checker's form: absolute, clean and
// slash-separated, with an upper-case drive letter. The empty path stays empty.
func Slash(osPath string) string {
	if osPath == "" {
		return ""
	}
	if absolute, err := filepath.Abs(osPath); err == nil {
		osPath = absolute
	}
	if volume := filepath.VolumeName(osPath); strings.HasSuffix(volume, ":") {
		osPath = strings.ToUpper(volume) + osPath[len(volume):]
	}
	return filepath.ToSlash(osPath)
}

// Native turns one of the checker's paths into this system's form.
func Native(path string) string { return filepath.FromSlash(path) }
