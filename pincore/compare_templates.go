package pincore

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// In a template, a harness or a key may have several states, each under a condition. In a plain
// file it has one. A state is compared with the one under the same condition. The states
// that are left over are compared with those of the other side, or if it has none, with all.

// whenAbsent is the condition of the state in which no branch writes a key.
const whenAbsent = "otherwise"

// alternative is one state of a harness or a key.
type alternative[T any] struct {
	condition string
	state     T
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
		condition := harness.File.Template.Condition(harness.Branch) + suffix
		states = append(states, alternative[harnessState]{condition, harnessState{harness, pinned}})
	}
	for _, harness := range tables {
		field := harness.Field(schema.Pin.Name)
		if harness.Pin != nil || !field.IsTemplated() {
			add(harness, harness.Pin, "")
			continue
		}
		for _, variant := range harness.Variants {
			if variant.Pin != nil {
				add(variant, variant.Pin, "")
			}
		}
		if field.MayBeAbsent || field.Choices == nil {
			add(harness, nil, whenAbsent)
		}
	}
	return states
}

// unknownValue is the text of a value that template actions write.
type unknownValue string

// valuesOf lists the values that a pin's key may have in effect.
func valuesOf(pinned *config.Table, key *schema.Key) []alternative[any] {
	field := pinned.Field(key.Name)
	if !field.IsTemplated() {
		return []alternative[any]{{state: effectiveValue(key, field)}}
	}
	file := pinned.File
	switch {
	case field.Node != nil:
		return []alternative[any]{{state: unknownValue(sourceOf(file, field.Node.Range))}}
	case field.Choices == nil:
		return []alternative[any]{{state: unknownValue(UnknownText)}}
	}
	var values []alternative[any]
	for _, node := range field.Choices {
		value := effectiveValue(key, &config.Field{Key: key, Node: node})
		if node.Kind == syntax.Unknown || file.Template.HasAction(node.Range) {
			value = unknownValue(sourceOf(file, node.Range))
		}
		values = append(values, alternative[any]{file.Template.Condition(node.Branch), value})
	}
	if field.MayBeAbsent {
		values = append(values, alternative[any]{whenAbsent, effectiveValue(key, nil)})
	}
	return values
}

// sourceOf is a part of a template, with the same spacing however it is written.
func sourceOf(file *config.File, at diag.Range) string {
	spaced := strings.NewReplacer("{{-", "{{ ", "-}}", " }}", "{{", "{{ ", "}}", " }}").Replace(file.Tree.Slice(at))
	return strings.Join(strings.Fields(spaced), " ")
}

// judgeUnknown gives the effects of two unequal values, of which at least one is an [unknownValue].
func judgeUnknown(d Difference) []Difference {
	oldText, wasUnknown := d.Old.(unknownValue)
	newText, isUnknown := d.New.(unknownValue)
	known := d.Old
	if wasUnknown {
		known, d.Old = d.New, string(oldText)
	}
	if isUnknown {
		d.New = string(newText)
	}
	key := schema.Pin.Key(d.Key)
	isStricter := func(value string) bool {
		return pin.Strictness(key.Name, value) > pin.Strictness(key.Name, fmt.Sprint(known))
	}
	unknownMayBeStricter := slices.ContainsFunc(key.ValueNames(), isStricter)
	switch {
	case wasUnknown && isUnknown && key.Type == schema.String && !unknownMayBeStricter:
		return []Difference{d.with(Changed, "other template actions write it")}
	case wasUnknown && isUnknown:
		return []Difference{d.with(Weaker, "other template actions write it, so it may allow more")}
	case isUnknown:
		return []Difference{d.with(Weaker, "a template now decides it")}
	case unknownMayBeStricter:
		return []Difference{d.with(Weaker, "the template may have given a stricter value")}
	}
	return []Difference{d.with(Stronger, "a template no longer decides it")}
}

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
		for _, node := range file.SkippedHarnesses() {
			lines = append(lines, Difference{Key: "newer_keys", New: node.Key, Status: Kept, At: file.Locate(node.Range)})
		}
	}
	return lines
}

// HasTemplates reports whether any file of the config is a template.
func (c *Config) HasTemplates() bool { return c.loaded.HasTemplates() }
