package load

import (
	"errors"
	"io/fs"
	"iter"
	"maps"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Reader reads files for one check, each only once. It records what it looked at, and what it could not see.
type Reader struct {
	// Inputs lists the paths that were looked at.
	Inputs []string
	// Skipped has a sentence for each kind of thing that could not be checked.
	Skipped []string
	// Quoted has the places whose text those sentences repeat.
	Quoted []diag.Location

	config *Config
	reads  map[string]read
	modes  map[string]modeResult
}

// NewReader returns a reader that goes on from where loading ended.
func (c *Config) NewReader() *Reader {
	r := c.reader
	return &Reader{
		Inputs: slices.Clip(r.Inputs), Skipped: slices.Clip(r.Skipped), Quoted: slices.Clip(r.Quoted),
		config: c, reads: maps.Clone(r.reads), modes: maps.Clone(r.modes),
	}
}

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

// Read reads a file that a config names, such as a prompt file, an env file or a package.
// If it cannot be seen, the check says so. An empty path is unknowable.
func (r *Reader) Read(name string) (string, error) {
	if r.isHidden(name) {
		name = ""
	}
	text, err := r.ReadOwn(name)
	if errors.Is(err, files.ErrUnknowable) {
		r.Skip(machineFilesSkipped)
	}
	return text, err
}

// isHidden reports whether NoMachineFiles hides a path. What the checkout lacks may exist on the daemon's machine.
func (r *Reader) isHidden(name string) bool {
	if !r.config.NoMachineFiles {
		return false
	}
	if name == "" || !r.config.Files[0].isInCheckout(name) {
		return true
	}
	_, err := r.mode(name)
	return err != nil
}

// ReadOwn reads a file that is kept with the config, once per check, and records it as an input.
func (r *Reader) ReadOwn(name string) (string, error) {
	if name == "" {
		return "", files.ErrUnknowable
	}
	result, done := r.reads[name]
	if !done {
		result.text, result.err = r.readInput(name)
		r.reads[name] = result
	}
	return result.text, result.err
}

// readInput is ReadOwn for a file that is needed only once.
func (r *Reader) readInput(name string) (string, error) {
	r.Inputs = append(r.Inputs, name)
	return r.config.World.Files.Read(name)
}

// Missing reports whether a file that a config names is known not to exist, without reading it.
func (r *Reader) Missing(name string) bool {
	if r.isHidden(name) {
		r.Skip(machineFilesSkipped)
		return false
	}
	_, err := r.mode(name)
	return errors.Is(err, fs.ErrNotExist)
}

// IsExposed reports whether other users are known to have access to a file. Git keeps no such modes,
// so those of a file that is yet to be installed say nothing.
func (r *Reader) IsExposed(name string) bool {
	c := r.config
	mode, err := r.mode(name)
	if c.NoMachineFiles || err != nil || mode.Perm()&0o077 == 0 {
		return false
	}
	return !c.Files[0].isCopy() || c.repository() == "" || !c.Files[0].isInCheckout(name)
}

// mode looks at a path once per check, and records it as an input.
func (r *Reader) mode(name string) (fs.FileMode, error) {
	if name == "" {
		return 0, files.ErrUnknowable
	}
	result, done := r.modes[name]
	if !done {
		result.mode, result.err = r.config.World.Files.Mode(name)
		r.modes[name] = result
		r.Inputs = append(r.Inputs, name)
	}
	return result.mode, result.err
}

func (r *Reader) isDirectory(name string) bool {
	mode, err := r.mode(name)
	return err == nil && mode.IsDir()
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

// Skip records, once, a sentence that says what could not be checked. If it repeats a config's text, quoted must
// say from where, so that any secret there is masked.
func (r *Reader) Skip(sentence string, quoted ...diag.Location) {
	if !slices.Contains(r.Skipped, sentence) {
		r.Skipped = append(r.Skipped, sentence)
		r.Quoted = append(r.Quoted, quoted...)
	}
}

// TextOf returns the text of a file that the check has read, or "".
func (r *Reader) TextOf(name string) string { return r.reads[name].text }

// Texts yields the path and the text of each file that the check has read.
func (r *Reader) Texts() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for name, result := range r.reads {
			if !yield(name, result.text) {
				return
			}
		}
	}
}
