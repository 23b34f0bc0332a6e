package main

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// repeats remembers what a run has reported, by real path. A file and a link to it are both checked,
// since relative paths start beside each, but what they have in common is reported once.
type repeats struct {
	mainFiles map[string]bool
	findings  map[findingKey]bool
}

type findingKey struct {
	realPath, message string
	at                diag.Range
}

func newRepeats() repeats { return repeats{map[string]bool{}, map[findingKey]bool{}} }

// remove takes from a config the findings that are already reported. It returns false if the
// config then has nothing new to say.
func (r repeats) remove(config *pincore.Config) (isNew bool) {
	mainFile := host.RealPath(host.Native(config.Files[0].Path))
	isNew = !r.mainFiles[mainFile]
	r.mainFiles[mainFile] = true
	for _, file := range config.Files {
		if len(file.Diagnostics) == 0 {
			continue
		}
		realPath := host.RealPath(host.Native(file.Path))
		keyOf := func(d diag.Diagnostic) findingKey { return findingKey{realPath, d.Message, d.Range} }
		isReported := func(d diag.Diagnostic) bool { return r.findings[keyOf(d)] }
		file.Diagnostics = slices.DeleteFunc(file.Diagnostics, isReported)
		for _, d := range file.Diagnostics {
			r.findings[keyOf(d)] = true
			isNew = true
		}
	}
	return isNew
}
