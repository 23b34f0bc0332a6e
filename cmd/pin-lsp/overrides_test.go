package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// resident is a harness named job with some keys, and a pin that suits its kind.
func resident(kind string, keys ...string) string {
	pin := lines(`route = "openrouter"`, deepseek, deepinfra, `attest = "model"`)
	if kind == "claude-code" {
		pin = sonnet
	}
	return lines("[harness.job]", `harness = "`+kind+`"`, lines(keys...), "[harness.job.model_pin]", pin)
}

func TestFlagsThatOutrankAPin(t *testing.T) {
	cases := map[string]advice{
		"another flag":    {config: resident("omp", `args = ["--plan-yolo", "--thinking", "high"]`)},
		"after the flags": {config: resident("omp", `args = ["--", "--model"]`)},
	}
	for _, written := range []string{
		`crush "-m", "x"`, `crush "--small-model=x"`, `opencode "--model", "a/b"`, `omp "--smol", "x"`,
		`pi "--provider", "a"`, `pi "--model", "x", "--provider", "a"`,
	} {
		kind, words, _ := strings.Cut(written, " ")
		cases[written] = advice{
			config: resident(kind, `args = ["-c", `+words+`]`), code: diag.PinOverridden,
			fixes: []string{`args = ["-c"]`}, preferred: true,
		}
	}
	testAdvice(t, cases)
}

func TestVariablesThatOutrankAPin(t *testing.T) {
	const envFiles = `env_file = ["a.env", "b.env"]`
	with := func(config, first, second, says string) advice {
		a := advice{config: config, files: map[string]string{"a.env": first, "b.env": second}, says: says}
		if says != "" {
			a.code = diag.PinOverridden
		}
		return a
	}
	claude := resident("claude-code", envFiles)
	gateway := strings.Replace(claude, sonnet, lines(viaGateway, `gateway_url = "http://localhost:4000"`), 1)
	proxy := "export ANTHROPIC_BASE_URL='https://proxy.example/" + plantedSecret + "'\r\n"
	testAdvice(t, map[string]advice{
		"base URL":          with(claude, proxy, "", `ANTHROPIC_BASE_URL in env_file "a.env"`),
		"emptied later":     with(claude, proxy, "ANTHROPIC_BASE_URL=", ""),
		"commented out":     with(claude, "#"+proxy, "ANTHROPIC_MODEL=opus", ""),
		"a cloud":           with(claude, "", "CLAUDE_CODE_USE_BEDROCK=1", "b.env.*cloud"),
		"no cloud":          with(claude, "", "CLAUDE_CODE_USE_VERTEX=0", ""),
		"subagents":         with(claude, "CLAUDE_CODE_SUBAGENT_MODEL=haiku", "", "another model"),
		"pinned subagents":  with(claude, "CLAUDE_CODE_SUBAGENT_MODEL=claude-sonnet-4-6", "", ""),
		"another gateway":   with(gateway, proxy, "", "another gateway"),
		"the same gateway":  with(gateway, "ANTHROPIC_BASE_URL=http://127.0.0.1:4000/", "", ""),
		"another's setting": with(resident("pi", envFiles), proxy, "", ""),
		"a role":            with(resident("omp", envFiles), "PI_SMOL_MODEL=x", "", "PI_SMOL_MODEL"),
		"inline settings": with(resident("opencode", envFiles), `OPENCODE_CONFIG_CONTENT={"model":"a/b"}`, "",
			`"model"`),
	})
}

