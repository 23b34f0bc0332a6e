package rules

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The rules here warn of options that load on any agent, but do not reach this one, or mean something else to it.

// droppedKeys has the keys of a harness that the daemon does not pass on to each agent.
var droppedKeys = map[string][]string{
	pin.ClaudeCode: {"quiet"},
	pin.Crush:      {"max_turns"},
	"codex":        {"max_turns", "quiet"},
	"opencode":     {"max_turns", "quiet"},
	"pi":           {"max_turns", "quiet", "auto_accept"},
	"omp":          {"max_turns", "quiet", "auto_accept"},
}

func checkDroppedKey(_ *checker, harness *config.Table, field *config.Field) {
	kind, key := harness.Text("harness"), field.Key.Name
	// No value of quiet has an effect, so the user of a package that sets it could do nothing about it.
	if !slices.Contains(droppedKeys[kind], key) || field.Packaged && key == "quiet" {
		return
	}
	d := diag.Diagnostic{
		Code: diag.DroppedKey, Range: field.Node.KeyRange,
		Message: "the daemon does not pass " + key + " to " + kind + ", so it has no effect", Help: "remove it",
		Fixes: fixes(removal(harness, field, diag.Preferred)),
	}
	switch key {
	case "auto_accept":
		if field.Node.Text != "true" {
			return
		}
	case "max_turns":
		if field.Node.Int() == 0 {
			return
		}
		d.Message = "the daemon passes max_turns only to claude-code, so it does not cap a run of " + kind
		d.Help = "remove it; a run with a schedule or triggers can be capped with timeout"
		if kind == pin.Crush {
			d.Code = diag.CrushMaxTurns
		}
	}
	reportField(harness, field, d)
}

func checkAllowedTools(_ *checker, harness *config.Table, field *config.Field) {
	accept := harness.Valid("auto_accept")
	if accept == nil || accept.Node.Text != "true" || field.Node.First == nil {
		return
	}
	d := diag.Diagnostic{
		Code:    diag.ToolsUnrestricted,
		Message: "allowed_tools restricts nothing, because auto_accept = true approves every tool",
		Help:    "remove auto_accept to allow only these tools, or remove allowed_tools",
	}
	if !accept.Packaged {
		title := "Remove auto_accept (other tools are then refused)"
		d.Fixes = append(d.Fixes, fix(title, diag.Optional, harness.File.Tree.Remove(accept.Node)...))
	}
	if field.Packaged {
		field = accept
	} else {
		d.Fixes = append(d.Fixes, removal(harness, field, diag.Optional))
	}
	d.Range = field.Node.KeyRange
	reportField(harness, field, d)
}

const picksByLikeness = "takes the most similar name among all the providers that it has keys for"

// withoutProvider says what the agents that want provider/id do with any other model.
var withoutProvider = map[string]string{
	"pi": picksByLikeness, "omp": picksByLikeness, "opencode": "finds no such model",
}

// makers gives the provider that these clients list a family of models under.
var makers = [][2]string{{"claude-", "anthropic"}, {"gpt-", "openai"}, {"gemini-", "google"}, {"grok-", "xai"}}

func checkModelForm(_ *checker, harness *config.Table, field *config.Field) {
	kind, model := harness.Text("harness"), field.Text()
	beforeColon, _, _ := strings.Cut(model, ":")
	// In omp, "@slow" names a role that its own settings give a model.
	if strings.Contains(beforeColon, "/") || kind == "omp" && strings.HasPrefix(model, "@") {
		return
	}
	d := diag.Diagnostic{Range: field.Node.Range, Help: "put the provider and a / in front"}
	meant, hasColon := withSlashForColon(model)
	switch effect := withoutProvider[kind]; {
	case kind == pin.Crush && hasColon:
		d.Code, d.Message = diag.CrushModel, "crush names a model as provider/model, not with a colon"
	case effect != "":
		d.Code = diag.ModelWithoutProvider
		d.Message = kind + " wants a model as provider/id; given only " + phrase.Quote(model) + ", it " + effect
	default:
		return
	}
	if hasColon {
		d.Help = phrase.DidYouMean(phrase.Quote(meant))
		edits := harness.Set("model", syntax.Quote(meant))
		d.Fixes = fixes(fix("Change to "+phrase.Quote(meant), preferredIf(isProviderAndModel(model)), edits...))
	}
	for _, maker := range makers {
		if !hasColon && strings.HasPrefix(model, maker[0]) {
			d.Fixes = fixes(Choice(harness, "model", maker[1]+"/"+model, " (billed by "+maker[1]+")"))
		}
	}
	reportField(harness, field, d)
}

// isProviderAndModel tells "openai:gpt-5" from a model and its tag, as "qwen3:8b-instruct" and "gpt-oss:free" are.
// Who serves those is a guess.
func isProviderAndModel(written string) bool {
	provider, model, _ := strings.Cut(written, ":")
	return !strings.ContainsFunc(provider, unicode.IsDigit) && strings.IndexFunc(model, unicode.IsLetter) == 0 &&
		strings.ContainsAny(model, "-/0123456789")
}

// withSlashForColon reads "provider:model", or a model with one of Ollama's tags, such as "qwen:7b".
func withSlashForColon(written string) (string, bool) {
	provider, model, _ := strings.Cut(written, ":")
	switch isSizeTag := strings.Trim(model, "0123456789.") == "b"; {
	case provider == "" || model == "" || pin.IsThinkingLevel(model):
		return "", false
	case isSizeTag || model == "latest":
		return "ollama/" + written, true
	}
	return provider + "/" + model, true
}
