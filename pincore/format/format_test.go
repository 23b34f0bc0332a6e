package format_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/pin-lsp/pin-lsp/internal/sample"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/format"
)

const examplesPath = "testdata/examples.txtar"

var update = flag.Bool("update", false, "rewrite the formatted sections in testdata")

func formatted(t testing.TB, path, text string) string {
	t.Helper()
	result, err := format.Text(path, text)
	if err != nil {
		t.Fatalf("%v:\n%s", err, text)
	}
	return result
}

// examples returns sections that take turns: a file, and what it is formatted to.
func examples(t testing.TB) []txtar.File {
	t.Helper()
	archive, err := txtar.ParseFile(examplesPath)
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func TestExamples(t *testing.T) {
	sections := examples(t)
	for i := 0; i < len(sections); i += 2 {
		name, text := sections[i].Name, string(sections[i].Data)
		if *update {
			sections[i+1].Data = []byte(formatted(t, name, text))
		}
		for _, lineBreak := range []string{"\n", "\r\n"} {
			want := strings.ReplaceAll(string(sections[i+1].Data), "\n", lineBreak)
			for _, input := range []string{strings.ReplaceAll(text, "\n", lineBreak), want} {
				if got := formatted(t, name, input); got != want {
					t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
				}
			}
		}
	}
	if *update {
		if err := os.WriteFile(examplesPath, txtar.Format(&txtar.Archive{Files: sections}), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestInvisibleCharacters(t *testing.T) {
	for text, want := range map[string]string{
		"":                             "",
		" \n\t\n":                      "",
		"a=1":                          "a = 1\n",
		"a=1\r\nb=2":                   "a = 1\r\nb = 2\r\n",
		"a=1 \r\n \n\n\tb=2\t\n\n ":    "a = 1\r\n\nb = 2\n",
		"a = 1 # note \t\n":            "a = 1 # note\n",
		"a = '''x \n\n\n y'''":         "a = '''x \n\n\n y'''\n",
		"route\t\t= 1\nproviders\t= 2": "route           = 1\nproviders       = 2\n",
		"\ufeff\n\n a=1":               "\ufeffa = 1\n",
		"\ufeff\n\n [a]":               "\ufeff\n[a]\n",
		"\ufeff [a]":                   "\ufeff[a]\n",
	} {
		if got := formatted(t, "harness.toml", text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestUnreadableTextIsLeftAlone(t *testing.T) {
	const text = "a=1\nb = hunter2\n"
	got, err := format.Text("harness.toml", text)
	syntaxError, ok := errors.AsType[*format.SyntaxError](err)
	if got != text || !ok || syntaxError.Line != 2 || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %q, %v", got, err)
	}
	for _, text := range []string{strings.Repeat("#", files.MaxSize+1), "a = " + strings.Repeat("[", 1000)} {
		if edits, err := format.Edits("harness.toml", text); edits != nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("got %d edits, %v", len(edits), err)
		}
	}
}

func BenchmarkFormat(b *testing.B) {
	text := strings.ReplaceAll(sample.Config(1000), " = ", "=")
	b.ReportAllocs()
	for b.Loop() {
		formatted(b, "harness.toml", text)
	}
}
