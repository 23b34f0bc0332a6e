package workspace

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Findings merges the results of checks that share files, and that were made with [pincore.Options.Shared].
// The zero value has seen nothing.
//
// A finding is given once, however many configs or links lead to its file. An exemption is unused only if
// no config of its settings file needs it, which is known once all are added.
type Findings struct {
	seen map[findingKey]bool
	// exemptions has an item for each settings file, by real path.
	exemptions map[string]*pincore.ExemptionUse
}

type findingKey struct {
	realPath, message string
	at                diag.Range
}

// Add returns a copy of a config's file with only the findings that are new.
func (f *Findings) Add(config *pincore.Config, file *pincore.File, realPath string) *pincore.File {
	if f.seen == nil {
		f.seen, f.exemptions = map[findingKey]bool{}, map[string]*pincore.ExemptionUse{}
	}
	if file == config.Settings() && file != config.Entry {
		if f.exemptions[realPath] == nil {
			f.exemptions[realPath] = &pincore.ExemptionUse{}
		}
		f.exemptions[realPath].Add(config)
	}
	keyOf := func(d diag.Diagnostic) findingKey { return findingKey{realPath, d.Message, d.Range} }
	isSeen := func(d diag.Diagnostic) bool { return f.seen[keyOf(d)] }
	unseen := *file
	unseen.Diagnostics = slices.DeleteFunc(slices.Clone(file.Diagnostics), isSeen)
	for _, d := range unseen.Diagnostics {
		f.seen[keyOf(d)] = true
	}
	return &unseen
}

// Unused returns the settings file at a real path with only its warnings of unused exemptions, or nil.
func (f *Findings) Unused(realPath string) *pincore.File {
	if use := f.exemptions[realPath]; use != nil {
		return use.Unused()
	}
	return nil
}
