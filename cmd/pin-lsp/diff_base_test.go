package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

func TestDiffInAHookOfALinkedWorktree(t *testing.T) {
	w := newRepository(t, map[string]string{"a/harness.toml": strictJob})
	linked := newWorkspace(t, nil)
	w.mustGit("worktree", "add", "--quiet", "--detach", linked.dir)
	linked.change(map[string]string{"a/harness.toml": laxJob})
	diff := "'" + filepath.ToSlash(testbuild.Binary(t)) + "' diff --base HEAD "
	for _, line := range []string{diff + "a/harness.toml", diff + ".", "cd a && " + diff} {
		w.must(os.WriteFile(w.path(".git/hooks/pre-commit"), []byte("#!/bin/sh\n"+line+"\n"), 0o700))
		output, err := linked.git("", "commit", "--all", "--message", "weaken")
		if err == nil || !strings.Contains(output, "zdr -> provider-default") {
			t.Fatalf("%s: %v: %s", line, err, output)
		}
	}
}

func TestDiffInTheWorkTreeOfABareRepository(t *testing.T) {
	w, bare := newWorkspace(t, map[string]string{"a/harness.toml": strictJob}), t.TempDir()
	w.mustGit("init", "--quiet", "--bare", bare)
	w.mustGit("--git-dir", bare, "--work-tree", ".", "add", "a")
	w.mustGit("--git-dir", bare, "--work-tree", ".", "commit", "--message", "start")
	w.change(map[string]string{"a/harness.toml": laxJob})
	command := w.command("diff", "--base", "HEAD", "a/harness.toml")
	command.Env = append(command.Env, "GIT_DIR="+bare, "GIT_WORK_TREE=.")
	if output, _ := command.CombinedOutput(); !strings.Contains(string(output), "zdr -> provider-default") {
		t.Errorf("%s", output)
	}
}

func TestDiffFollowsANamedConfigThatWasRenamed(t *testing.T) {
	const old = "a/harness.toml"
	for _, name := range []string{old + ".tmpl", "a/private_harness.toml", "a/fleet.toml", "b/c/harness.toml"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newRepository(t, map[string]string{old: strictJob, "kept/harness.toml": laxJob, "x/harness.toml": laxJob})
			w.change(map[string]string{old: "", name: "# Moved.\n" + laxJob, "x": "", "y/harness.toml": laxJob})
			for _, path := range []string{old, name, "a", filepath.Dir(name), "."} {
				if status, got := w.differences("--base", "HEAD", path); status != 1 || got != "job data_policy weaker" {
					t.Errorf("%s: exit status %d with %q", path, status, got)
				}
			}
			if status, got := w.differences("--base", "HEAD", "y/harness.toml"); status != 0 || got != "" {
				t.Errorf("a plain move: exit status %d with %q", status, got)
			}
		})
	}
}

func TestDiffWithTheMergeBase(t *testing.T) {
	w := newRepository(t, map[string]string{"harness.toml": laxJob})
	w.change(map[string]string{"harness.toml": strictJob})
	w.commit()
	w.mustGit("branch", "trunk")
	w.mustGit("checkout", "--quiet", "--detach", "HEAD~1")
	w.commit()
	for base, want := range map[string]int{"trunk": 1, "trunk...": 0, "trunk...HEAD": 0, "trunk..HEAD": 2, "no...": 2} {
		if status, got := w.differences("--base", base); status != want {
			t.Errorf("%s: exit status %d with %q", base, status, got)
		}
	}
	w.mustGit("checkout", "--quiet", "--orphan", "apart")
	w.change(map[string]string{"README": "Another history."})
	w.commit()
	if status, got := w.differences("--base", "trunk..."); status != 2 || !strings.Contains(got, "no merge base") {
		t.Errorf("exit status %d with %q", status, got)
	}
}
