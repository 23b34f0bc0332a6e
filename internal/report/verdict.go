package report

import (
	"io"
	"strconv"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Verdict prints how the pin of h judged a call.
func Verdict(out io.Writer, format string, h pincore.Harness, call pin.Call, v pin.Verdict, style Style) error {
	if format == JSON {
		return writeJSON(out, v)
	}
	outcome := cell{string(v.Outcome), red}
	switch {
	case v.Outcome == pin.Success:
		outcome.colour = green
	case v.Mismatch != nil:
		outcome.text += " (" + v.Mismatch.Kind + ")"
	}
	rows := [][]cell{
		{{"harness", faint}, {text: h.Name + ", " + h.Pin.Summary()}},
		{{"served", faint}, {text: recorded("model", call.Model) + ", " + recorded("provider", call.Provider)}},
		{{"outcome", faint}, outcome},
		{{"because", faint}, {text: v.Reason}},
		{{"then", faint}, {text: v.Follows}},
	}
	if v.AcceptServed != "" {
		advice := "add " + strconv.Quote(v.AcceptServed) + " to accept_served"
		rows = append(rows, []cell{{"to admit", faint}, {text: advice}})
	}
	return style.table(out, rows)
}

func recorded(what, value string) string {
	if value == "" {
		return "no " + what + " recorded"
	}
	return what + " " + value
}
