package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// advice is a global config, the files around it, and what the command line and the server must both say.
// In the config, ROOT stands for its directory.
type advice struct {
	config string
	files  map[string]string
	// isTemplate gives the config the name of a chezmoi template.
	isTemplate bool
	// code is that of the only finding, or empty if there must be none. says is a pattern for its message.
	code diag.Code
	says string
	// fixes holds, for each fix in order, a text that the fixed config has. Each fix must clear the finding.
	fixes []string
	// preferred says that the first fix is. No other may be.
	preferred bool
}

// plantedSecret stands in the files around a config, and may appear in no output.
const plantedSecret = "sk-or-v1-9f8e7d6c5b4a39281706f5e4d3c2b1a0"

func testAdvice(t *testing.T, cases map[string]advice) {
	for name, a := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			client := lsptest.Start(t, lsptest.InProcess)
			text := "# pin-lsp: scope=global\n" + strings.ReplaceAll(a.config, "ROOT", client.Dir)
			client.Write(a.name(), text)
			for name, text := range a.files {
				client.Write(name, text)
			}
			a.checkCommandLine(workspace{t, client.Dir})
			a.checkServer(t, client, client.Open(a.name(), text))
		})
	}
}

func (a advice) name() string {
	if a.isTemplate {
		return "harness.toml.tmpl"
	}
	return "harness.toml"
}

func (a advice) checkCommandLine(w workspace) {
	_, found := w.findings(a.name())
	switch {
	case a.code == "" && len(found) == 0:
		return
	case len(found) != 1 || found[0].Code != a.code || !regexp.MustCompile(a.says).MatchString(found[0].Message):
		w.Fatalf("got %+v, want %q saying %q", found, a.code, a.says)
	}
	if shown := w.run("check", a.name()); strings.Contains(fmt.Sprint(shown, found), plantedSecret) {
		w.Errorf("a secret is shown:\n%s", shown.stdout)
	}
}

func (a advice) checkServer(t *testing.T, client *lsptest.Client, doc *lsptest.Document) {
	found, original := doc.Diagnostics(), doc.Text
	if a.code == "" && len(found) == 0 {
		return
	}
	if len(found) != 1 || found[0].Code != string(a.code) || !regexp.MustCompile(a.says).MatchString(found[0].Message) {
		t.Fatalf("the server gives %+v, want %q", found, a.code)
	}
	for i, want := range a.fixes {
		actions := doc.CodeActions(found[0].Range, "quickfix")
		if len(actions) != len(a.fixes) || actions[i].IsPreferred != (a.preferred && i == 0) {
			t.Fatalf("got the fixes %+v", actions)
		}
		client.Apply(actions[i].Edit)
		isLeft := slices.ContainsFunc(doc.Diagnostics(), func(d lsptest.Diagnostic) bool {
			return d.Code == found[0].Code
		})
		if isLeft || !strings.Contains(doc.Text, want) {
			t.Errorf("%q leaves %+v in\n%s", actions[i].Title, doc.Diagnostics(), doc.Text)
		}
		doc.SetText(original)
	}
	if a.fixes == nil && len(doc.CodeActions(found[0].Range, "quickfix")) > 0 {
		t.Errorf("got the fixes %+v", doc.CodeActions(found[0].Range, "quickfix"))
	}
}

func TestOtherMeaningsGetNoRespelling(t *testing.T) {
	cases := map[string]advice{}
	for _, line := range []string{
		`disallowed_tools = ["Bash"]`, "no_auto_accept = true", `no_overlap = true`, "min_turns = 1", "timeout_ms = 5",
		"restart_delay_ms = 500", `prompt2 = "x"`,
	} {
		cases[line] = advice{config: unpinned("claude-code", line), code: diag.UnknownKey, fixes: []string{"code\"\n"}}
	}
	for _, key := range []string{"emit_prompts", "prompts"} {
		cases[key] = advice{config: lines("[telemetry]", key+" = true"), code: diag.UnknownKey, fixes: []string{""}}
	}
	for _, slug := range []string{"!deepinfra", "-deepinfra", "!DeepInfra"} {
		config := onOpenRouter(deepseek, `providers = ["`+slug+`"]`)
		cases[slug] = advice{config: config, code: diag.PinProviderSlug, says: "cannot exclude"}
	}
	testAdvice(t, cases)
}

