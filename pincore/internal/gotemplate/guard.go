package gotemplate

import (
	"errors"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// The reasons why [Template.Guard] refuses edits.
var (
	ErrTouchesAction = errors.New("that would change an action of the template")
	ErrCrossesBranch = errors.New("that would hold in only some of the template's renderings, or in too many")
	ErrOtherTable    = errors.New("the template decides which table that line is in")
	ErrJoinsLines    = errors.New("a trim mark of the template would join the new text to another line")
)

// Guard refuses edits unless they mean the same in every rendering that holds the text at anchor, and change no other.
// Their text is TOML, and the result has the daemon's placeholders in it escaped.
func (t *Template) Guard(tree *syntax.Tree, edits []diag.Edit, anchor int) ([]diag.Edit, error) {
	guarded := slices.Clone(edits)
	branches := make([]syntax.Branch, len(edits))
	for i, edit := range edits {
		text, isPlain := t.escapePlaceholders(edit.Text)
		branches[i] = t.BranchAt(edit.Range.Start)
		switch {
		case !isPlain || t.HasAction(edit.Range) || t.formsDelimiter(edit.Range, text):
			return nil, ErrTouchesAction
		case t.losesLineBreak(tree, edit):
			return nil, ErrJoinsLines
		case !t.Implies(branches[i], t.BranchAt(anchor)) || t.breaksStatement(tree, edit):
			return nil, ErrCrossesBranch
		case addsHeader(edit) && branches[i] != t.BranchAt(anchor):
			return nil, ErrCrossesBranch
		case t.mayBeInOtherTable(tree, edit, anchor):
			return nil, ErrOtherTable
		}
		guarded[i].Text = text
	}
	if !t.areAllOrNone(branches, t.BranchAt(anchor)) {
		return nil, ErrCrossesBranch
	}
	return guarded, nil
}

// IsNarrower reports whether the text at inner is in only some of the renderings that hold the text at outer.
func (t *Template) IsNarrower(inner, outer int) bool {
	return t.BranchAt(inner) != t.BranchAt(outer) && t.Implies(t.BranchAt(inner), t.BranchAt(outer))
}

// areAllOrNone reports whether no rendering gets half of the work: the edits are in one branch, or those in
// narrower branches than within leave out none of its renderings.
func (t *Template) areAllOrNone(branches []syntax.Branch, within syntax.Branch) bool {
	slices.Sort(branches)
	if branches = slices.Compact(branches); len(branches) <= 1 {
		return true
	}
	return t.Covers(within, slices.DeleteFunc(branches, func(b syntax.Branch) bool { return b == within }))
}

// breaksStatement is for a statement whose value differs between branches. New lines must not start in one of those,
// and an item must not go without its comma, which a branch may hold.
func (t *Template) breaksStatement(tree *syntax.Tree, edit diag.Edit) bool {
	addsLine := strings.Contains(edit.Text, "\n") && edit.Range.Start == edit.Range.End
	leavesComma := edit.Text == "" && !strings.Contains(tree.Slice(edit.Range), ",")
	if !addsLine && !leavesComma {
		return false
	}
	statement := statementAt(tree, edit.Range.Start)
	switch {
	case statement == nil:
		return false
	case addsLine:
		return t.BranchAt(statement.Start) != t.BranchAt(edit.Range.Start)
	}
	isInValue := statement.Range.Start < edit.Range.Start && edit.Range.End < statement.Range.End
	return isInValue && t.HasBlock(statement.Range)
}

// statementAt returns the last statement that starts before offset and reaches its line, or nil.
func statementAt(tree *syntax.Tree, offset int) (found *syntax.Node) {
	line := tree.LineStart(offset)
	for node := range tree.TableAt(offset).Statements() {
		isHere := !node.IsGap() && node.Start < offset && node.Range.End > line
		if isHere && (found == nil || node.Start > found.Start) {
			found = node
		}
	}
	return found
}

// mayBeInOtherTable reports whether some rendering has an edit below another header than the one that is meant.
func (t *Template) mayBeInOtherTable(tree *syntax.Tree, edit diag.Edit, anchor int) bool {
	// The names that a block writes inside one header share all their keys.
	if header := tree.HeaderAt(anchor); header != nil && anchor < header.Range.End && t.HasBlock(header.Range) {
		return edit.Range.Start >= header.Range.End
	}
	if addsHeader(edit) {
		return t.mayTakeKeys(tree, edit)
	}
	own := t.BranchAt(edit.Range.Start)
	above := tree.Headers[:tree.SectionAt(edit.Range.Start)]
	for _, header := range slices.Backward(above[max(0, len(above)-maxSections):]) {
		if header.Range.Start <= anchor {
			return false
		}
		if branch := t.BranchAt(header.Range.Start); !t.excludes(branch, own) {
			return !t.Implies(own, branch)
		}
	}
	return len(above) > maxSections
}

func addsHeader(edit diag.Edit) bool {
	return strings.Contains(edit.Text, "\n") && strings.HasPrefix(strings.TrimSpace(edit.Text), "[")
}

// mayTakeKeys reports whether a new header could be the one above a later key, in some rendering.
func (t *Template) mayTakeKeys(tree *syntax.Tree, edit diag.Edit) bool {
	own := t.BranchAt(edit.Range.Start)
	headers := tree.Headers[max(0, tree.SectionAt(edit.Range.Start)-1):]
	for _, header := range headers[:min(len(headers), maxSections)] {
		branch := t.BranchAt(header.Range.Start)
		if header.Range.Start >= edit.Range.End && t.Implies(own, branch) {
			break
		}
		for node := range header.Table.Children() {
			isLaterKey := node.IsGap() || node.Form < syntax.Headed && node.Start >= edit.Range.End
			if isLaterKey && (header.Range.Start < edit.Range.Start || !t.Implies(t.BranchAt(node.Start), branch)) {
				return true
			}
		}
	}
	return false
}
