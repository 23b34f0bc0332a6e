package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// plan is the work that brings the harnesses of one file to their targets.
type plan struct {
	// writes replace and add text. They have passed the guard.
	writes   []diag.Edit
	removals []*syntax.Node
}

// add plans the edits of one harness.
func (p *plan) add(harness *config.Table, targets []target) error {
	if err := refuseModelBesidePin(harness, targets); err != nil {
		return err
	}
	var newKeys, newPinKeys []syntax.Entry
	for _, t := range targets {
		table, own := holderOf(harness, t.key)
		field := table.Field(own)
		literal, _ := literalOf(t.value)
		nodes := writtenNodes(field)
		switch {
		case table.Repeated(own) != nil:
			const format = "harness %s sets %s twice, in two letter cases; remove one first"
			return fmt.Errorf(format, phrase.Quote(harness.Name), t.key)
		case nodes != nil:
			for _, node := range nodes {
				if err := p.change(harness, config.NewField(field.Key, node), t); err != nil {
					return err
				}
			}
		case mayBeOnBrokenLine(harness, field):
			return cannotEdit(harness, t.key)
		case t.value == nil:
		case t.isInPin():
			newPinKeys = append(newPinKeys, syntax.Entry{Key: own, Literal: literal})
		default:
			newKeys = append(newKeys, syntax.Entry{Key: own, Literal: literal})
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
	return fmt.Errorf(format, key, phrase.Quote(harness.Name))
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

// guard asks the file's guard about edits that are meant for a harness.
func guard(harness *config.Table, edits []diag.Edit) ([]diag.Edit, error) {
	guarded, err := harness.File.Guard(edits, harness.Node.Start)
	switch name := phrase.Quote(harness.Name); {
	case errors.Is(err, config.ErrInstalled):
		return nil, fmt.Errorf("harness %s in %s is not changed, since %w; add its file to the copy, or leave it out",
			name, phrase.Quote(harness.File.Path), err)
	case err != nil:
		return nil, fmt.Errorf("harness %s is not changed, since %w; edit the file by hand", name, err)
	}
	return guarded, nil
}

func (p *plan) write(harness *config.Table, edits ...diag.Edit) error {
	guarded, err := guard(harness, edits)
	p.writes = append(p.writes, guarded...)
	return err
}

func (p *plan) remove(harness *config.Table, nodes ...*syntax.Node) error {
	for _, edit := range harness.File.Tree.Remove(nodes...) {
		if _, err := guard(harness, []diag.Edit{edit}); err != nil {
			return err
		}
	}
	p.removals = append(p.removals, nodes...)
	return nil
}

// change brings one written value to its target.
func (p *plan) change(harness *config.Table, field *config.Field, t target) error {
	tree := harness.File.Tree
	literal, _ := literalOf(t.value)
	current, _ := literalOf(ValueOf(field))
	switch {
	case t.value == nil:
		return p.remove(harness, field.Node)
	case field.Node.Form != syntax.Literal:
		return cannotEdit(harness, t.key)
	case current == literal:
		return nil
	}
	switch value := t.value.(type) {
	case string:
		return p.write(harness, tree.ReplaceText(field.Node, value)...)
	case []string:
		if writes, removals, ok := tree.ChangeItems(field.Node, value); ok {
			return cmp.Or(p.write(harness, writes...), p.remove(harness, removals...))
		}
	}
	return p.write(harness, tree.Replace(field.Node, literal)...)
}

func (p *plan) appendKeys(harness, table *config.Table, entries []syntax.Entry) error {
	if entries == nil {
		return nil
	}
	edits := table.File.Tree.Append(table.Node, entries...)
	if edits == nil {
		return cannotEdit(harness, entries[0].Key)
	}
	return p.write(harness, edits...)
}

// addPin writes a new pin below the harness's own keys, in the order of the schema.
func (p *plan) addPin(harness *config.Table, newKeys, pinKeys []syntax.Entry) error {
	if harness.Field(schema.Pin.Name) != nil || harness.Node.Form != syntax.Headed {
		return cannotEdit(harness, schema.Pin.Name)
	}
	order := schema.Pin.KeyNames()
	sort.SliceStable(pinKeys, func(i, j int) bool {
		return slices.Index(order, pinKeys[i].Key) < slices.Index(order, pinKeys[j].Key)
	})
	pinTable, err := guard(harness, []diag.Edit{harness.File.Tree.AppendTable(harness.Node, schema.Pin.Name, pinKeys)})
	// The daemon does not find a pin's header below the one-word header [NAME], and a template may have no place for it.
	if harness.Bare || err != nil {
		pinTable = nil
		for _, entry := range pinKeys {
			newKeys = append(newKeys, syntax.Entry{Key: schema.PinPrefix + entry.Key, Literal: entry.Literal})
		}
	}
	err = p.appendKeys(harness, harness, newKeys)
	p.writes = append(p.writes, pinTable...)
	return err
}
