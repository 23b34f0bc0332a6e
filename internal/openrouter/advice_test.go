package openrouter_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

// adviceCase is a pin, the codes of its findings, and words from their messages or fixes.
// The binary reads the real clock, so a case may not depend on a date that is still to come.
type adviceCase struct{ config, codes, says string }

func pinOn(client, route, model, more string) string {
	const format = "[harness.job]\nharness = %q\nprompt = 'tidy'\n[harness.job.model_pin]\nroute = %q\nmodel = %q\n%s\n"
	return fmt.Sprintf(format, client, route, model, more)
}

func providers(slugs string) string {
	return "providers = ['" + strings.Join(strings.Fields(slugs), "', '") + "']\n"
}

func viaOpenRouter(model, slugs string) string {
	return pinOn("omp", "openrouter", model, providers(slugs))
}

func viaAnthropic(model string) string { return pinOn("claude-code", "anthropic", model, "") }

func viaGateway(model, more string) string {
	const gateway = "attest = 'model'\ngateway_model = 'a'\ngateway_url = 'https://a.example'\n"
	return pinOn("omp", "litellm", model, gateway+more)
}

const (
	deepseek = "deepseek/deepseek-v3.2"
	zdr      = "data_policy = 'zdr'\n"
)

var onEitherCatalog = []adviceCase{
	{viaOpenRouter(deepseek, "deepinfra") + zdr, "", ""},
	{viaOpenRouter(deepseek+"-20251201", "deepinfra"), "", ""},
	{viaOpenRouter(deepseek+"-20251201", "groq"), "model-not-served", "does not serve " + deepseek + ","},
	{viaOpenRouter(deepseek, "deepinfra/fp8"), "model-not-served", `Change to "deepinfra/fp4" (another endpoint`},
	{viaOpenRouter(deepseek, "siliconflow") + zdr, "no-zero-retention", "with zero retention by deepinfra"},
	{viaOpenRouter("tencent/hy-mt2-1.8b", "groq"), "no-tool-calling", "at any provider"},
	{viaOpenRouter("openrouter/openrouter/auto", "deepinfra"), "pin-moving-model", "is a router"},
	{viaOpenRouter("acme/big-1", "google-vertex"), "model-unknown provider-name-mismatch", `answers as "Google"`},
	{viaOpenRouter("MODEL-ID", "provider-slug"), "pin-placeholder pin-placeholder", "only a placeholder"},
	{viaAnthropic("claude-4-sonnet"), "model-misspelt", "wrong order; it would be claude-sonnet-4-0, which reached"},
	{viaAnthropic("claude-4-6-sonnet"), "model-misspelt", `Change to "claude-sonnet-4-6"`},
	{viaAnthropic("claude-3-7-sonnet-latest"), "model-retired", `Set model = "claude-sonnet-5-5"`},
	{viaAnthropic("claude-3-5-sonnet-latest"), "model-misspelt", "pin its successor, claude-sonnet-5-5"},
	{viaAnthropic("claude-sonnet-latest"), "pin-moving-model", "claude-sonnet-5-5"},
	{viaGateway(deepseek, providers("deepinfra")), "", ""},
	{viaGateway(deepseek, providers("deepinfar")), "provider-misspelt", `Change to "deepinfra"`},
	{viaGateway("openrouter/"+deepseek, providers("groq")), "model-not-served", "deepinfra"},
	{viaGateway(deepseek, providers("siliconflow")+zdr), "no-zero-retention", "deepinfra"},
	{viaGateway("openrouter/auto", ""), "pin-moving-model", "is a router"},
	{viaGateway("in-house-latest", providers("deepinfar")), "", ""},
	{viaGateway("tencent/hy-mt2-1.8b", ""), "", ""},
}

var onBuiltInCatalog = []adviceCase{
	{viaOpenRouter(deepseek, "venice"), "no-tool-calling", "with tool calling by deepinfra and featherless"},
	{viaOpenRouter(deepseek, "venice deepinfra"), "", ""},
	{viaOpenRouter(deepseek, "venice baidu"), "", ""},
	{viaOpenRouter(deepseek, "venice deepinfar"), "provider-misspelt", ""},
	{viaOpenRouter("z-ai/glm-5.3", "mistral/nvfp4") + zdr, "", ""},
	{viaOpenRouter("z-ai/glm-5.3", "baseten/fp8"), "model-not-served", `Change to "baseten/fp4"`},
	{viaOpenRouter("google/gemini-2.5-flash", "google"), "provider-misspelt", `did you mean "google-ai-studio"?`},
	{viaOpenRouter("google/gemini-3.5-flash", "google-vertex"), "provider-name-mismatch", "google-ai-studio"},
	{viaOpenRouter("google/gemini-3.5-flash", "google-vertex") + "attest = 'model'\n", "", ""},
	{viaGateway("google/gemini-3.5-flash", providers("google-vertex")+zdr), "flagged-retention", "account allows"},
}

