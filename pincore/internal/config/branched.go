package config

import (
	"cmp"
	"slices"
	"sort"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// branchedEntries indexes the entries of a node that has some in branches, so that a variant costs
// only as much as it holds.
type branchedEntries struct {
	// always holds the entries that every variant has.
	always []*syntax.Node
	// byBranch holds the others, sorted by branch.
	byBranch []branchedEntry
	// keys has the entries of each key, in the order in which the keys first occur.
	keys []branchedKey
}

type branchedEntry struct {
	branch syntax.Branch
	node   *syntax.Node
}

type branchedKey struct {
	nodes       []*syntax.Node
	branches    []syntax.Branch
	mayBeAbsent bool
	// isOpen says that unknown lines may set the key where none of the nodes does.
	isOpen bool
}

// maxBranchedKeys is more keys than any table has. Past it, every key is Uncertain.
const maxBranchedKeys = 128

// appendBranchesOf adds the branches in which an entry of a table is there. A nested table with no header of its own
// is there in each branch that has one of its keys.
func appendBranchesOf(branches []syntax.Branch, kind *schema.Table, entry *syntax.Node) []syntax.Branch {
	branches = append(branches, entry.Branch)
	if entry.Form == syntax.Literal || entry.Form == syntax.Headed && entry.Kind == syntax.Table {
		return branches
	}
	if key := kind.Key(entry.Key); key != nil && key.Table != nil {
		entry.Walk(func(node *syntax.Node) bool {
			branches = append(branches, node.Branch)
			return node.Form == syntax.Dotted || node.Form == syntax.Implied
		})
	}
	return branches
}

// branched returns nil if the table, in every variant, has all of node's entries.
func (t *Table) branched(node *syntax.Node) *branchedEntries {
	f, context := t.File, t.outermost().Node.Branch
	if entries, known := f.branched[node]; known {
		return entries
	}
	isBranched := false
	for child := range node.Children() {
		isBranched = isBranched || !f.Template.Implies(context, child.Branch)
	}
	if !isBranched {
		return nil
	}
	entries := &branchedEntries{}
	for child := range node.Children() {
		if f.Template.Implies(context, child.Branch) {
			entries.always = append(entries.always, child)
			continue
		}
		key := entries.keyOf(child.Key)
		if key == nil {
			key = new(branchedKey)
		}
		known := len(key.branches)
		key.nodes, key.branches = append(key.nodes, child), appendBranchesOf(key.branches, t.Schema, child)
		for _, branch := range key.branches[known:] {
			entries.byBranch = append(entries.byBranch, branchedEntry{branch, child})
		}
	}
	slices.SortStableFunc(entries.byBranch, func(a, b branchedEntry) int { return cmp.Compare(a.branch, b.branch) })
	if f.Template.Implies(node.Branch, context) {
		context = node.Branch
	}
	for i := range entries.keys {
		entries.keys[i].mayBeAbsent = !f.Template.Covers(context, entries.keys[i].branches)
	}
	if f.branched == nil {
		f.branched = map[*syntax.Node]*branchedEntries{}
	}
	f.branched[node] = entries
	return entries
}

// keyOf finds or adds a key. It returns nil once there are more than maxBranchedKeys.
func (e *branchedEntries) keyOf(name string) *branchedKey {
	at := slices.IndexFunc(e.keys, func(key branchedKey) bool { return key.nodes[0].Key == name })
	switch {
	case at >= 0:
		return &e.keys[at]
	case len(e.keys) > maxBranchedKeys:
		return nil
	}
	e.keys = append(e.keys, branchedKey{})
	return &e.keys[len(e.keys)-1]
}

func (e *branchedEntries) appendIn(nodes []*syntax.Node, branch syntax.Branch) []*syntax.Node {
	i := sort.Search(len(e.byBranch), func(i int) bool { return e.byBranch[i].branch >= branch })
	for ; i < len(e.byBranch) && e.byBranch[i].branch == branch; i++ {
		nodes = append(nodes, e.byBranch[i].node)
	}
	return nodes
}

// sureEntries lists the entries of node that the table surely has, in text order.
func (t *Table) sureEntries(node *syntax.Node, entries *branchedEntries) []*syntax.Node {
	if entries == nil {
		return slices.AppendSeq(make([]*syntax.Node, 0, cap(t.Fields)), node.Children())
	}
	// Some rules go through all the entries, for each variant.
	t.File.variantWork += len(entries.byBranch) / 16
	sure := entries.appendIn(slices.Clip(entries.always), syntax.Always)
	for _, branch := range []syntax.Branch{t.Branch, t.outermost().Node.Branch} {
		for ; branch != syntax.Always; branch = t.File.Template.Parent(branch) {
			sure = entries.appendIn(sure, branch)
			t.File.variantWork++
		}
	}
	if len(sure) == len(entries.always) {
		return sure
	}
	slices.SortStableFunc(sure, func(a, b *syntax.Node) int {
		return cmp.Or(a.Start-b.Start, a.Range.Start-b.Range.Start)
	})
	return slices.Compact(sure)
}
