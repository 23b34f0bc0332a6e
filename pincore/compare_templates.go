package pincore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// In a template, a harness or a key may have several states, each under a condition. In a plain
// file it has one. A state is compared with the one under the same condition. The states
// that are left over are compared with those of the other side, or if it has none, with all.

// alternative is one state of a harness or a key.
type alternative[T any] struct {
	condition string
	state     T
}

// otherwise is the condition under which none of the alternatives holds. It changes when theirs do.
func otherwise[T any](alternatives []alternative[T]) string {
	conditions := []string{"none of"}
	for _, a := range alternatives {
		conditions = append(conditions, a.condition)
	}
	return strings.Join(conditions, " ")
}

// conditionOf identifies the branch that a node is in.
func conditionOf(file *config.File, branch syntax.Branch, node *syntax.Node) string {
	return withAssignments(file, file.Template.Condition(branch), node.Start)
}

// eachPair calls compare for each old and new state that one machine may get.
func eachPair[T any](before, after []alternative[T], compare func(old, current T)) {
	if len(before) == 1 && len(after) == 1 {
		compare(before[0].state, after[0].state)
		return
	}
	oldIndexes, newIndexes := indexByCondition(before), indexByCondition(after)
	for _, current := range after {
		if i, isShared := oldIndexes[current.condition]; isShared {
			compare(before[i].state, current.state)
		}
	}
	oldRest, newRest := leftOver(before, newIndexes), leftOver(after, oldIndexes)
	switch {
	case len(oldRest) == 0 && len(newRest) > 0:
		oldRest = before
	case len(newRest) == 0 && len(oldRest) > 0:
		newRest = after
	}
	for _, current := range newRest {
		for _, old := range oldRest {
			compare(old.state, current.state)
		}
	}
}

func leftOver[T any](alternatives []alternative[T], others map[string]int) []alternative[T] {
	return slices.DeleteFunc(slices.Clone(alternatives), func(a alternative[T]) bool {
		_, isShared := others[a.condition]
		return isShared
	})
}

// indexByCondition numbers the conditions that repeat, so that each is distinct.
func indexByCondition[T any](alternatives []alternative[T]) map[string]int {
	indexes, counts := map[string]int{}, map[string]int{}
	for i := range alternatives {
		condition := alternatives[i].condition
		counts[condition]++
		alternatives[i].condition = fmt.Sprint(condition, counts[condition])
		indexes[alternatives[i].condition] = i
	}
	return indexes
}

// harnessState is a harness with one of the pins that it may have, or with none.
type harnessState struct{ harness, pin *config.Table }

// statesOf takes the tables that declare one name. With no table, the one state is empty.
func statesOf(tables []*config.Table) []alternative[harnessState] {
	if len(tables) == 0 {
		return []alternative[harnessState]{{}}
	}
	var states []alternative[harnessState]
	add := func(harness, pinned *config.Table, suffix string) {
		condition := conditionOf(harness.File, harness.Branch, cmp.Or(pinned, harness).Node) + suffix
		states = append(states, alternative[harnessState]{condition, harnessState{harness, pinned}})
	}
	for _, harness := range tables {
		field := harness.Field(schema.Pin.Name)
		if harness.Pin != nil || !field.IsTemplated() {
			add(harness, harness.Pin, "")
			continue
		}
		first := len(states)
		for _, variant := range harness.Variants {
			if variant.Pin != nil {
				add(variant, variant.Pin, "")
			}
		}
		if field.MayBeAbsent || field.Choices() == nil {
			add(harness, nil, otherwise(states[first:]))
		}
	}
	return states
}

// unknownPin is the text of the action that writes a harness's whole pin, or nil.
func (s harnessState) unknownPin() any {
	if field := s.harness.Field(schema.Pin.Name); s.pin == nil && field.IsTemplated() && field.Node != nil {
		return string(unknownAt(s.harness.File, field.Node))
	}
	return nil
}

// unknownValue is the text of a value that template actions write.
type unknownValue string

func unknownAt(file *config.File, node *syntax.Node) unknownValue {
	return unknownValue(withAssignments(file, sourceOf(file, node.Range), node.Start))
}

// withAssignments adds to some code what the template has assigned to its variables, so that a change there shows.
func withAssignments(file *config.File, code string, offset int) string {
	parts := []string{code}
	for _, at := range file.Template.Assignments(code, offset) {
		parts = append(parts, sourceOf(file, at))
	}
	return strings.Join(parts, " after ")
}

// valuesOf lists the values that a pin's key may have in effect.
func valuesOf(pinned *config.Table, key *schema.Key) []alternative[any] {
	field := pinned.Field(key.Name)
	if !field.IsTemplated() {
		return []alternative[any]{{state: effectiveValue(key, field)}}
	}
	file := pinned.File
	switch {
	case field.Node != nil:
		return []alternative[any]{{state: unknownAt(file, field.Node)}}
	case field.Choices() == nil:
		return []alternative[any]{{state: unknownValue(UnknownText)}}
	}
	var values []alternative[any]
	for _, node := range field.Choices() {
		value := effectiveValue(key, config.NewField(key, node))
		if node.Kind == syntax.Unknown || file.Template.HasAction(node.Range) {
			value = unknownAt(file, node)
		}
		values = append(values, alternative[any]{conditionOf(file, node.Branch, node), value})
	}
	if field.MayBeAbsent {
		values = append(values, alternative[any]{otherwise(values), effectiveValue(key, nil)})
	}
	return values
}

// sourceOf is a part of a template, with the same spacing however it is written.
func sourceOf(file *config.File, at diag.Range) string {
	return strings.Join(strings.Fields(spacing.Replace(file.Tree.Slice(at))), " ")
}

var spacing = strings.NewReplacer("{{-", "{{ ", "-}}", " }}", "{{", "{{ ", "}}", " }}", "|", " | ", ":=", " := ")

// compareUnknownLines reports the actions and skipped tables that may hold any harness, if only one side has them.
func compareUnknownLines(before, after *Config) []Difference {
	var differences []Difference
	add := func(lines, others []Difference, effect Effect, reason string) {
		known := map[any]int{}
		for _, other := range others {
			known[other.New]++
		}
		for _, d := range lines {
			known[d.New]--
			if known[d.New] >= 0 {
				continue
			}
			if effect == Stronger {
				d.Old, d.New, d.InOld = d.New, nil, true
			}
			differences = append(differences, d.with(effect, reason))
		}
	}
	old, current := before.unknownLines(), after.unknownLines()
	add(current, old, Weaker, "it may write any keys and harnesses")
	add(old, current, Stronger, "it could write any keys and harnesses")
	return differences
}

// unknownLines describes each of those as if it were new.
func (c *Config) unknownLines() []Difference {
	if c == nil {
		return nil
	}
	var lines []Difference
	for _, file := range c.loaded.Files {
		for _, at := range file.Template.UnknownLines() {
			text := sourceOf(file, at)
			lines = append(lines, Difference{Key: "template", New: text, Status: Kept, At: file.Locate(at)})
		}
		for node := range file.NewerTables() {
			if !file.MayBeHarness(node) {
				continue
			}
			lines = append(lines, Difference{Key: "newer_keys", New: node.Key, Status: Kept, At: file.Locate(node.Range)})
		}
	}
	return lines
}

// HasTemplates reports whether any file of the config is a template.
func (c *Config) HasTemplates() bool { return c.loaded.HasTemplates() }
