package load

import (
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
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
	for _, global := range f.config.GlobalPaths {
		if !f.isDaemonsOwn && f.config.World.Files.Same(f.Path, global) {
			claimed = Placement{schema.Global, Claimed, "it is the daemon's own config file"}
			f.isDaemonsOwn = true
			// The daemon resolves paths from where it finds the file, which may be a link to this one.
			f.Dir = files.Dir(global)
		}
	}
	if scope := f.config.ScopeOf(f.Path); scope != "" {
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
	case chezmoi.FileName(f.Path) != MainName:
		return Placement{schema.Global, Inferred, "it is not named " + MainName + ", as a project file must be"}
	case chezmoi.DirName(f.Dir) == "harness":
		return Placement{schema.Global, Inferred, "its directory is named harness"}
	}
	if f.config.isRepositoryRoot(f.Dir) {
		return Placement{schema.Project, RepositoryRoot, "it is at the root of a repository"}
	}
	return Placement{schema.Global, Unclear, "nothing marks it as a project file"}
}

func (c *Config) isRepositoryRoot(dir string) bool {
	_, err := c.World.Files.Mode(files.Join(dir, ".git"))
	return err == nil
}
