//go:build unix && hooks

package main

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// recipes returns the YAML blocks of docs/ci.md that hold a text.
func recipes(t *testing.T, text string) []string {
	t.Helper()
	page, err := os.ReadFile("../../docs/ci.md")
	if err != nil {
		t.Fatal(err)
	}
	var found []string
	for _, block := range codeBlock.FindAllStringSubmatch(string(page), -1) {
		if block[1] == "yaml" && strings.Contains(block[2], text) {
			found = append(found, block[2])
		}
	}
	if found == nil {
		t.Fatalf("no recipe holds %q", text)
	}
	return found
}

func exampleRepository(t *testing.T) workspace {
	t.Helper()
	w := newWorkspace(t, nil)
	w.must(os.CopyFS(w.dir, os.DirFS("../../testdata/examples/drop-ins")))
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

func TestThePreCommitRecipe(t *testing.T) {
	source, revision := sourceRepository(t)
	recipe := strings.NewReplacer("/path/to/pin-lsp", source, "COMMIT", revision).Replace(recipes(t, "repos:")[0])
	w := exampleRepository(t)
	w.change(map[string]string{".pre-commit-config.yaml": recipe})

	// The hook is built from the modules that are already on this machine.
	caches, err := exec.Command("go", "env", "GOMODCACHE", "GOCACHE").Output()
	w.must(err)
	modules, builds, _ := strings.Cut(strings.TrimSpace(string(caches)), "\n")
	environment := fmt.Sprintf("export GOPROXY=off GOMODCACHE=%q GOCACHE=%q PRE_COMMIT_HOME=%q; ",
		modules, builds, t.TempDir())
	// With the same flags, the hook's build finds its packages in that cache.
	environment += fmt.Sprintf("export GOFLAGS=%q CGO_ENABLED=%q; ", os.Getenv("GOFLAGS"), os.Getenv("CGO_ENABLED"))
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

func TestTheWorkflowRecipes(t *testing.T) {
	workflows := strings.Join(recipes(t, "run:"), "")
	steps := regexp.MustCompile(`run: (pin-lsp (\w+) .*)`).FindAllStringSubmatch(workflows, -1)
	if len(steps) < 4 {
		t.Fatalf("found only the steps %q", steps)
	}
	const runner = "export GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=summary.md; "
	for _, step := range steps {
		w := exampleRepository(t)
		w.mustGit("update-ref", "refs/remotes/origin/main", "HEAD")
		if output, status := w.shell(runner + step[1]); status != 0 {
			t.Errorf("%s: on the example, exit status %d:\n%s", step[1], status, output)
		}
		faults := faultsOf(w)
		if step[2] == "diff" {
			weaker := strings.Replace(w.read("harness.d/fixer.toml"), "deny-collection", "provider-default", 1)
			faults = map[string]map[string]string{"weaker": {"harness.d/fixer.toml": weaker}}
		}
		for code, changes := range faults {
			w.change(changes)
			output, status := w.shell(runner + step[1])
			written, _ := w.shell("cat pin-lsp.sarif summary.md")
			if status != 1 || !strings.Contains(output+written, code) {
				t.Errorf("%s: for %s, exit status %d:\n%s", step[1], code, status, output+written)
			}
			w.mustGit("reset", "--quiet", "--hard")
			w.mustGit("clean", "--quiet", "--force")
		}
	}
}
