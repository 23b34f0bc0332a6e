package gotemplate

import (
	"slices"
	"sort"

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
	// seen records in which tables the renderings had the statements in movable.
	seen    map[placement]bool
	movable []int
	hasGap  map[*syntax.Node]bool
}

type placement struct {
	table *syntax.Node
	start int
}

func (t *Template) settleSections(tree *syntax.Tree) {
	s := sections{Template: t, tree: tree, seen: map[placement]bool{}, hasGap: map[*syntax.Node]bool{}}
	s.branches = make([]syntax.Branch, len(tree.Headers))
	for i := range tree.Headers {
		s.branches[i] = tree.Headers[i].Table.Branch
	}
	s.filter(-1, tree.Root, tree.Root)
	for i := range tree.Headers {
		s.filter(i, tree.Headers[i].Table, tree.Headers[i].Table)
		s.shareWithAlternatives(tree.Headers[i].Table)
	}
	tree.Errors = slices.DeleteFunc(tree.Errors, s.dropsRepeatedKey)
	slices.Sort(s.movable)
	for _, start := range slices.Compact(s.movable) {
		s.addGaps(start)
	}
}

// dropsRepeatedKey reports whether an error is about a key that repeats one of a table which it may never be in.
func (s *sections) dropsRepeatedKey(d diag.Diagnostic) bool {
	isRepeatedKey := len(d.Related) > 0 && s.text[d.Range.Start] != '['
	if !isRepeatedKey || !s.mayNeverBeIn(s.headerBefore(d.Related[0].Range.Start), d.Range.Start) {
		return false
	}
	s.movable = append(s.movable, d.Range.Start)
	return true
}

// headerBefore returns the index of the last header before offset, or -1.
func (s *sections) headerBefore(offset int) int {
	return sort.Search(len(s.tree.Headers), func(i int) bool { return s.tree.Headers[i].Range.Start > offset }) - 1
}

// filter goes through the statements in the section of a header, which is -1 for those above every header.
func (s *sections) filter(header int, section, table *syntax.Node) {
	for link := &table.First; *link != nil; {
		node := *link
		isKept := true
		switch node.Form {
		case syntax.Dotted:
			s.filter(header, section, node)
			isKept = node.First != nil
		case syntax.Literal:
			isKept = s.keeps(header, section, node)
		}
		if isKept {
			link = &node.Next
		} else {
			*link = node.Next
		}
	}
}

func (s *sections) keeps(header int, section, statement *syntax.Node) bool {
	next := header + 1
	followsHeader := next == len(s.tree.Headers) || statement.Start < s.tree.Headers[next].Range.Start
	isAlongside := header < 0 ||
		s.branches[header] == statement.Branch && s.BranchAt(statement.Start) == statement.Branch
	if followsHeader && isAlongside {
		return true
	}
	s.movable = append(s.movable, statement.Start)
	isKept := !s.mayNeverBeIn(header, statement.Start)
	s.seen[placement{section, statement.Start}] = isKept
	return isKept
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
		isCopy := header >= 0 && s.tree.Headers[i].Range == s.tree.Headers[header].Range
		if isCopy || s.excludes(branch, own) || header >= 0 && s.excludes(branch, s.branches[header]) {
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

// addGaps goes back through the tables that the statement at start may be in.
func (s *sections) addGaps(start int) {
	own, last := s.BranchAt(start), s.headerBefore(start)
	later := s.coverageOf(nil)
	for i := last; i >= max(0, last-maxSections) && !later.holds(own); i-- {
		table := s.tree.Headers[i].Table
		if s.excludesTable(own, table) {
			continue
		}
		if !s.hasGap[table] && !s.seen[placement{table, start}] && !later.holds(s.branches[i]) {
			s.addGap(table)
		}
		// A header is there once for each table that it may be nested in.
		if i == 0 || s.tree.Headers[i-1].Range != s.tree.Headers[i].Range {
			later.add(s.branches[i])
		}
	}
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
	hasOwnerHeader := owner != nil && owner.Form == syntax.Headed && owner.Kind == syntax.Table
	if !hasOwnerHeader || s.Implies(table.Branch, owner.Branch) {
		return
	}
	last := s.headerBefore(table.Start)
	for _, header := range s.tree.Headers[max(0, last-maxSections):max(0, last)] {
		other := header.Table
		isAlternative := other != owner && other.Parent == owner.Parent && other.Key == owner.Key
		if !isAlternative || s.excludes(other.Branch, table.Branch) {
			continue
		}
		hasIt := false
		for entry := range other.Children() {
			hasIt = hasIt || entry.Start == table.Start
		}
		if !hasIt {
			s.addGap(other)
		}
	}
}

func (s *sections) addGap(table *syntax.Node) {
	if s.hasGap[table] {
		return
	}
	s.hasGap[table] = true
	at := diag.Range{Start: table.Start, End: table.Start}
	table.First = &syntax.Node{
		Kind: syntax.Unknown, Range: at, Start: at.Start, Branch: table.Branch, Parent: table, Next: table.First,
	}
}
