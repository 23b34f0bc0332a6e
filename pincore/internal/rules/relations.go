package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// shape is how a relation ties its keys to its condition.
type shape uint8

const (
	// needs: the keys load only if the condition holds.
	needs shape = iota
	// excludes: the keys are refused if it holds.
	excludes
	// requires: the keys must be set if it holds.
	requires
)

// relation is one rule between keys. The rules themselves are in relation_table.go.
type relation struct {
	subject
	shape     shape
	condition condition
	reason    string
	// code and help replace the shape's own; fixes adds to its fixes, and replaces them if it gives any.
	code  diag.Code
	help  string
	fixes func(c *checker, table *config.Table, key string) []diag.Fix
	// cost says what is lost when an excluded key is removed.
	cost string
	// isNeedless says that removing an excluded key loses nothing. Otherwise either of two keys could go.
	isNeedless func(*config.Table, *config.Field) bool
}

// subject is the keys that a relation is about, and the test that brings one under it.
type subject struct {
	keys []string
	test test
	// byValue says that only some values of the key are meant, so that messages name the value.
	byValue bool
	// templated is the test for a key whose value a template decides. Without one, such a key is left alone.
	templated test
}

// violations calls found for each key that breaks a relation, in the order of the relations. It asks again
// each time, since found may have changed a field.
func violations(table *config.Table, found func(r *relation, key string, field *config.Field)) {
	index := relationsOf(table.Schema)
	for _, position := range index.brokenBy(table) {
		r := &index.all[position]
		for _, key := range r.keys {
			if field := table.Field(key); r.isViolatedBy(table, field) {
				found(r, key, field)
			}
		}
	}
}

// isViolatedBy is asked about each of the relation's keys. The field is nil for an absent one.
func (r *relation) isViolatedBy(table *config.Table, field *config.Field) bool {
	if r.shape == requires {
		return lacks(field) && r.condition.holds(table) == yes
	}
	return field != nil && r.appliesTo(field) && r.condition.holds(table) == truthOf(r.shape == excludes)
}

func (s *subject) appliesTo(field *config.Field) bool {
	if field.Present && field.State == config.Uncertain {
		return s.templated != nil && s.templated(field)
	}
	return field.State <= config.Unset && s.test(field)
}

// lacks reports whether a key is absent, unset or an empty list.
func lacks(field *config.Field) bool {
	if field == nil || field.State == config.Unset {
		return true
	}
	return field.State == config.Valid && field.Text() == "" && field.Node.Kind == syntax.Array && field.Node.First == nil
}

// unmet gathers the keys that want the same thing, which is one mistake.
type unmet struct {
	*relation
	keys []string
}

func gather(groups []unmet, r *relation, key string) []unmet {
	for i := range groups {
		if groups[i].shape == r.shape && groups[i].condition.name == r.condition.name && groups[i].code == r.code {
			groups[i].keys = append(groups[i].keys, key)
			return groups
		}
	}
	return append(groups, unmet{r, []string{key}})
}

func checkRelations(c *checker, table *config.Table) {
	var groups []unmet
	violations(table, func(r *relation, key string, field *config.Field) {
		switch r.shape {
		case excludes:
			d := conflict(r, table, field)
			if r.fixes != nil && !field.Packaged {
				d.Fixes = firstOf(r.fixes(c, table, key), d.Fixes)
			}
			field.State, field.Present = config.Uncertain, false
			reportRelation(r, table, field, d)
		case needs:
			field.State = max(field.State, config.Invalid)
			groups = gather(groups, r, key)
		case requires:
			groups = gather(groups, r, key)
		}
	})
	for _, group := range groups {
		if group.shape == needs {
			c.reportNeed(table, group)
		} else {
			c.reportMissing(table, group)
		}
	}
}

func firstOf(preferred, otherwise []diag.Fix) []diag.Fix {
	if preferred != nil {
		return preferred
	}
	return otherwise
}

// label names a field as the subject of a message, with the text to point at.
func (s subject) label(field *config.Field) (string, diag.Range) {
	switch {
	case !s.byValue:
		return field.Key.Name, keyRange(field.Node)
	case field.Node.Kind == syntax.String:
		return field.Key.Name + " = " + phrase.Quote(field.Text()), field.Node.Range
	}
	return field.Key.Name + " = " + field.Node.Text, field.Node.Range
}

func conflict(r *relation, table *config.Table, field *config.Field) diag.Diagnostic {
	label, at := r.label(field)
	d := diag.Diagnostic{
		Code: cmp.Or(r.code, diag.KeyConflict), Range: at,
		Help: cmp.Or(r.help, "remove "+field.Key.Name),
	}
	cause := r.condition.name
	for _, key := range r.condition.keys {
		other := table.Field(key)
		if other == nil || other.State == config.Uncertain && !other.Present || !isSet(other) {
			continue
		}
		cause = key
		if other.Key.Values != nil {
			cause += " = " + phrase.Quote(other.Text())
		}
		if other.Packaged {
			cause, other = "the package's "+cause, table.Field("source")
		}
		d.Related = append(d.Related, related(table.File, keyRange(other.Node), other.Key.Name+" is set here"))
		break
	}
	d.Message = label + " cannot go with " + cause + ": " + r.reason
	d.Fixes = fixes(removal(table, field, suggest.PreferredIf(r.isNeedless != nil && r.isNeedless(table, field))))
	if r.cost != "" {
		d.Help += " (" + r.cost + ")"
		for i := range d.Fixes {
			d.Fixes[i].Title += " (" + r.cost + ")"
		}
	}
	return d
}

