package config

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// Fault is what is wrong with a header line.
type Fault uint8

// The faults.
const (
	NoFault Fault = iota
	// NoSuchTable: the format has no table at this path.
	NoSuchTable
	// OutOfScope: the table belongs in another kind of file.
	OutOfScope
	// BareInDropIn: a one-word header in a drop-in.
	BareInDropIn
	// ArrayHeader: [[…]] other than [[server.key]].
	ArrayHeader
	// KeyWithoutServer: [[server.key]] with no [server].
	KeyWithoutServer
	// DottedName: a quoted name is cut at its dots.
	DottedName
	// BehindBOM and OddName: the scan misses the header, and so the keys below it.
	BehindBOM
	OddName
	// Phantom: a line inside a value is taken for a header.
	Phantom
)

// Stray is a header line that the daemon refuses or misreads.
type Stray struct {
	Fault Fault
	At    diag.Range
	// Header is nil for a Phantom.
	Header *syntax.Header
}

// Meaning is what the daemon makes of a header.
type Meaning struct {
	// Declares is the kind of table that it declares. It is nil for a header that does nothing by itself.
	Declares *schema.Table
	Bare     bool
	Fault    Fault
}

// Classify reads a header's path as the daemon does in a file of the scope.
func Classify(scope schema.Scope, path []syntax.Key, array bool) Meaning {
	kind := schema.TopLevel(path[0].Name)
	if kind == schema.ProjectTable && scope == schema.Global || kind == schema.Daemon && scope == schema.Project && len(path) == 1 {
		kind = nil
	}
	switch {
	case kind != nil && !slices.Contains(kind.In, scope):
		return Meaning{Fault: OutOfScope}
	case array && kind == schema.Server && len(path) == 2 && path[1].Name == schema.ServerKey.Name:
		return Meaning{}
	case array:
		return Meaning{Fault: ArrayHeader}
	case len(path) == 1 && kind == nil && scope == schema.DropIn:
		return Meaning{Fault: BareInDropIn}
	case len(path) == 1 && (kind == nil || kind.Named && !kind.Parent):
		return Meaning{Declares: schema.Harness, Bare: true}
	case kind == nil:
		return Meaning{Fault: NoSuchTable}
	case kind == schema.Budget, len(path) == 1 && (kind.Parent || kind.Headerless):
		return Meaning{}
	case len(path) == 1, len(path) == 2 && kind.Named:
		return Meaning{Declares: kind}
	case len(path) == 3 && kind == schema.Harness && path[2].Name == schema.Pin.Name:
		return Meaning{}
	}
	return Meaning{Fault: NoSuchTable}
}

// declarer finds a file's tables.
type declarer struct {
	*File
	found []foundTable
	paths writtenPaths
}

type foundTable struct {
	Meaning
	node *syntax.Node
}

// declare fills in Tables and Strays. Headers go first, since binding needs to know the refused ones.
func (f *File) declare() {
	if f.Tree.Refused {
		return
	}
	d := declarer{File: f, found: make([]foundTable, 0, len(f.Tree.Headers))}
	for i := range f.Tree.Headers {
		d.realHeader(&f.Tree.Headers[i])
	}
	d.phantomHeaders()
	d.serverKeys()
	for _, kind := range []*schema.Table{schema.Budget, schema.ProjectTable} {
		if node := f.Tree.Lookup(kind.Name); node != nil && slices.Contains(kind.In, f.Scope) && !f.IsRefused(node) {
			d.found = append(d.found, foundTable{Meaning{Declares: kind}, node})
		}
	}

	f.Tables = make([]*Table, 0, len(f.Tree.Headers)+1)
	for _, found := range d.found {
		f.bind(found.Declares, found.node, nil).Bare = found.Bare
	}
	d.orphanPins()
	f.sortTables()
}

func (f *File) sortTables() {
	byStart := func(a, b *Table) int { return a.Node.Range.Start - b.Node.Range.Start }
	if !slices.IsSortedFunc(f.Tables, byStart) {
		slices.SortStableFunc(f.Tables, byStart)
	}
}

