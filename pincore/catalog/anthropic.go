package catalog

import (
	"slices"
	"strings"
	"time"
)

// AnthropicModel is a model id of Anthropic's own API.
type AnthropicModel struct {
	// AliasOf is the dated id that ID stands for, if any.
	ID, AliasOf string
	// EndOfLife is zero if none is announced.
	EndOfLife time.Time
}

const anthropicAuthor = "anthropic/"

// AnthropicModels lists Anthropic's ids, newest first.
func (c *Catalog) AnthropicModels() []AnthropicModel {
	return c.anthropic.get(func() []AnthropicModel {
		return parseRows(c.anthropicText, func(fields [4]string) AnthropicModel {
			model := AnthropicModel{ID: fields[0], AliasOf: fields[1]}
			if fields[2] != "" {
				model.EndOfLife, _ = time.Parse(time.DateOnly, fields[2]) // Format wrote it
			}
			return model
		})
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

// OpenRouterID translates an id in Anthropic's style, dated or not, with or
// without "anthropic/": claude-sonnet-4-6 is anthropic/claude-sonnet-4.6.
// It reports false if the id needs no change or the result is not listed.
func (c *Catalog) OpenRouterID(anthropicID string) (string, bool) {
	name, ok := claudeName(anthropicID)
	if !ok {
		return "", false
	}
	id := []byte(anthropicAuthor + withoutDate(name))
	for i := 1; i < len(id)-1; i++ {
		if id[i] == '-' && isDigit(id[i-1]) && isDigit(id[i+1]) {
			id[i] = '.'
		}
	}
	if model, ok := c.Model(string(id)); ok && model.ID != anthropicID {
		return model.ID, true
	}
	return "", false
}

// AnthropicID is the reverse of OpenRouterID.
func (c *Catalog) AnthropicID(openRouterID string) (string, bool) {
	if name, ok := claudeName(openRouterID); ok {
		if model, ok := c.AnthropicModel(strings.ReplaceAll(name, ".", "-")); ok && model.ID != openRouterID {
			return model.ID, true
		}
	}
	return "", false
}

func claudeName(id string) (string, bool) {
	name := strings.TrimPrefix(strings.ToLower(id), anthropicAuthor)
	return name, strings.HasPrefix(name, "claude-")
}

// withoutDate drops a final "-YYYYMMDD".
func withoutDate(name string) string {
	if rest := strings.TrimRight(name, "0123456789"); len(name)-len(rest) == len("YYYYMMDD") {
		return strings.TrimSuffix(rest, "-")
	}
	return name
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }
