package pin

import "strings"

// PlainModel is a harness's own model key, where it shows which service is asked for which id.
type PlainModel struct {
	// Route is [OpenRouter] or [Anthropic]. The key's text is Prefix, ID and Suffix.
	Route, Prefix, ID, Suffix string
}

// ThinkingLevels may follow a model and a colon in pi and omp.
var ThinkingLevels = []string{"off", "minimal", "low", "medium", "high", "xhigh", "max"}

// ParsePlainModel reads the model of a harness of some kind. It reports false if the text may mean any other service.
func ParsePlainModel(kind, text string) (PlainModel, bool) {
	model := PlainModel{Route: Anthropic, ID: text}
	if kind == ClaudeCode {
		model.cutSuffix("[1m]")
		return model, true
	}
	route, id, hasRoute := strings.Cut(text, "/")
	if !hasRoute || route != OpenRouter && route != Anthropic || !IsAgent(kind) || !(Client{Kind: kind}).Offers(OpenRouter) {
		return PlainModel{}, false
	}
	model = PlainModel{Route: route, Prefix: route + "/", ID: id}
	for _, level := range ThinkingLevels {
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
