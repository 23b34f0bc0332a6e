package lsp

import (
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/search"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// suppliedDisk is a disk that the client describes, since the server cannot read it. In its folders it
// has every file that could be a config. Nothing is known of other files.
type suppliedDisk struct {
	texts   map[string]string
	folders map[string]bool
}

func (d *suppliedDisk) overlay(name string) files.Overlay {
	if search.IsCandidate(name) && d.covers(files.Dir(name)) {
		return files.Overlay{Texts: d.texts, Base: files.Empty}
	}
	return files.Overlay{Texts: d.texts, Base: files.Unknowable}
}

func (d *suppliedDisk) covers(dir string) bool {
	for folder := range d.folders {
		if relative, isBelow := relativePath(folder, dir); isBelow && search.Enters(relative) {
			return true
		}
	}
	return false
}

func (d *suppliedDisk) Read(name string) (string, error)      { return d.overlay(name).Read(name) }
func (d *suppliedDisk) Mode(name string) (fs.FileMode, error) { return d.overlay(name).Mode(name) }
func (*suppliedDisk) Same(a, b string) bool                   { return a == b }

func (d *suppliedDisk) List(dir string) ([]string, error) {
	names, err := d.overlay(dir).List(dir)
	if len(names) > 0 && d.covers(dir) {
		return names, nil
	}
	return names, err
}

// forget removes a folder with its files.
func (d *suppliedDisk) forget(folder string) {
	delete(d.folders, folder)
	maps.DeleteFunc(d.texts, func(name, _ string) bool {
		_, isBelow := relativePath(folder, name)
		return isBelow
	})
}

// candidatesAt lists the files at or below a path, sorted.
func (d *suppliedDisk) candidatesAt(start string) []string {
	var names []string
	for name := range d.texts {
		_, isBelow := relativePath(start, name)
		if isBelow && search.IsCandidate(name) && d.covers(files.Dir(name)) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

type folderParams struct {
	URI   string `json:"uri"`
	Files []struct {
		URI  string `json:"uri"`
		Text string `json:"text"`
	} `json:"files"`
}

// supplyFolder takes the whole of a folder's files in place of those that it had.
func (s *Server) supplyFolder(params *folderParams) error {
	at := locate(params.URI)
	if !files.IsAbs(at.path) || params.URI == "" {
		return invalidParams(errors.New("the folder needs an absolute uri"))
	}
	if s.supplied[at.root] == nil {
		s.supplied[at.root] = &suppliedDisk{texts: map[string]string{}, folders: map[string]bool{}}
		s.invalidateAll()
	}
	supplied := s.supplied[at.root]
	supplied.forget(at.path)
	supplied.folders[at.path] = true
	for _, file := range params.Files {
		supplied.texts[locate(file.URI).path] = file.Text
	}
	s.addFolder(params.URI)
	s.diskChanged([]place{at})
	return nil
}
