package load

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// ManifestName is the name of a package's manifest. Other tools use it too.
const ManifestName = "package.toml"

// isConfigNamedAsManifest reports whether a package.toml is a drop-in, or declares harnesses as a config does.
func (f *File) isConfigNamedAsManifest() bool {
	c := f.config
	for node := range f.Tree.Lookup(schema.Harness.Name).Children() {
		if node.Form == syntax.Headed && node.Parent.Kind == syntax.Table && isHarness(node, false) {
			return true
		}
	}
	return isDropInDirName(f.Dir) || c.ScopeOf(f.Path) == schema.DropIn || c.findMain(f) != nil
}

// PackageDirName is the name that a manifest's place gives its package, or "" if it lies in no usual place.
func (f *File) PackageDirName() string {
	if _, below, isInstalled := strings.Cut(f.Dir, "/"+installedDir+"/"); isInstalled {
		return path.Base(path.Dir(below))
	}
	if path.Base(path.Dir(f.Dir)) == "packages" {
		return path.Base(f.Dir)
	}
	return ""
}

// manifestOwnership looks for what only the daemon's manifest has: a [harness] table with its keys.
func (f *File) manifestOwnership() Ownership {
	root, namesOfKeys := f.Tree.Root, schema.PackagedHarness.KeyNames()
	hasPackage := root.Child(schema.Package.Name) != nil
	var harness *syntax.Node
	for node := range root.Children() {
		if node.Kind == syntax.Table && spell.Near(node.Key, schema.PackagedHarness.Name) {
			harness = node
		} else if node.Kind == syntax.Array && node.Key == schema.PackagedHarness.Name && hasPackage {
			harness = node.First
		}
	}
	hasBrokenHarness := slices.ContainsFunc(f.Tree.Headers, func(header syntax.Header) bool {
		return header.Broken && isHarness(header.Table, false)
	})
	switch {
	case strings.Contains(f.Dir, "/"+installedDir+"/"), isHarness(harness, false), hasBrokenHarness:
		return Ours
	case f.Tree.Refused && (f.PackageDirName() != "" || strings.Contains(f.Tree.Text, schema.PackagedHarness.Header)):
		return Ours // Nothing can be told of a file that was not read, and it must not pass for clean.
	case f.isAnotherLanguage() || !hasKnownKeys(root, schema.Manifest.KeyNames(), 1):
		return Foreign
	case hasPackage && harness != nil && harness.First != nil && hasKnownKeys(harness, namesOfKeys, 0.5):
		return Ours
	case harness != nil && harness.First != nil:
		return Foreign
	case !hasKnownKeys(root.Child(schema.Package.Name), schema.Package.KeyNames(), 1):
		return Foreign
	case f.PackageDirName() != "" || harness != nil || !hasPackage:
		return Undecided
	}
	return Foreign
}

// hasKnownKeys reports whether at least that share of a table's keys are among the names, or half-typed ones.
func hasKnownKeys(table *syntax.Node, names []string, share float64) bool {
	known, all := 0, 0
	for entry := range table.Children() {
		all++
		isStart := func(name string) bool { return strings.HasPrefix(name, entry.Key) }
		if entry.Kind == syntax.Broken || slices.ContainsFunc(names, isStart) {
			known++
		}
	}
	return float64(known) >= share*float64(all)
}

// installedDir is where packages lie, below the state directory.
const installedDir = "harness/agents/installed"

// PackageDir is where a package is installed, or "" if that cannot be known.
func (c *Config) PackageDir(source schema.Source) string {
	if c.StateHome == "" {
		return ""
	}
	return files.Join(c.StateHome, path.Join(installedDir, source.Stable, source.Package, source.Commit))
}
