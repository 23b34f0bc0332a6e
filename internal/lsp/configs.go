package lsp

import (
	"maps"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// listedConfig names the files of one config by their URIs.
type listedConfig struct {
	Main     string   `json:"main,omitempty"`
	DropIns  []string `json:"dropIns"`
	Settings string   `json:"settings,omitempty"`
	Inputs   []string `json:"inputs"`
}

func (s *Server) listConfigs(*noParams) (object, error) {
	s.finishWork() // The answer covers the whole workspace.
	byPath := map[string]*analysis{}
	for _, a := range s.configs() {
		if a.Files[0].Kind == pincore.ConfigFile {
			byPath[a.root+a.Files[0].Path] = a
		}
	}
	listed := convert(slices.Sorted(maps.Keys(byPath)), func(name string) listedConfig {
		return s.listConfig(byPath[name])
	})
	return object{"configs": listed}, nil
}

func (s *Server) listConfig(a *analysis) listedConfig {
	uriOf := func(name string) string { return s.uriOf(a, name) }
	listed := listedConfig{DropIns: convert(a.ConfigFiles(), func(f *pincore.File) string { return uriOf(f.Path) })}
	if a.hasMain() {
		listed.Main, listed.DropIns = listed.DropIns[0], listed.DropIns[1:]
	}
	if settings := a.Settings(); settings != nil {
		listed.Settings = uriOf(settings.Path)
	}
	isElsewhere := func(name string) bool { return !files.IsAbs(name) || a.File(name) != nil }
	inputs := slices.DeleteFunc(slices.Sorted(slices.Values(a.Inputs())), isElsewhere)
	listed.Inputs = convert(slices.Compact(inputs), uriOf)
	return listed
}