var onAugustCatalog = []adviceCase{
	{viaOpenRouter(deepseek, "venice"), "", ""},
	{viaOpenRouter(deepseek, "baidu digitalocean"), "no-tool-calling", "baidu and digitalocean cannot call tools"},
	{viaGateway(deepseek, providers("baidu")), "no-tool-calling", "with tool calling by gmicloud"},
	{viaOpenRouter(deepseek, "google-vertex"), "provider-name-mismatch", `Change to "gmicloud"`},
	{viaOpenRouter(deepseek, "google-vertex") + zdr, "flagged-retention provider-name-mismatch", ""},
	{viaOpenRouter("inclusionai/ling-2.6-flash", "novita"), "model-retired", "end of life on 2026-08-24"},
	{viaOpenRouter("z-ai/glm-4.5", "z-ai"), "model-expiring", "reaches its end of life"},
	{viaOpenRouter("meta-llama/llama-3.3-70b-instruct", "deepinfra"), "", ""},
	{viaOpenRouter("meta-llama/llama-3.3-70b-instruct", "sambanova-turbo"), "no-tool-calling", ""},
}

// augustAPI serves recorded replies. It moves one expiry to next week, and makes up the zero-retention list, which
// the recording lacks.
func augustAPI(t *testing.T) routes {
	nextWeek := time.Now().AddDate(0, 0, 7).Format(time.DateOnly)
	var replies map[string]json.RawMessage
	recorded := strings.Replace(readFile(t, "testdata/2026-08.json"), "2026-12-31", nextWeek, 1)
	if err := json.Unmarshal([]byte(recorded), &replies); err != nil {
		t.Fatal(err)
	}
	const row = `{"model_id": "` + deepseek + `", "provider_name": %q, "tag": %q, "safety_retention": %v}`
	api := routes{"/endpoints/zdr": reply(list(
		fmt.Sprintf(row, "DeepInfra", "deepinfra/fp4", false), fmt.Sprintf(row, "Google", "google-vertex", true)))}
	for path, body := range replies {
		api[path] = reply(string(body))
	}
	return api
}

func TestAdviceOnTheBuiltInCatalog(t *testing.T) {
	newUser(t, nil).wantAdvice(append(onEitherCatalog, onBuiltInCatalog...))
}

func TestAnOldCatalogAddsANoteAndKeepsTheSeverity(t *testing.T) {
	muchLater := func() time.Time { return lsptest.Today().AddDate(5, 0, 0) }
	editor := lsptest.Start(t, lsptest.Hosted(lsp.Host{Now: muchLater}))
	found := editor.Open("harness/harness.toml", viaOpenRouter(deepseek, "groq")).Diagnostics()
	const warning = 2
	if len(found) != 1 || found[0].Severity != warning || !strings.Contains(found[0].Message, "catalog update") {
		t.Errorf("got %+v", found)
	}
}

func TestAdviceOnAnUpdatedCatalog(t *testing.T) {
	u := newUser(t, augustAPI(t))
	wantText(t, u.catalog(0, "update"), "(cache)", "6 models")
	u.wantAdvice(append(onEitherCatalog, onAugustCatalog...))
	if got := u.rows("slug", deepseek, "--tools", "--sort", "price", "--limit", "2"); got != "gmicloud streamlake" {
		t.Errorf("the cheapest with tools are %s", got)
	}
}

func (u user) wantAdvice(cases []adviceCase) {
	u.t.Setenv("XDG_CACHE_HOME", u.cacheDir)
	editor := lsptest.Start(u.t, lsptest.Hosted(lsp.Host{Catalog: openrouter.Current, Now: time.Now}))
	for _, c := range cases {
		codes, words := u.adviceOfCheck(c.config)
		if codes != c.codes || !strings.Contains(words, c.says) {
			u.t.Errorf("check of\n%sgives %q, want %q with %q:\n%s", c.config, codes, c.codes, c.says, words)
		}
		codes, words = adviceOfServer(editor, c.config)
		if codes != c.codes || !strings.Contains(words, c.says) {
			u.t.Errorf("the server on\n%sgives %q, want %q with %q:\n%s", c.config, codes, c.codes, c.says, words)
		}
	}
}

// adviceOfCheck also holds --strict to failing exactly where there is a warning.
func (u user) adviceOfCheck(config string) (codes, words string) {
	path := filepath.Join(u.t.TempDir(), "harness.toml")
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		u.t.Fatal(err)
	}
	command := exec.Command(testbuild.Binary(u.t), "check", "--strict", "--scope", "global", "--format", "json", path)
	output, exit := command.Output()
	var findings []finding.Finding
	if err := json.Unmarshal(output, &findings); err != nil {
		u.t.Fatal(exit, err)
	}
	hasWarning := false
	for _, found := range findings {
		codes += " " + string(found.Code)
		words += found.Message + "\n"
		hasWarning = hasWarning || found.Severity == "warning"
		for _, fix := range found.Fixes {
			words += fix.Title + "\n"
		}
	}
	if hasWarning != (exit != nil) {
		u.t.Errorf("--strict ends with %v for %s", exit, output)
	}
	return strings.TrimSpace(codes), words
}

func adviceOfServer(editor *lsptest.Client, config string) (codes, words string) {
	document := editor.Open("harness/harness.toml", config)
	defer document.Close()
	for _, found := range document.Diagnostics() {
		codes += " " + found.Code
		words += found.Message + "\n"
		for _, fix := range document.CodeActions(found.Range, "quickfix") {
			words += fix.Title + "\n"
		}
	}
	return strings.TrimSpace(codes), words
}
