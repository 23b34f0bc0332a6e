package syntax

import (
	"bytes"
	"errors"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// scalar fills in node, and checks what go-toml's parser leaves to its decoder.
func (p *parser) scalar(source *unstable.Node, node *Node) {
	node.Range = p.span(source.Raw)
	node.Text = p.decoded(node.Range, source.Data)
	var err error
	switch source.Kind {
	case unstable.String:
		node.Kind = String
	case unstable.Bool:
		node.Kind = Bool
	case unstable.Integer:
		node.Kind = Integer
		_, err = strconv.ParseInt(node.Text, 0, 64)
	case unstable.Float:
		node.Kind = Float
		_, err = parseFloat(node.Text)
	default:
		node.Kind = Time
		err = checkTime(source.Kind, source.Data)
	}
	switch {
	case err == nil:
		return
	case node.Kind == Time:
		p.fail(diag.Diagnostic{Range: node.Range, Message: "this is not a valid date or time: " + err.Error(), Help: "if it is text, put it in quotes"})
	default:
		p.fail(diag.Diagnostic{Range: node.Range, Message: "this number does not fit in 64 bits", Help: "use a smaller one"})
	}
	node.Kind = Broken
}

func parseFloat(text string) (float64, error) {
	if strings.HasSuffix(text, "nan") {
		text = "nan"
	}
	return strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
}

func checkTime(kind unstable.Kind, text []byte) error {
	switch kind {
	case unstable.LocalDate:
		return new(toml.LocalDate).UnmarshalText(text)
	case unstable.LocalTime:
		return new(toml.LocalTime).UnmarshalText(text)
	case unstable.DateTime:
		sign := bytes.LastIndexAny(text, "Zz+-")
		offset := text[sign+1:]
		isUTC := text[sign] == 'Z' || text[sign] == 'z'
		if isUTC && len(offset) > 0 || !isUTC && (len(offset) != len("00:00") || new(toml.LocalTime).UnmarshalText(offset) != nil) {
			return errors.New("the offset must be Z or ±HH:MM")
		}
		text = text[:sign]
	}
	return new(toml.LocalDateTime).UnmarshalText(text)
}