func (c *checker) reportNeed(table *config.Table, group unmet) {
	fields := make([]*config.Field, len(group.keys))
	for i, key := range group.keys {
		fields[i] = table.Field(key)
	}
	// What is written here comes first, in text order.
	slices.SortStableFunc(fields, func(a, b *config.Field) int {
		return cmp.Or(int(truthOf(a.Packaged))-int(truthOf(b.Packaged)), a.Node.Start-b.Node.Start)
	})
	d := diag.Diagnostic{Code: cmp.Or(group.code, diag.KeyNeeds), Range: fields[0].Node.KeyRange}
	var names []string
	var nodes []*syntax.Node
	for i, field := range fields {
		names = append(names, field.Key.Name)
		if field.Packaged {
			continue
		}
		nodes = append(nodes, field.Node)
		if i > 0 {
			d.Related = append(d.Related, related(table.File, field.Node.KeyRange, field.Key.Name+" needs it too"))
		}
	}
	verb := phrase.Agree(len(names), " needs ", " need ")
	d.Message = phrase.And(names) + verb + group.condition.name + ": " + group.reason
	d.Help = cmp.Or(group.help, "add "+group.condition.name) + ", or remove " + phrase.And(names)
	if key := table.Schema.Key(group.condition.keys[0]); key.Example != "" && Admits(table, key.Name, "") {
		d.Fixes = fixes(fix("Add "+key.Name, diag.Optional, table.Set(key.Name, key.Example)...))
	}
	if group.fixes != nil {
		d.Fixes = firstOf(group.fixes(c, table, group.keys[0]), d.Fixes)
	}
	d.Fixes = append(d.Fixes, fix("Remove "+phrase.And(names), diag.Optional, table.File.Tree.Remove(nodes...)...))
	reportRelation(group.relation, table, fields[0], d)
}

func (c *checker) reportMissing(table *config.Table, group unmet) {
	d := diag.Diagnostic{Code: cmp.Or(group.code, diag.MissingKey), Range: table.Anchor()}
	noun := phrase.Agree(len(group.keys), "key ", "keys ")
	d.Message = table.Title() + " is missing the required " + noun + phrase.And(group.keys)
	if field := table.Field(group.keys[0]); len(group.keys) == 1 && field != nil && !field.Packaged {
		d.Range, d.Message = field.Node.Range, field.Key.Name+" is required here, and may not be empty"
	}
	if group.reason != "" {
		d.Message += ": " + group.reason
	}
	var ways []string
	for _, name := range group.keys {
		switch key := table.Schema.Key(name); {
		case key.Values != nil:
			ways = append(ways, name+" to "+phrase.Or(key.ValueNames()))
		case key.Table != nil:
			ways = append(ways, "its keys under the header "+key.Table.Header)
		default:
			ways = append(ways, name+", as in "+key.Example)
		}
	}
	d.Help = "set " + strings.Join(ways, "; set ")
	if group.fixes != nil {
		d.Fixes = group.fixes(c, table, group.keys[0])
	}
	if d.Fixes == nil && !table.File.Full(diag.Error) {
		d.Fixes = additions(table, group.keys)
	}
	table.File.Report(d)
	for _, key := range group.keys {
		markAskedFor(table, key)
	}
}

// additions add the missing keys: one fix for each value that would load in the first, or else one with examples.
func additions(table *config.Table, keys []string) []diag.Fix {
	if nested := table.Schema.Key(keys[0]).Table; nested != nil {
		return fixes(fix("Add "+nested.Header, diag.Preferred, table.File.Tree.AppendSection(nested.Header)))
	}
	var rest []diag.Edit
	for _, key := range keys[1:] {
		rest = append(rest, table.Set(key, table.Schema.Key(key).Example)...)
	}
	if len(keys) > 1 && table.Node.Form == syntax.Literal && table.Node.First == nil {
		rest = nil // Two entries put into {} one by one would lack their comma.
	}
	key := table.Schema.Key(keys[0])
	if key.Values == nil {
		edits := append(table.Set(key.Name, key.Example), rest...)
		return fixes(fix("Add "+phrase.And(keys)+", to fill in", diag.Optional, edits...))
	}
	var found []diag.Fix
	for _, value := range key.ValueNames() {
		if Admits(table, key.Name, value) && Complies(table, key.Name, value) {
			choice := Choice(table, key.Name, value, "")
			choice.Edits = append(choice.Edits, rest...)
			found = append(found, choice)
		}
	}
	return found
}
