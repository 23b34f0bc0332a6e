package load

import (
	"iter"
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// directoriesUpFrom yields dir and each directory above it.
func directoriesUpFrom(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for yield(dir) {
			parent := files.Dir(dir)
			if parent == dir || path.Base(dir) == ".." || hasDrive(dir) && !hasDrive(parent) {
				return
			}
			dir = parent
		}
	}
}

// Resolve returns the file that a path in this file names, or "" if that cannot be known.
// In a copy of the global config, a path into the daemon's directory leads to the checkout's file if there is one.
func (f *File) Resolve(written string) string {
	if name, found := f.config.Files[0].standIn(written); found && !f.Installed {
		return name
	}
	return f.resolveAsWritten(written)
}

func (f *File) resolveAsWritten(written string) string {
	if !path.IsAbs(written) && f.mayBeInSource() {
		return f.resolveInSource(written)
	}
	return f.config.ResolveFrom(f.Dir, written)
}

// ResolveFrom is [File.Resolve] for a path that starts at dir.
func (c *Config) ResolveFrom(dir, written string) string {
	switch {
	case written == "~" || strings.HasPrefix(written, "~/"):
		if c.Home == "" {
			return ""
		}
		return files.Join(c.Home, written[1:])
	case hasDrive(dir) || files.Share(dir) != "":
		return resolveOnWindows(dir, strings.ReplaceAll(written, `\`, "/"))
	case path.IsAbs(written):
		return path.Clean(written)
	}
	return files.Join(dir, written)
}

func resolveOnWindows(dir, written string) string {
	switch {
	case hasDrive(written):
		return path.Clean(strings.ToUpper(written[:1]) + written[1:])
	case files.Share(written) != "" && strings.EqualFold(serverOf(written), serverOf(dir)):
		return files.Clean(written)
	case strings.HasPrefix(written, "//"):
		// To look would connect, with the user's credentials, to any machine that a config names.
		return ""
	case path.IsAbs(written):
		// On a network share, such as a WSL distribution, "/" is the root of that share.
		return files.Clean(files.Share(dir) + path.Clean(written))
	}
	return files.Join(dir, written)
}

func serverOf(name string) string { return path.Dir(files.Share(name)) }

func hasDrive(name string) bool { return len(name) >= 2 && name[1] == ':' }

// IsMachinePath reports whether a path, as written, starts at the root or the home directory of a machine.
func IsMachinePath(written string) bool {
	return path.IsAbs(written) || strings.HasPrefix(written, "~") || hasDrive(written)
}

func withSlashes(written string) string { return path.Clean(strings.ReplaceAll(written, `\`, "/")) }
