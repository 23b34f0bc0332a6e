package main

import (
	"os"
	"strings"
	"testing"
)

const (
	chezmoiExample = "../../testdata/examples/chezmoi"
	exampleMain    = "dot_config/private_harness/harness.toml.tmpl"
	exampleDropIns = "dot_config/private_harness/exact_harness.d/"
)

func newChezmoiRepository(t *testing.T) workspace {
	t.Helper()
	w := newWorkspace(t, map[string]string{".git/HEAD": ""})
	w.must(os.CopyFS(w.dir, os.DirFS(chezmoiExample)))
	return w
}

func (w workspace) replace(name, old, replacement string) {
	w.Helper()
	text := w.read(name)
	if !strings.Contains(text, old) {
		w.Fatalf("%s has no %q", name, old)
	}
	w.must(os.WriteFile(w.path(name), []byte(strings.Replace(text, old, replacement, 1)), 0o600))
}

// waysToCheck has a search, the CI recipe, and what the pre-commit hook runs for a changed main file or drop-in.
var waysToCheck = [][]string{
	{"--strict", "."},
	{"--strict", "--no-files", "."},
	{"--no-files", exampleMain},
	{"--no-files", exampleDropIns + "pair.toml"},
	{exampleDropIns + "notes.toml.tmpl"},
}

func TestTheChezmoiExampleIsClean(t *testing.T) {
	w := newChezmoiRepository(t)
	for _, args := range waysToCheck {
		if status, found := w.findings(args...); status != 0 || len(found) != 0 {
			t.Errorf("%v: status %d, %+v", args, status, found)
		}
	}
	summary := strings.Join(strings.Fields(w.run("check", ".").stdout), " ")
	if !strings.Contains(summary, "were not judged") || strings.Contains(summary, "starship") {
		t.Errorf("the summary is %q", summary)
	}
}

func TestMistakesInAChezmoiRepository(t *testing.T) {
	const fixer = exampleDropIns + "private_fixer.toml.tmpl"
	for _, c := range []struct{ file, old, replacement, code string }{
		{fixer, "timeout ", "timeuot ", "unknown-key"},
		{fixer, "channel.builds", "channel.bulds", "unknown-reference"},
		{fixer, `{{ "{{event.file}}" }}`, "{{event.file}}", "unescaped-placeholder"},
		{exampleDropIns + "notes.toml.tmpl", `workdir = "{{ .chezmoi.homeDir }}/notes"`, "workdir = 1", "wrong-type"},
		{exampleDropIns + "notes.toml.tmpl", "{{- else }}", "{{- else", "template-syntax"},
		{exampleDropIns + "reviews.toml.tmpl", "0 3 * * *", "0 33 * * *", "invalid-schedule"},
		{exampleMain, `"notes"`, `"nots"`, "unknown-reference"},
		{exampleMain, "https://ci.home.example/mcp", "ci.home.example", "invalid-value"},
	} {
		w := newChezmoiRepository(t)
		w.replace(c.file, c.old, c.replacement)
		before, _, _ := strings.Cut(w.read(c.file), c.replacement)
		line := strings.Count(before, "\n") + 1
		for _, args := range waysToCheck {
			status, found := w.findings(args...)
			if status != 1 || len(found) != 1 || found[0].File != c.file || found[0].Line != line ||
				string(found[0].Code) != c.code {
				t.Errorf("%s, %v: status %d, %+v", c.replacement, args, status, found)
			}
		}
	}
}

func TestACopiedTemplateIsADuplicate(t *testing.T) {
	w := newChezmoiRepository(t)
	w.must(os.WriteFile(w.path(exampleDropIns+"z.toml.tmpl"), []byte(w.read(exampleDropIns+"notes.toml.tmpl")), 0o600))
	if status, found := w.findings("."); status != 1 || len(found) != 1 || found[0].Code != "duplicate-name" {
		t.Errorf("under the same condition: status %d, %+v", status, found)
	}
	w.replace(exampleDropIns+"z.toml.tmpl", "if .work", "if not .work")
	if status, found := w.findings("."); status != 0 {
		t.Errorf("under the opposite condition: status %d, %+v", status, found)
	}
}

