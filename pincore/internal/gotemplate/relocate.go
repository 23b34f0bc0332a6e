package gotemplate

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// relocator gives the tree of a rendering the template's positions, and marks what is not known in it.
type relocator struct {
	*rendering
	tree    *syntax.Tree
	options syntax.Options
}

// parse returns the rendering's tree, with the template's positions.
func (r *rendering) parse(options syntax.Options) *syntax.Tree {
	r.excused, options.Rendering = map[int]bool{}, r
	l := relocator{rendering: r, options: options, tree: options.Parse(r.text)}
	for i := range l.tree.Errors {
		l.mistake(&l.tree.Errors[i])
	}
	if l.tree.Refused || len(r.segments) == 0 {
		return l.tree
	}
	l.noteComments(l.tree.Comments)
	l.table(l.tree.Root)
	for i := range l.tree.Headers {
		if table := l.tree.Headers[i].Table; table.Parent == nil {
			l.structure(table)
		}
	}
	l.addUnknownLines()
	// The headers come last, since the steps above look them up by their positions in the rendering.
	for i := range l.tree.Headers {
		l.header(&l.tree.Headers[i])
	}
	for _, ranges := range [][]diag.Range{l.tree.Comments, l.tree.Multiline} {
		for i := range ranges {
			ranges[i] = l.sourceOf(ranges[i])
		}
	}
	for _, mistake := range l.mistakes {
		l.tree.AddError(mistake)
	}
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
		losesLineBreak := strings.Contains(l.slice(removed), "\n")
		if endsStatement && startsStatement && losesLineBreak && len(actions) > 0 {
			return actions[len(actions)-1].Range, true
		}
	}
	return mark, false
}

func (l *relocator) header(header *syntax.Header) {
	if c := l.conditionOf(header.Range); c.isMixed || c.isDoubtful || l.excused[header.Range.Start] {
		l.MayAddTables = true
	}
	for i := range header.Keys {
		key := &header.Keys[i]
		key.Name, key.Range = l.name(key.Name, key.Range), l.sourceOf(key.Range)
	}
	header.End = l.sourceOf(header.Section()).End
	header.Range = l.sourceOf(header.Range)
}

// name is a key with the action in place of each part that is not known.
func (l *relocator) name(key string, at diag.Range) string {
	if !l.holds(at, fromHome) {
		return key
	}
	var name strings.Builder
	for _, s := range l.segmentsIn(at) {
		if s.origin >= fromHome {
			name.WriteString(l.slice(s.source))
		} else {
			name.WriteString(l.text[max(s.Start, at.Start):min(s.End, at.End)])
		}
	}
	return strings.Trim(name.String(), `"'`)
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
	for _, f := range slices.Backward(nearest(l.headerForksUpTo(at.Start))) {
		if header := l.tree.HeaderAt(at.Start); header != nil && f.offset <= header.Range.Start {
			break
		}
		c.branch, _ = l.deeper(c.branch, f.arm.branch)
	}
	l.value(node, c)
	if c.isDoubtful {
		l.doubtfulStarts[node.Start] = true
	}
}

// addUnknownLines gives each table a gap for the actions in it that may write lines.
func (l *relocator) addUnknownLines() {
	for _, s := range l.segments {
		if !s.mayEndLine && (s.origin != fromLines || s.isInValue) {
			continue
		}
		l.MayAddTables = l.MayAddTables || !s.broken
		addGap(l.tree.TableAt(s.Start-1), s.source, s.branch)
	}
}

// addGap lets a table have any further keys.
func addGap(table *syntax.Node, at diag.Range, branch syntax.Branch) {
	table.First = &syntax.Node{
		Kind: syntax.Unknown, Range: at, Start: at.Start, Branch: branch, Parent: table, Next: table.First,
	}
}
