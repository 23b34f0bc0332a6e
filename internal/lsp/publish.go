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

// publishAll brings the client up to date, starting with the edited document, if any.
func (s *Server) publishAll(edited *document) {
	current := make(map[place]bool, len(s.published))
	publishOpen := func(doc *document) {
		if doc.isOurs() && !current[doc.place] {
			current[doc.place] = true
			s.publish(s.viewOf(doc.analysis, doc.file), new(doc.version))
		}
	}
	if edited != nil {
		publishOpen(edited)
	}
	for _, doc := range s.documents {
		publishOpen(doc)
	}
	for _, a := range s.configs() {
		for _, file := range a.Files {
			if at := a.placeOf(file.Path); len(file.Diagnostics) > 0 && s.open[at] == nil && !current[at] {
				current[at] = true
				s.publish(s.viewOf(a, file), nil)
			}
		}
	}
	for at := range s.published {
		if !current[at] {
			s.withdraw(at)
		}
	}
}

// publish sends a file's diagnostics, unless the client has the same ones for the same version.
func (s *Server) publish(v view, version *int32) {
	at := v.config.placeOf(v.Path)
	last, known := s.published[at]
	if last.serial == v.config.serial {
		return
	}
	params := publishParams{URI: v.uri(), Version: version, Diagnostics: v.diagnostics()}
	if known && last.params.URI != params.URI {
		s.withdraw(at)
		known = false
	}
	s.published[at] = publication{params, v.config.serial}
	if !known || !params.equal(last.params) {
		s.client.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
	}
}

// withdraw clears whatever was published for a file.
func (s *Server) withdraw(at place) {
	last, known := s.published[at]
	if !known {
		return
	}
	delete(s.published, at)
	params := publishParams{URI: last.params.URI, Diagnostics: []diagnostic{}}
	if doc := s.open[at]; doc != nil && doc.uri == params.URI {
		params.Version = &doc.version
	}
	s.client.notify(protocol.ServerTextDocumentPublishDiagnostics, params)
}
