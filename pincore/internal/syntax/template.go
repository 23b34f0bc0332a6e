package syntax

import "github.com/pin-lsp/pin-lsp/pincore/diag"

// A tree may be made from a template of TOML, by package gotemplate. This file holds what that needs here.

// Branch names a part of a template that only some renderings hold.
type Branch int32

// Always is the branch of text outside every block, and of all text in a plain file.
const Always Branch = 0

// Template answers for the template that a tree was made from. Offsets are the template's.
type Template interface {
	BranchAt(offset int) Branch
	// Together reports whether some rendering surely holds both branches.
	Together(a, b Branch) bool
	HasAction(r diag.Range) bool
	// WithoutCode returns the parts of a range that a rendering may hold, and its comments.
	WithoutCode(r diag.Range) []diag.Range
	// AsTOML returns the text up to the end of a statement, which is made readable for a cursor at offset.
	AsTOML(statement diag.Range, offset int) string
	Locator(node *Node) (Locator, bool)
}

// Rendering answers the parser's questions about text that was made from a template. Offsets are that text's.
type Rendering interface {
	// Apart reports whether the text at two offsets may never be rendered together.
	Apart(a, b int) bool
	// MayLack reports whether a statement may be rendered without a header above it, or any other in its place.
	MayLack(header, statement int) bool
	// MayStartTable reports whether an unknown header could lie in the range.
	MayStartTable(between diag.Range) bool
	// MayHoldHeader reports whether another branch could put a header in the range.
	MayHoldHeader(between diag.Range) bool
	// Excuses reports whether a statement that does not parse could do so in a real rendering.
	// It is given the parts that are in no string and no comment.
	Excuses(statement diag.Range, unquoted []diag.Range) bool
}

// maxAlternatives bounds each search through the branches of a template for the one that fits.
const maxAlternatives = 64

// IsGap reports whether an entry of a table stands for any number of keys that a template writes.
func (n *Node) IsGap() bool { return n.Kind == Unknown && n.KeyRange.End == 0 }

// SetEntries replaces the entries of a table, or the tables of an array.
func (t *Tree) SetEntries(table *Node, entries []*Node) {
	table.First, table.width = nil, 0
	delete(t.wide, table)
	var last *Node
	for _, entry := range entries {
		entry.Next = nil
		t.attach(table, last, entry)
		last = entry
	}
}

func (t *Tree) branchAt(offset int) Branch {
	if t.Template == nil {
		return Always
	}
	return t.Template.BranchAt(offset)
}

func (t *Tree) hasAction(r diag.Range) bool { return t.Template != nil && t.Template.HasAction(r) }

// lastHeaderWith returns the last of the headers that is not in a separate branch, as isApart tells.
func lastHeaderWith(headers []Header, isApart func(*Header) bool) *Header {
	last := len(headers) - 1
	for i := last; i >= max(0, last-maxAlternatives); i-- {
		if !isApart(&headers[i]) {
			return &headers[i]
		}
	}
	return &headers[last]
}

// sectionAt returns the table for the statement at start. A header needs none.
func (p *parser) sectionAt(start int) *Node {
	if p.options.Rendering == nil || len(p.Headers) == 0 || p.at(start) == '[' {
		return p.section
	}
	mayLack := func(header *Header) bool { return p.options.Rendering.MayLack(header.Range.Start, start) }
	return lastHeaderWith(p.Headers, mayLack).Table
}

// findFor is find for the statement or header at start. It passes over entries in a separate branch of a template,
// so that the same key may be written there again. If canExtend holds for the latest of those, it is returned.
func (p *parser) findFor(start int, table *Node, key string, canExtend func(*Node) bool) (found, last *Node) {
	latest, last := p.find(table, key)
	if latest == nil || p.options.Rendering == nil {
		return latest, last
	}
	found = latest
	for range maxAlternatives {
		if found == nil {
			break
		}
		if !p.mayBeElsewhere(found, start) && !p.options.Rendering.Apart(found.Start, start) {
			return found, last
		}
		found = p.earlier[found]
	}
	if canExtend(latest) {
		return latest, last
	}
	p.passedOver = latest
	return nil, last
}

// mayBeElsewhere reports whether an entry may be in another table than the statement or header at start takes it to be.
func (p *parser) mayBeElsewhere(entry *Node, start int) bool {
	rendering := p.options.Rendering
	if p.at(start) == '[' {
		above := diag.Range{Start: entry.Parent.Start, End: entry.Start}
		return entry.Form == Literal && (rendering.MayHoldHeader(above) || rendering.MayStartTable(above))
	}
	return entry.Form == Literal && rendering.MayStartTable(diag.Range{Start: entry.Start, End: start})
}

// add is attach for a node that findFor did not find.
func (p *parser) add(table, last, node *Node) {
	if p.passedOver != nil {
		if p.earlier == nil {
			p.earlier = map[*Node]*Node{}
		}
		p.earlier[node], p.passedOver = p.passedOver, nil
	}
	p.attach(table, last, node)
}

// isExcused reports whether text that does not parse is no mistake, because a template writes some of it.
func (p *parser) isExcused(broken diag.Range) bool {
	if p.options.Rendering == nil {
		return false
	}
	var unquoted []diag.Range
	for offset := broken.Start; offset < broken.End; {
		start := offset
		for offset < broken.End && !isQuote(p.Text[offset]) && p.Text[offset] != '#' {
			offset++
		}
		if offset > start {
			unquoted = append(unquoted, diag.Range{Start: start, End: offset})
		}
		if p.at(offset) == '#' {
			offset = p.NextLine(offset)
		} else if offset < broken.End {
			offset, _ = p.stringEnd(offset)
		}
	}
	return p.options.Rendering.Excuses(broken, unquoted)
}

// failIn reports the mistake in a broken text, unless that is excused.
func (p *parser) failIn(broken brokenText, cause failure) {
	if !p.isExcused(broken.Range) {
		p.fail(p.explain(broken, cause))
	}
}
