//go:build unix && hooks

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// recipe returns the first block of docs/ci.md that holds a text.
func recipe(t *testing.T, text string) string {
	t.Helper()
	page, err := os.ReadFile("../../docs/ci.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range codeBlock.FindAllStringSubmatch(string(page), -1) {
		if strings.Contains(block[2], text) {
			return block[2]
		}
	}
	t.Fatalf("no recipe holds %q", text)
	return ""
}

func exampleRepository(t *testing.T) workspace {
	t.Helper()
	w := newWorkspace(t, nil)
	w.must(os.CopyFS(w.dir, os.DirFS("../../testdata/examples/drop-ins")))
	w.change(map[string]string{"pin-lsp.toml": "[policy]\nrequired = [\"harness\"]\n"})
	w.mustGit("init", "--quiet")
	w.commit()
	return w
}

// faultsOf maps a change to the example to the code that it must be refused with.
func faultsOf(example workspace) map[string]map[string]string {
	return map[string]map[string]string{
		"duplicate-name":    {"harness.d/copy.toml": example.read("harness.d/pair.toml")},
		"unknown-reference": {"harness.d/pair.toml": ""},
		"policy-":           {"pin-lsp.toml": "[policy]\nroutes = [\"anthropic\"]\n"},
	}
}

// sourceRepository commits the Go sources of this checkout, with changes that are not yet committed.
func sourceRepository(t *testing.T) (dir, revision string) {
	t.Helper()
	w := newWorkspace(t, nil)
	for _, name := range []string{"cmd", "internal", "pincore"} {
		w.must(os.CopyFS(w.path(name), os.DirFS("../../"+name)))
	}
	for _, name := range []string{"go.mod", "go.sum", ".pre-commit-hooks.yaml"} {
		text, err := os.ReadFile("../../" + name)
		w.must(err)
		w.change(map[string]string{name: string(text)})
	}
	w.mustGit("init", "--quiet")
	w.commit()
	return w.dir, strings.TrimSpace(w.mustGit("rev-parse", "HEAD"))
}

// offlineGo returns the commands with which a shell builds from what is already on this machine.
func offlineGo(t *testing.T) string {
	t.Helper()
	caches, err := exec.Command("go", "env", "GOMODCACHE", "GOCACHE").Output()
	if err != nil {
		t.Fatal(err)
	}
	modules, builds, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	// With the same flags, the build finds its packages in that cache.
	return fmt.Sprintf("export GOPROXY=off GOMODCACHE=%q GOCACHE=%q GOFLAGS=%q CGO_ENABLED=%q; ",
		modules, builds, os.Getenv("GOFLAGS"), os.Getenv("CGO_ENABLED"))
}

func TestThePreCommitRecipe(t *testing.T) {
	source, revision := sourceRepository(t)
	hooks := strings.NewReplacer("/path/to/pin-lsp", source, "COMMIT", revision).Replace(recipe(t, "repos:"))
	w := exampleRepository(t)
	w.change(map[string]string{".pre-commit-config.yaml": hooks})

	environment := offlineGo(t) + fmt.Sprintf("export PRE_COMMIT_HOME=%q; ", t.TempDir())
	const commit = "git add --all && git commit --message change"
	output, status := w.shell(environment + "pre-commit install && " + commit + " && pre-commit run --all-files")
	if status != 0 || strings.Count(output, "Passed") != 2 {
		t.Fatalf("on the example, exit status %d:\n%s", status, output)
	}
	for code, changes := range faultsOf(w) {
		w.change(changes)
		output, status := w.shell(environment + commit)
		if status == 0 || !strings.Contains(output, "["+code) {
			t.Errorf("%s: exit status %d:\n%s", code, status, output)
		}
		w.mustGit("reset", "--quiet", "--hard")
	}
}
