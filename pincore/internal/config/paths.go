package config

import (
	"errors"
	"io/fs"
	"iter"
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

type read struct {
	text string
	err  error
}

type modeResult struct {
	mode fs.FileMode
	err  error
}

const machineFilesSkipped = "The rules that need files of the daemon's machine, " +
	"such as prompts, env files and packages, were skipped."

// Read reads a file of the daemon's machine, such as a prompt file, an env file or a package.
// If it cannot be seen, the check says so. An empty path is unknowable.
func (c *Config) Read(name string) (string, error) {
	if c.NoMachineFiles {
		name = ""
	}
	text, err := c.ReadOwn(name)
	if errors.Is(err, files.ErrUnknowable) {
		c.Skip(machineFilesSkipped)
	}
	return text, err
}

// ReadOwn reads a file that is kept with the config, once per check, and records it as an input.
func (c *Config) ReadOwn(name string) (string, error) {
	if name == "" {
		return "", files.ErrUnknowable
	}
	result, done := c.reads[name]
	if !done {
		result.text, result.err = c.readInput(name)
		c.reads[name] = result
	}
	return result.text, result.err
}

// readInput is ReadOwn for a file that is needed only once.
func (c *Config) readInput(name string) (string, error) {
	c.Inputs = append(c.Inputs, name)
	return c.World.Files.Read(name)
}

// Missing reports whether a file of the daemon's machine is known not to exist, without reading it.
func (c *Config) Missing(name string) bool {
	if c.NoMachineFiles {
		c.Skip(machineFilesSkipped)
		return false
	}
	_, err := c.mode(name)
	return errors.Is(err, fs.ErrNotExist)
}

// mode looks at a path once per check, and records it as an input.
func (c *Config) mode(name string) (fs.FileMode, error) {
	if name == "" {
		return 0, files.ErrUnknowable
	}
	result, done := c.modes[name]
	if !done {
		result.mode, result.err = c.World.Files.Mode(name)
		c.modes[name] = result
		c.Inputs = append(c.Inputs, name)
	}
	return result.mode, result.err
}

func (c *Config) isDirectory(name string) bool {
	mode, err := c.mode(name)
	return err == nil && mode.IsDir()
}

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

// Cause says why a file could not be read, to follow its name.
func Cause(err error) string {
	var pathError *fs.PathError
	switch {
	case errors.Is(err, files.ErrBrokenLink):
		return err.Error()
	case errors.Is(err, fs.ErrNotExist):
		return "does not exist"
	case errors.Is(err, files.ErrDirectory), errors.Is(err, files.ErrIrregular), errors.Is(err, files.ErrTooLarge):
		return err.Error()
	case errors.As(err, &pathError):
		err = pathError.Err
	}
	return "cannot be read (" + err.Error() + ")"
}

// Resolve returns the file that a path in this file names, or "" if that cannot be known.
func (f *File) Resolve(written string) string {
	if !path.IsAbs(written) && f.mayBeInSource() {
		return f.resolveInSource(written)
	}
	return f.Config.resolve(f.Dir, written)
}

// ResolveField is Resolve for a field's path, which starts from its package if it came from one.
func (t *Table) ResolveField(field *Field, written string) string {
	if field.Packaged {
		return t.File.Config.resolve(t.Package.Dir, written)
	}
	return t.File.Resolve(written)
}

func (c *Config) resolve(dir, written string) string {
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
