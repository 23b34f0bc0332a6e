package lsp

import (
	"slices"
	"sort"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// listedConfig names the files of one config by their URIs.
type listedConfig struct {
	Main     string   `json:"main,omitempty"`
	DropIns  []string `json:"dropIns"`
	Settings string   `json:"settings,omitempty"`
	Inputs   []string `json:"inputs"`
	// DropInDirectory need not exist.
	DropInDirectory string `json:"dropInDirectory,omitempty"`
	IsPartial       bool   `json:"partial,omitempty"`
}

func (s *Server) listConfigs(*noParams) (object, error) {
	views := slices.DeleteFunc(s.configViews(), func(v view) bool { return v.Kind != pincore.ConfigFile })
	sort.SliceStable(views, func(i, j int) bool { return views[i].Path < views[j].Path })
	return object{"configs": convert(views, view.listConfig)}, nil
}

func (v view) listConfig() listedConfig {
	a, uriOf := v.config, v.uriOf
	listed := listedConfig{DropIns: convert(a.ConfigFiles(), func(f *pincore.File) string { return uriOf(f.Path) })}
	if a.HasMain {
		listed.Main, listed.DropIns = listed.DropIns[0], listed.DropIns[1:]
	}
	if settings := a.Settings(); settings != nil {
		listed.Settings = uriOf(settings.Path)
	}
	if dir := a.DropInDir(); files.IsAbs(dir) {
		listed.DropInDirectory = uriOf(dir)
	}
	listed.IsPartial = a.Partial()
	isElsewhere := func(name string) bool { return !files.IsAbs(name) || a.File(name) != nil }
	inputs := slices.DeleteFunc(slices.Sorted(slices.Values(a.Inputs())), isElsewhere)
	listed.Inputs = convert(slices.Compact(inputs), uriOf)
	return listed
}
