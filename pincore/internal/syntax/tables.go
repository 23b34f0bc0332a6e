package syntax

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// narrowWidth is how many entries a table may have before look-ups use a map.
const narrowWidth = 16

// wideTable indexes a table with many entries, or remembers the end of an array of tables.
type wideTable struct {
	byKey map[string]*Node
	last  *Node
}

// find returns the table's entry with the key, unless that is Broken, and the table's last entry.
func (t *Tree) find(table *Node, key string) (found, last *Node) {
	if table.width > narrowWidth {
		wide := t.wide[table]
		return wide.byKey[key], wide.last
	}
	for child := table.First; child != nil; child = child.Next {
		if child.Key == key && child.Kind != Broken {
			found = child
		}
		last = child
	}
	return found, last
}

// link makes a node the child of parent that follows last, or the first one if last is nil.
func link(parent, last, node *Node) {
	node.Parent = parent
	if last == nil {
		parent.First = node
	} else {
		last.Next = node
	}
}

// attach adds a node to a table after last, which find returned.
func (t *Tree) attach(table, last, node *Node) {
	link(table, last, node)
	table.width = min(table.width, narrowWidth) + 1
	if table.width <= narrowWidth {
		return
	}
	wide, unindexed := t.wide[table], node
	if wide == nil {
		wide, unindexed = t.newWide(table), table.First
	}
	for ; unindexed != nil; unindexed = unindexed.Next {
		if unindexed.Kind != Broken {
			wide.byKey[unindexed.Key] = unindexed
		}
	}
	wide.last = node
}

func (t *Tree) newWide(node *Node) *wideTable {
	if t.wide == nil {
		t.wide = map[*Node]*wideTable{}
	}
	t.wide[node] = &wideTable{byKey: map[string]*Node{}}
	return t.wide[node]
}

func (p *parser) newTable(key Key, form Form, start int) *Node {
	node := p.newNode()
	node.Key, node.KeyRange = key.Name, key.Range
	node.Start, node.Range = start, key.Range
	node.Kind, node.Form = Table, form
	return node
}

// openHeader finds or makes the table that a header names, by TOML's rules on redefinition.
func (p *parser) openHeader(header *Header) {
	table := p.Root
	final := header.Keys[len(header.Keys)-1]
	for _, key := range header.Keys[:len(header.Keys)-1] {
		child, last := p.findFor(header.Range.Start, table, key.Name, func(n *Node) bool { return n.Form != Literal })
		switch {
		case child == nil:
			child = p.newTable(key, Implied, key.Range.Start)
			p.add(table, last, child)
		case child.Form == Literal:
			p.refuseHeader(header, key, child)
			return
		case child.Kind == Array:
			child = p.wide[child].last
		}
		table = child
	}

	opened := p.newTable(final, Headed, header.Range.Start)
	opened.Range = header.Range
	existing, last := p.findFor(header.Range.Start, table, final.Name, func(n *Node) bool {
		return n.Form == Implied || n.Form == Headed && n.Kind == Array && header.Array
	})
	switch {
	case header.Array && existing == nil:
		existing = p.newNode()
		*existing = *opened
		existing.Kind = Array
		p.add(table, last, existing)
		existing.First, opened.Parent = opened, existing
		p.newWide(existing).last = opened
	case header.Array && existing.Kind == Array && existing.Form == Headed:
		items := p.wide[existing]
		items.last.Next, opened.Parent = opened, existing
		items.last = opened
	case existing == nil:
		p.add(table, last, opened)
	case header.Array || existing.Kind != Table || existing.Form == Literal || existing.Form == Dotted:
		p.refuseHeader(header, final, existing)
		return
	case existing.Form == Implied:
		existing.Form, existing.KeyRange = Headed, final.Range
		existing.Range, existing.Start = header.Range, header.Range.Start
		opened = existing
	default:
		p.redefined(header.Range, "table "+Clip(p.Slice(header.Range)), existing.Range, "merge the two, or rename one")
		header.Repeated = true
		p.add(table, last, opened)
	}
	header.Table = opened
}

func (p *parser) refuseHeader(header *Header, key Key, existing *Node) {
	p.redefined(header.Range, "key "+Show(key.Name), existing.KeyRange, "write it in one place and one form")
	header.Broken, header.Table = true, p.newTable(key, Headed, header.Range.Start)
}

// place adds a value to table under its dotted key, unless that would redefine something.
func (p *parser) place(table *Node, keys []Key, value *Node) {
	for i, key := range keys {
		canExtend := func(n *Node) bool { return n.Form == Dotted && i < len(keys)-1 }
		child, last := p.findFor(value.Start, table, key.Name, canExtend)
		switch {
		case child == nil && i == len(keys)-1:
			p.add(table, last, value)
		case child == nil:
			child = p.newTable(key, Dotted, value.Start)
			p.add(table, last, child)
		case child.Form != Dotted || i == len(keys)-1:
			p.redefined(key.Range, "key "+Show(key.Name), child.KeyRange, "remove one of the two")
			return
		}
		table = child
	}
}

func (p *parser) redefined(at diag.Range, what string, first diag.Range, help string) {
	p.fail(diag.Diagnostic{
		Range:   at,
		Message: what + " is already defined",
		Help:    help,
		Related: []diag.Related{{Location: diag.Location{Range: first}, Message: "first defined here"}},
	})
}
