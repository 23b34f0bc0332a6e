package yamlreader

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

// converter makes pincore's nodes of the parser's, in text order. An alias shares the node of its anchor.
type converter struct {
	*cursor
	anchors map[*yaml.Node]converted
	// size is that of the values so far, with aliases expanded.
	size, limit int
	fault       *gateway.Fault
}

type converted struct {
	node *gateway.Node
	size int
}

func (c *converter) convert(source *yaml.Node) converted {
	if c.fault != nil {
		return converted{}
	}
	at := c.wordAt(source.Line, source.Column)
	if source.Kind == yaml.AliasNode {
		anchor, isComplete := c.anchors[source.Alias]
		if !isComplete { // The alias stands inside its own anchor.
			anchor.size = c.limit
		}
		c.count(anchor.size, at)
		return anchor
	}
	before := c.size
	c.count(valueSize+len(source.Value), at)
	node := &gateway.Node{
		Text: source.Value, Quoted: source.Tag == "!!str" && source.Style != 0, Anchored: source.Anchor != "", Range: at,
	}
	switch {
	case !strings.HasPrefix(source.Tag, "!!"):
		c.fault = &gateway.Fault{Reason: "has a tag that is not one of YAML's own", Range: at}
	case source.Kind == yaml.SequenceNode:
		for _, item := range source.Content {
			node.Items = append(node.Items, c.convert(item).node)
		}
	case source.Kind == yaml.MappingNode:
		node.Entries = c.entries(source.Content)
	case source.Tag == "!!null":
		node = nil
	}
	result := converted{node, c.size - before}
	if source.Anchor != "" {
		c.anchors[source] = result
	}
	return result
}

func (c *converter) count(size int, at diag.Range) {
	c.size += size
	if c.size > c.limit {
		const reason = "is over the limit of ten times its own size, with its aliases expanded"
		c.fault = &gateway.Fault{Reason: reason, Range: at}
	}
}

// entries follows LiteLLM's parser: the last of two equal keys wins, and a mapping's own keys win over merged ones.
// A later merge key wins over an earlier one, but in one list of merged mappings the first wins.
func (c *converter) entries(keysAndValues []*yaml.Node) []gateway.Entry {
	var entries []gateway.Entry
	var merges []*gateway.Node
	indexOf := map[string]int{}
	for i := 0; i+1 < len(keysAndValues); i += 2 {
		key, value := c.convert(keysAndValues[i]).node, c.convert(keysAndValues[i+1]).node
		switch earlier, isRepeated := indexOf[key.Scalar()]; {
		case key == nil:
		case keysAndValues[i].Tag == "!!merge":
			merges = append(merges, value)
		case isRepeated:
			entries[earlier] = gateway.Entry{Key: key.Text, Range: key.Range, Value: value}
		default:
			indexOf[key.Text] = len(entries)
			entries = append(entries, gateway.Entry{Key: key.Text, Range: key.Range, Value: value})
		}
	}
	var merged []*gateway.Node
	for _, value := range slices.Backward(merges) {
		merged = append(merged, value)
		merged = append(merged, value.Sequence()...)
	}
	for _, other := range merged {
		for _, entry := range other.Mapping() {
			if _, isSet := indexOf[entry.Key]; !isSet {
				indexOf[entry.Key] = len(entries)
				entries = append(entries, entry)
			}
		}
	}
	return entries
}
