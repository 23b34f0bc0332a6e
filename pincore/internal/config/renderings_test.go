package config_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

var (
	templateCount = flag.Int("templates", 2000, "how many templates the property of renderings tries")
	templateSeed  = flag.Uint64("template-seed", 5, "the seed of those templates")
)

// writer makes a small template at random, from few enough keys and conditions that they often meet.
type writer struct {
	random *rand.Rand
	strings.Builder
	names int
}

func (w *writer) pick(choices ...string) string { return choices[w.random.IntN(len(choices))] }

func (w *writer) action(code string) {
	fmt.Fprintf(w, w.pick("{{ %s }}\n", "{{ %s }}\n", "{{ %s -}}\n", "{{- %s }}\n", "{{- %s -}}\n"), code)
}

func (w *writer) condition() string { return w.pick(".a", ".b", ".c", "not .a", "not .b") }

var statementsWithBlocks = []string{
	`model = {{ if %s }}"x"{{ else if %s }}"y"{{ else }}"z"{{ end }}`,
	`model = "{{ if %s }}x{{ end }}{{ if %s }}y{{ end }}"`,
	`args = [{{ if %s }}"x",{{ end }}{{ if %s }}"y"{{ end }}]`,
	`model_pin = { {{ if %s }}model = "x", {{ end }}route = "y"{{ if %s }}, attest = "z"{{ end }} }`,
}

func (w *writer) lines(depth int, inLoop bool) {
	for range 1 + w.random.IntN(3) {
		switch choice := w.random.IntN(14); {
		case choice < 4:
			key := w.pick("model", "workdir", "description", "prompt", "model_pin.model", "route")
			fmt.Fprintf(w, "%s = %q%s\n", key, w.pick("x", "y"), w.pick("", "", "", " # why", `{{ template "more" }}`))
		case choice == 4:
			w.WriteString(w.pick("# note\n", "# note\n", "{{ if .c }}# {{ end }}", "# {{ template \"more\" }}\n"))
		case choice == 5:
			w.names++
			fmt.Fprintf(w, "[harness.h%d%s]\n", w.names, w.pick("", "", "{{ if .b }}-2{{ end }}"))
		case choice == 6:
			fmt.Fprintf(w, "[harness.h%d.model_pin]\n", w.names)
		case choice == 7 && inLoop:
			w.action("if " + w.condition() + " }}{{ " + w.pick("break", "continue") + " }}{{ end")
		case choice == 8 && inLoop:
			w.action(w.pick("break", "continue"))
		case choice == 9:
			fmt.Fprintf(w, w.pick(statementsWithBlocks...)+"\n", w.condition(), w.condition())
		case depth > 0:
			isLoop := choice == 13
			if isLoop {
				w.action("range .rounds")
			} else {
				w.action("if " + w.condition())
			}
			w.lines(depth-1, inLoop || isLoop)
			if w.random.IntN(2) == 0 {
				if !isLoop && w.random.IntN(3) == 0 {
					w.action("else if " + w.condition())
				} else {
					w.action("else")
				}
				w.lines(depth-1, inLoop)
			}
			w.action("end")
		}
	}
}

func bind(name, text string) *config.Config {
	global := func(string) schema.Scope { return schema.Global }
	return config.Load(name, text, load.World{Format: schema.ConfigFormat, Files: files.Empty, ScopeOf: global}, nil)
}

// renderings runs the template for each value of its conditions, with no, one and two rounds of its loops.
func renderings(t *testing.T, text string) []string {
	t.Helper()
	parsed := template.Must(template.New("").Parse(text + "{{ define \"more\" }}\nrestart = \"no\"{{ end }}"))
	data := func(bits int) map[string]any {
		return map[string]any{"a": bits&1 > 0, "b": bits&2 > 0, "c": bits&4 > 0, "rounds": []any{}}
	}
	var all []string
	for bits := range 8 {
		for _, rounds := range [][]int{{}, {bits}, {7 - bits}, {bits, 7 - bits}, {bits ^ 1, bits ^ 2}} {
			top := data(bits)
			for _, round := range rounds {
				top["rounds"] = append(top["rounds"].([]any), data(round))
			}
			var out strings.Builder
			if err := parsed.Execute(&out, top); err != nil {
				t.Fatal(err)
			}
			all = append(all, out.String())
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// allows reports whether a template's table allows for the table of one rendering.
func allows(bound, rendered *config.Table) bool {
	for _, name := range bound.Schema.KeyNames() {
		field, written := bound.Field(name), rendered.Field(name)
		switch {
		case field != nil && field.State == config.Uncertain && !field.IsTemplated():
			// A misspelt key may stand for it, so it may be anything.
		case written == nil:
			if field != nil && !field.MayBeAbsent {
				return false
			}
		case field == nil:
			return false
		case name == schema.Pin.Name:
			if bound.Pin != nil && !allows(bound.Pin, rendered.Pin) {
				return false
			}
		case !field.IsTemplated():
			if !slices.Equal(field.List(), written.List()) {
				return false
			}
		case !field.HasUnknownPart():
			isSame := func(choice *syntax.Node) bool {
				return slices.Equal(config.NewField(field.Key, choice).List(), written.List())
			}
			if !slices.ContainsFunc(field.Choices(), isSame) {
				return false
			}
		}
	}
	return true
}

func TestBindingAllowsForEveryRendering(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(*templateSeed, 6)), 0
	for range *templateCount {
		w := writer{random: random}
		w.WriteString("[harness.h0]\n")
		w.lines(2, false)
		w.lines(2, false)
		bound := bind("harness.toml.tmpl", w.String())
		// These are reported as a whole, so that nothing rests on their tables.
		if bound.Entry.HasErrors() || bound.Partial {
			continue
		}
		for _, text := range renderings(t, w.String()) {
			rendered := bind("harness.toml", text)
			if rendered.Entry.HasErrors() {
				continue
			}
			for _, harness := range rendered.All(schema.Harness) {
				compared++
				allowsIt := func(table *config.Table) bool { return allows(table, harness) }
				if !slices.ContainsFunc(casesOf(bound, harness.Name), allowsIt) {
					t.Fatalf("no table allows for %s in\n%s\nof the template\n%s", harness.Name, text, w.String())
				}
			}
		}
	}
	if compared < *templateCount/2 {
		t.Errorf("only %d harnesses were compared", compared)
	}
}

func casesOf(c *config.Config, name string) []*config.Table {
	var cases []*config.Table
	for _, table := range c.All(schema.Harness) {
		if table.Name == name {
			cases = slices.AppendSeq(cases, table.Cases())
		}
	}
	return cases
}
