package catalog

import (
	"slices"
	"strings"
	"testing"
)

// wantAnswers checks a look-up; an empty answer stands for none.
func wantAnswers(t *testing.T, find func(string) (string, bool), answers map[string]string) {
	t.Helper()
	for written, want := range answers {
		if got, ok := find(written); ok != (want != "") || ok && got != want {
			t.Errorf("%q gives %q, %v; want %q", written, got, ok, want)
		}
	}
}

func slugOf(find func(string) (Provider, bool)) func(string) (string, bool) {
	return func(name string) (string, bool) {
		provider, ok := find(name)
		return provider.Slug, ok
	}
}

func TestProviderNames(t *testing.T) {
	wantAnswers(t, slugOf(Embedded().ProviderNamed), map[string]string{
		"Google": "google-vertex", "DeepInfra": "deepinfra", "deep_infra": "deepinfra", "Z.AI": "z-ai", "x-ai": "xai",
		"Google AI Studio": "google-ai-studio", "deepinfr": "", "!deepinfra": "", "": "", "--": "",
	})
	wantAnswers(t, slugOf(Embedded().NearestProvider), map[string]string{
		"deepinfr/fp4": "deepinfra", "firewroks": "fireworks", "together-ai": "together", "mistralai": "mistral",
		"moonshot": "moonshotai", "bedrock": "amazon-bedrock", "vertex": "google-vertex", "grok": "groq",
		"amazon": "", "-deepinfra": "", "acme": "", "fast": "", "yai": "", "": "",
	})
}

func TestNearestModel(t *testing.T) {
	const deepseek = "deepseek/deepseek-v3.2"
	wantAnswers(t, Embedded().NearestModel, map[string]string{
		"deepseek/deepsek-v3.2": deepseek, "deepsek/deepseek-v3.2": deepseek, "DeepSeek/DeepSeek-V3.2": deepseek,
		"deepseek-v3.2": deepseek, "deepseek-ai/deepseek-v3.2": deepseek, "deepinfra/deepseek-v3.2": deepseek,
		"openrouter/deepseek/deepseek-v3.2": deepseek, "deepseek/deepseek-3.2": deepseek,
		"deepseek/deep-seek-v3-2":    deepseek,
		"anthropic/claude-sonet-4.6": "anthropic/claude-sonnet-4.6", "openai/gpt5-mnii": "openai/gpt-5-mini",
		"z-ai/glm-5.3-flsh": "z-ai/glm-5.3-flash", "qwen/qwen-3-coder": "qwen/qwen3-coder",
		"openai/gptoss-20b": "openai/gpt-oss-20b",

		deepseek: "", "deepseek/deepseek-v3.3": "", "deepseek/deepseek-v32": "", "deepseek/deepseek-r3.2": "",
		"deepseek/deepsek-v3.9": "",
		"openai/gpt-5o":         "", "openai/gpt-5.5-mini": "", "z-ai/glm-4.7v": "", "z-ai/glm-4.7-flashx": "",
		"qwen/qwen3-72b":        "",
		"google/gemini-4-xenon": "", "perplexity/solar-pro": "", "acme/sonnar": "", "acme/big-1": "", "": "", "/": "",
		"openrouter/autp": "", "anthropic/claude-haiku-latst": "", "google/gemma-4-31b-it:fre": "",
	})
}

// A model that the catalog does not know yet must not be "corrected" to a relative.
func TestNoModelIsAMisspellingOfAnother(t *testing.T) {
	ids := slices.DeleteFunc(slices.Clone(Embedded().ModelIDs()), func(id string) bool {
		return strings.ContainsAny(id, ":~")
	})
	for i, id := range ids {
		if meant, ok := newModelFinder(slices.Concat(ids[:i], ids[i+1:])).nearest(id); ok {
			t.Errorf("%s was taken for %s", id, meant)
		}
	}
}