func TestClientFilesThatOutrankAPin(t *testing.T) {
	const workdir = `workdir = "ROOT/repo/src"`
	with := func(kind, name, text, says string) advice {
		files := map[string]string{"repo/.git/HEAD": "", "repo/src/main.go": "", name: text}
		a := advice{config: resident(kind, workdir), files: files, says: says}
		if says != "" {
			a.code = diag.PinOverridden
		}
		return a
	}
	const models = `{"models": {"large": {"model": "x"}}}`
	withKey := `{"providers": {"openrouter": {"api_key": "` + plantedSecret + `"}}}`
	many := with("crush", "repo/src/crush.json", models, "crush.json")
	for i := range 20 {
		other := resident("crush", fmt.Sprintf(`workdir = "ROOT/repo/%d"`, i))
		many.config = strings.ReplaceAll(other, ".job", fmt.Sprint(".job", i)) + many.config
	}
	testAdvice(t, map[string]advice{
		"models":          with("crush", "repo/src/crush.json", "\ufeff"+models, "models.*crush.json"),
		"at the root":     with("crush", "repo/.crush.json", withKey, `providers.openrouter.* \.\./\.crush.json`),
		"above the root":  with("crush", "crush.json", models, ""),
		"other settings":  with("crush", "repo/src/crush.json", `{"lsp": {"go": {}}, "models": {}}`, ""),
		"not JSON":        with("crush", "repo/src/crush.json", `{"models`, ""),
		"a script":        with("crush", "repo/crushrc", "# mine\nmodel large acme/x --think\n", "model large"),
		"lone CR in .env": with("crush", "repo/src/.env", "# mine\rCRUSH_GLOBAL_CONFIG=/x\r", "CRUSH_GLOBAL_CONFIG"),
		"another's file":  with("pi", "repo/src/crush.json", models, ""),
		"pi":              with("pi", "repo/src/.pi/settings.json", `{"defaultModel": "x"}`, "defaultModel"),
		"pi's look":       with("pi", "repo/src/.pi/settings.json", `{"theme": "dark"}`, ""),
		"omp":             with("omp", "repo/src/.omp/config.yml", "modelRoles:\n  smol: a/b\n", "modelRoles"),
		"omp's fallbacks": with("omp", "repo/src/.omp/config.yml", "retry: {fallbackChains: {a: [b]}}", "fallbackChains"),
		"an agent":        with("claude-code", "repo/.claude/agents/a/b.md", "---\nmodel: haiku\n---\n", "agents/a/b.md"),
		"opencode":        with("opencode", "repo/opencode.jsonc", "{// c\n\"model\": \"a/b\",}", `"model"`),
		"opencode in accord": with("opencode", "repo/opencode.json", `{"model": "openrouter/deepseek/deepseek-v3.2"}`,
			""),
		"claude-code": with("claude-code", "repo/src/.claude/settings.json",
			`{"model": "opus", "env": {"ANTHROPIC_BASE_URL": "https://x"}}`, "ANTHROPIC_BASE_URL in .claude/settings.json"),
		"among many": many,
	})
}

func TestAClientFileIsNoticedWhenItAppears(t *testing.T) {
	client := lsptest.Start(t, lsptest.InProcess)
	doc := client.Open("harness.toml", "[project]\n"+resident("crush"))
	client.Write("crush.json", `{"models": {"large": {"model": "x"}}}`)
	client.Changed("crush.json")
	if found := doc.Diagnostics(); len(found) != 1 || found[0].Code != string(diag.PinOverridden) {
		t.Errorf("got %+v", found)
	}
}

func TestOneAliasForTwoModels(t *testing.T) {
	first := pinned("omp", viaGateway, `gateway_url = "http://localhost:4000"`)
	second := func(changes ...string) string {
		return first + strings.NewReplacer(append(changes, ".job", ".other")...).Replace(first)
	}
	const model, other = "deepseek/deepseek-v3.2", "z-ai/glm-5.3"
	testAdvice(t, map[string]advice{
		"two models": {config: second(model, other), code: diag.GatewayAliasShared, says: "glm.*deepseek.*job"},
		"two spellings of the URL": {
			config: second(model, other, "localhost:4000", "127.0.0.1:4000/v1/"), code: diag.GatewayAliasShared,
		},
		"one model":    {config: second()},
		"two gateways": {config: second(model, other, "4000", "4001")},
		"two aliases":  {config: second(model, other, `"tidy"`, `"glm"`)},
	})
}

