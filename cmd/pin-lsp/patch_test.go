package main

import (
	"os/exec"
	"strings"
	"testing"
)

// git runs git in the workspace, with no configuration of the user's.
func (w workspace) git(stdin string, args ...string) (string, error) {
	command := exec.Command("git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
	command.Dir, command.Stdin = w.dir, strings.NewReader(stdin)
	command.Env = append(homeAt(w.dir), "GIT_CONFIG_NOSYSTEM=1")
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestADiffAppliesCorrectlyOrNotAtAll(t *testing.T) {
	const secret = "hunter2-hunter2"
	misspelt := unpinned("omp", `WorkDir = "/srv"`)
	padding := strings.Repeat("#\n", 8)
	for name, c := range map[string]struct {
		config  string
		applies bool
	}{
		"no secret":              {misspelt, true},
		"CRLF, no final newline": {strings.ReplaceAll(strings.TrimSpace(misspelt), "\n", "\r\n"), true},
		"a secret nearby":        {misspelt + "#\n# password: " + secret + "\n", true},
		"a secret on the line":   {misspelt + padding + "[mergetrain]\nforge-token-env = \"" + secret + "\"\n", false},
		"an invisible character": {unpinned("omp", "WorkDir = \"/srv\u200b\""), false},
	} {
		w := newWorkspace(t, map[string]string{"my harness.toml": c.config, "fixed.toml": c.config})
		diff := w.run("check", "--diff", "my harness.toml").stdout
		w.run("check", "--fix", "fixed.toml")
		want := c.config
		if c.applies {
			want = w.read("fixed.toml")
		}
		complaint, err := w.git(diff, "apply", "-p0")
		if diff == "" || strings.Contains(diff, secret) || (err == nil) != c.applies || w.read("my harness.toml") != want {
			t.Errorf("%s: applying\n%s\ngave %v %s\n%s", name, diff, err, complaint, w.read("my harness.toml"))
		}
	}
}
