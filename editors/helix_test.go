//go:build editors

package editors_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestHelix(t *testing.T) {
	home, env := newHome(t, map[string]string{
		".config/helix/languages.toml": documented(t, "Helix"),
		"harness.toml":                 read(t, openingExample),
	})
	tmux := func(args ...string) string {
		t.Helper()
		command := exec.Command("tmux", append([]string{"-S", filepath.Join(home, "tmux")}, args...)...)
		command.Dir, command.Env = home, env
		output, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
		return string(output)
	}
	waitUntil := func(text string, shown bool) {
		t.Helper()
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
			screen := tmux("capture-pane", "-p")
			if strings.Contains(screen, text) == shown {
				return
			}
			if time.Now().After(deadline) {
				t.Fatalf("want %q shown: %t\n%s", text, shown, screen)
			}
		}
	}
	tmux("new-session", "-d", "-x", "160", "-y", "30", "hx", "harness.toml")
	defer tmux("kill-session")

	const oneError = "● 1 " // in the status line
	waitUntil(oneError, true)
	tmux("send-keys", "]d")
	waitUntil("evidences only the model", true)
	tmux("send-keys", "Space", "a")
	waitUntil(`Set attest = "model"`, true)
	tmux("send-keys", "Enter")
	waitUntil(`attest      = "model"`, true)
	waitUntil("●", false)
}
