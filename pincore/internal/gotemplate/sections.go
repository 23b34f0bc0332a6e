package gotemplate

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// After a block that holds a header, the table that a key is in depends on the conditions. The few renderings
// do not try every combination of those, and may try one that never occurs. So a key is taken out of a table that
// it may never be in, and each table that it may be in without our having seen it there gets a gap.

// maxSections bounds the search back through the headers.
const maxSections = 64

// sections works on the merged tree, once its headers are in text order.
type sections struct {
	*Template
	tree *syntax.Tree
	// branches holds the branch of each header.
	branches []syntax.Branch
	// movable holds the start of each statement that may be in several tables, and whether it has a block within.
	movable map[int]bool
	// seen records in which tables the renderings had those statements.
	seen   map[placement]bool
	hasGap map[*syntax.Node]bool
	// headedAtTop holds the names in the one-word headers.
	headedAtTop map[string]bool
	// doubtful holds the statements that a table may lack, even where their own branch is rendered.
	doubtful []*syntax.Node
}

type placement struct {
	table *syntax.Node
	start int
}

func (t *Template) settleSections(tree *syntax.Tree) {
	s := sections{Template: t, tree: tree, seen: map[placement]bool{}, hasGap: map[*syntax.Node]bool{}}
	s.movable, s.headedAtTop = map[int]bool{}, map[string]bool{}
	s.branches = make([]syntax.Branch, len(tree.Headers))
	for i := range tree.Headers {
		table := tree.Headers[i].Table
		s.branches[i] = table.Branch
		if table.Parent == tree.Root {
			s.headedAtTop[table.Key] = true
		}
	}
	s.filter(-1, tree.Root, tree.Root)
	for i := range tree.Headers {
		s.filter(i, tree.Headers[i].Table, tree.Headers[i].Table)
		s.shareWithAlternatives(tree.Headers[i].Table)
	}
	tree.Errors = slices.DeleteFunc(tree.Errors, s.dropsRepeatedKey)
	for start, hasBlock := range s.movable {
		s.addGaps(start, hasBlock)
	}
	t.narrow(s.doubtful)
}

// dropsRepeatedKey reports whether an error is about a key that repeats one of a table which it may never be in.
func (s *sections) dropsRepeatedKey(d diag.Diagnostic) bool {
	isRepeatedKey := len(d.Related) > 0 && s.text[d.Range.Start] != '['
	if !isRepeatedKey || !s.mayNeverBeIn(s.headerFor(d.Related[0].Range.Start), d.Range.Start) {
		return false
	}
	// The parser has left out the statement, so no table shows it.
	for _, table := range s.tablesFor(d.Range.Start) {
		s.addGap(table)
	}
	return true
}

// headerFor returns the index of the last header before offset that may be rendered with the text there, or -1.
func (s *sections) headerFor(offset int) int {
	last := s.headerBefore(offset)
	for i := last; i >= max(0, last-maxSections); i-- {
		if !s.excludes(s.branches[i], s.BranchAt(offset)) {
			return i
		}
	}
	return last
}

// headerBefore returns the index of the last header before offset, or -1.
func (s *sections) headerBefore(offset int) int { return s.tree.SectionAt(offset) - 1 }

// filter goes through the statements in the section of a header, which is -1 for those above every header.
func (s *sections) filter(header int, section, table *syntax.Node) {
	deleteEntries(table, func(node *syntax.Node) bool {
		if node.Form == syntax.Dotted {
			s.filter(header, section, node)
			return node.First == nil
		}
		return node.Form == syntax.Literal && !s.keeps(header, section, node)
	})
}

func (s *sections) keeps(header int, section, statement *syntax.Node) bool {
	if s.doubtfulStarts[statement.Start] {
		s.doubtful = append(s.doubtful, statement)
	}
	next := header + 1
	followsHeader := next == len(s.tree.Headers) || statement.Start < s.tree.Headers[next].Range.Start
	if followsHeader && (header < 0 || s.isSurelyBelow(header, statement)) {
		return true
	}
	isKept := !s.mayNeverBeIn(header, statement.Start)
	s.seen[placement{section, statement.Start}] = isKept
	line := diag.Range{Start: statement.Start, End: s.tree.LineEnd(statement.Range.End)}
	s.movable[statement.Start] = s.HasBlock(line)
	if isKept && s.mayHaveHeaderBetween(header, statement) {
		s.doubtful = append(s.doubtful, statement)
	}
	return isKept
}

// isSurelyBelow reports whether every rendering of a statement has the header above it, for this one table.
func (s *sections) isSurelyBelow(header int, statement *syntax.Node) bool {
	isCopy := header > 0 && s.tree.Headers[header-1].Range == s.tree.Headers[header].Range
	return !isCopy && s.Implies(s.BranchAt(statement.Start), s.branches[header])
}

// mayHaveHeaderBetween reports whether a rendering may hold a header, a statement, and another header between them.
func (s *sections) mayHaveHeaderBetween(header int, statement *syntax.Node) bool {
	if header >= 0 && s.repeatsWithout(s.branches[header], s.BranchAt(statement.Start)) {
		return true // A later round writes it.
	}
	for i := s.headerBefore(statement.Start); i > header; i-- {
		if !s.excludes(s.branches[i], statement.Branch) && !s.excludesHeader(header, i) {
			return true
		}
	}
	return false
}

