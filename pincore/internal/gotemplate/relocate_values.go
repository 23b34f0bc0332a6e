package gotemplate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// value relocates a statement, or an item or an entry within its value.
func (l *relocator) value(node *syntax.Node, c condition) {
	node.Branch, _ = l.deeper(l.segments[l.indexAt(node.Start)].branch, c.branch)
	segments := l.segmentsIn(node.Statement())
	isLiteral := len(segments) == 1 && segments[0].origin == fromText
	if isLiteral && !c.isMixed && !l.excused[node.Start] {
		l.shift(node, segments[0].source.Start-segments[0].Start)
		return
	}
	// Within a value, only the blocks in a part decide whether that part is known.
	if node.Parent.Form == syntax.Literal {
		c.isMixed = l.conditionOf(node.Range).isMixed
	}
	hasUnknownKey := l.hasUnknownKey(node)
	switch {
	case node.Kind == syntax.Broken:
		hasUnknownKey = !l.broken(node) || hasUnknownKey
	case node.Kind >= syntax.Array:
		l.container(node, c)
	default:
		l.scalar(node, c.isMixed)
	}
	l.move(node)
	if hasUnknownKey {
		makeGap(node)
	}
}

// shift moves a node that is all literal text.
func (l *relocator) shift(node *syntax.Node, by int) {
	node.Start += by
	node.Range = node.Range.Shifted(by)
	if node.KeyRange.End > 0 {
		node.KeyRange = node.KeyRange.Shifted(by)
	}
	for child := range node.Children() {
		child.Branch = node.Branch
		l.shift(child, by)
	}
}

func (l *relocator) move(node *syntax.Node) {
	node.Start = l.sourceOf(diag.Range{Start: node.Start, End: node.Start + 1}).Start
	node.Range = l.sourceOf(node.Range)
	if node.KeyRange.End > 0 {
		node.KeyRange = l.sourceOf(node.KeyRange)
	}
}

// hasUnknownKey also holds for a key that one constant writes together with its value, since no edit could
// tell them apart.
func (l *relocator) hasUnknownKey(node *syntax.Node) bool {
	if node.KeyRange.End == 0 {
		return false
	}
	withNext := diag.Range{Start: node.KeyRange.End - 1, End: node.KeyRange.End + 1}
	next := l.segmentsIn(withNext)
	return l.holds(node.KeyRange, fromHome) || len(next) == 1 && next[0].origin == fromConstant
}

// makeGap turns a statement into one that may set any key.
func makeGap(node *syntax.Node) {
	*node = syntax.Node{
		Kind: syntax.Unknown, Range: node.Statement(), Start: node.Start, Branch: node.Branch,
		Parent: node.Parent, Next: node.Next,
	}
}

// broken handles a statement that does not parse in this rendering. It reports whether its key is known.
func (l *relocator) broken(node *syntax.Node) (hasKey bool) {
	isExcused := l.excused[node.Start] || l.excused[node.Range.Start]
	l.claimLines(diag.Range{Start: node.Start, End: node.Range.End + 1})
	if isExcused {
		l.findTextAfterStatement(node.Statement())
	}
	afterKey := strings.TrimLeft(l.text[max(node.Start, node.KeyRange.End):node.Range.End], " \t")
	isKeyFirst := node.KeyRange.Start == node.Start && node.KeyRange.End > 0
	if isExcused && strings.HasPrefix(afterKey, "=") || isExcused && node.Range.Start > node.Start {
		if node.Range.Start == node.Start {
			value := strings.TrimLeft(afterKey[1:], " \t")
			node.Range.Start = node.Range.End - max(len(value), 1)
		}
		node.Kind = syntax.Unknown
	}
	node.Text = l.slice(l.sourceOf(node.Range))
	// What is left of `model_pin.model = …` names its keys, as any broken statement does.
	isDotted := isKeyFirst && strings.HasPrefix(afterKey, ".")
	return !isExcused || node.Kind == syntax.Unknown || isDotted
}

// findTextAfterStatement is for text that does not parse here. What follows a whole statement in it may be lines of
// its own in a real rendering: an output, or a line that a trim mark has joined.
func (l *relocator) findTextAfterStatement(at diag.Range) {
	segments := l.segmentsIn(at)
	for i := 1; i < min(len(segments), maxNeighbours); i++ {
		s := &segments[i]
		mayBeLine := s.origin >= fromOutput || looksLikeTOML(l.text[s.Start:at.End])
		if mayBeLine && syntax.Parses(l.text[at.Start:s.Start]) {
			s.mayEndLine = true
			return
		}
	}
}

// claimLines marks the unknown lines in a range as part of a value, and reports whether there are any.
func (l *relocator) claimLines(at diag.Range) (found bool) {
	segments := l.segmentsIn(at)
	for i := range segments {
		if segments[i].origin == fromLines {
			segments[i].isInValue, found = true, true
		}
	}
	return found
}

func (l *relocator) container(node *syntax.Node, c condition) {
	isOpen := l.claimLines(node.Range) || c.isMixed
	last := &node.First
	for child := range node.Children() {
		l.value(child, condition{branch: node.Branch})
		last = &child.Next
	}
	if isOpen && node.Form == syntax.Literal {
		closer := l.sourceOf(diag.Range{Start: node.Range.End - 1, End: node.Range.End}).Start
		*last = &syntax.Node{
			Kind: syntax.Unknown, Range: diag.Range{Start: closer, End: closer}, Start: closer,
			Branch: node.Branch, Parent: node,
		}
	}
}

func (l *relocator) scalar(node *syntax.Node, isMixed bool) {
	l.claimLines(node.Range)
	segments := l.segmentsIn(node.Range)
	isHome := func(s segment) bool { return s.origin == fromHome }
	home := slices.IndexFunc(segments, isHome)
	followsQuote := home == 1 && segments[home].Start == node.Range.Start+1
	startsWithHome := followsQuote && !slices.ContainsFunc(segments[2:], isHome)
	hasOutput := l.holds(node.Range, fromOutput)
	switch {
	case hasOutput && node.Kind == syntax.String:
		l.checkQuotedTwice(node.Range)
	case hasOutput && !isMixed:
		l.checkBareValue(node.Range)
	}
	switch {
	case isMixed || hasOutput || home >= 0 && (!startsWithHome || !l.takesHome(node)):
		node.Kind, node.Text = syntax.Unknown, l.slice(l.sourceOf(node.Range))
	case node.Kind == syntax.String:
		l.locators[node] = l.tree.Locate(node).Through(toSource(segments))
		node.StartsAtHome = startsWithHome
	}
}

func (l *relocator) takesHome(node *syntax.Node) bool {
	return l.options.TakesHome == nil || l.options.TakesHome(cmp.Or(node.Key, node.Parent.Key), node.Text)
}

// toSource is sourceOf within some segments, for callers that come later and may run at the same time.
func toSource(segments []segment) func(diag.Range) diag.Range {
	segments = slices.Clone(segments)
	return func(at diag.Range) diag.Range { return (&rendering{segments: segments}).sourceOf(at) }
}
