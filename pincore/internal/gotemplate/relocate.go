package gotemplate

import (
	"slices"
	"sort"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// relocator gives the tree of a rendering the template's positions, and marks what is not known in it.
type relocator struct {
	*rendering
	tree *syntax.Tree
	// headerStarts holds the positions that the headers had in the rendering.
	headerStarts []int
}

// parse returns the rendering's tree, with the template's positions.
func (r *rendering) parse(options syntax.Options) *syntax.Tree {
	r.excused, options.Rendering = map[int]bool{}, r
	l := relocator{rendering: r, tree: options.Parse(r.text)}
	for i := range l.tree.Errors {
		l.mistake(&l.tree.Errors[i])
	}
	if l.tree.Refused || len(r.segments) == 0 {
		return l.tree
	}
	l.headerStarts = make([]int, len(l.tree.Headers))
	for i := range l.tree.Headers {
		l.headerStarts[i] = l.tree.Headers[i].Range.Start
	}
	l.table(l.tree.Root)
	for i := range l.tree.Headers {
		l.header(&l.tree.Headers[i])
	}
	for _, ranges := range [][]diag.Range{l.tree.Comments, l.tree.Multiline} {
		for i := range ranges {
			ranges[i] = l.sourceOf(ranges[i])
		}
	}
	l.addUnknownLines()
	return l.tree
}

func (l *relocator) mistake(d *diag.Diagnostic) {
	if mark, found := l.joiningTrimMark(d.Range); found && d.Code == diag.TOMLSyntax && d.Related == nil {
		*d = diag.Diagnostic{
			Code: d.Code, Severity: d.Severity, Range: mark,
			Message: "the trim marks here remove the line break, so that two lines of TOML become one",
			Help:    "keep the - on only one side of an action that has a line to itself",
		}
		return
	}
	d.Range = l.sourceOf(d.Range)
	for i := range d.Related {
		d.Related[i].Range = l.sourceOf(d.Related[i].Range)
	}
	for _, fix := range d.Fixes {
		for i := range fix.Edits {
			fix.Edits[i].Range = l.sourceOf(fix.Edits[i].Range)
		}
	}
}

// joiningTrimMark finds an action that joins the line of a mistake from two whole lines.
func (l *relocator) joiningTrimMark(at diag.Range) (mark diag.Range, found bool) {
	if len(l.segments) == 0 || l.tree.Refused {
		return mark, false
	}
	line := diag.Range{Start: l.tree.LineStart(at.Start), End: l.tree.LineEnd(at.Start)}
	segments := l.segmentsIn(line)
	for i := 1; i < min(len(segments), maxNeighbours); i++ {
		removed := diag.Range{Start: segments[i-1].source.End, End: segments[i].source.Start}
		before := strings.TrimSpace(l.text[line.Start:segments[i].Start])
		after := strings.TrimSpace(l.text[segments[i].Start:line.End])
		endsStatement := before != "" && !strings.ContainsAny(before[len(before)-1:], "=,[{")
		startsStatement := strings.HasPrefix(after, "[") || strings.Contains(after, "=")
		actions := l.actionsIn(removed)
		losesLineBreak := strings.Contains(l.Template.text[removed.Start:removed.End], "\n")
		if endsStatement && startsStatement && losesLineBreak && len(actions) > 0 {
			return actions[len(actions)-1].Range, true
		}
	}
	return mark, false
}

func (l *relocator) header(header *syntax.Header) {
	if header.Table.Parent == nil {
		l.structure(header.Table)
	}
	if l.conditionOf(header.Range).isMixed || l.excused[header.Range.Start] {
		l.MayAddTables = true
	}
	for i := range header.Keys {
		key := &header.Keys[i]
		key.Name, key.Range = l.name(key.Name, key.Range), l.sourceOf(key.Range)
	}
	header.End = l.sourceOf(header.Section()).End
	header.Range = l.sourceOf(header.Range)
}

// name is a key as the template writes it, if some of it is not known.
func (l *relocator) name(key string, at diag.Range) string {
	if !l.holds(at, fromHome) {
		return key
	}
	return strings.Trim(l.sourceText(at), `"'`)
}

func (l *relocator) sourceText(at diag.Range) string {
	source := l.sourceOf(at)
	return l.Template.text[source.Start:source.End]
}

func (l *relocator) table(table *syntax.Node) {
	for node := range table.Children() {
		if node.Form == syntax.Literal {
			l.statement(node)
		} else {
			l.structure(node)
		}
	}
}

// structure relocates a table that headers or dotted keys make.
func (l *relocator) structure(node *syntax.Node) {
	node.Branch = l.conditionOf(node.Range).branch
	hasUnknownKey := node.Form == syntax.Dotted && l.hasUnknownKey(node)
	l.table(node)
	node.Key = l.name(node.Key, node.KeyRange)
	l.move(node)
	if hasUnknownKey {
		makeGap(node)
	}
}

func (l *relocator) statement(node *syntax.Node) {
	at := node.Statement()
	c := l.conditionOf(at)
	// After a block with a header in it, the table that a key is in depends on the arm.
	forks, headerStart := l.headerForksUpTo(at.Start), l.headerStartAt(at.Start)
	for _, f := range slices.Backward(forks[max(0, len(forks)-maxNeighbours):]) {
		if f.offset <= headerStart {
			break
		}
		c.branch, _ = l.deeper(c.branch, f.arm.branch)
	}
	l.value(node, c)
}

func (l *relocator) headerStartAt(offset int) int {
	after := sort.SearchInts(l.headerStarts, offset+1)
	if after == 0 {
		return -1
	}
	return l.headerStarts[after-1]
}

// value relocates a statement, or an item or an entry within its value.
func (l *relocator) value(node *syntax.Node, c condition) {
	node.Branch, _ = l.deeper(c.branch, l.segments[l.indexAt(node.Start)].branch)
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
	node.Range.Start += by
	node.Range.End += by
	if node.KeyRange.End > 0 {
		node.KeyRange.Start += by
		node.KeyRange.End += by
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
	afterKey := strings.TrimLeft(l.text[max(node.Start, node.KeyRange.End):node.Range.End], " \t")
	isKeyFirst := node.KeyRange.Start == node.Start && node.KeyRange.End > 0
	if isExcused && strings.HasPrefix(afterKey, "=") || isExcused && node.Range.Start > node.Start {
		if node.Range.Start == node.Start {
			value := strings.TrimLeft(afterKey[1:], " \t")
			node.Range.Start = node.Range.End - max(len(value), 1)
		}
		node.Kind = syntax.Unknown
	}
	node.Text = l.sourceText(node.Range)
	// What is left of `model_pin.model = …` names its keys, as any broken statement does.
	isDotted := isKeyFirst && strings.HasPrefix(afterKey, ".")
	return !isExcused || node.Kind == syntax.Unknown || isDotted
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
	switch {
	case isMixed || l.holds(node.Range, fromOutput) || home >= 0 && !startsWithHome:
		node.Kind, node.Text = syntax.Unknown, l.sourceText(node.Range)
	case node.Kind == syntax.String:
		l.locators[node] = l.tree.Locate(node).Through(l.sourceOfShared)
		if startsWithHome {
			l.homePaths[node] = true
		}
	}
}

// sourceOfShared is sourceOf for callers that may run at the same time.
func (r *rendering) sourceOfShared(at diag.Range) diag.Range {
	own := rendering{segments: r.segments}
	return own.sourceOf(at)
}

// addUnknownLines gives each table a gap for the actions that stand alone on a line in it.
func (l *relocator) addUnknownLines() {
	for _, s := range l.segments {
		if s.origin != fromLines || s.isInValue {
			continue
		}
		l.MayAddTables = l.MayAddTables || !s.broken
		table := l.tree.Root
		if after := sort.SearchInts(l.headerStarts, s.Start); after > 0 {
			table = l.tree.Headers[after-1].Table
		}
		table.First = &syntax.Node{
			Kind: syntax.Unknown, Range: s.source, Start: s.source.Start, Branch: s.branch,
			Parent: table, Next: table.First,
		}
	}
}
