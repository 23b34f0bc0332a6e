package config

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// MaxDropIns is the most drop-ins that one config may have.
const MaxDropIns = 10_000

// Load reads the config that the file at name, holding text, is part of.
func Load(name, text string, world World) *Config {
	c := &Config{World: world, reads: map[string]read{}}
	entry := c.parse(name, text)
	c.Entry, c.Files = entry, []*File{entry}

	if scope := c.ScopeOf(name); scope != "" && !slices.Contains(schema.Scopes, scope) {
		entry.refuseScope(scope)
		return c
	}
	var main *File
	entry.Placement = entry.claim()
	if entry.Scope == "" || entry.Scope == schema.DropIn {
		main = c.findMain(entry)
	}
	switch {
	case main != nil:
		c.Files[0] = main
		c.addDropIns(main)
	case (entry.Scope == "" || entry.Scope == schema.DropIn) && isDropInDirName(entry.Dir) && isDropInName(name):
		c.addSiblings(entry)
	case entry.Scope == schema.DropIn:
		c.Partial = true
	default:
		if entry.Scope == "" {
			entry.Placement = entry.infer()
		}
		if entry.Scope == schema.Global {
			c.addDropIns(entry)
		}
	}
	c.bindFiles()
	return c
}

// refuseScope reports a caller's mistake. No check is made, since its result would mean nothing.
func (f *File) refuseScope(scope schema.Scope) {
	f.Tree = &syntax.Tree{Text: f.Tree.Text, Root: &syntax.Node{Kind: syntax.Table}, Refused: true}
	f.Placement = Placement{scope, Claimed, "an option or setting says so"}
	f.Report(diag.Diagnostic{
		Code:    diag.WrongScope,
		Message: "unknown scope " + Show(string(scope)) + ", so the file was not checked",
		Help:    "use global, project or drop-in",
	})
}

func (c *Config) parse(name, text string) *File {
	file := &File{Config: c, Path: name, Dir: path.Dir(name), Format: c.Format, Tree: syntax.Parse(text)}
	file.readDirectives()
	return file
}

// addSiblings checks a drop-in with its neighbours, where no main file is to be found.
func (c *Config) addSiblings(entry *File) {
	c.Files = nil
	placement := Placement{schema.DropIn, Inferred, "its directory is named " + path.Base(entry.Dir)}
	c.readDropIns(entry.Dir, placement, entry, diag.Range{})
	c.Partial = true
}

func (c *Config) addDropIns(main *File) {
	written, at := main.dropInSetting()
	if written == "" {
		return
	}
	dir := main.DropInDir()
	if dir != "" && isDropInName(main.Path) && c.World.Files.Same(dir, path.Dir(main.Path)) {
		c.Partial = true
		main.Report(diag.Diagnostic{
			Code: diag.InvalidValue, Range: at,
			Message: "harness_d is this file's own directory, so the daemon would read this file again as a drop-in",
			Help:    "use a directory of its own, such as harness.d",
		})
		if c.Entry == main {
			return
		}
	}
	c.readDropIns(dir, Placement{schema.DropIn, Claimed, "it is in the harness_d of " + path.Base(main.Path)}, main, at)
}

var errTooMany = errors.New("too many drop-ins")

// readDropIns adds the files of dir, and reports those that it cannot read at a place in owner.
// An Entry that is not yet among Files is one of them, saved or not.
func (c *Config) readDropIns(dir string, placement Placement, owner *File, at diag.Range) {
	failed := func(name string, err error) bool {
		c.Partial = c.Partial || err != nil
		if err != nil && !errors.Is(err, files.ErrUnknowable) {
			d := unreadableDropIn(dir, name, err)
			d.Range = at
			owner.Report(d)
		}
		return err != nil
	}
	names, err := c.listDropIns(dir)
	failed(dir, err)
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
	for _, name := range names {
		if name == entryName {
			c.Files = append(c.Files, c.Entry)
			continue
		}
		name = path.Join(dir, name)
		if name == owner.Path {
			continue
		}
		if text, err := c.Read(name); !failed(name, err) {
			file := c.parse(name, text)
			file.Placement = placement
			c.Files = append(c.Files, file)
		}
	}
}

func (c *Config) listDropIns(dir string) ([]string, error) {
	if dir == "" {
		return nil, files.ErrUnknowable
	}
	c.Inputs = append(c.Inputs, dir)
	names, err := c.World.Files.List(dir)
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isDropInName(name) })
	if len(names) > MaxDropIns {
		return nil, errTooMany
	}
	return names, err
}

func unreadableDropIn(dir, name string, err error) diag.Diagnostic {
	d := diag.Diagnostic{
		Code:    diag.FileUnreadable,
		Message: "the drop-in " + Show(path.Base(name)) + " " + Cause(err),
		Help:    "repair it, or move it out of the directory",
	}
	switch {
	case errors.Is(err, errTooMany):
		d.Code, d.Help = diag.LimitExceeded, "put several harnesses in one file"
		d.Message = fmt.Sprintf("harness_d holds more than the limit of %d drop-ins, so they were not checked",
			MaxDropIns)
	case name == dir:
		d.Message = "the drop-in directory " + Show(name) + " " + Cause(err)
		d.Help = "create it, or correct the path; a relative one starts at this file's directory"
	case errors.Is(err, files.ErrTooLarge):
		d.Code, d.Message, d.Help = diag.LimitExceeded, d.Message+", so it was not checked", "split it"
	case errors.Is(err, fs.ErrNotExist):
		d.Message = "the drop-in " + Show(path.Base(name)) +
			" is a link to nothing, as an editor's lock file is, and that fails the whole load"
		d.Help = "remove the link"
	}
	return d
}

// bindFiles binds each file's tables, and fills in what packages supply.
func (c *Config) bindFiles() {
	for _, file := range c.Files {
		file.bindTables()
		file.reportSyntax()
		c.Partial = c.Partial || file.Tree.Refused
	}
	c.indexTables()
	for _, harness := range c.All(schema.Harness) {
		harness.mergePackage()
	}
}

// indexTables lists the tables by kind and by name, and so finds the names that are declared twice.
func (c *Config) indexTables() {
	count := 0
	for _, file := range c.Files {
		count += len(file.Tables)
	}
	c.declared = make(map[declaration]*Table, count/2)
	c.byKind = map[*schema.Table][]*Table{}
	for _, file := range c.Files {
		for _, table := range file.Tables {
			c.byKind[table.Schema] = append(c.byKind[table.Schema], table)
			if table.Owner != nil {
				continue
			}
			table.DuplicateOf = c.Find(table.Schema, table.Name)
			if table.DuplicateOf == nil {
				c.declared[declaration{table.Schema, table.Name}] = table
			}
		}
	}
}
