package assist

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func isSource(kind *schema.Table) bool { return kind == schema.Channel || kind == schema.Webhook }

// sources lists the channels and webhooks that a trigger could name.
func sources(c *config.Config) []*config.Table {
	return slices.DeleteFunc(slices.Concat(c.All(schema.Channel), c.All(schema.Webhook)), func(source *config.Table) bool {
		return source.DuplicateOf != nil || source.AlternativeTo != nil || source.Schema.CheckName(source.Name) != nil
	})
}

func triggerOf(source *config.Table) string { return source.Schema.Name + "." + source.Name }

// referringKey is the key by which a kind of table names others, or "".
func referringKey(kind *schema.Table) string {
	switch kind {
	case schema.Profile:
		return "harnesses"
	case schema.Harness:
		return "triggers"
	}
	return ""
}

// referent reads a string of a table's referring key. The kind is nil if it names nothing.
func referent(from *schema.Table, text string) (kind *schema.Table, name string) {
	if from == schema.Profile {
		return schema.Harness, text
	}
	word, name, _ := strings.Cut(text, ".")
	kind = schema.ConfigFormat.TopLevel(word)
	if !isSource(kind) {
		return nil, ""
	}
	return kind, name
}

// target returns the harness, channel or webhook that is named at the cursor, and where the name is.
func (s *spot) target() (*config.Table, diag.Range) {
	if s.Place == syntax.InHeader {
		return s.headerTarget()
	}
	if s.Place != syntax.InValue || s.Quote == "" || s.key == nil || s.key.Name != referringKey(s.table.Schema) {
		return nil, diag.Range{}
	}
	kind, name := referent(s.table.Schema, s.key.Clean(s.text()))
	at := s.Inside()
	if start := strings.LastIndex(s.tree.Slice(at), name); start >= 0 {
		at = diag.Range{Start: at.Start + start, End: at.Start + start + len(name)}
	}
	return s.file.Config.Find(kind, name), at
}

func (s *spot) headerTarget() (*config.Table, diag.Range) {
	table := s.file.TableOf(s.Section.Table)
	if table != nil && table.Schema == schema.Pin {
		table = table.Owner
		if table.Undeclared {
			table = s.file.Config.Find(schema.Harness, table.Name)
		}
	}
	if table != nil {
		table = table.Base()
	}
	if table == nil || table.Schema != schema.Harness && !isSource(table.Schema) {
		return nil, diag.Range{}
	}
	return table, unquoted(s.tree, s.Section.Keys[min(1, len(s.Section.Keys)-1)].Range)
}

// unquoted is a key's range less its quotes.
func unquoted(tree *syntax.Tree, key diag.Range) diag.Range {
	if first := tree.Text[key.Start]; first == '"' || first == '\'' {
		return diag.Range{Start: key.Start + 1, End: key.End - 1}
	}
	return key
}

// mention is one place where a table's name is written: a header's key, or else a string.
type mention struct {
	file *config.File
	key  diag.Range
	item *syntax.Node
	// name is the name alone.
	name diag.Range
}

// mentions lists where a table is named, its own header included, in load order.
// A table that repeats an earlier one's name has only its own headers.
func mentions(target *config.Table) []mention {
	var found []mention
	for _, file := range target.File.Config.Files {
		first := len(found)
		for table := range file.TablesAndVariants() {
			if key, named := nameInHeader(table, target); named {
				found = append(found, mention{file: file, key: key, name: unquoted(file.Tree, key)})
			}
			for item, text := range table.Field(referringKey(table.Schema)).Strings() {
				kind, name := referent(table.Schema, text)
				if target.DuplicateOf == nil && kind == target.Schema && name == target.Name {
					found = append(found, mention{file: file, item: item, name: nameInString(file.Tree, item, name)})
				}
			}
		}
		found = append(found[:first], onceEach(found[first:], func(m mention) int { return m.name.Start })...)
	}
	return found
}

// onceEach sorts items by their offsets, and drops the repeats that the variants of a template's tables give.
func onceEach[T any](items []T, offsetOf func(T) int) []T {
	sort.SliceStable(items, func(i, j int) bool { return offsetOf(items[i]) < offsetOf(items[j]) })
	return slices.CompactFunc(items, func(a, b T) bool { return offsetOf(a) == offsetOf(b) })
}

// declaresSame reports whether a table is target, or stands for it in another branch of a template.
func declaresSame(table, target *config.Table) bool {
	table = table.Base()
	return cmp.Or(table.AlternativeTo, table) == cmp.Or(target.AlternativeTo, target)
}

// nameInHeader finds target's name in the header of table, if that is target or its pin.
func nameInHeader(table, target *config.Table) (diag.Range, bool) {
	if declaresSame(table, target) {
		return table.Node.KeyRange, true
	}
	if table.Schema != schema.Pin {
		return diag.Range{}, false
	}
	// A pin may be written in another file than its harness.
	isElsewhere := table.Owner.Undeclared && table.Owner.Name == target.Name &&
		target.Schema == schema.Harness && target.DuplicateOf == nil
	if !declaresSame(table.Owner, target) && !isElsewhere || headerOf(table) == nil {
		return diag.Range{}, false
	}
	keys := headerOf(table).Keys
	return keys[len(keys)-2].Range, true
}

func nameInString(tree *syntax.Tree, item *syntax.Node, name string) diag.Range {
	start := strings.LastIndex(item.Text, name)
	return tree.Locate(item).Range(start, start+len(name))
}

// Definition returns where the harness, channel or webhook at offset is declared.
func Definition(file *config.File, offset int) (diag.Location, bool) {
	target, _ := spotAt(file, offset).target()
	if target == nil {
		return diag.Location{}, false
	}
	return target.File.Locate(unquoted(target.File.Tree, target.Node.KeyRange)), true
}

// References lists where the harness, channel, webhook, model or provider at offset is named.
func References(file *config.File, offset int, withDeclaration bool) []diag.Location {
	s := spotAt(file, offset)
	target, _ := s.target()
	if target == nil {
		return s.pinReferences()
	}
	var found []diag.Location
	for _, m := range mentions(target) {
		if withDeclaration || m.file != target.File || m.key != target.Node.KeyRange {
			found = append(found, m.file.Locate(m.name))
		}
	}
	return found
}
