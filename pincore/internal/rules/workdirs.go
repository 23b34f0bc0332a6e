package rules

import (
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// workdirOf returns the directory that a harness runs in, or "" if only the running daemon can know it.
func workdirOf(harness *config.Table) string {
	file, field := harness.File, harness.Field("workdir")
	written := field.Text()
	if field != nil && field.State != config.Valid && field.State != config.Unset || strings.Contains(written, "{{") {
		return ""
	}
	isAbsolute := path.IsAbs(written) || strings.HasPrefix(written, "~") || strings.IndexByte(written, ':') == 1
	if !isAbsolute && file.Scope != schema.Project {
		return ""
	}
	return file.Resolve(written)
}

// levelsBelowRoot counts the directories from dir up to the root of its repository or project. With no root it is 0.
func (c *checker) levelsBelowRoot(dir string, file *config.File) int {
	for levels := 0; ; levels++ {
		if file.Scope == schema.Project && dir == file.Dir || !c.Missing(files.Join(dir, ".git")) {
			return levels
		}
		if dir == c.Home || dir == files.Dir(dir) {
			return 0
		}
		dir = files.Dir(dir)
	}
}

// siblings is what is known of the directories inside one parent.
type siblings struct {
	asked int
	// names is nil until the parent has been listed.
	names map[string]bool
}

// mayBeDirectory is false for a directory that is known to be absent. Once a few have been asked for in one parent,
// it lists that parent. Looking for each makes a keystroke among 1,000 harnesses with workdirs 30% slower.
func (c *checker) mayBeDirectory(dir string) bool {
	const worthListing = 3
	parent, name := path.Split(dir)
	known := c.siblings[parent]
	if known == nil {
		known = &siblings{}
		c.siblings[parent] = known
	}
	known.asked++
	if known.asked == worthListing {
		known.names = c.subdirectories(files.Clean(parent))
	}
	if known.names != nil && name != "" {
		return known.names[name]
	}
	return !c.Missing(dir)
}

// subdirectories returns nil if dir cannot be listed.
func (c *checker) subdirectories(dir string) map[string]bool {
	if c.NoMachineFiles {
		return nil
	}
	names, err := files.Subdirectories(c.World.Files, dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	c.Inputs = append(c.Inputs, dir)
	found := make(map[string]bool, len(names))
	for _, name := range names {
		found[name] = true
	}
	return found
}
