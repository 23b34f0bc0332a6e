package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/internal/workspace/session"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// publication is what the client is told of a file. It differs from glsp's type in that its version is signed.
type publication struct {
	URI         string       `json:"uri"`
	Version     *int32       `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

// equal is written out, since reflect.DeepEqual would add to the wasm module.
func (p publication) equal(other publication) bool {
	sameVersion := p.Version == other.Version || p.Version != nil && other.Version != nil && *p.Version == *other.Version
	return p.URI == other.URI && sameVersion && slices.EqualFunc(p.Diagnostics, other.Diagnostics, diagnostic.equal)
}

// publish sends the diagnostics of files, unless the client has the same ones for the same version.
func (s *Server) publish(r *root, realPaths []string) {
	for _, realPath := range realPaths {
		last, wanted := r.published[realPath], s.publicationsAt(r, realPath)
		for _, p := range last {
			if !slices.ContainsFunc(wanted, func(other publication) bool { return other.URI == p.URI }) {
				s.withdraw(p.URI, realPath)
			}
		}
		for _, p := range wanted {
			if !slices.ContainsFunc(last, p.equal) {
				s.client.notify(protocol.ServerTextDocumentPublishDiagnostics, p)
			}
		}
		r.published[realPath] = wanted
		if wanted == nil {
			delete(r.published, realPath)
		}
		s.noteDrawing(r, realPath)
	}
}

func (s *Server) withdraw(uri, realPath string) {
	empty := publication{URI: uri, Diagnostics: []diagnostic{}}
	if r, doc := s.document(uri); doc != nil && doc.URI == uri {
		// A link that now leads elsewhere has the findings of that file.
		if doc.RealPath != realPath && r.published[doc.RealPath] != nil {
			return
		}
		empty.Version = new(doc.Version)
	}
	s.client.notify(protocol.ServerTextDocumentPublishDiagnostics, empty)
}

// publicationsAt has one for each document at a real path. An unopened file has one only if it has findings.
func (s *Server) publicationsAt(r *root, realPath string) (wanted []publication) {
	docs := r.DocumentsAt(realPath)
	for _, doc := range docs {
		if v, isChecked := s.viewOfDocument(r, doc); isChecked && v.Ownership == pincore.Ours {
			wanted = append(wanted, publication{doc.URI, new(doc.Version), v.findings(r.MembersOf(doc))})
		}
	}
	members := r.Members(realPath)
	if len(docs) > 0 || len(members) == 0 {
		return wanted
	}
	v := view{server: s, root: r, config: members[0].Config}.of(session.FileOf(members[0]))
	if findings := v.findings(members); len(findings) > 0 {
		wanted = append(wanted, publication{URI: v.uri(), Diagnostics: findings})
	}
	return wanted
}

// findings converts the diagnostics that the view's file has in some configs.
func (v view) findings(members []session.Member) []diagnostic {
	list, omitted := []diagnostic{}, 0
	for _, part := range v.merged(members) {
		list = append(list, convert(part.Diagnostics, part.diagnostic)...)
		omitted = max(omitted, part.Omitted)
	}
	if omitted > 0 {
		list = append(list, v.omittedNote(omitted))
	}
	return list
}

// merged gives the view's file once for each config, or each name, under which it has findings that are new.
func (v view) merged(members []session.Member) (parts []view) {
	realPath := v.config.RealPath(v.Path)
	var findings workspace.Findings
	for _, m := range members {
		if file := session.FileOf(m); file.Text == v.Text && m.Config.IsConfig() {
			parts = append(parts, view{findings.Add(m.Config.Config, file, realPath), v.server, v.root, m.Config, v.index})
		}
	}
	// A config that is still to be checked may need an exemption.
	if v.root.IsSearching() {
		return parts
	}
	if unused := findings.Unused(realPath); unused != nil {
		parts = append(parts, view{unused, v.server, v.root, v.config, v.index})
	}
	return parts
}
