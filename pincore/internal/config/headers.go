package config

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// declarer finds a file's top-level tables as the daemon does, by the scan in headerscan.go.
type declarer struct {
	*File
	found []foundTable
	paths writtenPaths
	// uncertainFields is shared by the Undeclared harnesses. No rule changes a field that is Uncertain.
	uncertainFields []*Field
}

type foundTable struct {
	Meaning
	node *syntax.Node
}

// bindScannedTables also fills in BadHeaders. Headers go first, since binding needs to know the refused ones.
func (f *File) bindScannedTables() {
	d := declarer{File: f, found: make([]foundTable, 0, len(f.Tree.Headers))}
	for i := range f.Tree.Headers {
		d.realHeader(&f.Tree.Headers[i])
	}
	d.headersInsideValues()
	for _, kind := range f.Format.Tables {
		if kind.Headerless {
			d.headerlessTable(kind)
		} else if !kind.Named {
			d.arraysWithoutParent(kind)
		}
	}
	for _, found := range d.found {
		table := f.bind(found.Declares, found.node, nil)
		table.Bare = found.Bare
	}
	d.pinsWithoutHarness()
}

func (d *declarer) headerlessTable(kind *schema.Table) {
	node := d.Tree.Lookup(kind.Name)
	if node != nil && slices.Contains(kind.In, d.Scope) && !d.IsRefused(node) {
		d.found = append(d.found, foundTable{Meaning{Declares: kind}, node})
	}
}

func (d *declarer) realHeader(header *syntax.Header) {
	if header.Broken {
		d.markWordsUncertain(header.Range)
		return
	}
	meaning := d.Classify(header.Keys, header.Array)
	if !readsPlainly(d.Tree, header) {
		scanned, found := scanLine(d.Tree, header.Range.Start)
		sameName := func(a, b syntax.Key) bool { return a.Name == b.Name }
		switch {
		case found && slices.EqualFunc(scanned.pieces, header.Keys, sameName):
		case !found || !scanned.array && !d.written(scanned.pieces):
			d.missedHeader(header, meaning)
			return
		case d.Classify(scanned.pieces, scanned.array) == (Meaning{}):
			d.missedHeader(header, meaning)
			return
		case meaning.Fault == NoFault:
			meaning.Fault = DottedName
		}
	}
	switch {
	case meaning.Fault != NoFault:
		d.refuse(header, meaning.Fault)
	case meaning.Declares != nil:
		d.found = append(d.found, foundTable{meaning, header.Table})
	}
}

// missedHeader handles a header that the scan does not see. Its table is still checked, so that
// the one mistake hides no other.
func (d *declarer) missedHeader(header *syntax.Header, meaning Meaning) {
	first := header.Table.First
	isParentOnly := meaning.Bare && d.Format.TopLevel(header.Keys[0].Name) != nil && first != nil &&
		first.Form == syntax.Headed
	if meaning.Declares == nil || first == nil || isParentOnly {
		d.skipped = with(d.skipped, header.Table)
		return
	}
	fault := OddName
	if afterBOM(d.Tree, header) {
		fault = BehindBOM
	}
	d.BadHeaders = append(d.BadHeaders, BadHeader{fault, header.Range, header})
	d.found = append(d.found, foundTable{meaning, header.Table})
}

func (d *declarer) refuse(header *syntax.Header, fault Fault) {
	belowRefused := false
	for above := header.Table.Parent; above != nil; above = above.Parent {
		belowRefused = belowRefused || d.refused[above]
	}
	if !belowRefused {
		d.BadHeaders = append(d.BadHeaders, BadHeader{fault, header.Range, header})
	}
	d.refused = with(d.refused, header.Table)
	d.markWordsUncertain(header.Range)
	for _, key := range header.Keys {
		d.Config.MarkNameUncertain(key.Name)
	}
}