func TestScheduleAdvice(t *testing.T) {
	at := func(schedule string) string { return unpinned("omp", `schedule = "`+schedule+`"`) }
	cases := map[string]advice{
		"every minute of some hours": {
			config: at("CRON_TZ=UTC * */6 * * 1-5"), code: diag.ScheduleEveryMinute, says: "sixty",
			fixes: []string{`"CRON_TZ=UTC 0 */6 * * 1-5"`},
		},
		"every minute of one day": {
			config: at("* * 1 * *"), code: diag.ScheduleEveryMinute, fixes: []string{`"0 0 1 * *"`, `"0 * 1 * *"`},
		},
		"first Monday": {
			config: at("0 8 1-7 * 1"), code: diag.ScheduleDayOrWeekday, says: "OR",
			fixes: []string{`"0 8 * * 1"`, `"0 8 1-7 * *"`},
		},
		"every other Monday": {
			config: at("0 8 */2 * mon"), code: diag.ScheduleDayOrWeekday,
			fixes: []string{`"0 8 * * mon"`, `"0 8 */2 * *"`},
		},
		"six fields, two readings": {
			config: at("0 * * * * *"), code: diag.InvalidSchedule, says: "every minute.*every hour",
			fixes: []string{`"* * * * *"`, `"0 * * * *"`},
		},
		"six fields, one reading": {
			config: at("0 30 8 ? * mon"), code: diag.InvalidSchedule,
			fixes: []string{`"30 8 ? * mon"`}, preferred: true,
		},
		"seven fields": {
			config: at("0 30 8 * * ? *"), code: diag.InvalidSchedule, fixes: []string{`"30 8 * * ?"`}, preferred: true,
		},
		"a step of seconds": {
			config: at("*/10 * * * * *"), code: diag.InvalidSchedule,
			fixes: []string{"*/10 * * * *\""},
		},
	}
	for _, fine := range []string{
		"* * * * *", "* * * * 1-5", "*/5 9-17 * * *", "0-59 9 * * *", "0 8 1 * *", "0 8 ? * 1", "@monthly", "@every 1m",
	} {
		cases[fine] = advice{config: at(fine)}
	}
	testAdvice(t, cases)
}

func TestClientOptionAdvice(t *testing.T) {
	cases := map[string]advice{
		"bare model": {
			config: unpinned("opencode", `model = "big-1"`), code: diag.ModelWithoutProvider,
			says: "provider/id",
		},
		"bare model of a known maker": {
			config: unpinned("pi", `model = "claude-sonnet-4-6:high"`), code: diag.ModelWithoutProvider,
			fixes: []string{`"anthropic/claude-sonnet-4-6:high"`},
		},
		"colon for a slash": {
			config: unpinned("omp", `model = "acme:big-1"`), code: diag.ModelWithoutProvider,
			fixes: []string{`"acme/big-1"`}, preferred: true,
		},
		"every tool": {
			config: unpinned("claude-code", "auto_accept = true", `allowed_tools = ["Read"]`),
			code:   diag.ToolsUnrestricted,
			fixes:  []string{"code\"\nallowed_tools", "true\n"},
		},
	}
	for _, dropped := range []string{
		"omp max_turns=3", "codex max_turns=3", "opencode max_turns=3",
		"pi auto_accept=true", "claude-code quiet=false",
	} {
		kind, line, _ := strings.Cut(dropped, " ")
		cases[dropped] = advice{
			config: unpinned(kind, line), code: diag.DroppedKey, fixes: []string{""}, preferred: true,
		}
	}
	for _, fine := range []string{
		`opencode model="acme/big-1"`, `claude-code model="opus"`, `crush model="big-1"`, `omp model="@slow"`,
		"claude-code max_turns=3", "omp max_turns=0", "crush quiet=false", "opencode auto_accept=true",
		"claude-code auto_accept=false\nallowed_tools=['Read']", "claude-code auto_accept=true\nallowed_tools=[]",
		"omp max_tokens=1000",
	} {
		kind, line, _ := strings.Cut(fine, " ")
		cases[fine] = advice{config: unpinned(kind, line)}
	}
	testAdvice(t, cases)
}