func TestOneAliasInExclusiveBranches(t *testing.T) {
	first := pinned("omp", viaGateway, `gateway_url = "http://localhost:4000"`)
	second := strings.NewReplacer(".job", ".other", "deepseek/deepseek-v3.2", "z-ai/glm-5.3").Replace(first)
	for between, want := range map[string]int{"{{ else }}": 0, "": 1} {
		text := lines("{{ if .work }}", first, between, second, "{{ end }}")
		_, found := newWorkspace(t, map[string]string{"harness.toml.tmpl": text}).findings("harness.toml.tmpl")
		if len(found) != want {
			t.Errorf("with %q between the pins, got %+v", between, found)
		}
	}
}

func TestCrushsSecondModelIsInThePinsHover(t *testing.T) {
	client := lsptest.Start(t, lsptest.InProcess)
	for kind, want := range map[string]bool{"crush": true, "pi": false} {
		doc := client.Open(kind+"/harness.toml", resident(kind))
		if got := fmt.Sprint(doc.Hover(doc.Find("model_pin"))); strings.Contains(got, "small model") != want {
			t.Errorf("%s: got %s", kind, got)
		}
	}
}

func TestWhatATemplateHidesAroundAPin(t *testing.T) {
	for keys, wantBreach := range map[string]bool{
		`args = ["--name", "{{ .name }}", "--add-dir", {{ .dir | quote }}]`: false,
		`args = [{{ if .a }}"--verbose"{{ end }}]`:                          false,
		`health_cmd = "curl -fsS http://{{ .host }}/up"`:                    false,
		`health_cmd = "./up.sh {{ .chezmoi.hostname }}"`:                    false,
		`workdir = "{{ .src }}/api"`:                                        false,
		`args = ["--verbose", "{{ .flag }}"]`:                               true,
		`args = ["--name", {{ .words }}]`:                                   true,
		"args = [\n{{ .words }}\n]":                                         true,
		`env_file = "{{ .file }}"`:                                          true,
		`health_cmd = "timeout 5 {{ .program }}"`:                           true,
		`health_cmd = {{ if .a }}"true"{{ else }}"llm {{ .x }}"{{ end }}`:   true,
	} {
		files := map[string]string{"harness.toml.tmpl": resident("claude-code", keys), "pin-lsp.toml": pinnedPolicy}
		if _, found := newWorkspace(t, files).findings("harness.toml.tmpl"); (len(found) > 0) != wantBreach {
			t.Errorf("%s: got %+v", keys, found)
		}
	}
}

const pinnedPolicy = "[policy]\npinned = true\n"

func TestClientsSettingsPastALimitAreABreach(t *testing.T) {
	const aliases = "---\ntools: &a [x,x,x,x,x,x,x,x]\ncolor: &b [*a,*a,*a,*a,*a,*a,*a,*a]\n" +
		"tags: &c [*b,*b,*b,*b,*b,*b,*b,*b]\nskills: [*c,*c,*c,*c,*c,*c,*c,*c]\n---\n"
	for _, c := range []struct{ keys, name, text, says string }{
		{"", ".claude/settings.json", strings.Repeat("[", 100_000), "nested too deeply"},
		{"", ".claude/settings.json", strings.Repeat(" ", 1<<20) + "{}", "1 MiB"},
		{"", ".claude/agents/a.md", "---\nname: " + strings.Repeat("a", 20_000) + "\n---\n", "16 KiB"},
		{"", ".claude/agents/a.md", aliases, "aliases expanded"},
		{"", ".claude/agents/1/2/3/4/5/6/7/8/a.md", "", "8 levels"},
		{"args = [" + strings.Repeat(`"--settings=a.json",`, 2000) + "]", "a.json", "{}", "limit of 1,000"},
	} {
		config := "[project]\n" + resident("claude-code", c.keys)
		files := map[string]string{"harness.toml": config, "pin-lsp.toml": pinnedPolicy, c.name: c.text}
		_, found := newWorkspace(t, files).findings("harness.toml")
		if len(found) != 1 || found[0].Code != diag.PolicyUnverifiable || !strings.Contains(found[0].Message, c.says) {
			t.Errorf("%s: got %+v", c.says, found)
		}
	}
}
