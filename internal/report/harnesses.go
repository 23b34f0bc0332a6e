package report

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// Harnesses prints a config's harnesses as a table, or as JSON.
func Harnesses(out io.Writer, format string, c Checked, style Style) error {
	harnesses := c.Harnesses()
	if format == JSON {
		type record struct {
			pincore.Harness
			HasErrors bool `json:"faulty,omitempty"`
		}
		records := make([]record, len(harnesses))
		for i, h := range harnesses {
			h.Path = c.Name(h.Path)
			records[i] = record{h, h.Faulty}
		}
		return writeJSON(out, records)
	}
	if len(harnesses) == 0 {
		return style.table(out, [][]cell{{{text: c.Name(c.Entry.Path) + " defines no harness."}}})
	}
	titles := []string{"NAME", "CLIENT", "TRIGGER", "ROUTE", "MODEL", "SERVED BY", "DATA POLICY", "ATTEST", "EVIDENCE"}
	hasSchedules := slices.ContainsFunc(harnesses, func(h pincore.Harness) bool { return h.Schedule != "" })
	if hasSchedules {
		titles = append(titles, "RUNS/WEEK", "NEXT FIRING")
	}
	hasPolicy := harnesses[0].Policy != nil
	if hasPolicy {
		titles = append(titles, "POLICY")
	}
	rows := [][]cell{heading(titles...)}
	for _, h := range harnesses {
		row := append([]cell{nameCell(h), {text: client(h)}, {text: trigger(h)}}, pinCells(h)...)
		if hasSchedules {
			row = append(row, firingCells(h)...)
		}
		if hasPolicy {
			row = append(row, policyCell(h.Policy))
		}
		rows = append(rows, row)
	}
	return style.table(out, rows)
}

func nameCell(h pincore.Harness) cell {
	name := cmp.Or(h.Name, `""`)
	if h.Faulty {
		return cell{name + " (has errors)", red}
	}
	if h.Conditional {
		name += " (conditional)"
	}
	return cell{text: name}
}

func client(h pincore.Harness) string {
	if h.Transcripts != "" && h.Kind != pincore.UnknownText {
		return h.Kind + " (" + h.Transcripts + ")"
	}
	return h.Kind
}

func trigger(h pincore.Harness) string {
	switch {
	case h.Schedule != "":
		return strings.Join(slices.Compact(append([]string{h.Schedule}, h.Triggers...)), ", ")
	case len(h.Triggers) > 0:
		return strings.Join(h.Triggers, ", ")
	case slices.Contains(h.Unknown, "enabled"):
		return pincore.UnknownText
	case h.Enabled:
		return "autostart"
	}
	return "manual"
}

func pinCells(h pincore.Harness) []cell {
	if h.Pin == nil && slices.Contains(h.Unknown, "model_pin") {
		return []cell{{pincore.UnknownText, yellow}, {text: h.Model}, {}, {}, {}, {}}
	}
	if h.Pin == nil {
		return []cell{{"unpinned", yellow}, {text: h.Model}, {}, {}, {}, {}}
	}
	servers := strings.Join(h.Pin.Providers, ", ")
	switch {
	case servers == "":
		servers = h.Pin.GatewayURL
	case h.Pin.GatewayURL != "" && h.Pin.Route != pincore.UnknownText:
		servers += " via " + h.Pin.GatewayURL
	}
	return []cell{
		{text: h.Pin.Route},
		{text: h.Pin.Model},
		{text: servers},
		{text: h.Pin.DataPolicy},
		{text: h.Pin.Attest},
		{text: h.Evidence},
	}
}

func firingCells(h pincore.Harness) []cell {
	var runs, next cell
	if h.RunsPerWeek != nil {
		runs.text = strconv.FormatFloat(*h.RunsPerWeek, 'f', -1, 64)
	}
	if !h.NextFiring.IsZero() {
		next.text = h.NextFiring.Format("Mon 2006-01-02 15:04 MST")
	}
	return []cell{runs, next}
}

func policyCell(compliance *policy.Compliance) cell {
	switch {
	case compliance == nil:
		return cell{}
	case compliance.State == policy.Exempt:
		return cell{"exempt: " + compliance.Reason, yellow}
	case compliance.State == policy.Breach:
		return cell{"breach: " + strings.Join(compliance.Breaches, ", "), red}
	}
	return cell{text: string(compliance.State)}
}
