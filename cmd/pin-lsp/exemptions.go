package main

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// unusedExemptions holds back the warnings about exemptions until all configs are checked.
// Several configs may share a settings file, and a match in any of them is enough.
type unusedExemptions []heldWarnings

type heldWarnings struct {
	config report.Checked
	// settings is a copy of the settings file, with only the warnings that every config so far has given.
	settings pincore.File
}

func isUnusedExemption(d diag.Diagnostic) bool { return d.Code == diag.ExemptionUnused }

func (u *unusedExemptions) takeFrom(config report.Checked) {
	settings := config.Settings()
	if settings == nil || settings == config.Entry {
		return
	}
	at := slices.IndexFunc(*u, func(held heldWarnings) bool { return held.settings.Path == settings.Path })
	if at < 0 {
		at = len(*u)
		*u = append(*u, heldWarnings{config, *settings})
	}
	held := &(*u)[at].settings
	held.Diagnostics = slices.DeleteFunc(slices.Clone(held.Diagnostics), func(d diag.Diagnostic) bool {
		return !isUnusedExemption(d) || config.UsesExemption(d)
	})
	settings.Diagnostics = slices.DeleteFunc(settings.Diagnostics, isUnusedExemption)
}

func (u *unusedExemptions) addTo(r *report.Report) {
	for _, held := range *u {
		r.AddFiles(held.config, []*pincore.File{&held.settings}, diag.Info)
	}
}
