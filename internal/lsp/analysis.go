package lsp

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// analysis is one check of a config, shared by all of its open documents.
type analysis struct {
	*pincore.Config
	// entry is the document that the check started from.
	entry     *document
	serial    int
	checkedAt time.Time
	buffers   *buffers
	// indexes holds the line indexes of the files that are not open, as they are needed.
	indexes map[string]*position.Index
}

// placeOf returns where the client has one of the config's paths.
func (a *analysis) placeOf(name string) place {
	return place{a.entry.root, cmp.Or(a.buffers.aliases[name], name)}
}

// contains reports whether the file is a part of the config.
func (a *analysis) contains(at place) bool {
	return slices.ContainsFunc(a.Files, func(file *pincore.File) bool { return a.placeOf(file.Path) == at })
}

func (a *analysis) reads(at place) bool {
	return slices.ContainsFunc(a.Inputs(), func(input string) bool { return a.placeOf(input) == at })
}

// dependsOn reports whether the result could change if a file or directory came, went or changed.
func (a *analysis) dependsOn(at place) bool {
	dir, below, ending := path.Dir(at.path), at.path+"/", "/"+path.Base(at.path)
	return a.contains(at) || a.entry.root == at.root && slices.ContainsFunc(a.Inputs(), func(input string) bool {
		return input == at.path || input == dir || strings.HasPrefix(input, below) ||
			strings.HasSuffix(input, ending) && a.buffers.Same(input, at.path)
	})
}

// analyses lists the current analyses, each once.
func (s *Server) analyses() []*analysis {
	var list []*analysis
	seen := map[*analysis]bool{nil: true}
	for _, doc := range s.documents {
		if !seen[doc.analysis] {
			seen[doc.analysis] = true
			list = append(list, doc.analysis)
		}
	}
	return list
}

// configs lists the analyses of harness configs, leaving out those of other files.
func (s *Server) configs() []*analysis {
	return slices.DeleteFunc(s.analyses(), func(a *analysis) bool { return a.Entry.Ownership != pincore.Ours })
}

// refresh checks the edited document, if any, and those whose analysis is outdated, and
// publishes what has changed.
func (s *Server) refresh(edited *document, outdated func(*analysis) bool) {
	stale := map[*analysis]bool{}
	for _, a := range s.analyses() {
		stale[a] = edited != nil && a == edited.analysis || outdated(a)
	}
	// Main files go first, and take in their drop-ins. The edited document may have become one.
	var mains, first, others []*document
	for _, doc := range s.documents {
		switch {
		case doc != edited && !stale[doc.analysis]:
			continue
		case doc.isMain():
			mains = append(mains, doc)
		case doc == edited:
			first = append(first, doc)
		default:
			others = append(others, doc)
		}
		doc.analysis, doc.file = nil, nil
	}
	for _, doc := range slices.Concat(mains, first, others) {
		if doc.analysis == nil {
			s.analyse(doc)
		}
	}
	s.publishAll(edited)
	s.watchInputs()
}

// analyse checks the config of entry, and gives the result to each of its open documents.
func (s *Server) analyse(entry *document) {
	buffers := s.buffersOf(entry.root)
	config := s.check(entry.place, entry.index.Text(), buffers)
	s.checks++
	a := &analysis{Config: config, entry: entry, serial: s.checks, checkedAt: s.host.Now(), buffers: buffers}
	entry.analysis, entry.file = a, config.Entry
	if !entry.isOurs() {
		return
	}
	for _, file := range config.Files {
		doc := s.open[a.placeOf(file.Path)]
		if doc == nil || doc == entry {
			continue
		}
		if told := s.settings.scopeOf(doc.path); told != "" && told != file.Scope {
			continue
		}
		// A drop-in that two open main files share stays with the one that has it.
		hasMain := doc.analysis != nil && doc.analysis.entry != doc && doc.analysis.entry.isMain()
		if doc.analysis == nil || entry.isMain() && !hasMain {
			doc.analysis, doc.file = a, file
		}
	}
}

func (s *Server) check(at place, text string, buffers *buffers) *pincore.Config {
	options := pincore.Options{
		Files:   buffers,
		Scopes:  s.settings.scopeOf,
		Ignore:  s.settings.ignore,
		Now:     s.now(),
		Catalog: s.host.Catalog,
	}
	if strings.HasPrefix(at.root, localRoot) {
		options.Env = s.host.Env
	}
	// Only a likely main file is offered, since pincore parses each to find out.
	for _, doc := range s.documents {
		if doc.root == at.root && doc.isMain() {
			if dir := doc.analysis.DropInDir(); dir != "" && buffers.Same(dir, path.Dir(at.path)) {
				options.Open = append(options.Open, doc.path)
			}
		}
	}
	return pincore.Check(at.path, text, options)
}

// refreshClock checks the config of uri again if its clock has fallen behind, so that a
// schedule's next firing is never shown in the past.
func (s *Server) refreshClock(uri string) {
	if doc := s.open[locate(uri)]; doc != nil && doc.isOurs() && s.host.Now().Sub(doc.analysis.checkedAt) > time.Minute {
		old := doc.analysis
		s.refresh(nil, func(a *analysis) bool { return a == old })
	}
}