func TestAnthropicIDs(t *testing.T) {
	c := Embedded()
	wantAnswers(t, c.NearestAnthropicModel, map[string]string{
		"claude-sonet-4-6": "claude-sonnet-4-6", "Claude-Opus-4.8": "claude-opus-4-8",
		"anthropic/claude-opus-5": "claude-opus-5",
		"claude-sonnet-4-7":       "", "claude-haiku-4-5-20251002": "", "claude-sonnet-4-6": "",
	})
	wantAnswers(t, c.OpenRouterID, map[string]string{
		"claude-sonnet-4-6":           "anthropic/claude-sonnet-4.6",
		"anthropic/claude-sonnet-4-6": "anthropic/claude-sonnet-4.6",
		"claude-haiku-4-5-20251001":   "anthropic/claude-haiku-4.5", "claude-opus-5": "anthropic/claude-opus-5",
		"anthropic/claude-opus-5": "", "claude-mythos-5": "", "gpt-5": "",
	})
	wantAnswers(t, c.AnthropicID, map[string]string{
		"anthropic/claude-sonnet-4.6": "claude-sonnet-4-6", "claude-haiku-4.5": "claude-haiku-4-5",
		"claude-4-sonnet": "claude-sonnet-4-0", "claude-4.6-opus": "claude-opus-4-6",
		"claude-sonnet-3-7": "claude-3-7-sonnet-20250219", "claude-4-sonnet-20250514": "claude-sonnet-4-20250514",
		"claude-3-5-sonnet-latest": "claude-3-5-sonnet-20240620", "sonnet-5": "claude-sonnet-5",
		"claude-opus-5": "", "claude-4-9-opus": "", "claude-haiku-4-5-20251002": "", "2.1": "",
		"acme/claude-opus-5": "",
	})
	wantAnswers(t, c.NewestOfFamily, map[string]string{
		"sonnet": "claude-sonnet-5-5", "claude-opus-latest": "claude-opus-5-5", "instant": "", "sonnet-4": "",
		"claude": "",
	})
	successor := func(id string) (string, bool) { return c.Successor(id, c.Date()) }
	wantAnswers(t, successor, map[string]string{
		"claude-sonnet-4-0": "claude-sonnet-5-5", "anthropic/claude-opus-4.1": "anthropic/claude-opus-4.8",
		"claude-1.3-100k": "", "claude-opus-5": "", "z-ai/glm-4.5": "",
	})
}

func TestSuccessorSkipsRetiredModels(t *testing.T) {
	ended := parseDay("2020-01-01")
	c := parse(t, Format(Contents{Anthropic: []AnthropicModel{
		{ID: "a", EndOfLife: ended, Successor: "b"},
		{ID: "b", EndOfLife: ended, Successor: "c"},
		{ID: "c"},
		{ID: "loop", EndOfLife: ended, Successor: "loop"},
	}}))
	successor := func(id string) (string, bool) { return c.Successor(id, ended.AddDate(1, 0, 0)) }
	wantAnswers(t, successor, map[string]string{"a": "c", "loop": ""})
}

func TestMoves(t *testing.T) {
	served := []Endpoint{{Tag: "acme", Provider: "acme"}}
	c := parse(t, Format(Contents{Models: []Model{
		{ID: "acme/chat-latest", Endpoints: served},
		{ID: "openrouter/quiet-alpha", Endpoints: served},
		{ID: "openrouter/new-picker"},
		{ID: "acme/smart-router"},
	}}))
	for id, want := range map[string]string{
		"~acme/big-latest": "newest", "acme/big-latest": "newest", "~acme/chat-latest": "newest",
		"acme/big-latest:nitro": "newest",
		"OpenRouter/Auto":       "router", "openrouter/fusion-flash": "router", "openrouter/new-picker": "router",
		"acme/smart-router":          "router",
		"openrouter/openrouter/auto": "router", "openrouter/acme/smart-router": "router",
		"@preset/mine": "preset", "acme/big-1@preset/mine": "preset", "acme/big-1:free@preset/mine": "preset",
		"acme/chat-latest": "", "openrouter/quiet-alpha": "", "openrouter/acme/big-1": "", "acme/latest-1": "",
	} {
		if reason, ok := c.Moves(id); ok != (want != "") || !strings.Contains(reason, want) {
			t.Errorf("Moves(%q) = %q, %v; want %q", id, reason, ok, want)
		}
	}
}
