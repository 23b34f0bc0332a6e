package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	mainFile = "# pin-lsp: scope=global\n[server]\nharness_d = \"~/.config/harness/harness.d\"\n"
	zdr      = `data_policy = "zdr"`
)

var strictJob, laxJob = onOpenRouter(deepseek, deepinfra, zdr), onOpenRouter(deepseek, deepinfra)

func newRepository(t *testing.T, texts map[string]string) workspace {
	t.Helper()
	w := newWorkspace(t, texts)
	w.mustGit("init", "--quiet")
	w.commit()
	return w
}

func (w workspace) mustGit(args ...string) string {
	w.Helper()
	output, err := w.git("", args...)
	if err != nil {
		w.Fatal(err, output)
	}
	return output
}

func (w workspace) commit() {
	w.mustGit("add", "--all")
	w.mustGit("commit", "--quiet", "--allow-empty", "--message", "change")
}

// change writes files, or removes those whose text is empty.
func (w workspace) change(texts map[string]string) {
	for name, text := range texts {
		w.must(os.RemoveAll(w.path(name)))
		if text != "" {
			w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
			w.must(os.WriteFile(w.path(name), []byte(text), 0o600))
		}
	}
}

// differences runs diff, and gives each record as "HARNESS KEY EFFECT".
func (w workspace) differences(args ...string) (status int, summary string) {
	w.Helper()
	got := w.run(append([]string{"diff", "--format", "json"}, args...)...)
	var records []struct{ Harness, Key, Effect string }
	if err := json.Unmarshal([]byte(got.stdout), &records); err != nil {
		return got.status, got.stderr
	}
	var each []string
	for _, r := range records {
		each = append(each, strings.TrimSpace(r.Harness+" "+r.Key+" "+r.Effect))
	}
	return got.status, strings.Join(each, ", ")
}

func TestDiffWithABase(t *testing.T) {
	type texts = map[string]string
	const policy = "[policy]\n" + zdr + "\n"
	fleet := texts{"f/harness.toml": mainFile, "f/harness.d/job.toml": strictJob}
	withPolicy := texts{"f/harness.toml": strictJob, "pin-lsp.toml": policy}
	for name, c := range map[string]struct {
		before, changes texts
		status          int
		want            string
	}{
		"a drop-in is weaker": {fleet, texts{"f/harness.d/job.toml": laxJob}, 1, "job data_policy weaker"},
		"a drop-in is renamed": {
			fleet, texts{"f/harness.d/job.toml": "", "f/harness.d/new.toml": strictJob}, 0, "",
		},
		"the last drop-in goes": {fleet, texts{"f/harness.d": ""}, 0, "job model_pin changed"},
		"the first drop-in comes": {
			texts{"f/harness.toml": mainFile}, texts{"f/harness.d/job.toml": unpinned("omp")}, 1, "job model_pin weaker",
		},
		"the config is new":  {nil, fleet, 0, "job model_pin changed"},
		"the config is gone": {fleet, texts{"f": ""}, 0, "job model_pin changed"},
		"the policy is gone": {
			withPolicy, texts{"pin-lsp.toml": ""}, 1, "policy.pinned weaker, policy.data_policy weaker",
		},
		"a nearer settings file hides the policy": {
			withPolicy, texts{"f/pin-lsp.toml": "ignore = []\n"}, 1, "policy.pinned weaker, policy.data_policy weaker",
		},
		"a policy comes with its exemptions": {
			texts{"f/harness.toml": strictJob},
			texts{"pin-lsp.toml": policy + "exempt = { job = 'why' }\n"},
			0, "policy.pinned stronger, policy.data_policy stronger",
		},
		"a gateway's URL is respelt": {
			texts{"f/harness.toml": gatewayPin}, texts{"f/harness.toml": changed(gatewayPin, ":4000", ":4000/")}, 0, "",
		},
		"a new config brings a policy": {nil, withPolicy, 0, "job model_pin changed"},
		"a new name is exempt": {
			texts{"f/harness.toml": strictJob, "pin-lsp.toml": policy + "exempt = { 'try-*' = 'no data' }\n"},
			texts{"f/harness.toml": strings.ReplaceAll(laxJob, "harness.job", "harness.try-job")},
			1, "try-job model_pin changed, try-job data_policy weaker, try-job policy weaker, job model_pin changed",
		},
		"an exemption comes": {
			withPolicy, texts{"pin-lsp.toml": policy + "[policy.exempt]\njob = \"why\"\n"}, 1, "policy.exempt weaker",
		},
		"a weaker pin breaks the policy": {withPolicy, texts{"f/harness.toml": laxJob}, 1, "job data_policy weaker"},
		"the policy is broken":           {withPolicy, texts{"pin-lsp.toml": "[policy]\npined = true\n"}, 2, "has errors"},
		"the old pin is broken": {
			texts{"f/harness.toml": strictJob + "attest = \n"}, texts{"f/harness.toml": strictJob}, 2, "HEAD:f",
		},
		"the drop-ins are out of sight": {texts{"f/harness.toml": mainFile}, nil, 2, "drop-ins cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newRepository(t, c.before)
			w.change(c.changes)
			state := func() string { return w.read(".git/index") + w.mustGit("--no-optional-locks", "status", "--short") }
			if c.before == nil {
				state = func() string { return "" } // There is no index yet.
			}
			before := state()
			for _, path := range []string{"f/harness.toml", "f", "."} {
				status, got := w.differences("--base", "HEAD", path)
				if status != c.status || got != c.want && (status != 2 || !strings.Contains(got, c.want)) {
					t.Errorf("%s: exit status %d with %q", path, status, got)
				}
			}
			if state() != before {
				t.Error("the index or the work tree changed")
			}
		})
	}
}

