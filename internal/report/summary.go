package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func (p textPrinter) finish(r *Report) error {
	for _, note := range slices.Concat(r.notes, r.Skipped) {
		fmt.Fprintln(p.out, p.wrap("", note, ""))
	}
	if r.Breaches > 0 && r.Refused == 0 {
		subject := "The config loads but breaks"
		if r.Configs > 1 {
			subject = "Every config loads, but at least one breaks"
		}
		fmt.Fprintln(p.out, subject+" the policy.")
	}
	switch total := r.Errors + r.Warnings + r.Infos; {
	case total > 0:
		fmt.Fprintln(p.out, p.totals(r.Tally))
	case r.Configs > 0 && len(r.failures)+len(r.Skipped) > 0:
		fmt.Fprintln(p.out, "No problems found in what could be checked.")
	case r.Configs > 0:
		fmt.Fprintln(p.out, p.paint(green, "No problems found."))
	}
	return nil
}

func (p textPrinter) totals(t Tally) string {
	var counts []string
	add := func(n int, noun string, colour colourCode) {
		if n > 0 {
			counts = append(counts, p.paint(colour, plural(n, noun)))
		}
	}
	add(t.Errors, "error", red)
	add(t.Warnings, "warning", yellow)
	add(t.Infos, "info", blue)
	sentence := "Found " + strings.Join(counts, ", ")
	if t.Omitted > 0 {
		sentence += fmt.Sprintf(", and left out %d more", t.Omitted)
	}
	if t.Fixable > 0 {
		sentence += fmt.Sprintf("; --fix would fix %d", t.Fixable)
		if t.Omitted > 0 {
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
