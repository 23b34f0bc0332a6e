package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// publication is what the client is told of a file. It differs from glsp's type in that its version is signed.
type publication struct {
	URI         string       `json:"uri"`
	Version     *int32       `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

func (p publication) equal(other publication) bool {
	sameVersion := p.Version == other.Version || p.Version != nil && other.Version != nil && *p.Version == *other.Version
	return sameVersion && slices.EqualFunc(p.Diagnostics, other.Diagnostics, diagnostic.equal)
}

// markForPublishing notes the unopened files of an analysis that came or went, if they have or had findings.
func (s *Server) markForPublishing(a *analysis) {
	settings := a.Settings()
	for _, m := range a.members {
		switch {
		case m.file == settings:
			// Its findings depend on every config that shares it.
			s.unpublished = append(s.unpublished, m.real)
		case len(m.file.Diagnostics) == 0 && s.published[m.real] == nil, len(s.openAt[m.real]) > 0:
		case a.openDocuments > 0:
			s.unpublishedNearOpen = append(s.unpublishedNearOpen, m.real)
		default:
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
	done := map[place]bool{}
	for _, at := range waiting {
		if !done[at] {
			done[at] = true
			s.publishAt(at)
		}
	}
}

func (s *Server) publishDocument(doc *document) {
	needed := doc.needsPublishing
	doc.needsPublishing, doc.edited = false, false
	switch {
	case !needed:
	case doc.isOurs():
		v := view{doc.file, s, doc.analysis, doc.index}
		doc.published = s.publish(publication{doc.uri, new(doc.version), v.allFindings()}, doc.published)
	case doc.published != nil:
		s.withdraw(doc.published, new(doc.version))
		doc.published = nil
	}
}

func (s *Server) publishAt(at place) {
	for _, doc := range s.openAt[at] {
		doc.needsPublishing = true
		s.publishDocument(doc)
	}
	last := s.published[at]
	if m, isChecked := s.memberAt(at); isChecked && len(s.openAt[at]) == 0 {
		v := s.viewOf(m.analysis, m.file)
		if findings := v.allFindings(); len(findings) > 0 {
			s.published[at] = s.publish(publication{URI: v.uri(), Diagnostics: findings}, last)
			return
		}
	}
	s.withdraw(last, nil)
	delete(s.published, at)
}

// publish sends a file's diagnostics, unless the client has the same ones for the same version.
func (s *Server) publish(params publication, last *publication) *publication {
	if last != nil && last.URI != params.URI {
		s.withdraw(last, nil)
		last = nil
	}
	if last == nil || !params.equal(*last) {
		s.client.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
	}
	return &params
}

// withdraw clears a publication, which may be nil.
func (s *Server) withdraw(last *publication, version *int32) {
	if last != nil {
		params := publication{URI: last.URI, Version: version, Diagnostics: []diagnostic{}}
		s.client.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
	}
}

// publishAsOpened gives a document what was published for its file, to be replaced without a gap.
func (s *Server) publishAsOpened(doc *document) {
	last := s.published[doc.real]
	delete(s.published, doc.real)
	if doc.published == nil && last != nil && last.URI == doc.uri {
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
		s.published[doc.real] = doc.published
	}
	s.unpublished = append(s.unpublished, doc.real)
	s.unsettled = true
}
