package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const (
	job        = "[harness.job]\nprompt = \"tidy the docs\"\n"
	deepseek   = `model = "deepseek/deepseek-v3.2"`
	deepinfra  = `providers = ["deepinfra"]`
	anthropic  = `providers = ["anthropic"]`
	sonnet     = `route = "anthropic"` + "\n" + `model = "claude-sonnet-4-6"`
	anyDate    = `\d{4}-\d\d-\d\d`
	viaGateway = `route = "litellm"` + "\n" + deepseek + "\nattest = \"model\"\ngateway_model = \"tidy\""
)

func lines(each ...string) string { return strings.Join(each, "\n") + "\n" }

func unpinned(kind string, keys ...string) string {
	return job + `harness = "` + kind + "\"\n" + lines(keys...)
}

func pinned(kind string, pin ...string) string {
	return unpinned(kind) + "[harness.job.model_pin]\n" + lines(pin...)
}

func onOpenRouter(pin ...string) string { return pinned("omp", `route = "openrouter"`, lines(pin...)) }

// mistake is something that people write, and what they should be told.
type mistake struct {
	name, config string
	codes        []diag.Code
	// says is a pattern for the messages; offers, for the titles of the fixes.
	says, offers string
	// fixed is what the file holds after --fix. If it is empty, --fix must change nothing.
	fixed string
	// unattended is set where --fix may, but need not, apply the fix.
	unattended bool
}

func codes(each ...diag.Code) []diag.Code { return each }

var reportedMistakes = []mistake{
	{name: "a clean pin", config: onOpenRouter(deepseek, deepinfra)},
	{
		name: "display names", config: onOpenRouter(deepseek, `providers = ["DeepInfra", "Z.AI"]`),
		codes: codes(diag.PinProviderSlug, diag.PinProviderSlug), offers: `(?s)deepinfra.*z-ai`,
		fixed: `["deepinfra", "z-ai"]`,
	},
	{
		name:   "display name of a company with two providers",
		config: onOpenRouter(`model = "google/gemini-2.5-flash"`, `providers = ["Google"]`),
		codes:  codes(diag.PinProviderSlug), offers: "google-ai-studio",
	},
	{
		name: "provider without the model", config: onOpenRouter(deepseek, `providers = ["groq"]`),
		codes: codes(diag.ModelNotServed), says: anyDate + ".*deepinfra|deepinfra.*" + anyDate,
	},
	{
		name: "provider that retains", config: onOpenRouter(deepseek, `providers = ["baidu"]`, `data_policy = "zdr"`),
		codes: codes(diag.NoZeroRetention), says: "deepinfra",
	},
	{
		name: "Anthropic's id on OpenRouter", config: onOpenRouter(`model = "claude-sonnet-4-6"`, anthropic),
		codes: codes(diag.ModelMisspelt), offers: `anthropic/claude-sonnet-4\.6`, unattended: true,
	},
	{
		name:   "OpenRouter's id on Anthropic",
		config: pinned("claude-code", `route = "anthropic"`, `model = "anthropic/claude-sonnet-4.6"`),
		codes:  codes(diag.ModelMisspelt), offers: "claude-sonnet-4-6", unattended: true,
	},
	{
		name: "routing variant", config: onOpenRouter(`model = "deepseek/deepseek-v3.2:nitro"`, deepinfra),
		codes: codes(diag.PinModel), offers: ".", unattended: true,
	},
	{
		name: "free variant", config: onOpenRouter(`model = "deepseek/deepseek-v3.2:free"`, deepinfra),
		codes: codes(diag.PinModel), says: "paid", offers: ".",
	},
	{
		name: "latest alias", config: onOpenRouter(`model = "~anthropic/claude-haiku-latest"`, anthropic),
		codes: codes(diag.PinMovingModel),
	},
	{
		name:   "latest alias without its tilde",
		config: onOpenRouter(`model = "anthropic/claude-haiku-latest"`, anthropic),
		codes:  codes(diag.PinMovingModel),
	},
	{name: "router", config: onOpenRouter(`model = "openrouter/free"`, deepinfra), codes: codes(diag.PinMovingModel)},
	{name: "preset", config: onOpenRouter(`model = "@preset/cheap"`, deepinfra), codes: codes(diag.PinMovingModel)},
	{
		name:   "v1 for claude-code",
		config: pinned("claude-code", viaGateway, `gateway_url = "http://localhost:4000/v1"`),
		codes:  codes(diag.PinGatewayPath), says: "/v1", unattended: true,
	},
	{name: "v1 for another client", config: pinned("omp", viaGateway, `gateway_url = "http://localhost:4000/v1"`)},
	{
		name: "colon for crush", config: unpinned("crush", `model = "acme:big-1"`),
		codes: codes(diag.CrushModel), offers: "acme/big-1", unattended: true,
	},
	{name: "tag for crush", config: unpinned("crush", `model = "ollama/x:7b"`)},
	{name: "turns for crush", config: unpinned("crush", "max_turns = 12"), codes: codes(diag.CrushMaxTurns)},
	{
		name: "cmd of an agent", config: lines("[harness.job]", `cmd = "claude"`, `args = ["--continue"]`),
		codes: codes(diag.RemovedKey), offers: "claude-code", unattended: true,
	},
	{
		name: "cmd of another program", config: lines("[harness.job]", `cmd = "make"`, `args = ["docs"]`),
		codes: codes(diag.RemovedKey), offers: "command|argv", unattended: true,
	},
	{name: "missing env file", config: unpinned("omp", `env_file = "~/absent.env"`), codes: codes(diag.EnvFileMissing)},
	{name: "schedule without a zone", config: unpinned("omp", `schedule = "0 8 * * 2"`)},
}

