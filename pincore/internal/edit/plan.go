package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// plan is the work that brings the harnesses of one file to their targets.
type plan struct {
	// writes replace and add text.
	writes   []diag.Edit
	removals []*syntax.Node
}

// rewrite returns the text of file after the changes are made to each of the harnesses.
func rewrite(file *config.File, harnesses []*config.Table, changes []Change) (string, error) {
	for _, change := range changes {
		if err := change.validate(); err != nil {
			return "", err
		}
	}
	targets := map[*config.Table][]target{}
	for _, harness := range harnesses {
		for _, change := range changes {
			if err := refuseTemplated(harness, change); err != nil {
				return "", err
			}
		}
		targets[harness] = targetsOf(harness, changes)
	}
	original := harnessesIn(file)
	planFor := func(current []*config.Table) (plan, error) {
		var p plan
		for i, harness := range current {
			if err := p.add(harness, targets[original[i]]); err != nil {
				return p, err
			}
		}
		return p, nil
	}

	p, err := planFor(original)
	if err != nil {
		return "", err
	}
	written, err := apply(file, p.writes)
	if err != nil || len(p.removals) == 0 {
		return written, err
	}
	if len(p.writes) > 0 {
		// A write may attach to a line that is to be removed, so the removals are planned again after it.
		file = reread(file, written)
		if len(harnessesIn(file)) != len(original) {
			return "", errors.New("the file cannot be edited until its syntax errors are fixed")
		}
		p, err = planFor(harnessesIn(file))
	}
	if err != nil {
		return "", err
	}
	return apply(file, file.Tree.RemoveWithSpacing(p.removals...))
}

func harnessesIn(file *config.File) []*config.Table {
	var harnesses []*config.Table
	for _, table := range file.Tables {
		if table.Schema == schema.Harness {
			harnesses = append(harnesses, table)
		}
	}
	return harnesses
}

// reread binds a new text of file to the schema, without the other files of its config.
func reread(file *config.File, text string) *config.File {
	scopeOf := func(string) schema.Scope { return file.Scope }
	world := load.World{Format: schema.ConfigFormat, Files: files.Unknowable, ScopeOf: scopeOf}
	return config.Load(file.Path, text, world, nil).Entry
}

// add plans the edits of one harness.
func (p *plan) add(harness *config.Table, targets []target) error {
	if err := refuseModelBesidePin(harness, targets); err != nil {
		return err
	}
	tree := harness.File.Tree
	var newKeys, newPinKeys []syntax.Entry
	for _, t := range targets {
		field := fieldOf(harness, t.key)
		literal, _ := literalOf(t.value)
		isWritten := field != nil && field.Node != nil && !field.Packaged
		switch {
		case isRepeated(harness, t.key):
			const format = "harness %s sets %s twice, in two letter cases; remove one first"
			return fmt.Errorf(format, config.Show(harness.Name), t.key)
		case field != nil && field.Choices() != nil:
			p.addInBranches(tree, field, t.value)
		case t.value == nil && isWritten:
			p.removals = append(p.removals, field.Node)
		case !isWritten && mayBeOnBrokenLine(harness, field):
			return cannotEdit(harness, t.key)
		case t.value == nil:
		case !isWritten && t.isInPin():
			newPinKeys = append(newPinKeys, syntax.Entry{Key: strings.TrimPrefix(t.key, pinPrefix), Literal: literal})
		case !isWritten:
			newKeys = append(newKeys, syntax.Entry{Key: t.key, Literal: literal})
		case field.Node.Form != syntax.Literal:
			return cannotEdit(harness, t.key)
		default:
			p.replace(tree, field, t.value)
		}
	}
	if harness.Pin == nil && newPinKeys != nil {
		return p.addPin(harness, newKeys, newPinKeys)
	}
	// The pin goes first: a dotted key of it then stays next to the others.
	if err := p.appendKeys(harness, harness.Pin, newPinKeys); err != nil {
		return err
	}
	return p.appendKeys(harness, harness, newKeys)
}

func isRepeated(harness *config.Table, key string) bool {
	if own, inPin := strings.CutPrefix(key, pinPrefix); inPin {
		return harness.Pin.Repeated(own) != nil
	}
	return harness.Repeated(key) != nil
}

// mayBeOnBrokenLine reports whether a field is in doubt, in a harness with a line that does not parse.
func mayBeOnBrokenLine(harness *config.Table, field *config.Field) bool {
	if field == nil || field.Node != nil {
		return false
	}
	broken := false
	harness.Node.Walk(func(node *syntax.Node) bool {
		broken = broken || node.Kind == syntax.Broken
		return !broken
	})
	return broken
}

func cannotEdit(harness *config.Table, key string) error {
	const format = "%s of harness %s cannot be changed until the error about it is fixed"
	return fmt.Errorf(format, key, config.Show(harness.Name))
}

func refuseModelBesidePin(harness *config.Table, targets []target) error {
	model := ""
	for _, t := range targets {
		switch t.key {
		case schema.Pin.Name:
			return nil
		case "model":
			model, _ = t.value.(string)
		}
	}
	if model == "" {
		return nil
	}
	if conflict, found := rules.Conflict(harness, "model", model, diag.PinModelConflict); found {
		return errors.New(conflict.Text())
	}
	return nil
}

func (p *plan) replace(tree *syntax.Tree, field *config.Field, value any) {
	literal, _ := literalOf(value)
	if current, _ := literalOf(ValueOf(field)); current == literal {
		return
	}
	if list, isList := value.([]string); isList {
		if writes, removals, ok := tree.ChangeItems(field.Node, list); ok {
			p.writes, p.removals = append(p.writes, writes...), append(p.removals, removals...)
			return
		}
	}
	p.writes = append(p.writes, tree.Replace(field.Node, literal)...)
}

func (p *plan) appendKeys(harness, table *config.Table, entries []syntax.Entry) error {
	if entries == nil {
		return nil
	}
	edits := table.File.Tree.Append(table.Node, entries...)
	if edits == nil {
		return cannotEdit(harness, entries[0].Key)
	}
	p.writes = append(p.writes, edits...)
	return nil
}

// addPin writes a new pin below the harness's own keys, in the order of the schema.
func (p *plan) addPin(harness *config.Table, newKeys, pinKeys []syntax.Entry) error {
	if harness.Field(schema.Pin.Name) != nil || harness.Node.Form != syntax.Headed {
		return cannotEdit(harness, schema.Pin.Name)
	}
	if err := p.appendKeys(harness, harness, newKeys); err != nil {
		return err
	}
	order := schema.Pin.KeyNames()
	slices.SortStableFunc(pinKeys, func(a, b syntax.Entry) int {
		return slices.Index(order, a.Key) - slices.Index(order, b.Key)
	})
	// The daemon does not find a pin's header below the one-word header [NAME].
	dotted := harness.Bare
	edit := harness.File.Tree.AppendTable(harness.Node, schema.Pin.Name, pinKeys, dotted)
	if !harness.IsInOwnBranch(edit.Range.Start) {
		return fmt.Errorf("harness %s gets no pin, since %w", config.Show(harness.Name), gotemplate.ErrCrossesBranch)
	}
	p.writes = append(p.writes, edit)
	return nil
}
