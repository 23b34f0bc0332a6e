package pincore_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func TestOwnership(t *testing.T) {
	expectOwnership(t, "/repo/harness.toml", map[string]pincore.Ownership{
		"":                               pincore.Undecided,
		"[har]\n":                        pincore.Undecided,
		"[harn":                          pincore.Undecided,
		"[server]\nport = 1\n":           pincore.Undecided,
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

func expectOwnership(t *testing.T, path string, byText map[string]pincore.Ownership) {
	t.Helper()
	for text, want := range byText {
		if got := pincore.Check(path, text, pincore.Options{}).Entry.Ownership; got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
