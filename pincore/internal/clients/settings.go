package clients

import (
	"cmp"

	"github.com/pin-lsp/pin-lsp/pincore/gateway"
	"github.com/pin-lsp/pin-lsp/pincore/internal/programs"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// This file walks a client's settings. JSON and YAML both come as the YAML reader's nodes.

// fromJSON gives nil for a null.
func fromJSON(source *syntax.Node) *gateway.Node {
	if source.Kind == syntax.Broken {
		return nil
	}
	if source.Kind < syntax.Array {
		return &gateway.Node{Text: source.Text}
	}
	node := &gateway.Node{}
	for child := range source.Children() {
		if source.Kind == syntax.Array {
			node.Items = append(node.Items, fromJSON(child))
		} else {
			node.Entries = append(node.Entries, gateway.Entry{Key: child.Key, Value: fromJSON(child)})
		}
	}
	return node
}

// entries reads the keys of a mapping, or of each mapping in a list. Its own dotted key and a dot are the prefix.
func (s *survey) entries(prefix string, node *gateway.Node, keys *names) {
	for _, item := range node.Sequence() {
		s.entries(prefix, item, keys)
	}
	for _, entry := range node.Mapping() {
		if len(s.facts) > maxFacts {
			return
		}
		known, _ := keys.find(entry.Key)
		if known.effect != harmless && !entry.Value.IsEmpty() {
			s.entry(prefix+syntax.Clip(entry.Key), entry, known)
		}
	}
}

func (s *survey) entry(key string, entry gateway.Entry, known row) {
	node := entry.Value
	switch known.effect {
	case holdsKeys:
		s.entries(key+".", node, known.inner)
	case holdsProvider:
		s.provider = entry.Key
		if known.inner == nil {
			s.addSetting(key, outranks, node.Content())
		} else {
			s.entries(key+".", node, known.inner)
		}
		s.provider = ""
	case holdsVariables:
		for _, variable := range node.Mapping() {
			s.variable(variable.Key, variable.Value.Scalar())
		}
	case runsLine:
		s.addPrograms(key, programs.Line(node.Scalar()))
	case startsServer:
		if node.Get("disabled").Scalar() != "true" && node.Get("enabled").Scalar() != "false" {
			s.server(key, node)
		}
	case namesModel:
		for _, model := range scalars(nil, node) {
			s.addSetting(key, namesModel, model)
		}
	default:
		s.addSetting(key, known.effect, cmp.Or(node.Scalar(), node.Content()))
	}
}

func (s *survey) server(key string, node *gateway.Node) {
	s.addPrograms(key, scalars(scalars(nil, node.Get("command")), node.Get("args")))
	if url := node.Get("url").Scalar(); url != "" {
		s.addSetting(key, sendsToURL, url)
	}
}

// scalars appends all the values in a node.
func scalars(found []string, node *gateway.Node) []string {
	if node.Scalar() != "" {
		return append(found, node.Text)
	}
	for _, item := range node.Sequence() {
		found = scalars(found, item)
	}
	for _, entry := range node.Mapping() {
		found = scalars(found, entry.Value)
	}
	return found
}

// fits reports whether a node is within a size and a depth. With its aliases expanded, YAML can far exceed its file.
func fits(node *gateway.Node, left *int, depth int) bool {
	*left -= 1 + len(node.Scalar())
	if *left < 0 || depth > syntax.MaxDepth {
		return false
	}
	for _, item := range node.Sequence() {
		if !fits(item, left, depth+1) {
			return false
		}
	}
	for _, entry := range node.Mapping() {
		if *left -= len(entry.Key); !fits(entry.Value, left, depth+1) {
			return false
		}
	}
	return true
}
