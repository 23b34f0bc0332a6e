package yamlreader

import (
	"fmt"

	"go.yaml.in/yaml/v3"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

// converter makes pincore's nodes of the parser's, in text order. An alias shares the node of its anchor.
type converter struct {
	*cursor
	anchors map[*yaml.Node]converted
	// values counts the values so far, with aliases expanded.
	values int
	fault  *gateway.Fault
}

type converted struct {
	node   *gateway.Node
	values int
}

func (c *converter) convert(source *yaml.Node) converted {
	if c.fault != nil {
		return converted{}
	}
	at := c.wordAt(source.Line, source.Column)
	if source.Kind == yaml.AliasNode {
		anchor, isComplete := c.anchors[source.Alias]
		if !isComplete { // The alias stands inside its own anchor.
			anchor.values = maxValues + 1
		}
		c.count(anchor.values, at)
		return anchor
	}
	before := c.values
	c.count(1, at)
	node := &gateway.Node{Text: source.Value, Range: at}
	switch {
	case source.Kind == yaml.SequenceNode:
		for _, item := range source.Content {
			node.Items = append(node.Items, c.convert(item).node)
		}
	case source.Kind == yaml.MappingNode:
		node.Entries = c.entries(source.Content)
	case source.Tag == "!!null":
		node = nil
	}
	result := converted{node, c.values - before}
	if source.Anchor != "" {
		c.anchors[source] = result
	}
	return result
}

func (c *converter) count(values int, at diag.Range) {
	c.values += values
	if c.values > maxValues {
		reason := fmt.Sprintf("is over the limit of %d values, with its aliases expanded", maxValues)
		c.fault = &gateway.Fault{Reason: reason, Range: at}
	}
}

// entries follows LiteLLM's parser: the last of two equal keys wins, and a mapping's own keys win over merged ones.
func (c *converter) entries(keysAndValues []*yaml.Node) []gateway.Entry {
	var entries []gateway.Entry
	var merged []*gateway.Node
	indexOf := map[string]int{}
	for i := 0; i+1 < len(keysAndValues); i += 2 {
		key, value := c.convert(keysAndValues[i]).node, c.convert(keysAndValues[i+1]).node
		switch earlier, isRepeated := indexOf[key.Scalar()]; {
		case key == nil:
		case keysAndValues[i].Tag == "!!merge":
			merged = append(merged, value)
			merged = append(merged, value.Sequence()...)
		case isRepeated:
			entries[earlier] = gateway.Entry{Key: key.Text, Range: key.Range, Value: value}
		default:
			indexOf[key.Text] = len(entries)
			entries = append(entries, gateway.Entry{Key: key.Text, Range: key.Range, Value: value})
		}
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