func TestTablesInBranches(t *testing.T) {
	const (
		job     = "[harness.job]\nharness = 'crush'\n"
		pin     = "[harness.job.model_pin]\nroute = 'openrouter'\nproviders = ['deepinfra']\n"
		channel = "[channel.ci]\n"
		url     = "url = 'https://ci.example/mcp'\n"
		linux   = `eq .os "linux"`
		darwin  = `eq .os "darwin"`
	)
	either := func(condition, a, b string) string {
		return "{{ if " + condition + " }}\n" + a + "{{ else }}\n" + b + "{{ end }}\n"
	}
	both := func(condition, text string) string { return either(condition, text, text) }
	chain := func(text string) string {
		return "{{ if " + linux + " }}\n" + text + "{{ else if " + darwin + " }}\n" + text + "{{ end }}\n"
	}
	for _, c := range []struct{ text, code string }{
		{both(".p", channel) + both(".q", url), ""},
		{job + chain("[server]\n") + "listen = ':2222'\n[[server.key]]\nkey = 'a'\n", ""},
		{either(linux, "[server]\n", "[daemon]\n") + either(darwin, "log_level = 'info'\n", ""), ""},
		{"[budget.group.a]\nmax_concurrent = 1\n" + either(".p", "[budget]\n", ""), ""},
		{"[project]\n" + job + "mcp_allow = {{ .allowed }}\n", ""},
		{both(".p", job) + pin + both(".p", deepseek+"\n"), "pin-attest-evidence"},
		{"[channel]\n" + both(".p", url), "header-needed"},
		{
			"[server]\n" + either(".p", "harness_d = '/Users/a/harness.d'\n", "harness_d = '/home/a/harness.d'\n") +
				"[profile.p]\nharnesses = ['other', 'absent']\n",
			"unknown-reference",
		},
	} {
		w := newWorkspace(t, map[string]string{
			"harness/harness.toml.tmpl": c.text, "harness/harness.d/a.toml": "[harness.other]\nharness = 'pi'\n",
		})
		_, found := w.findings("harness/harness.toml.tmpl")
		codes := map[string]bool{}
		for _, f := range found {
			codes[string(f.Code)] = true
		}
		if c.code == "" && len(codes) > 0 || c.code != "" && (len(codes) != 1 || !codes[c.code]) {
			t.Errorf("%s\ngives %+v, want %q", c.text, found, c.code)
		}
	}
}

func TestChezmoisOwnFilesAreNoConfigs(t *testing.T) {
	const part = ".chezmoitemplates/harness.toml"
	w := newWorkspace(t, map[string]string{
		"dot_config/harness/private_harness.toml.tmpl": `{{ template "harness.toml" . }}`,

		part:                              "[harness.job]\nharness = {{ .kind | quote }}\n",
		".chezmoitemplates/pin.toml.tmpl": "[harness.{{ . }}.model_pin]\nroute = 'anthropic'\n",
		".chezmoidata/harness.toml":       "[harness.job]\nharness = 'pi'\nrepository = 'a/b'\n",
	})
	// A part that the user names is checked, as a template.
	for _, name := range []string{".", part} {
		if status, found := w.findings(name); status != 0 || len(found) != 0 {
			t.Errorf("%s: status %d, %+v", name, status, found)
		}
	}
}

func TestTheNearestConfigMayHaveAPrefix(t *testing.T) {
	const name = "private_harness.toml.tmpl"
	w := newWorkspace(t, map[string]string{name: "[harness.job]\nharness = 'pie'\n"})
	if status, found := w.findings(); status != 1 || len(found) != 1 || found[0].File != name {
		t.Errorf("status %d, %+v", status, found)
	}
}

func TestAnExemptionMayMatchANameThatATemplateWrites(t *testing.T) {
	config := lines("{{ range $repo := .repos }}", "[harness.review-{{ $repo }}]", `harness = "pi"`, "{{ end }}")
	exempting := func(globs ...string) map[string]string {
		settings := []string{"[policy]", "pinned = true", "[policy.exempt]"}
		for _, glob := range globs {
			settings = append(settings, `"`+glob+`" = "a trial"`)
		}
		return map[string]string{"pin-lsp.toml": lines(settings...)}
	}
	testAdvice(t, map[string]advice{
		"by its start":   {config: config, isTemplate: true, files: exempting("review-*")},
		"by one of them": {config: config, isTemplate: true, files: exempting("review-*", "review-api")},
	})
	w := newWorkspace(t, exempting("review-*", "gone-*"))
	w.change(map[string]string{"harness.toml.tmpl": config})
	if _, found := w.findings("."); len(found) != 1 || !strings.Contains(found[0].Message, `"gone-*" matches no harness`) {
		t.Errorf("found %+v", found)
	}
}
