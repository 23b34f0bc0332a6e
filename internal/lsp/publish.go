package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// publication is what the client was last told of a file.
type publication struct {
	params publishParams
	// serial names the analysis that it came from. A pointer would keep that analysis in memory.
	serial int
}

// publishParams differs from glsp's in that a version is signed, as the client's is.
type publishParams struct {
	URI         string       `json:"uri"`
	Version     *int32       `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

func (p publishParams) equal(other publishParams) bool {
	sameVersion := p.Version == other.Version || p.Version != nil && other.Version != nil && *p.Version == *other.Version
	return sameVersion && slices.EqualFunc(p.Diagnostics, other.Diagnostics, diagnostic.equal)
}

// markForPublishing notes the unopened files of an analysis that came or went, if they have or had findings.
func (s *Server) markForPublishing(a *analysis) {
	for _, m := range a.members {
		if len(m.file.Diagnostics) == 0 && s.published[m.real] == nil {
			continue
		}
		if a.openDocuments > 0 {
			s.unpublishedNearOpen = append(s.unpublishedNearOpen, m.real)
		} else {
			s.unpublished = append(s.unpublished, m.real)
		}
	}
}

// publishChanges brings the client up to date, starting with the edited documents.
func (s *Server) publishChanges() {
	for _, doc := range s.documents {
		if doc.edited {
			s.publishDocument(doc)
		}
	}
	for _, doc := range s.documents {
		s.publishDocument(doc)
	}
	waiting := s.unpublishedNearOpen
	s.unpublishedNearOpen = nil
	if !s.isSearching() {
		waiting = append(waiting, s.unpublished...)
		s.unpublished = nil
	}
	for _, at := range waiting {
		s.publishUnopened(at)
	}
}

func (s *Server) publishDocument(doc *document) {
	needed := doc.needsPublishing
	doc.needsPublishing, doc.edited = false, false
	switch {
	case !needed:
	case doc.isOurs():
		v := view{doc.file, s, doc.analysis, doc.index}
		doc.published = s.publish(v, doc.uri, new(doc.version), doc.published)
	case doc.published != nil:
		s.withdraw(doc.published, new(doc.version))
		doc.published = nil
	}
}

func (s *Server) publishUnopened(at place) {
	last := s.published[at]
	m, isChecked := s.memberAt(at)
	if isChecked && len(s.openAt[at]) == 0 && s.hasFindings(m) {
		v := s.viewOf(m.analysis, m.file)
		if last == nil || last.serial != m.analysis.serial || last.params.URI != v.uri() {
			s.published[at] = s.publish(v, v.uri(), nil, last)
		}
		return
	}
	s.withdraw(last, nil)
	delete(s.published, at)
}

// namesOf lists a file under each name by which one config reads it. Only links give it several.
func (s *Server) namesOf(a *analysis, at place) []member {
	return slices.DeleteFunc(slices.Clone(s.members[at]), func(m member) bool { return m.analysis != a })
}

func (s *Server) hasFindings(m member) bool {
	return slices.ContainsFunc(s.namesOf(m.analysis, m.real), func(m member) bool { return len(m.file.Diagnostics) > 0 })
}

// publish sends a file's diagnostics, unless the client has the same ones for the same version.
func (s *Server) publish(v view, uri string, version *int32, last *publication) *publication {
	params := publishParams{URI: uri, Version: version, Diagnostics: v.diagnostics()}
	for _, other := range s.namesOf(v.config, v.config.realPlace(v.Path)) {
		if other.file == v.File {
			continue
		}
		for _, d := range s.viewOf(v.config, other.file).diagnostics() {
			if !slices.ContainsFunc(params.Diagnostics, d.equal) {
				params.Diagnostics = append(params.Diagnostics, d)
			}
		}
	}
	if last != nil && last.params.URI != uri {
		s.withdraw(last, nil)
		last = nil
	}
	if last == nil || !params.equal(last.params) {
		s.client.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
	}
	return &publication{params, v.config.serial}
}

// withdraw clears a publication, which may be nil.
func (s *Server) withdraw(last *publication, version *int32) {
	if last != nil {
		params := publishParams{URI: last.params.URI, Version: version, Diagnostics: []diagnostic{}}
		s.client.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
	}
}

// publishAsOpened gives a document what was published for its file, to be replaced without a gap.
func (s *Server) publishAsOpened(doc *document) {
	last := s.published[doc.real]
	delete(s.published, doc.real)
	if doc.published == nil && last != nil && last.params.URI == doc.uri {
		doc.published = last
	} else {
		s.withdraw(last, nil)
	}
}

// publishAsClosed does the reverse.
func (s *Server) publishAsClosed(doc *document) {
	if doc.published == nil || s.published[doc.real] != nil {
		s.withdraw(doc.published, nil)
	} else {
		s.published[doc.real] = &publication{params: doc.published.params}
	}
	s.unpublished = append(s.unpublished, doc.real)
	s.unsettled = true
}