func TestDiffFollowsAConfigThatMovedOrIsNamedByADropIn(t *testing.T) {
	w := newRepository(t, map[string]string{"f/harness.toml": mainFile, "f/harness.d/job.toml": strictJob})
	w.change(map[string]string{"f/harness.d/job.toml": "", "f/harness.d/new.toml": laxJob})
	for _, path := range []string{"f/harness.d/new.toml", "f/harness.d/job.toml", "f/harness.d"} {
		if _, got := w.differences("--base", "HEAD", path); got != "job data_policy weaker" {
			t.Errorf("%s: %s", path, got)
		}
	}
	w.must(os.Rename(w.path("f"), w.path("g")))
	if _, got := w.differences("--base", "HEAD"); got != "job data_policy weaker" {
		t.Errorf("after a move: %s", got)
	}
}

func TestDiffFollowsAHarnessIntoAnotherConfig(t *testing.T) {
	w := newRepository(t, map[string]string{"f/harness.toml": mainFile, "f/harness.d/job.toml": strictJob})
	w.change(map[string]string{"f/harness.d/job.toml": "\n", "g/harness.toml": laxJob})
	const want = "job model_pin changed, job model_pin changed, job data_policy weaker"
	if status, got := w.differences("--base", "HEAD", "."); status != 1 || got != want {
		t.Errorf("exit status %d with %q", status, got)
	}
}

func TestDiffFollowsTheLinksOfTheRevision(t *testing.T) {
	w := newWorkspace(t, map[string]string{"strict/job.toml": strictJob, "lax/job.toml": laxJob})
	if err := os.Symlink("strict/job.toml", w.path("harness.toml")); err != nil {
		t.Skip(err)
	}
	w.mustGit("init", "--quiet")
	w.commit()
	w.must(os.Remove(w.path("harness.toml")))
	w.must(os.Symlink("lax/job.toml", w.path("harness.toml")))
	if _, got := w.differences("--base", "HEAD", "harness.toml"); got != "job data_policy weaker" {
		t.Error(got)
	}
}

func TestDiffSaysWhyItCannotReadARevision(t *testing.T) {
	w := newRepository(t, map[string]string{"harness.toml": strictJob})
	w.commit()
	shallow, plain := newWorkspace(t, nil), newWorkspace(t, map[string]string{"harness.toml": strictJob})
	shallow.mustGit("clone", "--quiet", "--no-local", "--depth", "1", w.dir, ".")
	for _, c := range []struct {
		in                   workspace
		revision, path, want string
	}{
		{shallow, "HEAD~1", ".", "shallow clone lacks"},
		{shallow, strings.TrimSpace(w.mustGit("rev-parse", "HEAD~1")), ".", "shallow clone lacks"},
		{w, "nope", ".", "has no revision"},
		{w, "--output=x", ".", "has no revision"},
		{w, "", ".", "--base is empty"},
		{w, "HEAD", "absent.toml", "does not exist"},
		{plain, "HEAD", ".", "cannot read revision"},
	} {
		if status, got := c.in.differences("--base="+c.revision, c.path); status != 2 || !strings.Contains(got, c.want) {
			t.Errorf("%s: exit status %d with %q", c.revision, status, got)
		}
	}
}

func TestDiffWithASettingsFileThatIsNewOrGone(t *testing.T) {
	w := newRepository(t, map[string]string{"harness.toml": strictJob})
	args := []string{"--base", "HEAD", "--settings", "ci/policy.toml"}
	w.change(map[string]string{"ci/policy.toml": "[policy]\npinned = true\n"})
	if status, got := w.differences(args...); status != 0 || got != "policy.pinned stronger" {
		t.Errorf("new: exit status %d with %q", status, got)
	}
	w.commit()
	w.change(map[string]string{"ci/policy.toml": ""})
	if status, got := w.differences(args...); status != 2 {
		t.Errorf("gone: exit status %d with %q", status, got)
	}
}