// excludesHeader reports whether no rendering holds two headers, of which the first may be -1 for none.
func (s *sections) excludesHeader(header, other int) bool {
	if header < 0 {
		return false
	}
	isCopy := s.tree.Headers[other].Range == s.tree.Headers[header].Range
	return isCopy || s.excludes(s.branches[other], s.branches[header])
}

// mayNeverBeIn reports whether some other header may always come between a header and the statement at start.
func (s *sections) mayNeverBeIn(header, start int) bool {
	last := s.headerBefore(start)
	if last-header > maxSections {
		return true
	}
	own := s.BranchAt(start)
	if header >= 0 && !s.Together(s.branches[header], own) {
		if !s.Covers(own, s.alternativesTo(header)) || s.wantOtherValues(s.branches[header], own) {
			return true
		}
	}
	var between []syntax.Branch
	for i := header + 1; i <= last; i++ {
		branch := s.branches[i]
		if s.excludes(branch, own) || s.excludesHeader(header, i) {
			continue
		}
		// Separate conditions may cover every case through the data.
		isSeparate := func(other syntax.Branch) bool { return !s.Together(branch, other) && !s.excludes(branch, other) }
		// So may nested blocks that repeat a condition from elsewhere.
		around := s.Parent(branch)
		isNested := !s.Implies(own, around) && (header < 0 || !s.Implies(s.branches[header], around))
		if isNested || slices.ContainsFunc(between, isSeparate) {
			return true
		}
		between = append(between, branch)
		if opposite := s.Template.branches[branch].opposite; s.Template.branches[opposite].isLeftOut {
			between = append(between, opposite)
		}
	}
	return s.Covers(own, between) || header >= 0 && s.Covers(s.branches[header], between)
}

// alternativesTo lists the branch of a header, and those of the headers nearby that other arms have in its place.
func (s *sections) alternativesTo(header int) []syntax.Branch {
	found := []syntax.Branch{s.branches[header]}
	for _, branch := range s.branches[max(0, header-maxSections):min(len(s.branches), header+maxSections)] {
		if s.excludes(branch, found[0]) {
			found = append(found, branch)
		}
	}
	return found
}

// addGaps allows for the statement at start in each table that the renderings may not have shown all of it in.
func (s *sections) addGaps(start int, hasBlock bool) {
	tables := s.tablesFor(start)
	for _, table := range tables {
		if !s.seen[placement{table, start}] || hasBlock && len(tables) > 1 {
			s.addGap(table)
		}
	}
}

// tablesFor goes back through the tables that the statement at start may be in.
func (s *sections) tablesFor(start int) (tables []*syntax.Node) {
	own, last := s.BranchAt(start), s.headerBefore(start)
	later := s.coverageOf(nil)
	// One line gives a header for each name that it may have, and for each table that it may be nested in.
	var onLine []syntax.Branch
	for i := last; i >= max(0, last-maxSections) && !later.holds(own); i-- {
		if table := s.tree.Headers[i].Table; !s.excludesTable(own, table) {
			if !later.holds(s.branches[i]) {
				tables = append(tables, table)
			}
			onLine = append(onLine, s.branches[i])
		}
		if i == 0 || s.tree.Headers[i-1].Range != s.tree.Headers[i].Range {
			for _, branch := range onLine {
				later.add(branch)
			}
			onLine = onLine[:0]
		}
	}
	return tables
}

// excludesTable reports whether no rendering holds both a branch and a table, with the tables around that.
func (s *sections) excludesTable(branch syntax.Branch, table *syntax.Node) bool {
	for node := table; node != nil; node = node.Parent {
		if !isShared(node) && s.excludes(node.Branch, branch) {
			return true
		}
	}
	return false
}

// shareWithAlternatives allows for a header such as [a.b] that goes with any one of several headers [a].
func (s *sections) shareWithAlternatives(table *syntax.Node) {
	owner := table.Parent
	if owner == nil || owner.Kind != syntax.Table || owner.Parent == nil {
		return
	}
	if owner.Form == syntax.Headed && s.Implies(table.Branch, owner.Branch) {
		return
	}
	if owner.Form != syntax.Headed && owner.Parent == s.tree.Root && !s.headedAtTop[owner.Key] {
		return // This spares the search for each [harness.NAME].
	}
	last := s.headerBefore(table.Start)
	for _, header := range s.tree.Headers[max(0, last-maxSections):min(len(s.tree.Headers), last+maxSections)] {
		other := header.Table
		isAlternative := other != owner && other.Parent == owner.Parent && other.Key == owner.Key
		// In a loop, each of the two may come from another round.
		if !isAlternative || s.excludes(other.Branch, table.Branch) && !s.repeatsWithout(table.Branch, syntax.Always) {
			continue
		}
		isTable := func(entry *syntax.Node) bool { return entry.Start == table.Start }
		if !slices.ContainsFunc(slices.Collect(other.Children()), isTable) {
			s.addGap(other)
		}
	}
}

func (s *sections) addGap(table *syntax.Node) {
	if !s.hasGap[table] {
		s.hasGap[table] = true
		addGap(table, diag.Range{Start: table.Start, End: table.Start}, table.Branch)
	}
}
