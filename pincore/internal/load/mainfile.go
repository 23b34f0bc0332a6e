package load

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// This file links a main file and its drop-ins, in both directions.

// DropInKey is the key of [server] that names the directory of the drop-ins.
const DropInKey = "harness_d"

func isDropInDirName(dir string) bool {
	return slices.Contains([]string{"harness.d", "harness_d"}, chezmoi.DirName(dir))
}

// findMain returns the global file whose harness_d holds entry, or nil.
func (c *Config) findMain(entry *File) *File {
	if !chezmoi.IsTOML(entry.Path) {
		return nil
	}
	var farCopy *File
	for name := range c.mainCandidates(entry) {
		if name == entry.Path {
			continue
		}
		text, err := c.reader.ReadOwn(name)
		if err != nil || !mentionsDropIns(text, entry.Dir) || c.World.Files.Same(name, entry.Path) {
			continue
		}
		main := c.parse(name, text, ConfigFile)
		main.placeAsMain()
		if main.Scope != schema.Global {
			continue
		}
		main.locateDropIns()
		if main.dropInDir == "" || !c.World.Files.Same(main.dropInDir, entry.Dir) {
			continue
		}
		// An installed drop-in belongs to the daemon's own file, and not to a copy that happens to be open.
		if main.isDaemonsOwn || main.isInCheckout(entry.Dir) {
			return main
		}
		farCopy = cmp.Or(farCopy, main)
	}
	return farCopy
}

// mainCandidates yields the files that may be entry's main file. Those of its own tree come before the daemon's.
func (c *Config) mainCandidates(entry *File) iter.Seq[string] {
	return func(yield func(string) bool) {
		yieldAll := func(names ...string) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return !yield(name) })
		}
		if !yieldAll(c.Open...) {
			return
		}
		for dir := range directoriesUpFrom(entry.Dir) {
			if dir != entry.Dir && (!yield(files.Join(dir, MainName)) || !yieldAll(c.otherMains(entry, dir)...)) {
				return
			}
			if c.isRepositoryRoot(dir) {
				break
			}
		}
		yieldAll(c.GlobalPaths...)
	}
}

// otherMains lists the files in dir that may be entry's main file, but are not named MainName.
func (c *Config) otherMains(entry *File, dir string) []string {
	// A listing costs more, so only a file that looks like a drop-in finds a main file of any name.
	anyName := isDropInDirName(entry.Dir) || path.Ext(entry.Dir) == ".d"
	names := []string{MainName + ".tmpl"}
	if anyName || entry.mayBeInSource() {
		names, _ = c.World.Files.List(dir)
	}
	var found []string
	for _, name := range names {
		fits := anyName && chezmoi.IsTOML(name) || chezmoi.FileName(name) == MainName
		if fits && name != MainName {
			found = append(found, files.Join(dir, name))
		}
	}
	return found
}

// placeAsMain places a file that was found from a drop-in.
func (f *File) placeAsMain() {
	f.Placement = f.claim()
	if f.Scope == "" {
		f.Placement = f.infer()
	}
	if f.Basis == RepositoryRoot {
		f.Placement = Placement{schema.Global, Inferred, "it has drop-ins"}
	}
}

// mentionsDropIns spares the parse of a file that cannot be the main file of the drop-ins in dir.
func mentionsDropIns(text, dir string) bool {
	if strings.Contains(text, DropInKey) {
		return true
	}
	if strings.Contains(text, "_D") && strings.Contains(strings.ToLower(text), DropInKey) {
		return true
	}
	// A misspelt key still names the directory, and does so under [server].
	_, server, _ := strings.Cut(text, "["+schema.Server.Name+"]")
	server, _, _ = strings.Cut(server, "\n[")
	return strings.Contains(server, chezmoi.DirName(dir))
}

// dropInSetting is the file's drop-in directory as written, and where. It is read even from a broken
// line, a misspelt key or under a broken header, so that a mistake there does not turn the drop-ins
// into files of their own.
func (f *File) dropInSetting() (written string, at diag.Range) {
	var tables []*syntax.Node
	for table := range f.Tree.Root.Children() {
		if table.Key == schema.Server.Name {
			tables = append(tables, table)
		}
	}
	for i := 0; len(f.Tree.Errors) > 0 && i < len(f.Tree.Headers); i++ {
		if f.Tree.Headers[i].Broken {
			tables = append(tables, f.Tree.Headers[i].Table)
		}
	}
	for _, table := range tables {
		for node := range table.Children() {
			if node.Kind == syntax.String && strings.EqualFold(node.Key, DropInKey) {
				return strings.TrimSpace(node.Text), node.Range
			}
			if node.Kind == syntax.Unknown && node.Key == DropInKey {
				return f.dropInsNamedBy(node), node.Range
			}
			value := node.Text
			if node.Kind != syntax.String {
				_, value, _ = strings.Cut(value, "=")
			}
			value = strings.Trim(value, " \t\"'")
			isNear := written == "" && value != "" && spell.Near(node.Key, DropInKey)
			if isNear && f.config.reader.isDirectory(f.resolveDropInDir(value)) {
				written, at = value, node.Range
			}
		}
	}
	return written, at
}

// resolveDropInDir is Resolve for harness_d. In a copy, any directory of the same last name beside it stands in
// for the installed one.
func (f *File) resolveDropInDir(written string) string {
	if IsMachinePath(written) && !f.isDaemonsOwn {
		if name, _ := f.standIn(written); f.config.reader.isDirectory(name) {
			return name
		}
		if beside := f.directoryBeside(path.Base(withSlashes(written))); beside != "" {
			return beside
		}
	}
	return f.resolveAsWritten(written)
}

func (f *File) locateDropIns() {
	written, _ := f.dropInSetting()
	if written == "" {
		return
	}
	f.dropInDir = f.resolveDropInDir(written)
	parent := path.Dir(withSlashes(written))
	if IsMachinePath(written) && parent != "~" && files.Dir(f.dropInDir) == f.Dir {
		f.installDir = parent
	}
}

// AllNameItsDropIns reports whether each value that a template's branches give harness_d leads to [File.DropInDir].
func (f *File) AllNameItsDropIns(values []*syntax.Node) bool {
	return len(values) > 0 && f.dropInDir != "" && !slices.ContainsFunc(values, func(value *syntax.Node) bool {
		return value.Kind != syntax.String || f.resolveDropInDir(strings.TrimSpace(value.Text)) != f.dropInDir
	})
}

// DropInDir is the directory that holds the drop-ins of a global file, or "".
func (f *File) DropInDir() string { return f.dropInDir }
