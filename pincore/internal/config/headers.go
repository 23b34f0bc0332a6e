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
	// nested lists the headers that need one for the table around them.
	nested []*syntax.Header
	// uncertainFields is shared by the Undeclared harnesses. No rule changes a field that is Uncertain.
	uncertainFields []*Field
	// These are for mayDeclareOwner.
	harnessNames   map[string]bool
	hasUnknownName bool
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
		}
	}
	d.tablesWithoutParent()
	for _, found := range d.found {
		table := f.bind(found.Declares, found.node, nil)
		table.Bare = found.Bare
	}
	d.pinsWithoutHarness()
}

func (d *declarer) headerlessTable(kind *schema.Table) {
	// A template may have one in each branch.
	for node := range d.Tree.Root.Children() {
		isNamed := node.Key == kind.Name && node.Kind > syntax.Unknown
		if isNamed && slices.Contains(kind.In, d.Scope) && !d.IsRefused(node) {
			d.found = append(d.found, foundTable{Meaning{Declares: kind}, node})
		}
	}
}

func (d *declarer) realHeader(header *syntax.Header) {
	if header.Broken {
		d.markWordsUncertain(header.Range)
		d.noteUnread(header)
		return
	}
	meaning := d.Classify(header.Keys, header.Array)
	if d.Template != nil && d.hasUnknownTable(header, meaning) {
		d.refused = with(d.refused, header.Table)
		d.markWordsUncertain(header.Range)
		d.Config.markPartial(unknownLines)
		return
	}
	if !readsPlainly(header) && !d.isWrittenOtherwise(header) {
		scanned, found := scanLine(d.Tree, header.Range.Start)
		found = found && !header.AfterBOM
		sameName := func(a, b syntax.Key) bool { return a.Name == b.Name }
		switch {
		case found && slices.EqualFunc(scanned.pieces, header.Keys, sameName):
		case !found || !scanned.array && !d.written(scanned.pieces):
			d.missedHeader(header, meaning)
			return
		case d.Classify(scanned.pieces, scanned.array).doesNothing():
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
	case meaning.NeedsParent:
		d.nested = append(d.nested, header)
	}
}

// isWrittenOtherwise reports whether the daemon will not see a header's line as it stands, so that a scan of it
// would mean nothing: it has a syntax error to fix first, or an action of a template.
func (d *declarer) isWrittenOtherwise(header *syntax.Header) bool {
	line := diag.Range{Start: d.Tree.LineStart(header.Range.Start), End: d.Tree.LineEnd(header.Range.End)}
	return header.Recovered || !header.AfterBOM && d.Template.HasAction(line)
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
	if header.AfterBOM {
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
	d.noteUnread(header)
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
	for _, word := range syntax.Words(d.Tree.Slice(at)) {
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
		if meaning.doesNothing() && (!line.array || d.hasHeader(d.Tree.Lookup(line.pieces[0].Name))) {
			continue
		}
		// A table that had no header gains one, and is read.
		node := d.LookUp(line.pieces)
		if adopted[node] && d.Template != nil {
			continue // Each branch may have the line.
		}
		if meaning.Declares != nil && !adopted[node] && d.mayBeInlineTable(node) {
			adopted = with(adopted, node)
			for _, table := range d.inEachBranch(node) {
				if isInlineTable(table) {
					d.found = append(d.found, foundTable{meaning, table})
				}
			}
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

func isInlineTable(node *syntax.Node) bool {
	return node.Kind == syntax.Table && node.Form == syntax.Literal
}

func (d *declarer) mayBeInlineTable(node *syntax.Node) bool {
	return node != nil && (node.Kind == syntax.Unknown || slices.ContainsFunc(d.inEachBranch(node), isInlineTable))
}

// inEachBranch lists a node, and those that other branches of a template have in its place.
func (d *declarer) inEachBranch(node *syntax.Node) []*syntax.Node {
	if d.Template == nil {
		return []*syntax.Node{node}
	}
	var nodes []*syntax.Node
	for other := range node.Parent.Children() {
		if other.Key == node.Key {
			nodes = append(nodes, other)
		}
	}
	return nodes
}

// hasHeader reports whether the daemon finds a header for the table.
func (d *declarer) hasHeader(node *syntax.Node) bool {
	if node == nil {
		return false
	}
	if node.Kind == syntax.Table && node.Form == syntax.Headed && !d.skipped[node] {
		return true
	}
	mayBeFound := node.Form == syntax.Literal || node.Form == syntax.Headed
	return mayBeFound && slices.ContainsFunc(d.found, func(found foundTable) bool { return found.node == node })
}

// tablesWithoutParent refuses the headers of nested tables whose top-level table has no header itself.
func (d *declarer) tablesWithoutParent() {
	var reported, headed map[*syntax.Node]bool
	for _, header := range d.nested {
		kind := d.Format.TopLevel(header.Keys[0].Name)
		parent := d.LookUp(header.Keys[:kind.HeaderLength()])
		if parent == nil || headed[parent] {
			continue
		}
		if !reported[parent] && slices.ContainsFunc(d.inEachBranch(parent), d.hasHeader) {
			headed = with(headed, parent)
			continue
		}
		mayBeWritten := d.Config.UncertainNames[parent.Key] || d.Template != nil && d.Template.MayAddTables
		if !mayBeWritten && !reported[parent] {
			d.BadHeaders = append(d.BadHeaders, BadHeader{ParentMissing, header.Range, header})
		}
		reported = with(reported, parent)
		d.refused = with(d.refused, header.Table)
	}
}

// LookUp returns the node at the path that the keys of a header spell, or nil.
func (f *File) LookUp(keys []syntax.Key) *syntax.Node {
	path := make([]string, len(keys))
	for i, key := range keys {
		path[i] = key.Name
	}
	return f.Tree.Lookup(path...)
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
		if d.Template != nil && d.mayDeclareOwner(owner) {
			d.Config.MarkNameUncertain(owner.Key)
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

// mayDeclareOwner reports whether an action, or another branch, may write the header of a pin's harness.
func (d *declarer) mayDeclareOwner(owner *syntax.Node) bool {
	if d.Template.MayAddTables || d.Template.HasOutput(owner.KeyRange) {
		return true
	}
	if d.harnessNames == nil {
		d.harnessNames = map[string]bool{}
		for _, found := range d.found {
			if found.Declares == schema.Harness && !found.Bare {
				d.harnessNames[found.node.Key] = true
				d.hasUnknownName = d.hasUnknownName || d.Template.HasOutput(found.node.KeyRange)
			}
		}
	}
	return d.hasUnknownName || d.harnessNames[owner.Key]
}
