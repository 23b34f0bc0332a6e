package catalog

import (
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// AnthropicModel is a model id of Anthropic's own API.
type AnthropicModel struct {
	// AliasOf is the dated id that ID stands for, if any.
	ID, AliasOf string
	// EndOfLife is zero if none is announced.
	EndOfLife time.Time
	// Successor is the id that Anthropic recommends after the end of life, if any.
	Successor string
}

const anthropicAuthor = "anthropic/"

// AnthropicModels lists Anthropic's ids, newest first.
func (c *Catalog) AnthropicModels() []AnthropicModel {
	return c.anthropic.get(func() []AnthropicModel {
		own := parseRows(c.anthropicText, func(fields row) AnthropicModel {
			return AnthropicModel{
				ID: fields[0], AliasOf: fields[1], EndOfLife: parseDay(fields[2]), Successor: fields[3],
			}
		})
		if c.anthropicSource == nil {
			return own
		}
		return slices.Concat(c.anthropicSource.AnthropicModels(), slices.DeleteFunc(own, func(m AnthropicModel) bool {
			_, isInSource := c.anthropicSource.AnthropicModel(m.ID)
			return isInSource
		}))
	})
}

// AnthropicModel looks up an exact id.
func (c *Catalog) AnthropicModel(id string) (AnthropicModel, bool) {
	models := c.AnthropicModels()
	i := slices.IndexFunc(models, func(m AnthropicModel) bool { return m.ID == id })
	if i < 0 {
		return AnthropicModel{}, false
	}
	return models[i], true
}

// NewestOfFamily finds Anthropic's newest id for a name such as "sonnet" or "claude-opus-latest".
// It skips the models that have an end of life.
func (c *Catalog) NewestOfFamily(name string) (string, bool) {
	wanted := parseClaudeName(name)
	if wanted.family == "" || wanted.version != "" || wanted.date != "" {
		return "", false
	}
	for _, model := range c.AnthropicModels() {
		if model.EndOfLife.IsZero() && parseClaudeName(model.ID).family == wanted.family {
			return model.ID, true
		}
	}
	return "", false
}

// Successor finds the model that replaces an id of either route, and is itself still served at that time.
// Only Anthropic names successors.
func (c *Catalog) Successor(id string, now time.Time) (string, bool) {
	if strings.HasPrefix(id, anthropicAuthor) {
		own, _ := c.AnthropicID(id)
		successor, _ := c.Successor(own, now)
		return c.OpenRouterID(successor)
	}
	model, listed := c.AnthropicModel(id)
	// The bound ends a cycle of successors.
	for steps := 0; listed && steps < len(c.AnthropicModels()); steps++ {
		model, listed = c.AnthropicModel(model.Successor)
		if listed && !Ended(model.EndOfLife, now) {
			return model.ID, true
		}
	}
	return "", false
}

// OpenRouterID finds OpenRouter's id for a Claude model, however it is written: claude-sonnet-4-6 is
// anthropic/claude-sonnet-4.6. It reports false if the id needs no change or the model is not listed.
func (c *Catalog) OpenRouterID(id string) (string, bool) {
	name := parseClaudeName(id)
	if !name.saysClaude || name.version == "" {
		return "", false
	}
	for _, words := range [...]string{name.family + "-" + name.version, name.version + "-" + name.family} {
		if model, ok := c.Model(anthropicAuthor + "claude-" + words); ok {
			return model.ID, model.ID != id
		}
	}
	return "", false
}

// AnthropicID finds Anthropic's id for a Claude model, however it is written: in OpenRouter's style, or with its
// words in another order. It reports false if the id needs no change or the model is not listed.
func (c *Catalog) AnthropicID(id string) (string, bool) {
	name := parseClaudeName(id)
	if _, listed := c.AnthropicModel(id); listed || name.version == "" {
		return "", false
	}
	for _, known := range c.claudeNames.get(c.parseClaudeNames) {
		sameModel := known.family == name.family && known.version == name.version
		if sameModel && (name.date == "" || name.date == known.date) && (name.saysClaude || name.family != "") {
			return known.id, true
		}
	}
	return "", false
}

// claudeName is an id taken apart, so that the order of its words does not matter.
type claudeName struct {
	id         string
	saysClaude bool
	// family is the other words, such as "sonnet". version is as in "4.6", with no final ".0".
	family, version, date string
}

func (c *Catalog) parseClaudeNames() []claudeName {
	var names []claudeName
	for _, model := range c.AnthropicModels() {
		names = append(names, parseClaudeName(model.ID))
	}
	return names
}

func parseClaudeName(id string) claudeName {
	name := claudeName{id: id}
	var words, numbers []string
	if len(id) > maxText || spell.Negated(id) {
		return name
	}
	text := strings.TrimPrefix(withoutRoute(strings.ToLower(id)), anthropicAuthor)
	for part, rest := nextPart(text); part != ""; part, rest = nextPart(rest) {
		switch {
		case part == "claude":
			name.saysClaude = true
		case part == "latest":
		case !isDigit(part[0]):
			words = append(words, part)
		case len(part) == len("YYYYMMDD"):
			name.date = part
		default:
			numbers = append(numbers, part)
		}
	}
	name.family = strings.Join(words, "-")
	name.version = strings.TrimSuffix(strings.Join(numbers, "."), ".0")
	return name
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
