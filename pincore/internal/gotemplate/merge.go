package gotemplate

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// merger collects the trees of the renderings in one. What several of them hold is kept once.
type merger struct {
	*Template
	tree *syntax.Tree
	// nodes holds the entries of the tables in indexed, which have too many to search one by one.
	// Those with one key are in separate branches, and the latest is last.
	nodes   map[nodeKey][]*syntax.Node
	indexed map[*syntax.Node]bool
	// isKnown marks the tables of the latest rendering that an earlier one has too.
	isKnown  map[*syntax.Node]bool
	mistakes map[mistakeKey]bool
}

// nodeKey is the same for a node in every rendering that holds it.
type nodeKey struct {
	parent *syntax.Node
	key    string
	at     diag.Range
	text   string
	form   syntax.Form
	// items tells apart the renderings of an array or inline table that blocks fill.
	items uint64
}

type mistakeKey struct {
	at      diag.Range
	message string
}

func newMerger(t *Template, tree *syntax.Tree) *merger {
	return &merger{
		Template: t, tree: tree,
		nodes: map[nodeKey][]*syntax.Node{}, indexed: map[*syntax.Node]bool{}, mistakes: map[mistakeKey]bool{},
	}
}

// isShared reports whether a table is made by all that mention it, and so has no one place.
func isShared(node *syntax.Node) bool {
	return node.Form == syntax.Dotted || node.Form == syntax.Implied ||
		node.Form == syntax.Headed && node.Kind == syntax.Array
}

func keyOf(parent, node *syntax.Node) nodeKey {
	key := nodeKey{parent: parent, key: node.Key, form: node.Form}
	if isShared(node) {
		return key
	}
	key.at, key.text = node.Range, node.Text
	if node.Form == syntax.Literal && node.First != nil {
		const prime = 1_000_003
		node.Walk(func(item *syntax.Node) bool {
			key.items = key.items*prime + uint64(item.Start) + maphash.String(digestSeed, item.Text)
			return true
		})
	}
	return key
}

func (m *merger) add(rendered *syntax.Tree) {
	for _, mistake := range rendered.Errors {
		key := mistakeKey{mistake.Range, mistake.Message}
		if mistake.Code == diag.LimitExceeded {
			m.tree.Refuse(mistake.Code, mistake.Range, mistake.Message, mistake.Help)
		} else if !m.mistakes[key] {
			m.mistakes[key] = true
			m.tree.AddError(mistake)
		}
	}
	m.tree.Omitted = max(m.tree.Omitted, rendered.Omitted)
	m.tree.Refused = m.tree.Refused || rendered.Refused
	if m.tree.Refused {
		return
	}
	m.isKnown = map[*syntax.Node]bool{}
	m.mergeEntries(m.tree.Root, rendered.Root)
	m.tree.Headers = slices.Grow(m.tree.Headers, max(0, len(rendered.Headers)-len(m.tree.Headers)))
	for _, header := range rendered.Headers {
		if !m.isKnown[header.Table] {
			m.tree.Headers = append(m.tree.Headers, header)
		}
	}
	m.tree.Comments = append(m.tree.Comments, rendered.Comments...)
	m.tree.Multiline = append(m.tree.Multiline, rendered.Multiline...)
}

// maxSearched is how many entries a table may have before it gets an index.
const maxSearched = 16

func (m *merger) mergeEntries(table, from *syntax.Node) {
	count := 0
	for node := table.First; node != nil && count <= maxSearched; node = node.Next {
		count++
	}
	if count > maxSearched && !m.indexed[table] {
		m.indexed[table] = true
		for _, node := range slices.Backward(slices.Collect(table.Children())) {
			key := keyOf(table, node)
			m.nodes[key] = append(m.nodes[key], node)
		}
	}
	// New entries go to the front, so these stay the ones that earlier renderings gave.
	earlier, isIndexed := table.First, m.indexed[table]
	for node := from.First; node != nil; {
		next := node.Next
		var known *syntax.Node
		if isIndexed {
			known = m.lookUp(table, node)
		} else {
			known = m.search(earlier, node)
		}
		switch {
		case known == nil:
			node.Parent, node.Next = table, table.First
			table.First = node
		case node.Form != syntax.Literal:
			m.isKnown[node] = true
			m.mergeEntries(known, node)
		}
		node = next
	}
}

// search finds the entry, from first on, that stands for node.
func (m *merger) search(first, node *syntax.Node) *syntax.Node {
	for known := first; known != nil; known = known.Next {
		isSame := known.Key == node.Key && keyOf(nil, known) == keyOf(nil, node)
		if isSame && (isShared(node) || m.widen(known, node.Branch)) {
			return known
		}
	}
	return nil
}

