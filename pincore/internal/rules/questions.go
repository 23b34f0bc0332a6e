package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

// Lacks names what the harness would need for a template to require the path, or returns ""
// if nothing is missing.
func Lacks(harness *config.Table, path grammar.TemplatePath, inArgv bool) string {
	check := templateCheck{harness: harness, inArgv: inArgv}
	if check.faults(parsedTemplate{placeholders: []grammar.Placeholder{{Path: path.Name}}}) == nil {
		return ""
	}
	return demands[path.Needs].name
}

// IsFired reports whether a harness has a schedule or triggers.
func IsFired(harness *config.Table) bool { return fired.holds(harness) == yes }
