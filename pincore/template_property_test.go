package pincore_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"text/template"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

var templateSeed = flag.Uint64("template-seed", 13, "the seed of the templates that the properties make")

// templater turns TOML into a template, at random. Its conditions are .p, .q and, for each depth, an .os.
type templater struct {
	random *rand.Rand
	// hides allows unknown text, several conditions, and blocks that leave text out.
	hides bool
	data  map[string]any
	out   strings.Builder
	// origins has, for each line of the template, the line of the TOML that it holds, or 0.
	origins []int
}

// unit is a header, a statement or an empty line, with all the lines that it takes up.
type unit struct {
	text string
	line int
}

func unitsOf(text string) []unit {
	tree := syntax.Parse(text)
	var units []unit
	for start := 0; start < len(text); {
		end := tree.NextLine(start)
		for _, value := range tree.Multiline {
			if start <= value.Start && value.Start < end {
				end = tree.NextLine(value.End)
			}
		}
		units = append(units, unit{text[start:end], lineOf(text, start)})
		start = end
	}
	return units
}

func (w *templater) write(text string, line int) {
	w.out.WriteString(text)
	for range strings.Count(text, "\n") {
		w.origins = append(w.origins, line)
		if line > 0 {
			line++
		}
	}
}

func (w *templater) unknown(text string) string {
	name := "v" + strconv.Itoa(len(w.data))
	w.data[name] = text
	return "{{ $." + name + " }}"
}

func (w *templater) unit(u unit) {
	escape := strings.NewReplacer("{{", `{{ "{{" }}`).Replace
	text := escape(u.text)
	key, value, isStatement := strings.Cut(strings.TrimRight(u.text, "\r\n"), " = ")
	isSimple := isStatement && !strings.ContainsAny(key, `#"'[`) && !strings.ContainsAny(value, "#\n") &&
		strings.Trim(value, `"' `) != "" // An unknown value counts as one that is there.
	switch choice := w.random.IntN(12); {
	case choice == 0:
		w.write("{{/* why */ -}}\n", 0)
	case choice == 1:
		w.write("{{ $x := 1 -}}\n", 0)
	case !w.hides || !isSimple:
	case choice == 2:
		text = key + " = " + w.unknown(value) + "\n"
	case choice == 3 && len(value) > 2 && strings.Count(value, `"`) == 2 && value[0] == '"':
		text = key + ` = "` + w.unknown(value[1:len(value)-1]) + "\"\n"
	case choice == 4 && w.random.IntN(3) == 0:
		text = w.unknown(key+" = "+value) + "\n"
	case choice == 5:
		text = key + " = {{ if .q }}" + escape(value) + "{{ else }}" + w.unknown(value) + "{{ end }}\n"
	}
	w.write(text, u.line)
}

// The ways to write "either this or that".
var alternatives = [][3]string{
	{"if .p", "else", "end"},
	{"if not .p", "else", "end"},
	{"if .p", "end }}{{ if not .p", "end"},
	{"if .q", "else if .p", "else }}{{ fail }}{{ end"},
	{`if eq .os "linux"`, `end }}{{ if ne .os "linux"`, "end"},
	{`if eq .os "linux"`, `end }}{{ if eq .os "darwin"`, "end"},
}

func (w *templater) units(units []unit, depth int) {
	for len(units) > 0 {
		run := units[:1+w.random.IntN(len(units))]
		units = units[len(run):]
		if depth == 0 || w.random.IntN(2) == 0 {
			for _, u := range run {
				w.unit(u)
			}
			continue
		}
		actions := alternatives[w.random.IntN(3)]
		if w.hides {
			actions = alternatives[w.random.IntN(len(alternatives))]
		}
		for i := range actions {
			actions[i] = strings.ReplaceAll(actions[i], ".os", ".os"+strconv.Itoa(depth))
		}
		format := []string{"{{ %s }}\n", "{{ %s -}}\n", "{{- %s }}\n"}[w.random.IntN(3)]
		w.write(fmt.Sprintf(format, actions[0]), 0)
		w.units(run, depth-1)
		w.write(fmt.Sprintf(format, actions[1]), 0)
		if !w.hides || w.random.IntN(4) > 0 {
			w.units(run, depth-1)
		}
		w.write(fmt.Sprintf(format, actions[2]), 0)
	}
}

