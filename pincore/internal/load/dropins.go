package load

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// MaxDropIns is the most drop-ins that one config may have.
const MaxDropIns = 10_000

// addSiblings checks a drop-in with its neighbours, where no main file is to be found.
func (c *Config) addSiblings(entry *File) {
	c.Files = nil
	placement := Placement{schema.DropIn, Inferred, "its directory is named " + path.Base(entry.Dir)}
	c.readDropIns(entry.Dir, placement, entry, diag.Range{})
}

func (c *Config) addDropIns(main *File) {
	written, at := main.dropInSetting()
	if written == "" {
		return
	}
	dir := main.dropInDir
	if dir != "" && chezmoi.IsTOML(main.Path) && c.World.Files.Same(dir, files.Dir(main.Path)) {
		c.LacksFiles = true
		main.report(diag.Diagnostic{
			Code: diag.InvalidValue, Range: at,
			Message: "harness_d is this file's own directory, so the daemon would read this file again as a drop-in",
			Help:    "use a directory of its own, such as harness.d",
		})
		if c.Entry == main {
			return
		}
	}
	placement := Placement{schema.DropIn, Claimed, "it is in the harness_d of " + path.Base(main.Path)}
	c.readDropIns(dir, placement, main, at)
}

var errTooMany = errors.New("too many drop-ins")

// readDropIns adds the files of dir, and reports those that it cannot read at a place in owner.
// An Entry that is not yet among Files is one of them, saved or not.
func (c *Config) readDropIns(dir string, placement Placement, owner *File, at diag.Range) {
	reportUnreadable := func(name string, err error) {
		c.HasUnseenDropIns = true
		c.markPartial("Drop-ins are out of sight, so they and the rules that need the whole config were skipped.")
		if !errors.Is(err, files.ErrUnknowable) {
			d := unreadableDropIn(dir, name, err)
			d.Range = at
			owner.report(d)
		}
	}
	areInstalled := owner == c.Entry && owner.hasInstalledDropIns()
	names, err := c.listDropIns(dir, areInstalled)
	if err != nil {
		reportUnreadable(dir, err)
	} else if areInstalled {
		sentence := "This copy has no drop-ins of its own, so the installed ones in " + dir + " were read."
		c.reader.Skip(sentence, owner.Locate(at))
	}
	entryName := ""
	if !slices.Contains(c.Files, c.Entry) {
		entryName = path.Base(c.Entry.Path)
		if i, listed := slices.BinarySearch(names, entryName); !listed {
			names = slices.Insert(names, i, entryName)
		}
		if c.Entry.Scope == "" {
			c.Entry.Placement = placement
		}
	}
	// Joining and splitting each path makes a keystroke among 1,000 drop-ins noticeably slower.
	cleanDir, prefix := files.Clean(dir), strings.TrimSuffix(files.Join(dir, "name"), "name")
	c.Files, c.reader.Inputs = slices.Grow(c.Files, len(names)+1), slices.Grow(c.reader.Inputs, len(names))
	for _, name := range c.dropInsAmong(dir, names, entryName, owner) {
		if name == entryName {
			c.Files = append(c.Files, c.Entry)
			continue
		}
		name = prefix + name
		if name == owner.Path {
			continue
		}
		text, err := c.reader.readInput(name)
		if err != nil {
			reportUnreadable(name, err)
			continue
		}
		file := c.parseIn(cleanDir, name, text, ConfigFile)
		// With no main file, only the directory's name says that this is a drop-in, and a comment outranks that.
		if placement.Basis == Inferred && slices.ContainsFunc(file.Directives, Directive.namesMainScope) {
			continue
		}
		file.Placement, file.Installed = placement, areInstalled
		c.Files = append(c.Files, file)
	}
}

func (c *Config) listDropIns(dir string, isInstalled bool) ([]string, error) {
	if dir == "" || isInstalled && c.NoMachineFiles {
		c.LacksDropInDir = c.NoMachineFiles
		return nil, files.ErrUnknowable
	}
	c.reader.Inputs = append(c.reader.Inputs, dir)
	names, err := c.World.Files.List(dir)
	if c.NoMachineFiles && errors.Is(err, fs.ErrNotExist) {
		c.LacksDropInDir = true
		err = files.ErrUnknowable // It may exist only on the daemon's machine.
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.HasSuffix(name, ".toml") && !strings.HasSuffix(chezmoi.TargetOf(name).Name, ".toml")
	})
	if len(names) > MaxDropIns {
		return nil, errTooMany
	}
	return names, err
}

func unreadableDropIn(dir, name string, err error) diag.Diagnostic {
	d := diag.Diagnostic{
		Code:    diag.FileUnreadable,
		Message: "the drop-in " + phrase.Quote(path.Base(name)) + " " + Cause(err),
		Help:    "repair it, or move it out of the directory",
	}
	switch {
	case errors.Is(err, errTooMany):
		d.Code, d.Help = diag.LimitExceeded, "put several harnesses in one file"
		d.Message = fmt.Sprintf("harness_d holds more than the limit of %d drop-ins, so they were not checked",
			MaxDropIns)
	case name == dir:
		d.Message = "the drop-in directory " + phrase.Quote(name) + " " + Cause(err)
		d.Help = "create it, or correct the path; a relative one starts at this file's directory"
	case errors.Is(err, files.ErrTooLarge):
		d.Code, d.Message, d.Help = diag.LimitExceeded, d.Message+", so it was not checked", "split it"
	case errors.Is(err, fs.ErrNotExist):
		d.Message = "the drop-in " + phrase.Quote(path.Base(name)) +
			" is a link to nothing, as an editor's lock file is, and that fails the whole load"
		d.Help = "remove the link"
	}
	return d
}
