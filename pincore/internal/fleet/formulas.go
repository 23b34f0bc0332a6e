package fleet

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Formula is text that is only worked out when the config is installed: an action, a define, or an included part.
// Its effect is not known, so it can only be compared.
type Formula struct {
	// Label is for showing, and Text for comparing. Literal text that cannot be placed has no Text, but only a Basis.
	Label, Text string
	// Basis stands for where it is, and for the text that it may act on. It is "" if the values of the fleet show that.
	Basis string
	Place Place
}

// Interest names the keys of a harness or a service on which a formula may bear.
type Interest struct {
	Table Table
	Keys  []string
}

// HasFormulas reports whether [Fleet.Formulas] may find any.
func (f *Fleet) HasFormulas() bool { return f.config.HasTemplates() }

// Formulas lists those that can bear on the keys of interest, or that may write any keys and tables.
func (f *Fleet) Formulas(interests []Interest) []Formula {
	if f.server().Exists() {
		interests = append(slices.Clip(interests), Interest{f.server(), []string{load.DropInKey}})
	}
	wanted := map[*config.File][]diag.Range{}
	for _, interest := range interests {
		if table := interest.Table.bound; table.File.Template != nil {
			wanted[table.File] = appendStatements(wanted[table.File], table, interest.Keys)
		}
	}
	var found []Formula
	parts := partFinder{texts: f.parts, isFound: map[string]bool{}}
	for _, file := range f.config.Files {
		if outline := f.outlines()[file]; outline != nil {
			text := newTemplateText(file, outline)
			found = append(found, text.formulas(wanted[file], &parts)...)
		}
	}
	return found
}

// appendStatements adds the header of a table, and each statement that may set one of the keys.
func appendStatements(ranges []diag.Range, table *config.Table, keys []string) []diag.Range {
	add := func(node *syntax.Node) bool {
		ranges = append(ranges, node.Statement())
		return true
	}
	add(table.Node)
	for entry := range table.Node.Children() {
		key := table.File.Format.Key(table.Schema, entry.Key)
		if key == nil || slices.Contains(keys, key.Name) {
			add(entry)
			entry.Walk(add)
		}
	}
	return ranges
}

// part is a file that a template includes.
type part struct {
	digest string
	// includes holds the names of the parts that it may include in turn.
	includes []string
}

// readParts reads the files that the templates include, by name.
func readParts(c *config.Config) map[string]part {
	if !c.HasTemplates() {
		return nil
	}
	parts := map[string]part{}
	for _, file := range c.Files {
		if file.Template == nil {
			continue
		}
		for names := file.Template.Includes(); len(names) > 0; names = names[1:] {
			if _, isRead := parts[names[0]]; isRead {
				continue
			}
			var found part
			for _, text := range c.ReadPart(file.File, names[0]) {
				found.digest += gotemplate.Digest(strings.ReplaceAll(text, "\r\n", "\n"))
				found.includes = append(found.includes, gotemplate.IncludesOf(text)...)
			}
			parts[names[0]] = found
			names = append(names, found.includes...)
		}
	}
	return parts
}

// partFinder gives each part once.
type partFinder struct {
	texts   map[string]part
	isFound map[string]bool
}

// formulas lists the parts of some names, and those that they include, at the place of the action that names them.
func (p *partFinder) formulas(names []string, at Place) []Formula {
	var found []Formula
	for names = slices.Clone(names); len(names) > 0; names = names[1:] {
		name := names[0]
		if included := p.texts[name]; !p.isFound[name] && included.digest != "" {
			p.isFound[name] = true
			text := name + included.digest
			found = append(found, Formula{Label: "the part " + phrase.Quote(name), Text: text, Basis: text, Place: at})
			names = append(names, included.includes...)
		}
	}
	return found
}

// formulas lists those of one file.
func (t *templateText) formulas(wanted []diag.Range, parts *partFinder) []Formula {
	var found []Formula
	open := t.openPlaces()
	wanted = append(wanted, open...)
	if at, isTangled := t.tangle(); isTangled {
		const label = "text whose table depends on the template"
		whole := diag.Range{End: len(t.file.Tree.Text)}
		wanted = append(wanted, t.withoutQuiet(whole)...)
		place := Place{Range: at, file: t.file}
		found = append(found, Formula{Label: label, Basis: t.basis(whole), Place: place})
	}
	after := map[int]string{}
	for i, at := range open {
		limit := len(t.file.Tree.Text)
		if i+1 < len(open) {
			limit = open[i+1].Start
		}
		after[at.Start] = t.surroundings(at, limit)
	}
	for _, step := range t.outline.Bearing(wanted) {
		first, _ := t.outline.ActionAt(step.Start + 1)
		label := strings.Join(strings.Fields(t.file.Tree.Slice(first.Range)), " ")
		formula := Formula{Label: label, Text: step.Text, Place: Place{Range: step.Range, file: t.file}}
		if step.ActsElsewhere() || after[step.Start] != "" {
			formula.Basis = step.Basis + after[step.Start]
		}
		found = append(found, formula)
		found = append(found, parts.formulas(step.Parts, formula.Place)...)
	}
	return found
}
