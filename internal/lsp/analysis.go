package lsp

import (
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// analysis is one check of a config, shared by all of its open documents. It lasts while it has an
// open document, or a file that the workspace search found.
type analysis struct {
	*pincore.Config
	// root and uri are those of the file that the check started from.
	root, uri string
	checkedAt time.Time
	buffers   *buffers

	// members are the files that the analysis speaks for.
	members       []member
	openDocuments int
	// indexes holds the line indexes of the files that are not open, as they are needed.
	indexes map[string]*position.Index
	// watched holds the directories in which a change could alter the result, once isWatched is set.
	isWatched bool
	watched   []watchedDir

	// outdated asks for a new check, and diskChanged for one that does not trust the snapshot.
	outdated, diskChanged bool
	// isBeingTyped says that the latest edit came soon after the one before.
	isBeingTyped bool
	// verified counts the snapshot's questions that have been put to the disk again.
	verified int
	// isRetired says that the analysis is out of use. replacedMembers counts those whose position a new one took.
	isRetired       bool
	replacedMembers int
}

// member is a file as a part of one config.
type member struct {
	analysis *analysis
	file     *pincore.File
	real     place
}

// source is a text to check.
type source struct {
	place
	uri, text string
	// main is the path of a file that may be this one's main file, or "".
	main string
}

// reusable is what a check may take over from the last one of its config. Either part may be nil.
type reusable struct {
	disk   *snapshot
	config *pincore.Config
}

// check checks the config of a source. The result counts once it is passed to [Server.add].
func (s *Server) check(entry source, earlier reusable) *analysis {
	b := &buffers{disk: earlier.disk, texts: s.texts[entry.root], allOpen: s.settings.allDropInsOpen}
	b.allSaved = !slices.ContainsFunc(s.documents, func(doc *document) bool { return doc.saved.isMissing })
	if b.disk == nil {
		b.disk = newSnapshot(s.diskOf(entry.root))
	}
	b.notePresence(entry.path)
	options := pincore.Options{
		Previous:       earlier.config,
		Files:          b,
		NoMachineFiles: s.settings.noFiles,
		Scopes:         s.scopeOf,
		Ignore:         s.settings.ignore,
		Now:            s.now(),
		Catalog:        s.host.Catalog,
		ReadYAML:       s.readYAML,
	}
	if strings.HasPrefix(entry.root, localRoot) {
		options.Env = s.host.Env
	}
	if entry.main != "" {
		options.Open = []string{entry.main}
	}
	a := &analysis{
		Config: pincore.Check(entry.path, entry.text, options),
		root:   entry.root, uri: entry.uri, checkedAt: s.host.Now(), buffers: b,
	}
	if earlier.disk == nil {
		b.disk.firstAsked = len(b.disk.asked)
	}
	own := a.Files
	if !a.isOurs() {
		own = []*pincore.File{a.Entry}
	}
	a.members = convert(own, func(file *pincore.File) member { return member{a, file, a.realPlace(file.Path)} })
	return a
}

func (a *analysis) isOurs() bool { return a.Entry.Ownership == pincore.Ours }

// hasMain reports whether the config's main file was found. It is then the first member.
func (a *analysis) hasMain() bool { return a.isOurs() && isMainFile(a.Files[0]) }

func isMainFile(file *pincore.File) bool {
	return file.Scope == pincore.Global || file.Scope == pincore.Project
}

func (a *analysis) realPlace(name string) place { return place{a.root, a.buffers.disk.realPath(name)} }

// hasRead reports whether the check looked at a real place.
func (a *analysis) hasRead(at place) bool {
	return slices.ContainsFunc(a.Inputs(), func(input string) bool { return a.realPlace(input) == at })
}

// configs lists the analyses of harness configs, leaving out those of other files.
func (s *Server) configs() []*analysis {
	return slices.DeleteFunc(slices.Clone(s.analyses), func(a *analysis) bool { return !a.isOurs() })
}

// memberAt returns the file at a real place. Where several configs hold it, one with a main file comes first.
func (s *Server) memberAt(at place) (member, bool) {
	members := s.members[at]
	if len(members) == 0 {
		return member{}, false
	}
	withMain := slices.IndexFunc(members, func(m member) bool { return m.analysis.hasMain() })
	return members[max(withMain, 0)], true
}

// mainFileNear returns the main file whose drop-ins lie beside a place, if any check has met it.
func (s *Server) mainFileNear(at place) string {
	for _, a := range s.analyses {
		if a.root != at.root || !a.hasMain() {
			continue
		}
		if dir := a.DropInDir(); dir != "" && a.realPlace(dir) == a.realPlace(files.Dir(at.path)) {
			return a.Files[0].Path
		}
	}
	return ""
}

// add puts an analysis in use, gives it the open documents that belong to it, and discards those that it replaces.
func (s *Server) add(a *analysis) {
	s.analyses = append(s.analyses, a)
	for _, m := range a.members {
		for _, doc := range s.openAt[m.real] {
			if s.belongs(doc, m) && isBetterHome(m, doc) {
				s.moveTo(doc, m)
			}
		}
		s.addMember(m)
	}
	s.markForPublishing(a)
}

// addMember lists a member at its real place. It takes the position of a lone retired one: removing and
// adding each of 1,000 drop-ins makes a keystroke 10% slower.
func (s *Server) addMember(m member) {
	others := s.members[m.real]
	if len(others) == 1 && others[0].analysis.isRetired {
		others[0].analysis.replacedMembers++
		others[0] = m
		return
	}
	s.discardReplaced(m)
	s.members[m.real] = append(s.members[m.real], m)
}

// belongs reports whether a member can stand for a document.
func (s *Server) belongs(doc *document, m member) bool {
	told := s.scopeOf(doc.path)
	return (told == "" || told == m.file.Scope) && doc.index.Text() == m.file.Text
}

// isBetterHome reports whether a document should move to a member's config. A drop-in that two main
// files share stays with the one that has it.
func isBetterHome(m member, doc *document) bool {
	if doc.analysis == nil {
		return true
	}
	hasMain := doc.analysis.hasMain() && !isMainFile(doc.file)
	return !hasMain && m.analysis.hasMain() && !isMainFile(m.file)
}

// moveTo attaches a document, and discards its former analysis if nothing else needs that.
func (s *Server) moveTo(doc *document, m member) {
	former := doc.analysis
	s.attach(doc, m)
	if former != nil && former != m.analysis && former.openDocuments == 0 && !s.hasFoundFile(former) {
		s.discard(former)
	}
}

// discardReplaced discards the analyses without documents that start at a file which a new analysis holds.
func (s *Server) discardReplaced(m member) {
	var replaced []*analysis
	for _, other := range s.members[m.real] {
		a := other.analysis
		startsHere := a != m.analysis && other.file == a.members[0].file
		if startsHere && !a.isRetired && a.openDocuments == 0 && (m.analysis.hasMain() || !a.hasMain()) {
			replaced = append(replaced, a)
		}
	}
	for _, a := range replaced {
		s.discard(a)
	}
}

// discard takes an analysis that has no open documents out of use.
func (s *Server) discard(a *analysis) {
	s.retire(a)
	s.removeMembers(a)
}

// retire is the first half of [Server.discard]. Only [Server.checkDocuments] runs checks between the two.
func (s *Server) retire(a *analysis) {
	a.isRetired = true
	isThis := func(other *analysis) bool { return other == a }
	s.analyses = slices.DeleteFunc(s.analyses, isThis)
	s.unverified = slices.DeleteFunc(s.unverified, isThis)
	s.markForPublishing(a)
	s.stopWatching(a)
}

func (s *Server) removeMembers(a *analysis) {
	for _, m := range a.members {
		others := slices.DeleteFunc(s.members[m.real], func(m member) bool { return m.analysis == a })
		storeList(s.members, m.real, others)
	}
}

// storeList keeps no entry for an empty list.
func storeList[Key comparable, Item any](lists map[Key][]Item, key Key, list []Item) {
	if len(list) == 0 {
		delete(lists, key)
	} else {
		lists[key] = list
	}
}

func (s *Server) attach(doc *document, m member) {
	s.detach(doc)
	doc.analysis, doc.file, doc.needsCheck = m.analysis, m.file, false
	m.analysis.openDocuments++
	doc.main = ""
	if m.analysis.hasMain() && !isMainFile(m.file) {
		doc.main = m.analysis.Files[0].Path
	}
}

func (s *Server) detach(doc *document) {
	doc.needsPublishing = true
	s.unsettled = true
	if doc.analysis != nil {
		s.rememberDrawing(doc)
		doc.analysis.openDocuments--
		doc.analysis, doc.file = nil, nil
	}
}
