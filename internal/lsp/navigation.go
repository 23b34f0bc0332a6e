package lsp

import (
	"fmt"
	"path"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func (v view) definition(params *protocol.DefinitionParams) any {
	if declared, ok := v.Definition(v.offset(params.Position)); ok {
		return v.location(declared)
	}
	return nil
}

func (v view) references(params *protocol.ReferenceParams) []protocol.Location {
	return convert(v.References(v.offset(params.Position), params.Context.IncludeDeclaration), v.location)
}

func (v view) prepareRename(params *protocol.PrepareRenameParams) any {
	if at, name, ok := v.NameAt(v.offset(params.Position)); ok {
		return protocol.RangeWithPlaceholder{Range: v.rangeOf(at), Placeholder: name}
	}
	return nil
}

func (s *Server) rename(params *protocol.RenameParams) (*workspaceEdit, error) {
	if _, ok := s.view(params.TextDocument.URI); !ok {
		return nil, nil
	}
	s.finishWork() // The search may yet find the main file of this one.
	return s.editConfig(params.TextDocument.URI, func(v view) (map[string][]diag.Edit, error) {
		editsByPath, err := v.Rename(v.offset(params.Position), params.NewName)
		if err != nil {
			return nil, err
		}
		return editsByPath, v.checkNotShared(editsByPath)
	})
}

// checkNotShared refuses a rename in a drop-in that another main file reads too, and which it could break.
func (v view) checkNotShared(editsByPath map[string][]diag.Edit) error {
	for i, file := range v.config.Files {
		if len(editsByPath[file.Path]) == 0 || i == 0 && v.config.HasMain {
			continue
		}
		for _, other := range v.root.Members(v.config.RealPaths[i]) {
			if other.Config.HasMain && other.Config.RealPaths[0] != v.config.RealPaths[0] {
				return fmt.Errorf("%s also belongs to the config of %s, which a rename could break; rename by hand",
					path.Base(file.Path), other.Config.Files[0].Path)
			}
		}
	}
	return nil
}

func (v view) documentLinks(*documentParams) []protocol.DocumentLink {
	links := []protocol.DocumentLink{}
	for _, link := range v.Links() {
		if files.IsAbs(link.Path) {
			target := v.uriOf(link.Path)
			links = append(links, protocol.DocumentLink{Range: v.rangeOf(link.Range), Target: &target})
		}
	}
	return links
}
