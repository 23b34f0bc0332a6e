package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// Harnesses prints some of a config's harnesses as a table for a quick look, or in full as JSON.
func Harnesses(out io.Writer, format string, c Checked, harnesses []pincore.Harness, style Style) error {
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
	titles := []string{"NAME", "CLIENT", "TRIGGER", "MODEL", "SERVED BY", "DATA"}
	if harnesses[0].Policy != nil {
		titles = append(titles, "POLICY")
	}
	rows := [][]cell{heading(titles...)}
	for _, h := range harnesses {
		row := append([]cell{nameCell(h), {text: client(h)}, {text: trigger(h)}}, pinCells(h)...)
		if h.Policy != nil {
			row = append(row, cell{string(h.Policy.State), stateColours[h.Policy.State]})
		}
		rows = append(rows, row)
	}
	return style.table(out, rows)
}

var stateColours = map[policy.State]colourCode{
	policy.NotAssessed: yellow, policy.Exempt: yellow, policy.Unknown: yellow, policy.Breach: red,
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
		return firstOf(slices.Compact(append([]string{withoutZone(h.Schedule)}, h.Triggers...)))
	case len(h.Triggers) > 0:
		return firstOf(h.Triggers)
	case slices.Contains(h.Unknown, "enabled"):
		return pincore.UnknownText
	case h.Enabled:
		return "autostart"
	}
	return "manual"
}

func withoutZone(schedule string) string {
	if zone, rest, _ := strings.Cut(schedule, " "); strings.Contains(zone, "TZ=") {
		return rest
	}
	return schedule
}

// firstOf names as many entries of a list as fit in a narrow column, at least one, and counts the rest.
func firstOf(entries []string) string {
	const width = 20
	text := entries[0]
	for i, entry := range entries[1:] {
		if len(text)+len(", ")+len(entry) > width {
			return fmt.Sprintf("%s +%d", text, len(entries)-1-i)
		}
		text += ", " + entry
	}
	return text
}

func pinCells(h pincore.Harness) []cell {
	switch {
	case h.Pin == nil && slices.Contains(h.Unknown, "model_pin"):
		return []cell{{text: h.Model}, {pincore.UnknownText, yellow}, {}}
	case h.Pin == nil:
		return []cell{{text: h.Model}, {"unpinned", yellow}, {}}
	}
	data := cell{text: h.Pin.DataPolicy}
	if data.text == pin.ProviderDefault {
		data.text = "default"
	}
	return []cell{{text: h.Pin.Model}, {text: servedBy(h.Pin)}, data}
}

// servedBy also tells the route: only a pin on openrouter shows providers alone.
func servedBy(p *pin.Pin) string {
	switch {
	case p.Route == pin.LiteLLM && len(p.Providers) > 0:
		return "litellm: " + firstOf(p.Providers)
	case p.Route == pin.OpenRouter && len(p.Providers) > 0:
		return firstOf(p.Providers)
	case p.Route == pin.Anthropic:
		return "anthropic (direct)"
	}
	return p.Route
}
