package format_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/format"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

const (
	mainName = "harness.toml"
	// noValues stands for the values of a text that is not TOML.
	noValues = "none"
)

type conformanceCase struct {
	ID    string
	Scope pincore.Scope
	Files map[string]string
}

func conformanceCases(t testing.TB) []conformanceCase {
	t.Helper()
	data, err := os.ReadFile("../../testdata/conformance/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var cases []conformanceCase
	for line := range bytes.Lines(data) {
		var c conformanceCase
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

// meaning is what the daemon makes of a config: the codes of its findings, and its harnesses with their pins.
func (c conformanceCase) meaning() string {
	texts := map[string]string{}
	for name, text := range c.Files {
		texts["/work/"+name] = text
	}
	options := pincore.Options{Scope: c.Scope, Files: files.Overlay{Texts: texts, Base: files.Empty}}
	config := pincore.Check("/work/"+mainName, c.Files[mainName], options)
	var meaning strings.Builder
	for _, file := range config.Files {
		for _, d := range file.Diagnostics {
			fmt.Fprintln(&meaning, file.Path, d.Code)
		}
	}
	for _, harness := range config.Harnesses() {
		pin, _ := json.Marshal(harness.Pin) // A pin always encodes.
		fmt.Fprintln(&meaning, harness.Name, string(pin))
	}
	return meaning.String()
}

// checkText formats a text, checks what must hold for every text, and returns the result.
func checkText(t *testing.T, path, text string) string {
	t.Helper()
	once, err := format.Text(path, text)
	if err != nil {
		if once != text {
			t.Fatalf("%q was changed in spite of %v", text, err)
		}
		return text
	}
	if twice := formatted(t, path, once); twice != once {
		t.Fatalf("%q gives\n%s\nand then\n%s", text, once, twice)
	}
	visible := strings.NewReplacer(" ", "", "\t", "", "\r\n", "", "\n", "")
	if visible.Replace(once) != visible.Replace(text) {
		t.Fatalf("more than white space changed from %q to %q", text, once)
	}
	if before, after := values(text), values(once); before != after && path != templateName {
		t.Fatalf("%q has the values %s, but %q has %s", text, before, once, after)
	}
	return once
}

func values(text string) string {
	var decoded map[string]any
	if err := toml.Unmarshal([]byte(strings.TrimPrefix(text, syntax.BOM)), &decoded); err != nil {
		return noValues
	}
	return fmt.Sprintf("%q", decoded)
}

// scatterSpace puts white space at random between the tokens of a text, if it has no syntax error.
func scatterSpace(random *rand.Rand, text string) string {
	tree := syntax.Parse(text)
	if len(tree.Errors) > 0 {
		return text
	}
	var scattered strings.Builder
	done := 0
	for _, token := range tree.Tokens() {
		scattered.WriteString(text[done:token.Start])
		if token.Kind == syntax.LineBreak && random.IntN(3) == 0 {
			scattered.WriteString(" # note")
		}
		if token.Kind != syntax.Open && token.Kind != syntax.Close {
			scattered.WriteString([]string{"", "", " ", "  ", "\t"}[random.IntN(5)])
		}
		done = token.Start
	}
	return scattered.String() + text[done:]
}

func TestConformanceCasesKeepTheirMeaning(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range conformanceCases(t) {
		for _, scatter := range []bool{false, true} {
			after := conformanceCase{Scope: c.Scope, Files: map[string]string{}}
			for name, text := range c.Files {
				after.Files[name] = text
				if !strings.HasSuffix(name, ".toml") {
					continue
				}
				if scatter {
					c.Files[name] = scatterSpace(random, text)
				}
				after.Files[name] = checkText(t, name, c.Files[name])
			}
			if want, got := c.meaning(), after.meaning(); got != want {
				t.Errorf("%s: %q means\n%s\nbut %q means\n%s", c.ID, c.Files, want, after.Files, got)
			}
		}
	}
}

func FuzzFormat(f *testing.F) {
	for _, section := range examples(f) {
		f.Add(string(section.Data))
	}
	f.Add("0\n  [heAer\n!")
	f.Add("Zharness.d]\nZharness.e\nh")
	f.Add("\ufeff\n[harness.a]\r\nharness\t= 'pi'\t# a\r\nx\t= '''\n[b]\n'''\t# b")
	f.Fuzz(func(t *testing.T, text string) {
		before := conformanceCase{Scope: pincore.Global, Files: map[string]string{mainName: text}}
		result := checkText(t, mainName, text)
		after := conformanceCase{Scope: pincore.Global, Files: map[string]string{mainName: result}}
		if want, got := before.meaning(), after.meaning(); got != want {
			t.Errorf("%q means\n%s\nbut %q means\n%s", text, want, result, got)
		}
	})
}
