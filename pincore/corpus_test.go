package pincore_test

import (
	"bufio"
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/pin-lsp/pin-lsp/internal/yamlreader"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// fixtureRoot is where a fixture's files lie, and fixtureNow is a day on which the embedded catalog is fresh.
const fixtureRoot = "/work/"

var fixtureNow = time.Date(2026, time.December, 15, 12, 0, 0, 0, time.UTC)

// fixture is a set of files, of which one is checked.
type fixture struct {
	ID    string
	Scope pincore.Scope
	Files map[string]string
	Loads bool
	Fault *struct {
		File      string
		FirstLine int `json:"first_line"`
		LastLine  int `json:"last_line"`
	}

	entry   string
	noFiles bool
	now     time.Time
}

func (f fixture) options() pincore.Options {
	texts := map[string]string{}
	for name, text := range f.Files {
		texts[fixtureRoot+name] = text
	}
	options := pincore.Options{Scope: f.Scope, Env: pincore.Env{Home: fixtureRoot + "home"}, Now: cmp.Or(f.now, fixtureNow)}
	options.ReadYAML = yamlreader.Read
	if !f.noFiles {
		options.Files = files.Overlay{Texts: texts, Base: files.Empty}
	}
	return options
}

func (f fixture) entryName() string { return cmp.Or(f.entry, "harness.toml") }

func (f fixture) check() *pincore.Config {
	return pincore.Check(fixtureRoot+f.entryName(), f.Files[f.entryName()], f.options())
}

// with returns the fixture with each file's text passed through change.
func (f fixture) with(change func(path, text string) string) fixture {
	changed := map[string]string{}
	for name, text := range f.Files {
		changed[name] = change(fixtureRoot+name, text)
	}
	f.Files = changed
	return f
}

func conformanceCases(tb testing.TB) []fixture {
	tb.Helper()
	var cases []fixture
	for _, set := range []string{"cases.jsonl", "newer.jsonl"} {
		data, err := os.ReadFile("../testdata/conformance/" + set)
		if err != nil {
			tb.Fatal(err)
		}
		// The names of installed packages stand for paths in the state directory.
		text := strings.ReplaceAll(string(data), `"../home/STATE/`, `"home/.local/state/`)
		for line := range strings.Lines(text) {
			var c fixture
			if err := json.Unmarshal([]byte(line), &c); err != nil {
				tb.Fatal(err)
			}
			cases = append(cases, c)
		}
	}
	return cases
}

const goldenSection = "want"

// goldenCases reads the archives of testdata/check. Lines such as "scope: project" in an archive's comment set its options.
func goldenCases(tb testing.TB) ([]fixture, []*txtar.Archive) {
	tb.Helper()
	paths, _ := filepath.Glob("../testdata/check/*.txtar")
	if len(paths) == 0 {
		tb.Fatal("no archives in testdata/check")
	}
	var cases []fixture
	var archives []*txtar.Archive
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		c := fixture{ID: path, Scope: pincore.Global, Files: map[string]string{}}
		for lines := bufio.NewScanner(strings.NewReader(string(archive.Comment))); lines.Scan(); {
			switch option, value, _ := strings.Cut(lines.Text(), ": "); option {
			case "scope":
				c.Scope, _ = pincore.ParseScope(value)
			case "entry":
				c.entry = value
			case "files":
				c.noFiles = value == "unknowable"
			case "now":
				c.now, _ = time.Parse(time.DateOnly, value)
			}
		}
		for _, file := range archive.Files {
			if file.Name != goldenSection {
				c.Files[file.Name] = strings.ReplaceAll(string(file.Data), "<BOM>", "\ufeff")
			}
		}
		cases, archives = append(cases, c), append(archives, archive)
	}
	return cases, archives
}

func allCases(tb testing.TB) []fixture {
	tb.Helper()
	golden, _ := goldenCases(tb)
	return append(golden, conformanceCases(tb)...)
}

func lineOf(text string, offset int) int { return strings.Count(text[:offset], "\n") + 1 }

func countWhere(c *pincore.Config, matches func(diag.Diagnostic) bool) (count int) {
	for _, file := range c.Files {
		for _, d := range file.Diagnostics {
			if matches(d) {
				count++
			}
		}
	}
	return count
}

func isError(d diag.Diagnostic) bool       { return d.Severity == diag.Error }
func isSyntaxError(d diag.Diagnostic) bool { return d.Code == diag.TOMLSyntax }

func messagesOf(c *pincore.Config) []string {
	var messages []string
	for _, file := range c.Files {
		for _, d := range file.Diagnostics {
			messages = append(messages, string(d.Code)+": "+d.Text())
		}
	}
	return messages
}
