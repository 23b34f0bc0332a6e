//go:build editors

package editors_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// oneError is what Helix's status line shows for a file with one. The gutter also marks the hints of Taplo, if installed.
const oneError = "● 1 "

func TestHelix(t *testing.T) {
	hx := startHelix(t, "harness.toml")
	hx.waitUntil(oneError, true)
	hx.press("]d")
	hx.waitUntil("evidences only the model", true)
	hx.press("Space", "a")
	hx.waitUntil(`Set attest = "model"`, true)
	hx.press("Enter")
	hx.waitUntil(`attest      = "model"`, true)
	hx.waitUntil(oneError, false)
}

func TestHelixChecksSettingsAndManifests(t *testing.T) {
	for _, file := range []string{"team/pin-lsp.toml", "demo/package.toml"} {
		startHelix(t, file).waitUntil(oneError, true)
	}
}

func TestHelixChecksTemplates(t *testing.T) {
	hx := startHelix(t, templateDropIn)
	hx.waitUntil("timeout", true)
	hx.press("7Gi", "x", "Escape")
	hx.waitUntil(oneError, true)
	hx.press("u")
	hx.waitUntil(oneError, false)

	hx.press(":open "+templateMain, "Enter", ":set-language", "Enter")
	hx.waitUntil("harness-template", true)
	hx.press(":open "+otherTemplate, "Enter", ":set-language", "Enter")
	hx.waitUntil("\ntext", true)
}

// helix is the editor in a terminal of tmux.
type helix struct {
	*testing.T
	home string
	env  []string
}

func startHelix(t *testing.T, file string) helix {
	home, env := newHome(t, map[string]string{
		".config/helix/languages.toml": documented(t, "Helix"),
		"harness.toml":                 read(t, openingExample),
		"team/pin-lsp.toml":            misspeltSettings,
		"demo/package.toml":            misspeltManifest,
	})
	addDotfiles(t, home)
	hx := helix{t, home, env}
	hx.tmux("new-session", "-d", "-x", "160", "-y", "30", "hx", file)
	t.Cleanup(func() { hx.tmux("kill-session") })
	return hx
}

func (hx helix) tmux(args ...string) string {
	hx.Helper()
	command := exec.Command("tmux", append([]string{"-S", filepath.Join(hx.home, "tmux")}, args...)...)
	command.Dir, command.Env = hx.home, hx.env
	output, err := command.CombinedOutput()
	if err != nil {
		hx.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

func (hx helix) press(keys ...string) {
	hx.Helper()
	hx.tmux(append([]string{"send-keys"}, keys...)...)
}

func (hx helix) waitUntil(text string, shown bool) {
	hx.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		screen := hx.tmux("capture-pane", "-p")
		if strings.Contains(screen, text) == shown {
			return
		}
		if time.Now().After(deadline) {
			hx.Fatalf("want %q shown: %t\n%s", text, shown, screen)
		}
	}
}
