package lsp_test

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

// checked runs the check command in a client's directory, and returns the codes by file.
func checked(t *testing.T, c *lsptest.Client, argument string) shown {
	t.Helper()
	command := exec.Command(testbuild.Binary(t), "check", "--format", "json", argument)
	command.Dir, command.Env = c.Dir, lsptest.BareEnvironment(t)
	printed, _ := command.Output() // Findings make it exit with 1.
	var findings []struct{ File, Code string }
	must(t, json.Unmarshal(printed, &findings))
	codes := shown{}
	for _, f := range findings {
		codes[filepath.ToSlash(f.File)] = append(codes[filepath.ToSlash(f.File)], f.Code)
	}
	return sorted(codes)
}

func sorted(codes shown) shown {
	for _, list := range codes {
		slices.Sort(list)
	}
	return codes
}

// Whichever files are open, the editor shows what "check ." prints.
func TestEditorAndCommandLineAgree(t *testing.T) {
	const project, usesHarnessD = "# pin-lsp: scope=project\n", "[server]\nharness_d = \"harness.d\"\n"
	choices := map[string][]string{
		"harness.toml":     {mainFile, usesHarnessD, "[server]\nharness_dir = \"harness.d\"\n", badRoute(), "", "[har"},
		"second.toml":      {usesHarnessD + dropIn, "[package]\n"},
		"extra/a.toml":     {dropIn, faultyDropIn, "'''", project + dropIn, "[package]\n"},
		"harness.d/a.toml": {dropIn, "'''", "", "[server]\n", "[tool]\nx = 1\n", project + faultyDropIn},
		"harness.d/b.toml": {dropIn, badRoute(), "# pin-lsp: off\n" + faultyDropIn},
		"app/harness.toml": {pinned, prompted, "[tool]\n"},
		"pin-lsp.toml":     {"[policy]\npinned = true\n[policy.exempt]\npair = 'a trial'\nold = 'gone'\n", "bogus = 1\n"},
	}
	random := rand.New(rand.NewPCG(9, 10))
	for range 60 {
		all := texts{}
		for _, name := range slices.Sorted(maps.Keys(choices)) {
			if pick := random.IntN(len(choices[name]) * 3 / 2); pick < len(choices[name]) {
				all[name] = choices[name][pick]
			}
		}
		c := lsptest.StartInFolder(t, lsptest.InProcess, all)
		want := checked(t, c, ".")
		names := slices.Sorted(maps.Keys(all))
		random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		for i := 0; ; i++ {
			if got := sorted(c.Shown()); !reflect.DeepEqual(got, want) {
				t.Fatalf("with %q open: got %v, want %v, for %q", names[:i], got, want, all)
			}
			if i == len(names) {
				break
			}
			c.Open(names[i], all[names[i]]).Replace("", "")
		}
	}
}

func TestCommentDoesNotChangeTheScopeOfADropIn(t *testing.T) {
	c := lsptest.StartInFolder(t, lsptest.Stdio, texts{"harness.toml": mainFile, "extra/pair.toml": dropIn})
	doc := c.Open("extra/pair.toml", dropIn)
	wantError(t, c.Request("pin/declareScope", doc.Params(object{"scope": "project"})), -32803, "harness_d")

	doc.SetText("# pin-lsp: scope=project\n" + dropIn)
	c.Write("extra/pair.toml", doc.Text)
	want := shown{"extra/pair.toml": {"invalid-directive"}}
	wantShown(t, c, want)
	equal(t, checked(t, c, "extra/pair.toml"), want)
}

// A coding agent reads nothing but the message.
func TestMessageHoldsTheWayOut(t *testing.T) {
	c := lsptest.Connect(t, lsptest.Stdio)
	c.Initialize(object{"capabilities": object{}})
	doc := c.Open("harness.toml", strings.Replace(pinned, "openrouter", "openruter", 1))
	contains(t, doc.Diagnostics()[0].Message, `did you mean "openrouter"`)
}
