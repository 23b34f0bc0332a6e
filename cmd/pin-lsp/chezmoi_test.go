//go:build chezmoi

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// applyChezmoi installs a source into a new home with the real chezmoi.
func applyChezmoi(t *testing.T, source workspace, data string) (home workspace, err error) {
	t.Helper()
	home = newWorkspace(t, map[string]string{".config/chezmoi/chezmoi.toml": "[data]\n" + data})
	command := exec.CommandContext(t.Context(), "chezmoi", "apply", "--force", "--no-tty", "--source", source.dir)
	command.Env = append(homeAt(home.dir), "PATH="+os.Getenv("PATH"))
	output, err := command.CombinedOutput()
	if exitStatus(err) < 0 {
		t.Fatal(err)
	}
	if err != nil {
		err = fmt.Errorf("%w: %s", err, output)
	}
	return home, err
}

const installedMain = ".config/harness/harness.toml"

func TestChezmoiRendersTheExampleToConfigsThatLoad(t *testing.T) {
	source := newChezmoiRepository(t)
	for data, harnesses := range map[string]int{
		"work = false\nserver = false": 1, "work = true\nserver = false": 3,
		"work = false\nserver = true": 3, "work = true\nserver = true": 5,
	} {
		home, err := applyChezmoi(t, source, data)
		home.must(err)
		if status, found := home.findings("--strict", installedMain); status != 0 {
			t.Errorf("%s: %+v", data, found)
		}
		described := home.run("describe", "--format", "json", installedMain).stdout
		if got := strings.Count(described, `"name":`); got != harnesses {
			t.Errorf("%s: %d harnesses, want %d", data, got, harnesses)
		}
	}
}

// Each text follows a command's header. We report an error exactly if, for some .p, chezmoi fails or
// renders a config that is refused. After --fix, those that are marked work.
func TestChezmoiAgrees(t *testing.T) {
	const argv = "argv = [\"run\"]\n"
	for text, isFixable := range map[string]bool{
		`argv = ["run", "{{run.date}}"]`:                           true,
		`argv = ["run", "{{ run.id? }}"] # {{harness.name}}`:       true,
		`argv = ["run", "{{ "{{run.date}}" }}"]`:                   false,
		"argv = ['run', '{{`{{run.date}}`}}']":                     false,
		`argv = ["run", "{{ "{{" }}run.dat}}"]`:                    false,
		`argv = ["run", "{{ .p "]`:                                 false,
		`argv = ["{{ .chezmoi.homeDir }}/run"]`:                    false,
		`argv = {{ list "run" "x" | toJson }}`:                     false,
		`argv = ["run"{{ if .p }}, "x"{{ end }}]`:                  false,
		`argv = ["run"{{ if .p }} "x"{{ end }}]`:                   false,
		`argv = [{{ range list "a" "b" }}"{{ . }}", {{ end }}]`:    false,
		argv + "{{- if .p -}}\nenabled = true\n{{- end }}":         false,
		argv + "{{- if .p }}\nenabled = true\n{{- end }}":          false,
		argv + "{{ if .p }}\nenabled = true":                       false,
		argv + "{{ with .p }}enabled = {{ . }}{{ else }}{{ end }}": false,
		argv + "{{ if .p }}{{ $a := 1 }}{{ end }}# {{ $a }}":       false,
		argv + "{{ if .p }}\n" + argv + "{{ end }}":                false,
		argv + "{{/* a comment */ }}":                              false,
		"# chezmoi:template:left-delimiter=\"<<\" right-delimiter=\">>\"\n" +
			`argv = ["run", "{{run.date}}", "<< .p >>"]`: false,
	} {
		const name = "dot_config/harness/private_harness.toml.tmpl"
		source := newWorkspace(t, map[string]string{name: "[harness.job]\nharness = \"command\"\n" + text + "\n"})
		works := func() bool {
			for _, data := range []string{"p = true", "p = false"} {
				home, err := applyChezmoi(t, source, data)
				if err != nil || home.run("check", installedMain).status != 0 {
					return false
				}
			}
			return true
		}
		if result := source.run("check", "."); (result.status == 0) != works() {
			t.Errorf("%s\nchezmoi disagrees with:\n%s", text, result.stdout)
		}
		if isFixable && (source.run("check", "--fix", ".").status != 0 || !works()) {
			t.Errorf("%s\nis not fixed:\n%s", text, source.read(name))
		}
	}
}

func TestChezmoiInstallsTheDropInsThatWeRead(t *testing.T) {
	const main = "private_dot_config/readonly_harness/harness.toml.tmpl"
	texts := map[string]string{main: "[server]\nharness_d = \"harness.d\"\n"}
	for i, name := range []string{
		"z.toml", "private_a.toml", "create_private_readonly_b.toml.tmpl", "empty_executable_c.toml.tmpl",
		"literal_run_d.toml", "dot_e.toml", ".f.toml", "g.txt.tmpl",
	} {
		const dropIns = "private_dot_config/readonly_harness/exact_private_harness.d/"
		texts[dropIns+name] = fmt.Sprintf("[harness.h%d]\nharness = \"pi\"\n", i)
	}
	source := newWorkspace(t, texts)
	home, err := applyChezmoi(t, source, "")
	t.Cleanup(func() { home.must(os.Chmod(filepath.Dir(home.path(installedMain)), 0o700)) })
	home.must(err)
	names := func(described string) (names []string) {
		for line := range strings.Lines(described) {
			if strings.Contains(line, `"name":`) {
				names = append(names, line)
			}
		}
		return names
	}
	want := names(home.run("describe", "--format", "json", installedMain).stdout)
	got := names(source.run("describe", "--format", "json", main).stdout)
	if len(want) != 6 || fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("we read %q, and chezmoi installs %q", got, want)
	}
}
