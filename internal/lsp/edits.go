package lsp

import (
	"fmt"
	"maps"
	"path"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// workspaceEdit differs from glsp's in that an edit with no changes still has one of its members.
type workspaceEdit struct {
	Changes         map[string][]protocol.TextEdit `json:"changes,omitzero"`
	DocumentChanges []documentEdit                 `json:"documentChanges,omitzero"`
}

type documentEdit struct {
	TextDocument documentVersion     `json:"textDocument"`
	Edits        []protocol.TextEdit `json:"edits"`
}

// documentVersion has no version for a file that is not open.
type documentVersion struct {
	URI     string `json:"uri"`
	Version *int32 `json:"version"`
}

// editConfig makes an edit that may depend on, or change, any file of the config of an open document.
// It first brings the config in line with the disk, which may have changed unwatched, and then asks plan
// for the edits by path.
func (s *Server) editConfig(uri string, plan func(view) (map[string][]diag.Edit, error)) (*workspaceEdit, error) {
	if r, doc := s.document(uri); doc != nil {
		r.Verify(doc)
	}
	s.settle()
	v, err := s.configView(uri)
	if err != nil {
		return nil, err
	}
	editsByPath, err := plan(v)
	if err != nil || len(editsByPath) == 0 {
		return nil, err
	}
	if err := v.checkEditable(editsByPath); err != nil {
		return nil, err
	}
	return v.editFiles(editsByPath), nil
}

// checkEditable refuses edits that the editor would apply to other text than they were made for.
func (v view) checkEditable(editsByPath map[string][]diag.Edit) error {
	names, tree := map[string]int{}, v.tree()
	for _, realPath := range v.config.RealPaths {
		names[realPath]++
	}
	for i, file := range v.config.Files {
		name, realPath := path.Base(file.Path), v.config.RealPaths[i]
		for _, doc := range v.root.DocumentsAt(realPath) {
			switch {
			case doc.IsBehindItsFile():
				return fmt.Errorf("%s has changed on disk since the editor loaded it; reload or save it first", name)
			case doc.Index.Text() != file.Text:
				return fmt.Errorf("%s is open under two paths, with different text; close one first", name)
			}
		}
		switch {
		case len(editsByPath[file.Path]) == 0:
		case names[realPath] > 1:
			return fmt.Errorf("the config reads %s twice, through a link; remove the link first", name)
		case file.Installed && file != v.File:
			return fmt.Errorf("%s is installed, and no part of this copy; open it to edit it", realPath)
		case file.Kind != pincore.SettingsFile && !tree.Holds(file.Path):
			return fmt.Errorf("%s lies outside this config's directory and the open folders; "+
				"open its folder too, or edit it by hand", realPath)
		}
	}
	return nil
}

// tree is how far an edit that starts in the view's file may reach.
func (v view) tree() *workspace.Tree {
	tree := workspace.NewTree(v.root.RealPath)
	tree.AddConfig(v.config.Config, v.Path, v.server.host.Env)
	for _, folder := range v.root.Folders() {
		tree.AddDirectory(folder.Path)
	}
	return tree
}

// workspaceEdit is for edits of this file that rest on its own text. Others go through [Server.editConfig].
func (v view) workspaceEdit(edits []diag.Edit) *workspaceEdit {
	return v.editFiles(map[string][]diag.Edit{v.Path: edits})
}

// editFiles names the version of each open document, where the client can check it.
func (v view) editFiles(editsByPath map[string][]diag.Edit) *workspaceEdit {
	var documents []documentEdit
	changes := map[string][]protocol.TextEdit{}
	for _, name := range slices.Sorted(maps.Keys(editsByPath)) {
		file := v.sibling(name)
		edits := convert(editsByPath[name], file.textEdit)
		documents = append(documents, documentEdit{file.documentVersion(), edits})
		changes[file.uri()] = edits
	}
	if v.server.abilities.documentChanges {
		return &workspaceEdit{DocumentChanges: documents}
	}
	return &workspaceEdit{Changes: changes}
}

func (v view) documentVersion() documentVersion {
	if doc := v.documentAt(v.Path); doc != nil {
		return documentVersion{doc.URI, new(doc.Version)}
	}
	return documentVersion{URI: v.uri()}
}