func (d *declarer) realHeader(header *syntax.Header) {
	if header.Broken {
		d.doubtWords(header.Range)
		return
	}
	meaning := Classify(d.Scope, header.Keys, header.Array)
	if !readsPlainly(d.Tree, header) {
		scanned, found := scanLine(d.Tree, header.Range.Start)
		sameName := func(a, b syntax.Key) bool { return a.Name == b.Name }
		switch {
		case found && slices.EqualFunc(scanned.pieces, header.Keys, sameName):
		case !found || !scanned.array && !d.written(scanned.pieces):
			d.missedHeader(header, meaning)
			return
		default:
			if recut := Classify(d.Scope, scanned.pieces, scanned.array); recut == (Meaning{}) {
				d.missedHeader(header, meaning)
				return
			} else if meaning.Fault == NoFault {
				meaning.Fault = DottedName
			}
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
	isNamespace := meaning.Bare && schema.TopLevel(header.Keys[0].Name) != nil && header.Table.First != nil && header.Table.First.Form == syntax.Headed
	if meaning.Declares == nil || header.Table.First == nil || isNamespace {
		d.skipped = with(d.skipped, header.Table)
		return
	}
	fault := OddName
	if afterBOM(d.Tree, header) {
		fault = BehindBOM
	}
	d.Strays = append(d.Strays, Stray{fault, header.Range, header})
	d.found = append(d.found, foundTable{meaning, header.Table})
}

func (d *declarer) refuse(header *syntax.Header, fault Fault) {
	belowRefused := false
	for above := header.Table.Parent; above != nil; above = above.Parent {
		belowRefused = belowRefused || d.refused[above]
	}
	if !belowRefused {
		d.Strays = append(d.Strays, Stray{fault, header.Range, header})
	}
	d.refused = with(d.refused, header.Table)
	d.doubtWords(header.Range)
	for _, key := range header.Keys {
		d.Config.Doubt(key.Name)
	}
}

func with(set map[*syntax.Node]bool, node *syntax.Node) map[*syntax.Node]bool {
	if set == nil {
		set = map[*syntax.Node]bool{}
	}
	set[node] = true
	return set
}

func (d *declarer) doubtWords(at diag.Range) {
	for _, word := range Words(d.Tree.Slice(at)) {
		d.Config.Doubt(word)
	}
}

func (d *declarer) written(pieces []syntax.Key) bool {
	if d.paths == nil {
		d.paths = writtenPaths{}
		d.paths.collect(d.Tree.Root, fnvOffset)
	}
	return d.paths.has(pieces)
}

func (d *declarer) phantomHeaders() {
	var adopted map[*syntax.Node]bool
	for _, line := range phantomLines(d.Tree) {
		if !line.array && !d.written(line.pieces) {
			continue
		}
		meaning := Classify(d.Scope, line.pieces, line.array)
		if meaning == (Meaning{}) && (!line.array || d.hasServer()) {
			continue
		}
		path := make([]string, len(line.pieces))
		for i, piece := range line.pieces {
			path[i] = piece.Name
		}
		// A table that had no header gains one, and is read.
		node := d.Tree.Lookup(path...)
		if meaning.Declares != nil && node != nil && node.Kind == syntax.Table && node.Form == syntax.Literal && !adopted[node] {
			adopted = with(adopted, node)
			d.found = append(d.found, foundTable{meaning, node})
			continue
		}
		// The line may also stand in for a header behind a byte-order mark, which can only be the first.
		if len(d.Strays) > 0 && d.Strays[0].Fault == BehindBOM && d.Strays[0].Header.Table == node {
			d.Strays = d.Strays[1:]
			continue
		}
		d.Strays = append(d.Strays, Stray{Fault: Phantom, At: line.at})
	}
}

func (d *declarer) hasServer() bool {
	server := d.Tree.Lookup(schema.Server.Name)
	return server != nil && server.Kind == syntax.Table && server.Form == syntax.Headed && !d.skipped[server] ||
		server != nil && slices.ContainsFunc(d.found, func(found foundTable) bool { return found.node == server })
}

func (d *declarer) serverKeys() {
	keys := d.Tree.Lookup(schema.Server.Name, schema.ServerKey.Name)
	if keys == nil || keys.Kind != syntax.Array || keys.Form != syntax.Headed || d.hasServer() || d.IsRefused(keys) {
		return
	}
	if !d.Config.Doubted[schema.Server.Name] {
		d.Strays = append(d.Strays, Stray{KeyWithoutServer, keys.Range, d.Tree.HeaderAt(keys.Range.Start)})
	}
	for key := range keys.Children() {
		d.refused = with(d.refused, key)
	}
}

// orphanPins binds each pin header whose harness has no header, under a stand-in.
func (d *declarer) orphanPins() {
	unknown := Table{Schema: schema.Harness}
	for owner := range d.Tree.Lookup(schema.Harness.Name).Children() {
		if owner.Form != syntax.Implied {
			continue
		}
		if node := owner.Child(schema.Pin.Name); node != nil && node.Form == syntax.Headed && !d.IsRefused(node) {
			if unknown.Fields == nil {
				unknown.DoubtAllBut()
			}
			ghost := &Table{Schema: schema.Harness, File: d.File, Node: owner, Name: owner.Key, Fields: unknown.Fields, Ghost: true}
			ghost.Pin = d.bind(schema.Pin, node, ghost)
		}
	}
}