// templated makes a template of each TOML file of the config. It fails for those that are not plain lines of TOML.
func templated(c fixture, random *rand.Rand, hides bool) (made fixture, by map[string]*templater, ok bool) {
	made, by = c, map[string]*templater{}
	made.Files, made.entry = map[string]string{}, c.entryName()+".tmpl"
	maps.Copy(made.Files, c.Files)
	for _, file := range c.check().Files {
		name := strings.TrimPrefix(file.Path, fixtureRoot)
		if strings.HasPrefix(file.Text, syntax.BOM) || len(syntax.Parse(file.Text).Errors) > 0 {
			return made, nil, false
		}
		w := &templater{random: random, hides: hides, data: map[string]any{}}
		depth := 1
		if hides {
			depth = 2
		}
		w.units(unitsOf(strings.TrimSuffix(file.Text, "\n")+"\n"), depth)
		delete(made.Files, name)
		made.Files[name+".tmpl"], by[name] = w.out.String(), w
	}
	return made, by, true
}

// alwaysLoads renders the templates with text/template, for each value of the conditions.
func alwaysLoads(t *testing.T, c fixture, by map[string]*templater) bool {
	t.Helper()
	functions := template.FuncMap{"fail": func() (string, error) { return "", fmt.Errorf("not this machine") }}
	for values := range 36 {
		failed := false
		rendered := c.with(func(path, text string) string {
			w := by[strings.TrimPrefix(path, fixtureRoot)]
			if w == nil {
				return text
			}
			// The conditions name only two of these.
			systems := []string{"linux", "darwin", "windows"}
			w.data["p"], w.data["q"] = values&1 > 0, values&2 > 0
			w.data["os1"], w.data["os2"] = systems[values/4%3], systems[values/12]
			var out strings.Builder
			err := template.Must(template.New("").Funcs(functions).Parse(w.out.String())).Execute(&out, w.data)
			failed = failed || err != nil
			return out.String()
		})
		// A rendering that leaves out harness_d loads without its drop-ins, which says nothing about them.
		if checked := rendered.check(); !failed && (!checked.Loads() || len(checked.Files) < len(by)) {
			return false
		}
	}
	return true
}

func describeTemplates(made fixture, checked *pincore.Config) string {
	var text strings.Builder
	for _, file := range checked.Files {
		text.WriteString("--- " + file.Path + "\n" + file.Text)
	}
	return made.ID + "\n" + text.String() + strings.Join(messagesOf(checked), "\n")
}

func TestATemplateThatAlwaysLoadsHasNoError(t *testing.T) {
	random, tried := rand.New(rand.NewPCG(*templateSeed, 1)), 0
	for _, c := range conformanceCases(t) {
		made, by, ok := templated(c, random, true)
		if !c.Loads || !ok || !alwaysLoads(t, c, by) {
			continue
		}
		tried++
		if checked := made.check(); !checked.Loads() {
			t.Error(describeTemplates(made, checked))
		}
	}
	if tried < 300 {
		t.Errorf("only %d templates always load", tried)
	}
}

func TestAMistakeInATemplateIsFoundOnItsLine(t *testing.T) {
	random, tried := rand.New(rand.NewPCG(*templateSeed, 2)), 0
	for _, c := range conformanceCases(t) {
		made, by, ok := templated(c, random, false)
		if c.Loads || !ok {
			continue
		}
		tried++
		var want, got []string
		for _, file := range c.check().Files {
			for _, d := range file.Diagnostics {
				if isError(d) {
					want = append(want, fmt.Sprint(file.Path, ".tmpl:", lineOf(file.Text, d.Range.Start)))
				}
			}
		}
		checked := made.check()
		for _, file := range checked.Files {
			w := by[strings.TrimSuffix(strings.TrimPrefix(file.Path, fixtureRoot), ".tmpl")]
			for _, d := range file.Diagnostics {
				if isError(d) {
					got = append(got, fmt.Sprint(file.Path, ":", w.origins[lineOf(file.Text, d.Range.Start)-1]))
				}
			}
		}
		if !slices.Contains(got, want[0]) {
			t.Errorf("no error at %s in %s", want[0], describeTemplates(made, checked))
		}
	}
	if tried < 300 {
		t.Errorf("only %d templates have a mistake", tried)
	}
}
