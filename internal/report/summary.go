package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func (r *Report) printSummary() {
	fmt.Fprint(r.out, r.style.paragraphs(slices.Concat(r.notes, r.Skipped)...))
	if r.breaches > 0 && r.refused == 0 {
		subject := "The config loads but breaks"
		if r.configs > 1 {
			subject = "Every config loads, but at least one breaks"
		}
		fmt.Fprintln(r.out, subject+" the policy.")
	}
	switch total := r.Errors + r.Warnings + r.infos; {
	case total > 0:
		fmt.Fprintln(r.out, r.totals())
	case r.configs > 0 && len(r.failures)+len(r.Skipped) > 0:
		fmt.Fprintln(r.out, "No problems found in what could be checked.")
	case r.configs > 0:
		fmt.Fprintln(r.out, r.style.paint(green, "No problems found."))
	}
}

func (r *Report) totals() string {
	var counts []string
	add := func(n int, noun string, colour colourCode) {
		if n > 0 {
			counts = append(counts, r.style.paint(colour, plural(n, noun)))
		}
	}
	add(r.Errors, "error", red)
	add(r.Warnings, "warning", yellow)
	add(r.infos, "info", blue)
	sentence := "Found " + strings.Join(counts, ", ")
	if r.omitted > 0 {
		sentence += fmt.Sprintf(", and left out %d more", r.omitted)
	}
	if r.fixable > 0 {
		sentence += fmt.Sprintf("; --fix would fix %d", r.fixable)
		if r.omitted > 0 {
			sentence += " of those shown"
		}
	}
	return sentence + "."
}

// scopeNote says as what a config was checked, why, and with which other files.
func scopeNote(c Checked) string {
	entry, main := c.Entry, c.Files[0]
	if entry.Kind == pincore.SettingsFile {
		return "Checked the settings in " + c.Name(entry.Path) + "."
	}
	if entry.Kind == pincore.ManifestFile {
		return "Checked " + c.Name(entry.Path) + " as a package's manifest."
	}
	if entry.Scope == "" {
		return "Checked the pins in " + c.Name(entry.Path) + "."
	}
	var otherFiles string
	switch others := len(c.ConfigFiles()) - 1; {
	case others == 0 && strings.TrimSpace(entry.Text) == "":
		otherFiles = ", which is empty,"
	case others == 0:
	case entry == main:
		otherFiles = " and " + plural(others, "drop-in")
	case main.Scope == pincore.DropIn:
		otherFiles = " and " + plural(others, "other drop-in")
	default:
		otherFiles = ", with the rest of " + c.Name(main.Path) + ","
	}
	note := fmt.Sprintf("Checked %s%s as %s because %s.", c.Name(entry.Path), otherFiles, entry.Scope, entry.ScopeReason)
	if settings := c.Settings(); settings != nil {
		note += " The settings are in " + c.Name(settings.Path) + "."
	}
	return note
}