var mistakesThatLoad = []mistake{
	{
		name: "model argument",
		config: lines("[harness.job]", `harness = "claude-code"`, `args = ["--model", "opus"]`,
			"[harness.job.model_pin]", sonnet),
		codes: codes(diag.PinOverridden),
	},
	{
		name: "fallback argument",
		config: lines("[harness.job]", `harness = "claude-code"`,
			`args = ["--fallback-model=opus"]`, "[harness.job.model_pin]", sonnet),
		codes: codes(diag.PinOverridden),
	},
	{
		name: "transcripts without evidence", codes: codes(diag.PinUnverifiable),
		config: lines("[harness.job]", `harness = "command"`, `argv = ["run"]`,
			`transcripts = "codex"`, "[harness.job.model_pin]", sonnet, `attest = "model"`),
	},
	{
		name:   "policy without providers",
		config: pinned("omp", viaGateway, `gateway_url = "https://gateway.example"`, `data_policy = "zdr"`),
		codes:  codes(diag.PinNoEffect),
	},
	{
		name: "fail-run never fired", config: onOpenRouter(deepseek, deepinfra, `on_mismatch = "fail-run"`),
		codes: codes(diag.PinNoEffect), unattended: true,
	},
	{
		name: "repeated provider", config: onOpenRouter(deepseek, `providers = ["deepinfra", "deepinfra"]`),
		codes: codes(diag.RepeatedEntry), fixed: deepinfra,
	},
	{
		name: "repeated served id", config: onOpenRouter(deepseek, deepinfra, `accept_served = ["a", "a"]`),
		codes: codes(diag.RepeatedEntry), fixed: `["a"]`,
	},
	{
		name: "misspelt provider", config: onOpenRouter(deepseek, `providers = ["deepinfar"]`),
		codes: codes(diag.ProviderMisspelt), offers: "deepinfra",
	},
	{
		name: "misspelt model", config: onOpenRouter(`model = "deepseek/deepsek-v3.2"`, deepinfra),
		codes: codes(diag.ModelMisspelt), offers: `deepseek-v3\.2`,
	},
	{
		name: "another version", config: onOpenRouter(`model = "deepseek/deepseek-v3.9"`, deepinfra),
		codes: codes(diag.ModelUnknown), says: anyDate,
	},
	{
		name: "retired model", config: pinned("claude-code", `route = "anthropic"`, `model = "claude-mythos-preview"`),
		codes: codes(diag.ModelRetired),
	},
	{
		name:   "password in a URL",
		config: pinned("omp", viaGateway, `gateway_url = "https://me:hunter2@gateway.example"`),
		codes:  codes(diag.LiteralCredential),
	},
	{
		name: "credential in a header",
		config: lines("[channel.ci]", `url = "https://ci.example"`,
			`headers = { Authorization = "Bearer 0123456789abcdef" }`),
		codes: codes(diag.LiteralCredential),
	},
	{name: "ignored value", config: lines(`workdir = "/srv"`), codes: codes(diag.IgnoredValue)},
	{
		name: "letter case", config: unpinned("omp", `WorkDir = "/srv"`),
		codes: codes(diag.KeyCase), fixed: `workdir = "/srv"`,
	},
	{name: "impossible date", config: unpinned("omp", `schedule = "0 0 31 2 *"`), codes: codes(diag.NeverFires)},
	{
		name:   "webhook without a listener",
		config: lines("[webhook.push]", `verify = "github"`, `env_file = "hooks.env"`, `secret = "${SECRET}"`),
		codes:  codes(diag.WebhookUnserved),
	},
}

