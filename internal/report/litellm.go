package report

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// LiteLLM is the format of [ModelList].
const LiteLLM = "litellm"

// keyVariables names the variable that LiteLLM usually takes each provider's key from.
var keyVariables = map[string]string{
	"openrouter": "OPENROUTER_API_KEY", "anthropic": "ANTHROPIC_API_KEY", "openai": "OPENAI_API_KEY",
}

// ModelList prints the entries as the model_list of a LiteLLM config.
func ModelList(out io.Writer, entries []pincore.GatewayEntry) error {
	var text strings.Builder
	text.WriteString("model_list:")
	if !slices.ContainsFunc(entries, func(entry pincore.GatewayEntry) bool { return !entry.Unknown }) {
		text.WriteString(" []")
	}
	text.WriteString("\n")
	printed := map[string]string{}
	for _, entry := range entries {
		if entry.Unknown {
			const note = "  # A template decides the entry for %s, so render it first.\n"
			fmt.Fprintf(&text, note, inert.Text(someOf(entry.Harnesses)))
			continue
		}
		body := modelListEntry(entry)
		if earlier := printed[entry.Alias]; earlier != "" && earlier != body {
			return errors.New("two gateways need different entries named " + strconv.Quote(entry.Alias) +
				"; choose one with --gateway URL")
		}
		comment := fmt.Sprintf("At %s, for %s", entry.Gateway, someOf(entry.Harnesses))
		fmt.Fprintf(&text, "  # %s\n", inert.Text(comment))
		if printed[entry.Alias] == "" {
			text.WriteString(body)
		} else {
			fmt.Fprintf(&text, "  # (the same entry as above: %s)\n", strconv.Quote(entry.Alias))
		}
		printed[entry.Alias] = body
	}
	_, err := io.WriteString(out, text.String())
	return err
}

// modelListEntry quotes every name, so that none is read as a number or a boolean. Go's escapes are also YAML's.
func modelListEntry(entry pincore.GatewayEntry) string {
	var text strings.Builder
	fmt.Fprintf(&text, "  - model_name: %q\n    litellm_params:\n      model: %q\n", entry.Alias, entry.Model)
	provider, _, _ := strings.Cut(entry.Model, "/")
	if variable := keyVariables[provider]; variable != "" {
		fmt.Fprintf(&text, "      api_key: os.environ/%s\n", variable)
	} else {
		text.WriteString("      # Make sure that the model starts with LiteLLM's name for its provider. " +
			"Add its api_key or api_base.\n")
	}
	routing := entry.Routing
	if routing == nil {
		return text.String()
	}
	text.WriteString("      extra_body:\n        provider:\n")
	setting := func(key string, value any) { fmt.Fprintf(&text, "          %s: %v\n", key, value) }
	setting("only", flowList(routing.Only))
	setting("order", flowList(routing.Order))
	setting("allow_fallbacks", routing.AllowFallbacks)
	if routing.DataCollection != "" {
		setting("data_collection", routing.DataCollection)
	}
	if routing.ZDR {
		setting("zdr", true)
	}
	return text.String()
}

func flowList(words []string) string {
	quoted := slices.Clone(words)
	for i, word := range quoted {
		quoted[i] = strconv.Quote(word)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
