package workspace

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Findings merges the results of checks that share files. The zero value has seen nothing.
//
// A finding is given once, however many configs or links lead to its file. An exemption is unused only if
// no config of its settings file needs it, which is known once all are added.
type Findings struct {
	seen map[findingKey]bool
	// unused has an item for each settings file, and unusedAt finds that item by real path.
	unused   []Unused
	unusedAt map[string]int
}

type findingKey struct {
	realPath, message string
	at                diag.Range
}

// Unused is a copy of a settings file that has only its warnings of unused exemptions.
type Unused struct {
	// Config is the first config that has the file.
	Config *pincore.Config
	File   *pincore.File
}

// Add returns a copy of a config's file with only the findings that are new.
func (f *Findings) Add(config *pincore.Config, file *pincore.File, realPath string) *pincore.File {
	if f.seen == nil {
		f.seen, f.unusedAt = map[findingKey]bool{}, map[string]int{}
	}
	if file == config.Settings() && file != config.Entry {
		f.noteExemptions(config, realPath)
	}
	keyOf := func(d diag.Diagnostic) findingKey { return findingKey{realPath, d.Message, d.Range} }
	unseen := without(file, func(d diag.Diagnostic) bool { return d.Code == diag.ExemptionUnused || f.seen[keyOf(d)] })
	for _, d := range unseen.Diagnostics {
		f.seen[keyOf(d)] = true
	}
	return unseen
}

// Unused lists the exemptions that none of the added configs needs.
func (f *Findings) Unused() []Unused { return f.unused }

func (f *Findings) noteExemptions(config *pincore.Config, realPath string) {
	at, isKnown := f.unusedAt[realPath]
	if !isKnown {
		at, f.unusedAt[realPath] = len(f.unused), len(f.unused)
		f.unused = append(f.unused, Unused{config, config.Settings()})
	}
	f.unused[at].File = without(f.unused[at].File, func(d diag.Diagnostic) bool {
		return d.Code != diag.ExemptionUnused || config.UsesExemption(d)
	})
}

// without copies a file, since the result of a check must not be changed.
func without(file *pincore.File, isLeftOut func(diag.Diagnostic) bool) *pincore.File {
	copied := *file
	copied.Diagnostics = slices.DeleteFunc(slices.Clone(file.Diagnostics), isLeftOut)
	return &copied
}