func TestMistakes(t *testing.T) {
	for _, m := range slices.Concat(reportedMistakes, mistakesThatLoad) {
		t.Run(m.name, func(t *testing.T) {
			t.Parallel()
			const name = ".config/harness/harness.toml"
			w := newWorkspace(t, map[string]string{name: m.config, ".config/harness/hooks.env": "SECRET=x\n"})
			status, found := w.findings()
			m.compare(t, status, found)

			w.run("check", "--fix")
			switch after := w.read(name); {
			case after == m.config && m.fixed == "":
			case !m.unattended && m.fixed == "", !strings.Contains(after, m.fixed):
				t.Errorf("--fix leaves:\n%s", after)
			default:
				if status, left := w.findings(); status != 0 {
					t.Errorf("--fix leaves errors: %+v", left)
				}
			}
		})
	}
}

func (m mistake) compare(t *testing.T, status int, found []finding.Finding) {
	t.Helper()
	var (
		got              []diag.Code
		messages, titles string
		wantStatus       int
	)
	for _, f := range found {
		got, messages = append(got, f.Code), messages+f.Message+"\n"
		for _, fix := range f.Fixes {
			titles += fix.Title + "\n"
		}
		if f.Severity != f.Code.Severity().String() {
			t.Errorf("%s has the severity %s", f.Code, f.Severity)
		}
		if f.Code.Severity() == diag.Error {
			wantStatus = 1
		}
	}
	if !slices.Equal(got, m.codes) || status != wantStatus {
		t.Fatalf("exit status %d with %v, want %v:\n%s", status, got, m.codes, messages)
	}
	if !regexp.MustCompile(m.says).MatchString(messages) || !regexp.MustCompile(m.offers).MatchString(titles) {
		t.Errorf("want messages like %q and fixes like %q, got:\n%s%s", m.says, m.offers, messages, titles)
	}
}

func TestAdviceKeepsToThePolicy(t *testing.T) {
	settings := lines("[policy]", deepinfra, `models = ["deepseek/*"]`)
	for providers, want := range map[string]string{
		`["groq"]`: `Change to "deepinfra"`, `["deepinfra", "groq"]`: `Remove "groq"`,
	} {
		config := onOpenRouter(deepseek, "providers = "+providers)
		_, found := newWorkspace(t, map[string]string{"pin-lsp.toml": settings, "harness.toml": config}).findings()
		var fixes []finding.Fix
		for _, f := range found {
			fixes = append(fixes, f.Fixes...)
		}
		if len(fixes) != 1 || !strings.HasPrefix(fixes[0].Title, want) {
			t.Errorf("%s: got the fixes %+v, want only %s", providers, fixes, want)
		}
	}
	w := newWorkspace(t, map[string]string{"pin-lsp.toml": settings, "harness.toml": onOpenRouter(deepseek, deepinfra)})
	for served, isAllowed := range map[string]bool{"deepseek/other": true, "acme/other": false} {
		got := w.run("simulate", "--harness", "job", "--served-model", served, "--served-provider", "deepinfra")
		if strings.Contains(got.stdout, "to admit") != isAllowed {
			t.Errorf("%s: %+v", served, got)
		}
	}
}
