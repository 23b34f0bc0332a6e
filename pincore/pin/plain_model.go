package pin

import (
	"slices"
	"strings"
)

// PlainModel is a harness's own model key, where it shows which service is asked for which id.
type PlainModel struct {
	// Route is [OpenRouter] or [Anthropic]. The key's text is Prefix, ID and Suffix.
	Route, Prefix, ID, Suffix string
}

var thinkingLevels = []string{"off", "minimal", "low", "medium", "high", "xhigh", "max"}

// IsThinkingLevel reports whether pi and omp take a word after a model and a colon as the depth of its thinking.
func IsThinkingLevel(word string) bool { return slices.Contains(thinkingLevels, word) }

// ParsePlainModel reads the model of a harness of some kind. It reports false if the text may mean any other service.
func ParsePlainModel(kind, text string) (PlainModel, bool) {
	model := PlainModel{Route: Anthropic, ID: text}
	if kind == ClaudeCode {
		model.cutSuffix("[1m]")
		return model, true
	}
	route, id, hasRoute := strings.Cut(text, "/")
	takesRoute := IsAgent(kind) && Client{Kind: kind}.Offers(OpenRouter)
	if !takesRoute || !hasRoute || route != OpenRouter && route != Anthropic {
		return PlainModel{}, false
	}
	model = PlainModel{Route: route, Prefix: route + "/", ID: id}
	for _, level := range thinkingLevels {
		model.cutSuffix(":" + level)
	}
	return model, true
}

func (m *PlainModel) cutSuffix(suffix string) {
	if id, found := strings.CutSuffix(m.ID, suffix); found {
		m.ID, m.Suffix = id, suffix+m.Suffix
	}
}

// With is the key's text for another id.
func (m PlainModel) With(id string) string { return m.Prefix + id + m.Suffix }
