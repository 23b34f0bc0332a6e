package syntax

import (
	"bytes"
	"errors"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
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
	case p.isExcused(node.Range):
	case node.Kind == Time:
		message := "this is not a valid date or time: " + err.Error()
		p.fail(mistakeAt(node.Range, message, "if it is text, put it in quotes"))
	default:
		p.fail(mistakeAt(node.Range, "this number does not fit in 64 bits", "use a smaller one"))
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
		if !isZoneOffset(text[sign:]) {
			return errors.New("the offset must be Z or ±HH:MM")
		}
		text = text[:sign]
	}
	return new(toml.LocalDateTime).UnmarshalText(text)
}

// isZoneOffset takes text that starts with Z, + or -.
func isZoneOffset(text []byte) bool {
	if text[0] == 'Z' || text[0] == 'z' {
		return len(text) == 1
	}
	return len(text) == len("+00:00") && new(toml.LocalTime).UnmarshalText(text[1:]) == nil
}
