// Package gotemplate reads a Go template of a TOML file, as chezmoi users write them. It never runs one.
//
// It cuts the text at its actions (scan.go, action.go) and groups them into blocks (items.go, blocks.go). Then it
// writes out a few renderings, which together hold every branch, with a stand-in for each unknown output
// (render.go). Each rendering is parsed as TOML, and its nodes get the template's positions (relocate.go). Last,
// the trees are merged into one, in which each node knows its branch (merge.go, sections.go).
package gotemplate

import (
	"slices"
	"sort"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// The limits, besides those on any TOML file.
const (
	maxActions = 100_000
	// maxCode is how many bytes all actions may hold, not counting their strings, comments and white space.
	maxCode = 2 << 20
	// MaxWork is how many bytes may be read in all, since text outside a block is read again for each branch.
	MaxWork = 24 << 20
)

// Kind is what an action does.
type Kind uint8

const (
	// Output actions write text that is not known.
	Output Kind = iota
	// Constant actions write a text that is known.
	Constant
	// Silent actions write nothing: comments, assignments, break and continue.
	Silent
	// Open is if, with, range, define or block.
	Open
	// Else includes "else if" and "else with".
	Else
	// End closes a block.
	End
)

// Action is one {{…}}, with its delimiters.
type Action struct {
	diag.Range
	Kind Kind
	// TrimsBefore and TrimsAfter are the marks that remove the white space next to it.
	TrimsBefore, TrimsAfter bool
	// Broken actions do not parse.
	Broken bool

	// code lies between the delimiters and the trim marks.
	code diag.Range
	// after is the branch of the text that follows.
	after syntax.Branch
}

// Template is what is known of a template besides its tree.
type Template struct {
	// Actions is in text order.
	Actions []Action
	// MayAddTables says that an action could write whole tables, whose names are not known.
	MayAddTables bool
	// Advice holds the warnings about the template itself. Its errors are in the tree.
	Advice []diag.Diagnostic

	text       string
	delimiters delimiters
	branches   []branch
	// meanings holds what each distinct action says, by its code.
	meanings map[string]*meaning
	// failing lists branches that call fail, and so are in no rendering that gives a file.
	failing []syntax.Branch
	// locators belong to the strings that hold a constant.
	locators map[*syntax.Node]syntax.Locator
	// commentEnds holds the end of each piece of text that starts a comment and does not end it.
	commentEnds map[int]bool
	// doubtfulStarts holds the start of each statement that some renderings of its branch may lack.
	doubtfulStarts map[int]bool
}

// Parse reads any text as a template. The tree has the template's text and positions, and holds every branch.
func Parse(text string, options syntax.Options) (*syntax.Tree, *Template) {
	t := &Template{
		text: text, branches: []branch{{}},
		locators: map[*syntax.Node]syntax.Locator{}, commentEnds: map[int]bool{}, doubtfulStarts: map[int]bool{},
	}
	tree := syntax.NewTree(text)
	tree.Template = t
	if tree.Refused {
		return tree, t
	}
	r := newReader(t, tree, options.Earlier)
	options.Earlier = nil // Its positions are not those of a rendering.
	r.read()
	r.noteLines(r.top.items, new(block))
	t.numberBranches()

	m := newMerger(t, tree)
	for w := newRenderer(r); !tree.Refused && r.top.isUnread(); {
		rendered := w.render()
		if r.spend(rendered.cost(), 0) {
			m.add(rendered.parse(options))
		}
	}
	r.followComments()
	m.finish()
	return tree, t
}

// countBefore counts the actions that end at or before offset.
func (t *Template) countBefore(offset int) int {
	return sort.Search(len(t.Actions), func(i int) bool { return t.Actions[i].End > offset })
}

// action is Actions[i]. Before the first and after the last, it is an empty action at that end of the text.
func (t *Template) action(i int) Action {
	switch {
	case i < 0:
		return Action{}
	case i >= len(t.Actions):
		return Action{Range: diag.Range{Start: len(t.text), End: len(t.text)}}
	}
	return t.Actions[i]
}

// textBetween is the literal text between two neighbouring actions, less what their trim marks remove.
func (t *Template) textBetween(before, after Action) diag.Range {
	at := diag.Range{Start: before.End, End: after.Start}
	if before.TrimsAfter {
		at.Start = at.End - len(strings.TrimLeft(t.slice(at), space))
	}
	if after.TrimsBefore {
		at.End = at.Start + len(strings.TrimRight(t.slice(at), space))
	}
	return at
}

func (t *Template) slice(r diag.Range) string { return t.text[r.Start:r.End] }

// actionsIn returns the actions that overlap r. For an empty r, that is the action that holds it.
func (t *Template) actionsIn(r diag.Range) []Action {
	rest := t.Actions[t.countBefore(r.Start):]
	return rest[:sort.Search(len(rest), func(i int) bool { return rest[i].Start >= r.End })]
}

// HasAction reports whether an action overlaps r, or holds it. A nil template has none.
func (t *Template) HasAction(r diag.Range) bool { return t != nil && len(t.actionsIn(r)) > 0 }

// ActionAt returns the action that offset is inside of.
func (t *Template) ActionAt(offset int) (Action, bool) {
	at := diag.Range{Start: offset, End: offset}
	if !t.HasAction(at) {
		return Action{}, false
	}
	return t.actionsIn(at)[0], true
}

// HasOutput reports whether some of the text in r is not known. A nil template has no such text.
func (t *Template) HasOutput(r diag.Range) bool {
	return t != nil && slices.ContainsFunc(t.actionsIn(r), func(action Action) bool { return action.Kind == Output })
}

// HasBlock reports whether a block starts, goes on or ends in r.
func (t *Template) HasBlock(r diag.Range) bool {
	return slices.ContainsFunc(t.actionsIn(r), func(action Action) bool { return action.Kind >= Open })
}

// Locator returns the locator of a string that is not written as plain TOML.
func (t *Template) Locator(node *syntax.Node) (syntax.Locator, bool) {
	locator, found := t.locators[node]
	return locator, found
}

// AsTOML returns the text up to the end of a statement, with the statement changed so that a scan for TOML can
// read it as it stands for a cursor at offset. Every position stays the same.
func (t *Template) AsTOML(statement diag.Range, offset int) string {
	text := []byte(t.text[:statement.End])
	fill := func(start, end int, filler byte) {
		for i := max(start, statement.Start); i < min(end, statement.End); i++ {
			if text[i] != '\n' {
				text[i] = filler
			}
		}
	}
	wanted, current := t.BranchAt(offset), t.BranchAt(statement.Start)
	done := statement.Start
	for _, action := range t.actionsIn(statement) {
		isWanted := t.Together(current, wanted)
		if !isWanted {
			fill(done, action.Start, ' ')
		}
		if isWanted && action.Kind <= Constant && !t.standsAlone(action) {
			fill(action.Start, action.End, '_')
		} else {
			fill(action.Start, action.End, ' ')
		}
		done, current = action.End, action.after
	}
	if !t.Together(current, wanted) {
		fill(done, statement.End, ' ')
	}
	return string(text)
}

// maxNeighbours bounds the look along a line that is full of actions.
const maxNeighbours = 16

// standsAlone reports whether an action's line holds no other literal text than blanks and a comment after it.
func (t *Template) standsAlone(action Action) bool {
	const blanks = " \t\r"
	i := t.countBefore(action.Start)
	before := strings.TrimRight(t.text[:action.Start], blanks)
	for j := i - 1; j >= max(0, i-maxNeighbours) && t.Actions[j].End == len(before); j-- {
		before = strings.TrimRight(t.text[:t.Actions[j].Start], blanks)
	}
	after := strings.TrimLeft(t.text[action.End:], blanks)
	for j := i + 1; j < min(len(t.Actions), i+maxNeighbours) && t.Actions[j].Start == len(t.text)-len(after); j++ {
		after = strings.TrimLeft(t.text[t.Actions[j].End:], blanks)
	}
	startsLine := before == "" || before == syntax.BOM || strings.HasSuffix(before, "\n")
	return startsLine && (after == "" || after[0] == '\n' || after[0] == '#')
}
