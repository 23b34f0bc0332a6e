package syntax

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// ParseJSON reads JSON into the nodes that inline TOML would give. A null is a Broken
// entry of an object, and an empty string in an array, as Go's decoder makes it.
// Text that is not JSON leaves the tree Refused.
func ParseJSON(text string) (*Tree, *Node) {
	tree := NewTree(text)
	if tree.Refused {
		return tree, nil
	}
	r := jsonReader{Tree: tree, base: len(text) - len(strings.TrimPrefix(text, BOM))}
	r.decoder = json.NewDecoder(strings.NewReader(text[r.base:]))
	r.decoder.UseNumber()
	document := &Node{}
	r.value(document, 0)
	if !r.Refused && strings.Trim(text[r.offset():], " \t\r\n") != "" {
		r.refuse(r.next(), "there is more text after the first value")
	}
	return tree, document
}

type jsonReader struct {
	*Tree
	decoder *json.Decoder
	base    int
}

func (r *jsonReader) offset() int { return r.base + int(r.decoder.InputOffset()) }

func (r *jsonReader) next() int {
	return len(r.Text) - len(strings.TrimLeft(r.Text[r.offset():], " \t\r\n,:"))
}

func (r *jsonReader) refuse(offset int, reason string) {
	at := diag.Range{Start: offset, End: offset}
	r.Refuse(diag.WireFormat, at, "not valid JSON: "+reason, "give one harness record, or an array of them")
}

func (r *jsonReader) token() (json.Token, diag.Range) {
	start := r.next()
	token, err := r.decoder.Token()
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		r.refuse(start, "the text ends too soon")
	case err != nil:
		r.refuse(start, err.Error())
	}
	return token, diag.Range{Start: start, End: r.offset()}
}

func (r *jsonReader) value(node *Node, depth int) {
	token, at := r.token()
	if r.Refused {
		return
	}
	node.Range, node.Text = at, r.Slice(at)
	if node.KeyRange.End == 0 {
		node.Start = at.Start
	}
	switch token := token.(type) {
	case string:
		node.Kind, node.Text = String, token
	case bool:
		node.Kind = Bool
	case json.Number:
		node.Kind = Integer
		if strings.ContainsAny(node.Text, ".eE") {
			node.Kind = Float
		}
	case json.Delim:
		node.Kind = Array
		if token == '{' {
			node.Kind = Table
		}
		r.children(node, depth+1)
	default:
		if node.Parent != nil && node.Parent.Kind == Array {
			node.Kind, node.Text = String, ""
		}
	}
}

func (r *jsonReader) children(node *Node, depth int) {
	if depth > MaxDepth {
		r.refuseDepth(node.Range.Start)
	}
	for link := &node.First; !r.Refused && r.decoder.More(); link = &(*link).Next {
		child := &Node{Parent: node}
		*link = child
		if node.Kind == Table {
			key, at := r.token()
			child.Key, _ = key.(string)
			child.KeyRange, child.Start = at, at.Start
		}
		if !r.Refused {
			r.value(child, depth)
		}
	}
	if !r.Refused {
		_, closer := r.token()
		node.Range.End = closer.End
	}
}
