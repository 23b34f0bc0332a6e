package config

import (
	"errors"
	"path"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Package is the manifest of an installed package.
type Package struct {
	Path, Dir string
	Tree      *syntax.Tree
}

// mergePackage fills the gaps of a `source` harness from its package or, where that cannot be read, with
// uncertain fields.
func (t *Table) mergePackage() {
	source := t.Field("source")
	if source == nil || source.State == Unset {
		return
	}
	var supplied *syntax.Node
	if reference, fault := schema.ParseSource(source.Text()); fault == nil {
		supplied = t.readPackage(reference, source.Node.Range)
	}
	gaps := schema.PackageKeys
	if !slices.ContainsFunc(schema.PromptKeys, func(name string) bool { return !t.isGap(name) }) {
		gaps = slices.Concat(gaps, schema.PromptKeys)
	}
	for _, name := range gaps {
		if !t.isGap(name) {
			continue
		}
		key, node := t.Schema.Key(name), supplied.Child(name)
		isDropped := node != nil && node.Kind != syntax.String &&
			(name == "model" || name == "system_prompt_file" || name == "mcp_config")
		if supplied != nil && (node == nil || isDropped) {
			continue
		}
		t.Fields = slices.DeleteFunc(t.Fields, func(field *Field) bool { return field.Key == key })
		if supplied == nil {
			t.MarkUncertain(name)
		} else {
			t.add(&Field{Key: key, Node: node, Packaged: true})
		}
	}
}

func (t *Table) isGap(name string) bool {
	field := t.Field(name)
	return field == nil || field.State == Unset
}

// readPackage returns the [harness] table of the package's manifest, or nil.
func (t *Table) readPackage(source schema.Source, at diag.Range) *syntax.Node {
	c := t.File.Config
	if c.StateHome == "" {
		return nil
	}
	installed := path.Join("harness/agents/installed", source.Stable, source.Package, source.Commit)
	dir := files.Join(c.StateHome, installed)
	manifest := files.Join(dir, "package.toml")
	refuse := func(problem string) *syntax.Node {
		t.File.Report(diag.Diagnostic{
			Code: diag.PackageMissing, Range: at,
			Message: "package " + source.Stable + "/" + source.Package + " " + problem,
			Help:    "install it at this commit, since the daemon fetches nothing; its manifest belongs at " + manifest,
		})
		return nil
	}
	text, err := c.Read(manifest)
	switch {
	case errors.Is(err, files.ErrUnknowable):
		return nil
	case err != nil:
		return refuse("is not installed: its manifest " + Cause(err))
	}
	tree := syntax.Parse(text)
	supplied, name := tree.Lookup(schema.Harness.Name), tree.Lookup("package", "name")
	switch {
	case len(tree.Errors) > 0:
		return refuse("has a manifest that is not valid TOML")
	case supplied.Child("harness") == nil:
		return refuse("has a manifest that does not say which harness it runs")
	case name != nil && name.Text != source.Package:
		return refuse("has a manifest of another name")
	}
	t.Package = &Package{Path: manifest, Dir: dir, Tree: tree}
	return supplied
}
