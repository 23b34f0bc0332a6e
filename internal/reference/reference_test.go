package reference_test

import (
	"flag"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/pin-lsp/pin-lsp/internal/reference"
	"github.com/pin-lsp/pin-lsp/internal/yamlreader"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

var update = flag.Bool("update", false, "rewrite the generated pages")

func TestEveryCodeHasOneRule(t *testing.T) {
	var explained []diag.Code
	for _, topic := range reference.Topics() {
		for _, rule := range topic.Rules {
			explained = append(explained, rule.Code)
			if !strings.HasSuffix(rule.Summary, ".") || strings.Contains(rule.Summary, "\n") || rule.Reason == "" {
				t.Errorf("%s needs a one-line summary and a reason", rule.Code)
			}
		}
	}
	got, want := slices.Sorted(slices.Values(explained)), slices.Sorted(slices.Values(diag.Codes()))
	if !slices.Equal(got, want) {
		t.Errorf("explained:\n%v\nwant:\n%v", got, want)
	}
}

func TestExamples(t *testing.T) {
	for _, topic := range reference.Topics() {
		for _, rule := range topic.Rules {
			t.Run(string(rule.Code), func(t *testing.T) {
				if found := check(t, rule.Failing); len(found) != 1 || found[0].Code != rule.Code ||
					found[0].Severity != rule.Code.Severity() {
					t.Errorf("the failing example gives %+v", found)
				} else if text := found[0].Text(); !strings.Contains(text, "; ") && !strings.Contains(text, "which takes") {
					t.Errorf("%q names no way out, and some clients read nothing else", text)
				}
				if found := check(t, rule.Passing); len(found) != 0 {
					t.Errorf("the passing example gives %+v", found)
				}
			})
		}
	}
}

func TestPagesAreCurrent(t *testing.T) {
	for name, want := range map[string]string{"rules.md": reference.RulesPage(), "keys.md": reference.KeysPage()} {
		file := "../../docs/" + name
		if *update {
			if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		got, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if diff := udiff.Unified(name, "generated", strings.ReplaceAll(string(got), "\r\n", "\n"), want); diff != "" {
			t.Errorf("run `go test ./internal/reference -update`:\n%s", diff)
		}
	}
}

// exampleFiles holds an example's files, and nothing else.
type exampleFiles struct {
	files.Overlay
	modes map[string]fs.FileMode
}

func (e exampleFiles) Mode(name string) (fs.FileMode, error) {
	if mode, given := e.modes[name]; given {
		return mode, nil
	}
	return e.Overlay.Mode(name)
}

func check(t *testing.T, example []reference.File) []diag.Diagnostic {
	t.Helper()
	if len(example) == 0 {
		t.Fatal("an example is missing")
	}
	env := pincore.Env{Home: "/home/me"}
	place := func(file reference.File) string {
		if inHome, found := strings.CutPrefix(file.Path, "~/"); found {
			return path.Join(env.Home, inHome)
		}
		return path.Join(path.Dir(env.GlobalPath()), file.Path)
	}
	system := exampleFiles{files.Overlay{Texts: map[string]string{}, Base: files.Empty}, map[string]fs.FileMode{}}
	for _, file := range example {
		system.Texts[place(file)] = file.Text
		if mode, err := strconv.ParseUint(file.Mode, 8, 32); err == nil {
			system.modes[place(file)] = fs.FileMode(mode)
		}
	}
	run := pincore.Check
	if path.Ext(example[0].Path) == ".json" {
		run = pincore.CheckWire
	}
	// Four weeks after the snapshot, which is then still fresh, whenever it was taken.
	now := catalog.Embedded().Date().AddDate(0, 0, 28)
	var found []diag.Diagnostic
	for _, file := range run(place(example[0]), example[0].Text, pincore.Options{
		ReadYAML: yamlreader.Read, Files: system, Env: env, Now: now,
	}).Files {
		found = append(found, file.Diagnostics...)
	}
	return found
}
