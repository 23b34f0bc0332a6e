//go:build unix && hooks

package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// action is what these tests read of action.yml.
type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

type actionStep struct {
	Name, If, Shell, Run string
	Env                  map[string]string
}

const (
	checkStep = "Check the configs and the policy"
	diffStep  = "Compare with the merge base"
)

func readAction(w workspace) (text string, a action) {
	w.Helper()
	bytes, err := os.ReadFile("../../action.yml")
	w.must(err)
	w.must(yaml.Unmarshal(bytes, &a))
	return string(bytes), a
}

// pullRequest commits some files as origin/main, and then a change to them.
func pullRequest(t *testing.T, files, change map[string]string) workspace {
	t.Helper()
	w := newRepository(t, files)
	w.mustGit("update-ref", "refs/remotes/origin/main", "HEAD")
	w.change(change)
	w.mustGit("add", "--all")
	w.mustGit("commit", "--quiet", "--allow-empty", "--message", "change")
	return w
}

// actionRun is one run of the action.
type actionRun struct {
	statuses     map[string]int
	failed       bool
	log, summary string
}

// runAction runs the action's scripts as a runner does. Setup has commands for the shell that starts each.
func runAction(w workspace, setup string, given map[string]string) actionRun {
	w.Helper()
	_, a := readAction(w)
	inputs := map[string]string{}
	for name, input := range a.Inputs {
		inputs[name] = strings.ReplaceAll(input.Default, "${{ github.base_ref }}", "main")
	}
	inputs["build"] = "false"
	maps.Copy(inputs, given)

	root, err := filepath.Abs("../..")
	w.must(err)
	runner := workspace{w.TB, w.TempDir()}
	runner.change(map[string]string{"summary": "\n", "path": "\n"})
	setup += fmt.Sprintf("export GITHUB_ACTION_PATH=%q RUNNER_TEMP=%q GITHUB_PATH=%q GITHUB_STEP_SUMMARY=%q; ",
		root, runner.dir, runner.path("path"), runner.path("summary"))

	j := actionRun{statuses: map[string]int{}}
	for _, step := range a.Runs.Steps {
		isDue, isKnown := map[string]bool{
			"": !j.failed, "${{ !cancelled() }}": true, "inputs.build == 'true'": !j.failed && inputs["build"] == "true",
		}[step.If]
		if !isKnown {
			w.Fatalf("this test cannot work out %q", step.If)
		}
		if !isDue || step.Run == "" {
			continue
		}
		words := []string{setup}
		for dir := range strings.FieldsSeq(runner.read("path")) {
			words = append(words, fmt.Sprintf("PATH=%q:$PATH;", dir))
		}
		for name, expression := range step.Env {
			input := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
			words = append(words, fmt.Sprintf("%s=%q", name, inputs[input]))
		}
		runner.change(map[string]string{"step": step.Run})
		output, status := w.shell(strings.Join(words, " ") + " bash --noprofile --norc -eo pipefail " + runner.path("step"))
		j.statuses[step.Name], j.failed, j.log = status, j.failed || status != 0, j.log+output
	}
	j.summary = runner.read("summary")
	return j
}

func TestTheActionRecipeOnTheCasesOfTheGate(t *testing.T) {
	t.Parallel()
	for _, c := range gateCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			inputs := map[string]string{}
			if c.Files["pin-lsp.toml"] == "" {
				inputs["settings"] = ""
			}
			j := runAction(pullRequest(t, c.Files, c.Then), "", inputs)
			if !c.agrees(j.statuses[checkStep], j.statuses[diffStep]) || j.failed != (c.Want != "neither") {
				t.Errorf("%s should fail, but the statuses are %v:\n%s", c.Want, j.statuses, j.log)
			}
			if j.failed && !strings.Contains(j.log, "::error") && !strings.Contains(j.log, "::warning") {
				t.Errorf("no line is annotated:\n%s", j.log)
			}
			if !strings.Contains(j.summary, "does not enforce them yet") {
				t.Errorf("the summary lacks the audit record:\n%s", j.summary)
			}
		})
	}
}

