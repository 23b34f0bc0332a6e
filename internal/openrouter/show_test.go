package openrouter_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestShowModel(t *testing.T) {
	u := newUser(t, nil)
	wantText(t, u.catalog(0, "anthropic/claude-sonnet-4.6"), "On the anthropic route: claude-sonnet-4-6")
	wantText(t, u.catalog(0, "claude-sonnet-4-5"),
		"Alias of: claude-sonnet-4-5-20250929", "End of life: 2026-11-30", "Successor: claude-sonnet-5-5")
	wantText(t, u.catalog(0, "openrouter/auto"), "is a router")
	wantText(t, u.catalog(0, "google/gemini-3.5-flash"), "1M yes unless flagged", `answers as "Google"`)
	wantText(t, u.catalog(0, "openai/gpt-6-astra"),
		"openai OpenAI US - standard", "openai/ultrafast OpenAI US - ultrafast")
	wantText(t, u.catalog(2, "deepseek/deepsek-v3.2"), `did you mean "deepseek/deepseek-v3.2"?`)
	wantText(t, u.catalog(2, "deepseek/deepseek-v3.2:nitro"), `did you mean "deepseek/deepseek-v3.2"?`)
	wantText(t, u.catalog(2, "kimi"), "contain it: moonshotai/kimi-")
	wantText(t, u.catalog(2, "deepinfra"), "search --provider deepinfra")
	wantText(t, u.catalog(2, "acme/\x1b[2J"), "catalog update")
	wantText(t, u.catalog(2, "--format", "sarif"), "text, json")
	if text := u.catalog(0, "z-ai/glm-5.3"); strings.Contains(text, "baseten/fp4/us") {
		t.Errorf("a tag that no pin can hold is listed:\n%s", text)
	}
}

// rows runs a query, and returns one field of each provider or model.
func (u user) rows(field string, args ...string) string {
	u.t.Helper()
	var answer struct{ Providers, Models []map[string]any }
	if err := json.Unmarshal([]byte(u.catalog(0, append(args, "--format", "json")...)), &answer); err != nil {
		u.t.Fatal(err)
	}
	var values []string
	for _, row := range append(answer.Providers, answer.Models...) {
		value, _ := json.Marshal(row[field])
		values = append(values, strings.Trim(string(value), `"`))
	}
	return strings.Join(values, " ")
}

func TestFilterAndSort(t *testing.T) {
	u := newUser(t, nil)
	for _, c := range []struct{ field, args, want string }{
		{"slug", deepseek, "baidu deepinfra featherless siliconflow venice"},
		{"zero_retention", deepseek, "false true true false true"},
		{"tools", deepseek, "null true true null false"},
		{"slug", deepseek + " --zdr --tools", "deepinfra featherless"},
		{"price", deepseek + " --zdr --tools --sort price --limit 1", `{"input":0.26,"output":0.38}`},
		{"slug", deepseek + " --sort output-price", "deepinfra venice featherless baidu siliconflow"},
		{"slug", deepseek + " --max-input-price 0.26", "deepinfra venice"},
		{"slug", "z-ai/glm-5.3 --provider baseten", "baseten baseten/fast"},
		{"endpoints", "openai/gpt-6-astra --provider openai --limit 1", `["openai"]`},
		{"retention", "google/gemini-3.5-flash --provider google-vertex", "zero-unless-flagged"},
		{"slug", "google/gemini-3.5-flash --zdr", ""},
		{"id", "search KIMI code", "moonshotai/kimi-k2.7-code"},
		{"id", "search kimi --min-context 1M --sort price", "moonshotai/kimi-k3.1-pro moonshotai/kimi-k3"},
		{"id", "--provider mancer --tools --limit 1 --max-output-price 0", ""},
		{"provider", "search deepseek-v3.2 --zdr --tools --sort price --limit 1", "deepinfra"},
	} {
		if got := u.rows(c.field, strings.Fields(c.args)...); got != c.want {
			t.Errorf("catalog %s: %s is %q, want %q", c.args, c.field, got, c.want)
		}
	}
	wantText(t, u.catalog(0, deepseek, "--tools"), "2 more may match", "per million tokens", "Catalog of 20")
	wantText(t, u.catalog(0, "--provider", "baidu"), deepseek+" baidu unknown unknown unknown no")
	wantText(t, u.catalog(2, "--provider", "deepinfr"), `did you mean "deepinfra"?`)
	wantText(t, u.catalog(2, "--min-context", "lots"), "such as 128000")
	wantText(t, u.catalog(2, "--max-input-price", "NaN"), "US dollars")
}
