package clients

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/programs"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// maxLaterFiles bounds the search for a later value. Past it, an overridden variable counts as well.
const maxLaterFiles = 16

// envFile is a file of secrets. Its values never go into a message.
type envFile struct {
	values map[string]string
	err    error
}

func (in *inspector) envFile(entry fleet.Item) envFile {
	if entry.Unknown || entry.Text == "" {
		return envFile{err: fs.ErrNotExist}
	}
	key := [2]string{entry.Path(), entry.Text}
	env, isRead := in.envFiles[key]
	if !isRead {
		var text string
		if text, env.err = in.config.Read(entry.Path()); env.err == nil {
			env.values, env.err = grammar.ParseEnv(strings.TrimPrefix(text, syntax.BOM))
		} else {
			env.values = templateVariables(in.config.ReadTemplate(entry.Text))
		}
		in.envFiles[key] = env
	}
	return env
}

// templateVariables finds those that an env file's template is seen to set. Its actions may set others.
func templateVariables(text string) map[string]string {
	values := map[string]string{}
	for line := range strings.Lines(programs.HideActions(strings.TrimPrefix(text, syntax.BOM))) {
		own, _ := grammar.ParseEnv(strings.TrimLeft(line, programs.Hidden+" \t"))
		for name, value := range own {
			if earlier, isSet := values[name]; isSet && earlier != value {
				value = programs.Hidden // It differs between branches.
			}
			values[name] = value
		}
	}
	return values
}

func (h *harness) inspectEnvFiles() {
	value := h.form.Get("env_file")
	if value.IsAbsent() {
		return
	}
	for list := range value.Known() {
		entries := slices.Collect(list.Entries())
		for i, entry := range entries {
			if !h.admit(1, "env_file", entry.Place()) {
				break
			}
			// The last file that sets a variable wins.
			later := h.valuesOf(entries[i+1 : min(i+1+maxLaterFiles, len(entries))])
			facts := slices.DeleteFunc(slices.Clone(h.envFacts(entry)), func(f fact) bool {
				return lastSetting(later, f.name) >= 0
			})
			h.judgeAll(facts, "env_file", entry.Place())
			h.noteRemoved(facts, entry)
		}
	}
	if value.Unknown {
		unseen := programs.Unseen("env_file", value)
		unseen.Name = "env_file"
		h.found = append(h.found, unseen)
	}
}

func (in *inspector) valuesOf(entries []fleet.Item) []map[string]string {
	var values []map[string]string
	for _, entry := range entries {
		values = append(values, in.envFile(entry).values)
	}
	return values
}

// lastSetting returns the index of the last file that sets a variable, or -1.
func lastSetting(files []map[string]string, variable string) int {
	for i, values := range slices.Backward(files) {
		if _, isSet := values[variable]; isSet {
			return i
		}
	}
	return -1
}

func (h *harness) envFacts(entry fleet.Item) []fact {
	env := h.envFile(entry)
	if errors.Is(env.err, fs.ErrNotExist) {
		return nil
	}
	return h.surveyOnce(h.client, entry.Path(), entry.Text, func(s *survey) {
		s.noteFailure(env.err)
		s.file = "env_file " + phrase.Quote(entry.Text)
		s.variables(env.values)
	})
}

// ownPrefixes has the variables that a route may need. A gateway takes its key under any client's usual name.
var ownPrefixes = map[string][]string{
	pin.Anthropic:  {"ANTHROPIC_"},
	pin.OpenRouter: {"OPENROUTER_"},
	pin.LiteLLM:    {"LITELLM_", "ANTHROPIC_", "OPENAI_"},
}

// noteRemoved tells of other providers' variables, which the daemon will remove.
func (h *harness) noteRemoved(facts []fact, entry fleet.Item) {
	own := ownPrefixes[h.form.Pin().Text("route")]
	var removed phrase.Names
	for _, f := range facts {
		isOwn := slices.ContainsFunc(own, func(prefix string) bool { return strings.HasPrefix(f.name, prefix) })
		if f.effect == otherCredential && !isOwn {
			removed.Add(f.name)
		}
	}
	if len(removed) == 0 || own == nil || h.isGuess {
		return
	}
	h.found = append(h.found, fleet.Influence{Source: "env_file", Place: entry.Place(), Finding: diag.Diagnostic{
		Code: diag.VariablesRemoved,
		Message: "env_file " + phrase.Quote(entry.Text) + " sets " + phrase.And(removed) +
			", but once the daemon enforces pins, it will remove other providers' variables",
		Help: "if the agent's tools need them, give those tools a credentials file instead",
	}})
}

// checkBilling finds an API key beside a subscription's token. It is the one check that needs no pin.
func (h *harness) checkBilling() {
	list, isSure := h.form.Get("env_file").Sure()
	if !isSure || h.form.Client().Witness() != pin.ClaudeCode {
		return
	}
	const key, token = "ANTHROPIC_API_KEY", "CLAUDE_CODE_OAUTH_TOKEN"
	entries := slices.Collect(list.Entries())
	values := h.valuesOf(entries)
	keyAt, tokenAt := lastSetting(values, key), lastSetting(values, token)
	if keyAt < 0 || tokenAt < 0 || values[keyAt][key] == "" || values[tokenAt][token] == "" {
		return
	}
	h.found = append(h.found, fleet.Influence{Source: "env_file", Place: entries[keyAt].Place(), Finding: diag.Diagnostic{
		Code: diag.KeyBilled,
		Message: "env_file " + phrase.Quote(entries[keyAt].Text) + " sets " + key + ", which wins over " + token +
			", so the calls are billed to the key and not to the subscription",
		Help: "remove one of the two",
	}})
}