func with(set map[*syntax.Node]bool, node *syntax.Node) map[*syntax.Node]bool {
	if set == nil {
		set = map[*syntax.Node]bool{}
	}
	set[node] = true
	return set
}

func (d *declarer) markWordsUncertain(at diag.Range) {
	for _, word := range Words(d.Tree.Slice(at)) {
		d.Config.MarkNameUncertain(word)
	}
}

func (d *declarer) written(pieces []syntax.Key) bool {
	if d.paths == nil {
		d.paths = writtenPaths{}
		d.paths.collect(d.Tree.Root, fnvOffset)
	}
	return d.paths.has(pieces)
}

// headersInsideValues handles the lines of multi-line values that the scan takes for headers.
func (d *declarer) headersInsideValues() {
	var adopted map[*syntax.Node]bool
	for _, line := range headerLikeLines(d.Tree) {
		if !line.array && !d.written(line.pieces) {
			continue
		}
		meaning := d.Classify(line.pieces, line.array)
		if meaning == (Meaning{}) && (!line.array || d.hasHeader(line.pieces[0].Name)) {
			continue
		}
		path := make([]string, len(line.pieces))
		for i, piece := range line.pieces {
			path[i] = piece.Name
		}
		// A table that had no header gains one, and is read.
		node := d.Tree.Lookup(path...)
		if meaning.Declares != nil && node != nil && node.Kind == syntax.Table && node.Form == syntax.Literal &&
			!adopted[node] {
			adopted = with(adopted, node)
			d.found = append(d.found, foundTable{meaning, node})
			continue
		}
		// The line may also stand in for a header behind a byte-order mark, which can only be the first.
		if len(d.BadHeaders) > 0 && d.BadHeaders[0].Fault == BehindBOM && d.BadHeaders[0].Header.Table == node {
			d.BadHeaders = d.BadHeaders[1:]
			continue
		}
		d.BadHeaders = append(d.BadHeaders, BadHeader{Fault: InsideValue, At: line.at})
	}
}

// hasHeader reports whether the daemon finds a header for the top-level table.
func (d *declarer) hasHeader(name string) bool {
	node := d.Tree.Lookup(name)
	if node == nil {
		return false
	}
	isHeaded := node.Kind == syntax.Table && node.Form == syntax.Headed && !d.skipped[node]
	return isHeaded || slices.ContainsFunc(d.found, func(found foundTable) bool { return found.node == node })
}

// arraysWithoutParent refuses the arrays of tables inside kind, if kind itself has no header.
func (d *declarer) arraysWithoutParent(kind *schema.Table) {
	for array := range d.Tree.Lookup(kind.Name).Children() {
		if array.Kind != syntax.Array || array.Form != syntax.Headed || d.hasHeader(kind.Name) || d.IsRefused(array) {
			continue
		}
		if !d.Config.UncertainNames[kind.Name] {
			d.BadHeaders = append(d.BadHeaders, BadHeader{ParentMissing, array.Range, d.Tree.HeaderAt(array.Range.Start)})
		}
		for entry := range array.Children() {
			d.refused = with(d.refused, entry)
		}
	}
}

// pinsWithoutHarness binds each pin header whose harness has no header, so that the pin is still checked.
func (d *declarer) pinsWithoutHarness() {
	for owner := range d.Tree.Lookup(schema.Harness.Name).Children() {
		if owner.Form != syntax.Implied {
			continue
		}
		node := owner.Child(schema.Pin.Name)
		if node == nil || node.Form != syntax.Headed || d.IsRefused(node) {
			continue
		}
		harness := &Table{Schema: schema.Harness, File: d.File, Node: owner, Name: owner.Key, Undeclared: true}
		if d.uncertainFields == nil {
			harness.MarkAllUncertain()
			d.uncertainFields = slices.Clip(harness.Fields)
		}
		harness.Fields = d.uncertainFields
		harness.Pin = d.bind(schema.Pin, node, harness)
	}
}
