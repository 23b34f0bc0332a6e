package lsp

import (
	"errors"
	"fmt"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

type folderParams struct {
	URI         string         `json:"uri"`
	Files       []suppliedFile `json:"files"`
	Directories []string       `json:"directories"`
	Absent      []string       `json:"absent"`
	Complete    bool           `json:"complete"`
}

type suppliedFile struct {
	URI  string  `json:"uri"`
	Text *string `json:"text"`
	// Bytes is for a file that is not UTF-8, which a JSON string cannot hold.
	Bytes []byte `json:"base64"`
}

// supplyFolder takes the whole of a folder's files in place of those that it had.
func (s *Server) supplyFolder(params *folderParams) error {
	at := locate(params.URI)
	if !files.IsAbs(at.path) || params.URI == "" {
		return invalidParams(errors.New("the folder needs an absolute uri"))
	}
	folder := workspace.Folder{Path: at.path, Files: map[string]*string{}, IsComplete: params.Complete}
	for _, file := range params.Files {
		name := locate(file.URI).path
		if _, isBelow := workspace.RelativePath(at.path, name); !isBelow {
			return invalidParams(fmt.Errorf("%q is not in the folder", file.URI))
		}
		folder.Files[name] = file.Text
		if file.Bytes != nil {
			folder.Files[name] = new(string(file.Bytes))
		}
	}
	pathOf := func(uri string) string { return locate(uri).path }
	folder.Directories, folder.Absent = convert(params.Directories, pathOf), convert(params.Absent, pathOf)
	r := s.rootNamed(at.root)
	if r.supplied == nil {
		r.supplied = workspace.NewSupplied()
		r.SetDisk(workspace.Disk{System: r.supplied, Directories: r.supplied})
	}
	r.supplied.Put(folder)
	s.addFolder(params.URI)
	s.diskChanged(params.URI)
	return nil
}