func TestTheRecipesOnChangesToTheSettings(t *testing.T) {
	t.Parallel()
	const (
		config, settings = "team/harness.toml", "pin-lsp.toml"
		strict, lax      = "[policy]\ndata_policy = 'zdr'\n", "[policy]\npinned = true\n"
		fleet            = "# pin-lsp: scope=global\n" + teamReview
	)
	type texts = map[string]string
	weakened := changed(fleet, zdr, "")
	usual := texts{config: fleet, settings: strict}
	for name, c := range map[string]struct {
		files, change texts
		// passes is the verdict as it is, and passesIfAccepted that with a reviewer's label.
		passes, passesIfAccepted bool
	}{
		"a prompt":                       {usual, texts{config: changed(fleet, "Review", "Read")}, true, true},
		"the first policy":               {texts{config: fleet}, texts{settings: strict}, true, true},
		"the first policy and config":    {texts{"README": "Hello\n"}, usual, true, true},
		"a first policy that is not met": {texts{config: weakened}, texts{settings: strict}, false, false},
		"a breach":                       {usual, texts{config: weakened}, false, false},
		"the policy is loosened":         {usual, texts{settings: lax}, false, true},
		"the policy is emptied":          {usual, texts{settings: "\n"}, false, true},
		"the policy is deleted":          {usual, texts{settings: ""}, false, false},
		"the policy is broken":           {usual, texts{settings: "[policy\n"}, false, false},
		"a nearer policy":                {usual, texts{config: weakened, "team/" + settings: lax}, false, false},
		"a syntax error":                 {usual, texts{config: fleet + "[\n"}, false, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := pullRequest(t, c.files, c.change)
			if j := runAction(w, "", nil); j.failed == c.passes {
				t.Errorf("the action has the statuses %v:\n%s", j.statuses, j.log)
			}
			if j := runAction(w, "", texts{"accept-weaker": "true"}); j.failed == c.passesIfAccepted {
				t.Errorf("once accepted, the action has the statuses %v:\n%s", j.statuses, j.log)
			}
			if output, status := w.shell(recipe(t, "set -e\n")); (status == 0) != c.passes {
				t.Errorf("the commands exit with %d:\n%s", status, output)
			}
		})
	}
}

func TestTheActionRecipeLeavesOutLaterCommitsOnTheBase(t *testing.T) {
	t.Parallel()
	w := pullRequest(t, teamFiles, map[string]string{"README": "Hello\n"})
	w.mustGit("checkout", "--quiet", "origin/main")
	w.change(commitOf("", teamSettings, "2099", "2098").apply(t))
	w.commit()
	w.mustGit("update-ref", "refs/remotes/origin/main", "HEAD")
	w.mustGit("checkout", "--quiet", "-")
	if j := runAction(w, "", nil); j.statuses[diffStep] != 0 {
		t.Errorf("the statuses are %v:\n%s", j.statuses, j.log)
	}
	// A checkout that lacks the base compares nothing.
	if j := runAction(w, "", map[string]string{"base": "origin/gone", "accept-weaker": "true"}); j.statuses[diffStep] != 2 {
		t.Errorf("the statuses are %v:\n%s", j.statuses, j.log)
	}
}

func TestTheActionRecipeBuildsWhatItRuns(t *testing.T) {
	w := pullRequest(t, map[string]string{"harness/harness.toml": teamReview, "pin-lsp.toml": "\n"}, nil)
	// This takes the tests' own binary off the front of the path.
	j := runAction(w, offlineGo(t)+"PATH=${PATH#*:}; ", map[string]string{"build": "true"})
	if j.failed || len(j.statuses) != 4 {
		t.Errorf("the statuses are %v:\n%s", j.statuses, j.log)
	}
}

func TestTheActionRecipePassesActionlint(t *testing.T) {
	t.Parallel()
	w := newRepository(t, map[string]string{"README": "Hello\n"})
	text, a := readAction(w)
	// actionlint reads the steps only of a workflow, so the action is written as one too.
	inputs := strings.Join(slices.Collect(maps.Keys(a.Inputs)), ": {type: string}, ") + ": {type: string}"
	_, steps, _ := strings.Cut(text, "\n  steps:\n")
	asWorkflow := "on: {workflow_call: {inputs: {" + inputs + "}}}\n" +
		"jobs:\n  all:\n    runs-on: ubuntu-latest\n    steps:\n" + steps
	documented := changed(recipe(t, "uses:"), "OWNER/pin-lsp@COMMIT", "./pin-lsp")
	const pins, inner = ".github/workflows/pins.yml", ".github/workflows/steps.yml"
	w.change(map[string]string{"pin-lsp/action.yml": text, pins: documented, inner: asWorkflow})
	if output, status := w.shell("actionlint"); status != 0 {
		t.Fatalf("exit status %d:\n%s", status, output)
	}

	w.change(map[string]string{
		pins: changed(documented, "settings:", "policy:"), inner: changed(asWorkflow, `"$TREE"`, "$TREE"),
	})
	output, _ := w.shell("actionlint")
	if !strings.Contains(output, `input "policy" is not defined`) || !strings.Contains(output, "SC2086") {
		t.Errorf("actionlint and shellcheck miss the planted mistakes:\n%s", output)
	}
}
