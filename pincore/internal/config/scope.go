package config

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// MainName is what a project file must be called, and the global file usually is.
const MainName = "harness.toml"

// Basis is how firmly a file's scope is known.
type Basis uint8

const (
	// Claimed files are told their scope, or lie where the daemon looks. They are ours whatever they hold.
	Claimed Basis = iota
	// Inferred scopes follow from the file's name or contents.
	Inferred
	// RepositoryRoot files are taken for project files, but may be a dotfiles copy of the global one.
	RepositoryRoot
	// Unclear files could be global or project files.
	Unclear
)

// Placement is a file's scope, and why.
type Placement struct {
	Scope schema.Scope
	Basis Basis
	// Reason completes "checked as … because".
	Reason string
}

// claim places a file that is told its scope or is the daemon's own. Its Scope is otherwise empty.
func (f *File) claim() Placement {
	var claimed Placement
	for _, global := range f.Config.GlobalPaths {
		if claimed.Scope == "" && f.Config.World.Files.Same(f.Path, global) {
			// The daemon resolves paths from where it finds the file, which may be a link to this one.
			claimed, f.Dir = Placement{schema.Global, Claimed, "it is the daemon's own config file"}, path.Dir(global)
		}
	}
	if scope := f.Config.ScopeOf(f.Path); scope != "" {
		return Placement{scope, Claimed, "an option or setting says so"}
	}
	for _, directive := range f.Directives {
		if scope := directive.Scope(); scope != "" {
			return Placement{scope, Claimed, "a comment in it says so"}
		}
	}
	return claimed
}

// infer places a file that nothing claims, and that is no drop-in.
func (f *File) infer() Placement {
	project := f.Tree.Lookup(schema.ProjectTable.Name)
	switch {
	case project != nil && project.Kind == syntax.Table:
		return Placement{schema.Project, Inferred, "it has a [project] table"}
	case path.Base(f.Path) != MainName:
		return Placement{schema.Global, Inferred, "it is not named " + MainName + ", as a project file must be"}
	case path.Base(f.Dir) == "harness":
		return Placement{schema.Global, Inferred, "its directory is named harness"}
	}
	if _, err := f.Config.World.Files.Mode(path.Join(f.Dir, ".git")); err == nil {
		return Placement{schema.Project, RepositoryRoot, "it is at the root of a repository"}
	}
	return Placement{schema.Global, Unclear, "nothing marks it as a project file"}
}

func isDropInName(name string) bool { return strings.HasSuffix(name, ".toml") }

func isDropInDirName(dir string) bool {
	return slices.Contains([]string{"harness.d", "harness_d"}, path.Base(dir))
}

// findMain returns the global file whose harness_d holds entry, or nil.
func (c *Config) findMain(entry *File) *File {
	if !isDropInName(entry.Path) {
		return nil
	}
	usual := append(slices.Clone(c.GlobalPaths), path.Join(entry.Dir, "..", MainName))
	for i, name := range slices.Concat(c.Open, usual) {
		read := c.World.Files.Read
		if i >= len(c.Open) {
			read = c.Read
		}
		text, err := read(name)
		if err != nil || name == entry.Path || !mentionsDropIns(text, entry.Dir) || c.World.Files.Same(name, entry.Path) {
			continue
		}
		main := c.parse(name, text)
		main.Placement = main.claim()
		if main.Scope == "" {
			main.Placement = main.infer()
			if main.Basis == RepositoryRoot {
				main.Placement = Placement{schema.Global, Inferred, "it has drop-ins"}
			}
		}
		if dir := main.DropInDir(); main.Scope == schema.Global && dir != "" && c.World.Files.Same(dir, entry.Dir) {
			return main
		}
	}
	return nil
}

const dropInKey = "harness_d"

// mentionsDropIns spares the parse of a file that cannot be the main file of the drop-ins in dir.
func mentionsDropIns(text, dir string) bool {
	if strings.Contains(text, dropInKey) || strings.Contains(text, "_D") &&
		strings.Contains(strings.ToLower(text), dropInKey) {
		return true
	}
	// A misspelt key still names the directory, and does so under [server].
	_, server, _ := strings.Cut(text, "["+schema.Server.Name+"]")
	server, _, _ = strings.Cut(server, "\n[")
	return strings.Contains(server, path.Base(dir))
}

// dropInSetting is the file's drop-in directory as written, and where. It is read even from a broken
// line, a misspelt key or under a broken header, so that a slip there does not turn the drop-ins
// into files of their own.
func (f *File) dropInSetting() (written string, at diag.Range) {
	tables := []*syntax.Node{f.Tree.Lookup(schema.Server.Name)}
	for i := 0; len(f.Tree.Errors) > 0 && i < len(f.Tree.Headers); i++ {
		if f.Tree.Headers[i].Broken {
			tables = append(tables, f.Tree.Headers[i].Table)
		}
	}
	for _, table := range tables {
		for node := range table.Children() {
			if node.Kind == syntax.String && strings.EqualFold(node.Key, dropInKey) {
				return strings.TrimSpace(node.Text), node.Range
			}
			value := node.Text
			if node.Kind != syntax.String {
				_, value, _ = strings.Cut(value, "=")
			}
			value = strings.Trim(value, " \t\"'")
			if written == "" && value != "" && spell.Near(node.Key, dropInKey) && f.isDirectory(value) {
				written, at = value, node.Range
			}
		}
	}
	return written, at
}

func (f *File) isDirectory(written string) bool {
	mode, err := f.Config.World.Files.Mode(f.Resolve(written))
	return err == nil && mode.IsDir()
}

// DropInDir is the directory that the file's harness_d names, or "".
func (f *File) DropInDir() string {
	if written, _ := f.dropInSetting(); written != "" {
		return f.Resolve(written)
	}
	return ""
}
