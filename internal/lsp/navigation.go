package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"
)

func (s *Server) definition(params *protocol.DefinitionParams) (any, error) {
	if v, ok := s.view(params.TextDocument.URI); ok {
		if declared, ok := v.Definition(v.offset(params.Position)); ok {
			return v.location(declared), nil
		}
	}
	return nil, nil
}

func (s *Server) references(params *protocol.ReferenceParams) ([]protocol.Location, error) {
	v, ok := s.view(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	return convert(v.References(v.offset(params.Position), params.Context.IncludeDeclaration), v.location), nil
}

func (s *Server) prepareRename(params *protocol.PrepareRenameParams) (any, error) {
	if v, ok := s.view(params.TextDocument.URI); ok {
		if at, name, ok := v.NameAt(v.offset(params.Position)); ok {
			return protocol.RangeWithPlaceholder{Range: v.rangeOf(at), Placeholder: name}, nil
		}
	}
	return nil, nil
}

func (s *Server) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	v, ok := s.view(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	editsByPath, err := v.Rename(v.offset(params.Position), params.NewName)
	if err != nil || len(editsByPath) == 0 {
		return nil, err
	}
	changes := make(map[string][]protocol.TextEdit, len(editsByPath))
	for path, edits := range editsByPath {
		file := v.sibling(path)
		changes[file.uri()] = convert(edits, file.textEdit)
	}
	return &protocol.WorkspaceEdit{Changes: changes}, nil
}

func (s *Server) documentLink(params *protocol.DocumentLinkParams) ([]protocol.DocumentLink, error) {
	v, ok := s.view(params.TextDocument.URI)
	if !ok {
		return nil, nil
	}
	links := []protocol.DocumentLink{}
	for _, link := range v.Links() {
		if isAbsolute(link.Path) {
			target := s.uriOf(v.config, link.Path)
			links = append(links, protocol.DocumentLink{Range: v.rangeOf(link.Range), Target: &target})
		}
	}
	return links, nil
}
