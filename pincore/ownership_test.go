package pincore_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func TestOwnership(t *testing.T) {
	expectOwnership(t, "/repo/harness.toml", map[string]pincore.Ownership{
		"":                               pincore.Undecided,
		"[har]\n":                        pincore.Ours,
		"[harn":                          pincore.Ours,
		"[server]\nport = 1\n":           pincore.Ours,
		"# notes\n":                      pincore.Undecided,
		"[mergetrain]\nmode = 1\n":       pincore.Ours,
		"[harness.a]\n":                  pincore.Ours,
		"[anything]\nharness = \"pi\"\n": pincore.Ours,
		"version = 1\r\n[harness.a.model_pin]\r\n": pincore.Ours,
		"x = 1\n[profile.p]\nharnesses = [\n":      pincore.Ours,
		"# pin-lsp: scope=project\n[tool]\n":       pincore.Ours,
		"[harness]\nname = \"bench\"\n":            pincore.Foreign,
		"version = 1\n[harness.a]\n":               pincore.Foreign,
		"[project]\nname = \"x\"\n[tool.y]\n":      pincore.Foreign,
		"[[bench]]\nharness = false\n":             pincore.Foreign,
	})
}

func TestAnOpenMainFileClaimsItsDropInsWhereverTheyLie(t *testing.T) {
	c := fixture{entry: "far/away/notes.toml", Files: map[string]string{
		"dotfiles/global.toml": "[server]\nharness_d = \"../far/away\"\n",
		"far/away/notes.toml":  "[tool]\n",
	}}
	options := c.options()
	if alone := c.check().Entry; alone.Ownership != pincore.Foreign {
		t.Errorf("alone, the ownership is %d", alone.Ownership)
	}
	options.Open = []string{fixtureRoot + "dotfiles/global.toml"}
	claimed := pincore.Check(fixtureRoot+c.entry, c.Files[c.entry], options)
	if claimed.Entry.Ownership != pincore.Ours || claimed.Entry.Scope != pincore.DropIn || len(claimed.Files) != 2 {
		t.Errorf("with its main file open: %+v", claimed.Entry)
	}
}

func TestAFileOfAnotherNameHasToEarnItsPlace(t *testing.T) {
	expectOwnership(t, "/repo/other.toml", map[string]pincore.Ownership{
		"":                              pincore.Foreign,
		"[project]\nname = \"x\"\n":     pincore.Foreign,
		"[job]\nharness = \"pytest\"\n": pincore.Foreign,
		"[job]\nharness = \"crush\"\n":  pincore.Ours,
		"[sever]\n[harness.job]\nharness = \"crsh\"\n": pincore.Ours,
	})
}

func TestAnotherToolsChoiceOfClientIsNotAHarness(t *testing.T) {
	const agent = "[agent]\nharness = \"codex\"\n"
	for _, path := range []string{"/repo/config.toml", "/repo/dot_config/tool/config.toml.tmpl"} {
		expectOwnership(t, path, map[string]pincore.Ownership{
			agent + "model = \"gpt\"\n":                 pincore.Foreign,
			agent + "[hooks]\nafter = 1\n":              pincore.Foreign,
			"version = 2\n" + agent:                     pincore.Foreign,
			"[harness.codex]\nbinary = \"codex\"\n":     pincore.Foreign,
			"[harness.codex]\nprompt = \"tidy\"\n":      pincore.Ours,
			agent + "prompt = \"tidy\"\n[hooks]\n":      pincore.Ours,
			agent + "enabld = true\n[server]\nx = true": pincore.Ours,
		})
	}
}

func expectOwnership(t *testing.T, path string, byText map[string]pincore.Ownership) {
	t.Helper()
	for text, want := range byText {
		if got := pincore.Check(path, text, pincore.Options{}).Entry.Ownership; got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
