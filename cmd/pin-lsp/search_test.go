package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	ws "github.com/pin-lsp/pin-lsp/internal/workspace"
)

const (
	plainHarness  = "[harness.a]\nharness = \"claude-code\"\n"
	faultyHarness = plainHarness + "bogus = 1\n"
)

func TestSearchReportsItsLimitOnDepth(t *testing.T) {
	deepest := strings.Repeat("d/", ws.MaxDepth)
	w := newWorkspace(t, map[string]string{deepest + "harness.toml": plainHarness})
	if result := w.run("check", "."); result.status != 0 {
		t.Fatalf("at the limit: %+v", result)
	}
	w.must(os.Mkdir(w.path(deepest+"d"), 0o700))
	if result := w.run("check", "."); result.status != 2 || !strings.Contains(result.stderr, "64 directories deep") {
		t.Fatalf("past the limit: %+v", result)
	}
}

func (w workspace) link(target, name string) {
	if err := os.Symlink(target, w.path(name)); err != nil {
		w.Skip("no symbolic links here:", err)
	}
}

func TestFileAndItsLinkAreReportedOnce(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"dotfiles/harness.toml":     "# pin-lsp: scope=global\n[server]\nharness_d = \"harness.d\"\nbogus = 1\n",
		"dotfiles/harness.d/a.toml": faultyHarness,
	})
	w.link("dotfiles", "linked")
	w.link("harness.toml", "dotfiles/other.toml")
	for _, paths := range [][]string{
		{"."},
		{"dotfiles", "linked"},
		{"linked/harness.toml", "dotfiles/harness.toml"},
		{"dotfiles/other.toml", "linked/harness.d/a.toml"},
	} {
		if status, found := w.findings(paths...); status != 1 || len(found) != 2 {
			t.Errorf("%v: status %d with %+v", paths, status, found)
		}
	}
}

func TestLinkKeepsTheFindingsOfItsOwnPlace(t *testing.T) {
	w := newWorkspace(t, map[string]string{
		"dotfiles/harness.toml": plainHarness + "prompt_file = \"job.md\"\n",
		"dotfiles/job.md":       "Tidy up.",
	})
	w.link("dotfiles/harness.toml", "harness.toml")
	if status, found := w.findings("dotfiles/harness.toml", "harness.toml"); status != 1 || len(found) != 1 {
		t.Errorf("status %d with %+v", status, found)
	}
}

func TestCommandsSuggestASearchWhenNoConfigIsNear(t *testing.T) {
	w := newWorkspace(t, map[string]string{"fleet/harness.toml": plainHarness})
	for _, command := range []string{"check", "fmt", "describe"} {
		if result := w.run(command); result.status != 2 || !strings.Contains(result.stderr, `give "."`) {
			t.Errorf("%s: %+v", command, result)
		}
		if result := w.run(command, "."); result.status != 0 {
			t.Errorf("%s .: %+v", command, result)
		}
	}
}

func TestDescribeFitsAnOrdinaryFleetInATerminal(t *testing.T) {
	w := newWorkspace(t, nil)
	w.must(os.CopyFS(w.dir, os.DirFS("../../testdata/examples/fleet")))
	table := strings.Split(w.run("describe", "--no-files", ".").stdout, "\n")
	if len(table) < 5 || slices.ContainsFunc(table, func(row string) bool { return len(row) > 120 }) {
		t.Errorf("the table is:\n%s", strings.Join(table, "\n"))
	}
}
