package config

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

type read struct {
	text string
	err  error
}

// Read reads a file once per check, and records it as an input. An empty path is unknowable.
func (c *Config) Read(name string) (string, error) {
	result, done := c.reads[name]
	if !done {
		result.err = files.ErrUnknowable
		if name != "" {
			result.text, result.err = c.World.Files.Read(name)
			c.Inputs = append(c.Inputs, name)
		}
		c.reads[name] = result
	}
	return result.text, result.err
}

// Missing reports whether a file is known not to exist, without reading it.
func (c *Config) Missing(name string) bool {
	const probe = "\x00" // keeps these results apart from those of Read
	result, done := c.reads[probe+name]
	if !done && name != "" {
		_, result.err = c.World.Files.Mode(name)
		c.reads[probe+name] = result
		c.Inputs = append(c.Inputs, name)
	}
	return errors.Is(result.err, fs.ErrNotExist)
}

// Cause says why a file could not be read, to follow its name.
func Cause(err error) string {
	var pathError *fs.PathError
	switch {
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
func (f *File) Resolve(written string) string { return f.Config.resolve(f.Dir, written) }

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
		return path.Join(c.Home, written[1:])
	case path.IsAbs(written):
		return path.Clean(written)
	case hasDrive(dir):
		written = strings.ReplaceAll(written, `\`, "/")
		if hasDrive(written) {
			return path.Clean(strings.ToUpper(written[:1]) + written[1:])
		}
	}
	return path.Join(dir, written)
}

func hasDrive(name string) bool { return len(name) >= 2 && name[1] == ':' }
