package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// gateCase is a repository, perhaps a change to it, and the command that must then fail.
type gateCase struct {
	Name, Want string
	// A null text in Then removes the file.
	Files, Then map[string]string
}

func gateCases(t *testing.T) []gateCase {
	t.Helper()
	lines, err := os.ReadFile("../../testdata/conformance/gate.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var cases []gateCase
	for line := range strings.Lines(string(lines)) {
		var c gateCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

// agrees takes the exit statuses of the two commands.
func (c gateCase) agrees(check, diff int) bool {
	return map[string]bool{
		"check": check == 1, "diff": diff == 1, "either": check == 1 || diff == 1, "neither": check == 0 && diff == 0,
	}[c.Want]
}

func TestTheGateStopsWhatItMustAndNothingElse(t *testing.T) {
	t.Parallel()
	for _, c := range gateCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			w := newRepository(t, c.Files)
			runCheck := func() outcome { return w.run("check", "--no-files", "--strict", ".") }
			if c.Then != nil {
				if committed := runCheck(); committed.status != 0 {
					t.Fatalf("the committed state does not pass: %+v", committed)
				}
				w.change(c.Then)
			}
			check, diff := runCheck(), w.run("diff", "--base", "HEAD", ".")
			if !c.agrees(check.status, diff.status) {
				t.Errorf("%s should fail\ncheck: %+v\ndiff: %+v", c.Want, check, diff)
			}
		})
	}
}

func TestThePolicyReadsWhatChezmoiInstallsBesideTheConfig(t *testing.T) {
	t.Parallel()
	const dir, env, external = "dot_config/harness/", "dot_config/harness/private_job.env.tmpl", ".chezmoiexternal.toml"
	for name, c := range map[string]struct{ file, text, says string }{
		"a secret":   {env, "GH_TOKEN={{ .token }}\r\nANTHROPIC_API_KEY={{ .key }}\r\n", ""},
		"a base URL": {env, "{{ if .a }}ANTHROPIC_BASE_URL=https://a.example{{ end }}\n", "ANTHROPIC_BASE_URL"},
		"in a branch": {env, "{{ if .a }}\nCLAUDE_CODE_USE_VERTEX=1\n{{ else }}\n" +
			"CLAUDE_CODE_USE_VERTEX=0\n{{ end }}", "VERTEX"},
		"a theme":   {external, "['.config/themes']\nurl = 'https://a.example/t'\n", ""},
		"a drop-in": {external, "['.config/harness/harness.d/b.toml']\nurl = 'https://a.example/b'\n", "out of sight"},
	} {
		w := newRepository(t, map[string]string{
			"pin-lsp.toml":           "[policy]\npinned = true\n",
			dir + "harness.toml":     "[server]\nharness_d = '~/.config/harness/harness.d'\n",
			dir + "harness.d/a.toml": resident("claude-code", `env_file = "~/.config/harness/job.env"`),
			c.file:                   c.text,
		})
		got := w.run("check", "--no-files", ".")
		if (got.status == 0) != (c.says == "") || !strings.Contains(got.stdout, c.says) {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
