package advice

import (
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const picksByLikeness = "takes the most similar name among all the providers that it has keys for"

// withoutProvider says what the agents that want provider/id do with any other model.
var withoutProvider = map[string]string{
	"pi": picksByLikeness, "omp": picksByLikeness, "opencode": "finds no such model",
}

// makers gives the provider that these clients list a family of models under.
var makers = [][2]string{{"claude-", "anthropic"}, {"gpt-", "openai"}, {"gemini-", "google"}, {"grok-", "xai"}}

func checkModelForm(a *adviser, harness fleet.Table, item fleet.Item) {
	kind, model := harness.Text("harness"), item.Text
	beforeColon, _, _ := strings.Cut(model, ":")
	// In omp, "@slow" names a role that its own settings give a model.
	if strings.Contains(beforeColon, "/") || kind == "omp" && strings.HasPrefix(model, "@") {
		return
	}
	d := diag.Diagnostic{Help: "put the provider and a / in front"}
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
		d.Fixes = fixes("Change to "+phrase.Quote(meant), suggest.PreferredIf(isProviderAndModel(model)), edits)
	}
	for _, maker := range makers {
		if !hasColon && strings.HasPrefix(model, maker[0]) {
			d.Fixes = []diag.Fix{harness.Choice("model", maker[1]+"/"+model, " (billed by "+maker[1]+")")}
		}
	}
	a.Add(item.Place(), d)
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