// lookUp is search for a table with an index. It adds a node that it does not find to the index.
func (m *merger) lookUp(table, node *syntax.Node) *syntax.Node {
	key := keyOf(table, node)
	copies := m.nodes[key]
	for _, known := range slices.Backward(copies[max(0, len(copies)-maxSearched):]) {
		if isShared(node) || m.widen(known, node.Branch) {
			return known
		}
	}
	m.nodes[key] = append(copies, node)
	return nil
}

// widen lets a node stand for a copy of it in another branch, if one branch describes both.
func (m *merger) widen(node *syntax.Node, other syntax.Branch) bool {
	old := node.Branch
	switch {
	case m.Implies(other, old):
		return true
	case m.branches[old].opposite == other:
		other = m.Parent(old)
	case !m.Implies(old, other):
		return false
	}
	node.Branch = other
	node.Walk(func(inner *syntax.Node) bool {
		if node.Form == syntax.Literal && inner.Branch == old {
			inner.Branch = other
		}
		return node.Form == syntax.Literal
	})
	return true
}

// finish puts everything in text order.
func (m *merger) finish() {
	tree := m.tree
	if tree.Refused {
		tree.Root.First, tree.Headers, tree.Comments, tree.Multiline = nil, nil, nil, nil
		return
	}
	m.dropUnplacedKeys()
	slices.SortStableFunc(tree.Headers, func(a, b syntax.Header) int { return a.Range.Start - b.Range.Start })
	tree.Headers = slices.CompactFunc(tree.Headers, func(a, b syntax.Header) bool {
		return a.Broken && b.Broken && a.Range == b.Range
	})
	m.settleSections(tree)
	m.order(tree.Root, new([]*syntax.Node))
	limit := len(m.text)
	for i, header := range slices.Backward(tree.Headers) {
		m.findEnd(&tree.Headers[i], limit)
		if i > 0 && tree.Headers[i-1].Range != header.Range {
			limit = header.Range.Start
		}
	}
	tree.Comments, tree.Multiline = WithoutOverlap(tree.Comments), WithoutOverlap(tree.Multiline)
}

// dropUnplacedKeys leaves out what follows a gap above the first header, since the gap may hold their header.
func (m *merger) dropUnplacedKeys() {
	root := m.tree.Root
	firstGap := len(m.text)
	for node := range root.Children() {
		if node.IsGap() {
			firstGap = min(firstGap, node.Start)
		}
	}
	deleteEntries(root, func(node *syntax.Node) bool {
		isUnplaced := node.Start >= firstGap && node.Form < syntax.Headed && node.Kind != syntax.Broken
		m.MayAddTables = m.MayAddTables || isUnplaced && !node.IsGap()
		return isUnplaced
	})
}

func deleteEntries(table *syntax.Node, deletes func(*syntax.Node) bool) {
	for link := &table.First; *link != nil; {
		if node := *link; deletes(node) {
			*link = node.Next
		} else {
			link = &node.Next
		}
	}
}

// order sorts the entries of a table and of those below it. stack is room to do that in.
func (m *merger) order(table *syntax.Node, stack *[]*syntax.Node) {
	bottom := len(*stack)
	for node := range table.Children() {
		if node.Form != syntax.Literal {
			m.order(node, stack)
		}
		*stack = append(*stack, node)
	}
	entries := (*stack)[bottom:]
	slices.SortStableFunc(entries, func(a, b *syntax.Node) int {
		return cmp.Or(a.Start-b.Start, a.Range.Start-b.Range.Start)
	})
	m.tree.SetEntries(table, entries)
	// Such a table is there as soon as one of its entries is.
	if isShared(table) && len(entries) > 0 {
		table.Branch = slices.MinFunc(entries, func(a, b *syntax.Node) int {
			return m.branches[a.Branch].depth - m.branches[b.Branch].depth
		}).Branch
	}
	*stack = (*stack)[:bottom]
}

// findEnd makes a section end after its last statement before limit, and after the blocks that this is in.
func (m *merger) findEnd(header *syntax.Header, limit int) {
	header.End = header.Range.End
	for node := range header.Table.Statements() {
		if node.Range.End <= limit {
			header.End = max(header.End, node.Range.End)
		}
	}
	own := m.BranchAt(header.Range.Start)
	if m.Implies(own, m.BranchAt(header.End)) || header.End >= limit {
		return
	}
	for _, action := range m.actionsIn(diag.Range{Start: header.End, End: limit}) {
		if m.Implies(own, action.after) {
			header.End = action.End
			return
		}
	}
}

// WithoutOverlap sorts ranges, and joins those that overlap.
func WithoutOverlap(ranges []diag.Range) []diag.Range {
	slices.SortStableFunc(ranges, func(a, b diag.Range) int { return a.Start - b.Start })
	joined := ranges[:0]
	for _, r := range ranges {
		if last := len(joined) - 1; last >= 0 && r.Start < joined[last].End {
			joined[last].End = max(joined[last].End, r.End)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}
