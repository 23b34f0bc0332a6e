package fleet

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Choice is one thing that a key may be.
type Choice struct {
	// Item is Unknown if any part of it is. It has only a Text if the choice is absent, or is not written anywhere.
	Item
	IsAbsent bool
	// Basis stands for when the key has this value. Where two versions of a config have a choice with the same
	// value and Basis, every machine that got it before gets it again, unless their [Formula]s differ.
	Basis string
}

// Choices lists all that a key may be. A value that is refused counts as it is written.
func (f *Fleet) Choices(v Value) []Choice {
	if v.table == nil {
		return []Choice{{IsAbsent: true}}
	}
	outline := f.outlines()[v.table.File]
	var nodes []*syntax.Node
	if v.field != nil {
		nodes = v.field.Choices()
	}
	if written, isWritten := v.Written(); isWritten {
		nodes = []*syntax.Node{written.node}
	}
	var choices []Choice
	around := f.Condition(Table{v.table})
	conditions := []string{around}
	for _, node := range nodes {
		choice := Choice{Item: v.item(node), Basis: around}
		if outline != nil && !v.field.Packaged {
			conditions = append(conditions, conditionOf(outline, node))
			choice.Basis += conditionOf(outline, node) + markIfVarying(outline, v, &choice)
		}
		choices = append(choices, choice)
	}
	switch {
	case v.Unknown && nodes == nil && outline != nil:
		basis := around + gapsOf(outline, v.table) + gapsOf(outline, v.table.Owner)
		choices = append(choices, Choice{Item: Item{Text: UnknownText, Unknown: true}, Basis: basis})
	case v.Unknown && nodes == nil:
		choices = append(choices, Choice{Item: Item{Text: UnknownText, Unknown: true}})
	case nodes == nil:
		choices = append(choices, Choice{IsAbsent: true, Basis: around})
	case v.field.MayBeAbsent:
		choices = append(choices, Choice{IsAbsent: true, Basis: gotemplate.Digest(conditions...)})
	}
	return choices
}

// markIfVarying returns the basis of a value that has actions in it. It makes a list with an unknown entry Unknown.
func markIfVarying(outline *gotemplate.Outline, v Value, choice *Choice) string {
	node := choice.node
	if node.Kind == syntax.Table || !outline.HasAction(node.Range) {
		return ""
	}
	for entry := range node.Children() {
		choice.Unknown = choice.Unknown || entry.Kind == syntax.Unknown
	}
	if choice.Unknown {
		choice.Text = v.table.File.Tree.Slice(node.Range)
	}
	return outline.Basis(node.Range)
}

// Condition stands for when the daemon gets a table. It is "" if that is always.
func (f *Fleet) Condition(t Table) string {
	outline := f.outlines()[t.bound.File]
	var condition strings.Builder
	for table := t.bound; table != nil && outline != nil; table = table.Owner {
		condition.WriteString(outline.Condition(table.Node.Start))
	}
	return condition.String()
}

// conditionOf stands for when a statement is there. A table of dotted keys is there when any of those is.
func conditionOf(outline *gotemplate.Outline, node *syntax.Node) string {
	if node.Form != syntax.Dotted {
		ofKey, ofValue := outline.Condition(node.Start), outline.Condition(node.Range.Start)
		if ofValue == ofKey {
			return ofKey
		}
		return ofKey + ofValue
	}
	var conditions []string
	for entry := range node.Children() {
		conditions = append(conditions, outline.Condition(entry.Start))
	}
	return gotemplate.Digest(slices.Compact(conditions)...)
}

// gapsOf stands for the statements of a table whose keys are not known.
func gapsOf(outline *gotemplate.Outline, table *config.Table) string {
	if table == nil {
		return ""
	}
	var bases []string
	for entry := range table.Node.Children() {
		if entry.IsGap() {
			bases = append(bases, outline.Basis(entry.Range))
		}
	}
	return gotemplate.Digest(bases...)
}

func outlinesOf(c *config.Config) map[*config.File]*gotemplate.Outline {
	outlines := map[*config.File]*gotemplate.Outline{}
	for _, file := range c.Files {
		if file.Template != nil {
			outlines[file] = file.Template.Outline()
		}
	}
	return outlines
}
