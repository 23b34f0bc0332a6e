package main

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func TestAdviceWithNoPin(t *testing.T) {
	testAdvice(t, map[string]advice{
		"a retired model": {
			config: unpinned("claude-code", `model = "claude-3-opus-20240229"`),
			code:   diag.ModelRetired, says: "reached its end of life", fixes: []string{`model = "claude-opus-4-8"`},
		},
		"a misspelt model behind openrouter/": {
			config: unpinned("crush", `model = "openrouter/anthropic/claude-sonnet-4-6"`),
			code:   diag.ModelMisspelt, fixes: []string{`"openrouter/anthropic/claude-sonnet-4.6"`}, preferred: true,
		},
		"an alias":              {config: unpinned("claude-code", `model = "opusplan"`)},
		"another endpoint's id": {config: unpinned("claude-code", `model = "claude-sonnet-4.6"`)},
		"a step past its range": {
			config: unpinned("pi", `schedule = "*/90 * * * *"`),
			code:   diag.ScheduleStep, says: "at minute 0 of every hour", fixes: []string{`"@every 90m"`},
		},
		"a step past half its range": {
			config: unpinned("pi", `schedule = "*/45 * * * *"`),
			code:   diag.ScheduleStep, says: "at minutes 0 and 45", fixes: []string{`"@every 45m"`},
		},
		"a step of hours": {
			config: unpinned("pi", `schedule = "0 */36 * * *"`),
			code:   diag.ScheduleStep, says: "at hour 0 of every day", fixes: []string{`"@every 36h"`},
		},
		"a step of half its range": {config: unpinned("pi", `schedule = "*/30 * * * *"`)},
		"a small uneven step":      {config: unpinned("pi", `schedule = "*/7 * * * *"`)},
		"escapes in a path": {
			config: unpinned("pi", `workdir = "C:\tools\new"`),
			code:   diag.PathEscape, says: "a tab and a line break", fixes: []string{`'C:\tools\new'`}, preferred: true,
		},
		"doubled backslashes": {config: unpinned("pi", `workdir = "C:\\tools\\new"`)},
		"a key beside a subscription": {
			config: unpinned("claude-code", `env_file = "ROOT/a.env"`),
			files:  map[string]string{"a.env": "ANTHROPIC_API_KEY=" + plantedSecret + "\nCLAUDE_CODE_OAUTH_TOKEN=x\n"},
			code:   diag.KeyBilled, says: "billed to the key.*remove one",
		},
		"a subscription alone": {
			config: unpinned("claude-code", `env_file = "ROOT/a.env"`),
			files:  map[string]string{"a.env": "CLAUDE_CODE_OAUTH_TOKEN=x\n"},
		},
		"an action with no quotes": {
			config: unpinned("pi", `workdir = {{ .chezmoi.homeDir }}/src`), isTemplate: true,
			code: diag.TemplateQuotes, says: "no rendering is TOML.*quotes",
			fixes: []string{`"{{ .chezmoi.homeDir }}/src"`}, preferred: true,
		},
		"quotes inside quotes": {
			config: unpinned("pi", `workdir = "{{ .x | quote }}"`), isTemplate: true,
			code: diag.TemplateQuotes, says: "no rendering is TOML.*remove",
			fixes: []string{`= {{ .x | quote }}`}, preferred: true,
		},
		"a key trimmed into a comment": {
			config: unpinned("pi", "# note", "{{- if .work -}}", `workdir = "/srv"`, "{{ end }}"), isTemplate: true,
			code: diag.TrimmedIntoComment, says: "remove the -", fixes: []string{"{{- if .work }}"}, preferred: true,
		},
	})
}

func TestFormattingKeepsACommentInLineWithCommentedOutKeys(t *testing.T) {
	text := lines("[harness.a]", `harness = "pi"      # the client`, `# workdir = "/srv"  # where it runs`)
	client := lsptest.Start(t, lsptest.Stdio)
	client.Write("harness.toml", text)
	if got := (workspace{t, client.Dir}).run("fmt", "--check", "harness.toml"); got.status != 0 {
		t.Errorf("fmt would change it: %+v", got)
	}
	params := client.Open("harness.toml", text).Params(nil)
	if edits := lsptest.Ask[[]lsptest.TextEdit](client, "textDocument/formatting", params); len(edits) > 0 {
		t.Errorf("the server would change it: %+v", edits)
	}
}
