// Package yamlreader reads the YAML of a gateway's config for pincore.
package yamlreader

import (
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/pin-lsp/pin-lsp/pincore/gateway"
	"github.com/pin-lsp/pin-lsp/pincore/shallow"
)

const (
	// maxSize is the largest text, in bytes. The parser can take 200 times as much memory.
	maxSize = 1 << 20
	// With its aliases expanded, a document may be maxGrowth times as large as its text, and freeGrowth bytes more.
	// Each value counts as its text and valueSize bytes.
	maxGrowth  = 10
	freeGrowth = 256 << 10
	valueSize  = 8
)

// Read is a [gateway.Reader].
func Read(text string) (*gateway.Node, *gateway.Fault) {
	if len(text) > maxSize {
		return nil, &gateway.Fault{Reason: "is over the limit of 1 MiB for a gateway's config"}
	}
	if !utf8.ValidString(text) {
		return nil, &gateway.Fault{Reason: "is not UTF-8"}
	}
	c := converter{cursor: newCursor(text), anchors: map[*yaml.Node]converted{}, limit: freeGrowth + maxGrowth*len(text)}
	input := shallow.NewReader(text)
	decoder := yaml.NewDecoder(input)
	var document, second yaml.Node
	switch err := decoder.Decode(&document); {
	case input.TooDeep:
		return nil, &gateway.Fault{Reason: "is nested too deeply to be read"}
	case errors.Is(err, io.EOF):
		return nil, nil
	case err != nil:
		// The parser's message may quote the text, so only its line is used.
		line := 1
		_, _ = fmt.Sscanf(err.Error(), "yaml: line %d:", &line)
		return nil, &gateway.Fault{Reason: "is not valid YAML", Range: c.wordAt(line, 1)}
	}
	if !errors.Is(decoder.Decode(&second), io.EOF) {
		const reason = "holds more than one YAML document, which LiteLLM refuses"
		return nil, &gateway.Fault{Reason: reason, Range: c.wordAt(second.Line, 1)}
	}
	root := c.convert(document.Content[0])
	if c.fault != nil {
		return nil, c.fault
	}
	return root.node, nil
}
