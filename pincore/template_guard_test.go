package pincore_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/pelletier/go-toml/v2"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

// cursorLine marks the line on which completion is tried.
const cursorLine = "#cursor"

// shaper writes templates with the harnesses a and b, in the shapes that make an edit hard.
type shaper struct{ *rand.Rand }

func (s shaper) oneOf(texts ...string) string { return texts[s.IntN(len(texts))] }

// block puts texts in the arms of a block. Each action has a line to itself, or shares it.
func (s shaper) block(lineEnd string, arms ...string) string {
	format := s.oneOf("{{ X }}", "{{ X -}}", "{{- X }}", "{{- X -}}")
	action := func(code string) string { return strings.Replace(format, "X", code, 1) + lineEnd }
	text := action(s.oneOf("if $.p", "if $.q", "if not $.p", "range $.list")) + arms[0]
	if len(arms) > 1 {
		text += action("else") + arms[1]
	}
	return text + action("end")
}

func (s shaper) statement(key, value, other string) string {
	line, otherLine := key+" = "+value+s.oneOf("\n", "\n", " # why\n"), key+" = "+other+"\n"
	switch s.IntN(14) {
	case 0:
		return s.block("\n", line)
	case 1:
		return s.block("\n", line, otherLine)
	case 2:
		return key + " = " + s.block("", value, other) + "\n"
	case 3:
		return key + " = {{ if $.p -}}\n" + value + "\n{{- else -}}\n" + other + "\n{{- end }}\n"
	case 4:
		return key + " = " + value + " " + s.block("\n", "# why\n")
	case 5:
		return s.block("", key+" = "+value) + "\n"
	}
	return line
}

func (s shaper) keys() string {
	lines := []string{s.statement("harness", `"pi"`, `"omp"`)}
	for _, line := range []string{
		s.statement(s.oneOf("workdir", "WorkDir"), `"/a"`, `"/b"`),
		s.statement("description", `"one"`, `"two"`),
		s.oneOf(s.statement("args", `["x", "y"]`, `["y"]`), `args = ["x"`+s.block("", `, "y"`)+"]\n"),
		cursorLine + "\n",
	} {
		if s.IntN(2) == 0 {
			lines = append(lines, line)
		}
	}
	s.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return strings.Join(lines, "")
}

func (s shaper) harness(name string) string {
	header := s.oneOf("[harness."+name+"]\n", "[harness."+name+"]\n", "["+name+"]\n")
	pinKeys := "route = \"openrouter\"\n" + s.statement("model", `"z-ai/glm-5.3"`, `"z-ai/glm-5.2"`) +
		s.statement("providers", `["deepinfra"]`, `["novita", "novita"]`)
	pin := strings.Replace(header, "]", ".model_pin]", 1) + pinKeys
	inlinePin := `model_pin = { attest = "model"` + s.block("", `, route = "openrouter"`) + " }\n"
	tail := s.oneOf("", "", s.statement("model", `"z-ai/glm-5.3"`, `"m"`), pin, pin, s.block("\n", pin), inlinePin)
	switch s.IntN(8) {
	case 0:
		return s.block("\n", header+s.keys()+tail)
	case 1:
		return s.block("\n", header+s.keys(), header+s.keys()) + tail
	case 2:
		return s.block("\n", header, "[harness.other]\n") + s.keys()
	case 3:
		return s.block("\n", header+s.keys()) + s.statement("quiet", "true", "false")
	case 4:
		return "[harness." + s.block("", name, "other") + "]\n" + s.keys()
	}
	return header + s.keys() + tail
}

// An attempt edits a text, which is a template or its rendering. It reports whether it made the edit.
type attempt func(name, text string) (string, bool)

var globalScope = pincore.Options{Scope: pincore.Global}

func setting(changes ...string) attempt {
	return func(name, text string) (string, bool) {
		var parsed []pincore.Change
		for _, change := range changes {
			one, _ := pincore.ParseChange(change)
			parsed = append(parsed, one)
		}
		result, err := pincore.Set(name, text, globalScope, pincore.Selection{Names: []string{"a"}}, parsed...)
		if err != nil {
			return text, false
		}
		return result.After.Entry.Text, true
	}
}

// onHarness tries an editor's feature on the header of the only harness a.
func onHarness(feature func(file *pincore.File, header diag.Range) []diag.Edit) attempt {
	return func(name, text string) (string, bool) {
		checked := pincore.Check(name, text, globalScope)
		named := slices.DeleteFunc(checked.Harnesses(), func(h pincore.Harness) bool { return h.Name != "a" })
		if len(named) != 1 {
			return text, false
		}
		edits := feature(checked.Entry, named[0].Header)
		return diag.Apply(text, edits), len(edits) > 0
	}
}

func completing(label string) attempt {
	return func(name, text string) (string, bool) {
		offset := strings.Index(text, cursorLine)
		if strings.Count(text, cursorLine) != 1 || !strings.HasSuffix(text[:offset], "\n") {
			return text, false
		}
		blank := strings.Replace(text, cursorLine, "m", 1)
		for _, item := range pincore.Check(name, blank, globalScope).Entry.Complete(offset+1, editor.CompletionOptions{}) {
			if item.Label == label {
				return diag.Apply(blank, append(item.Also, item.Edit)), true
			}
		}
		return text, false
	}
}

func fixing(name, text string) (string, bool) {
	return pincore.Fix(name, text, globalScope).Entry.Text, true
}

var attempts = map[string]attempt{
	"set a key":        setting("workdir=/x"),
	"set a new key":    setting("restart=always"),
	"remove keys":      setting("description=", "quiet="),
	"change a list":    setting("args-=x", "args+=z"),
	"set a pin":        setting("model_pin.route=openrouter", "model_pin.model=m", "model_pin.providers=novita"),
	"remove a pin key": setting("model_pin.attest=", "model_pin.providers="),
	"remove a pin":     setting("model_pin="),
	"complete a pin":   completing("model_pin on litellm"),
	"fix":              fixing,
	"edit": onHarness(func(file *pincore.File, header diag.Range) []diag.Edit {
		edits, _ := file.EditHarness(header.End-1, assign("prompt", "go"), assign("description", nil))
		return edits
	}),
	"rename": onHarness(func(file *pincore.File, header diag.Range) []diag.Edit {
		edits, _ := file.Rename(header.End-1, "renamed")
		return edits[file.Path]
	}),
	"add a pin": onHarness(func(file *pincore.File, header diag.Range) []diag.Edit {
		return append(file.Actions(header), editor.Action{})[0].Edits
	}),
}

// renderings runs a template for each value of its conditions.
func renderings(text string) (all []string) {
	parsed := template.Must(template.New("").Parse(text))
	for values := range 8 {
		var out strings.Builder
		data := map[string]any{"p": values&1 > 0, "q": values&2 > 0, "list": make([]int, values/4)}
		if err := parsed.Execute(&out, data); err != nil {
			panic(err)
		}
		all = append(all, out.String())
	}
	return all
}

// valuesOf is nil for a text that is not TOML.
func valuesOf(text string) map[string]any {
	values := map[string]any{}
	if toml.Unmarshal([]byte(text), &values) != nil {
		return nil
	}
	return values
}

// isBroken reports whether a rendering is not TOML, or trim marks have joined a comment to another line.
func isBroken(rendered string) bool {
	for line := range strings.Lines(rendered) {
		comment := line[max(0, strings.IndexByte(line, '#')):]
		if comment[0] == '#' && comment != "# why\n" && line != cursorLine+"\n" {
			return true
		}
	}
	return valuesOf(rendered) == nil
}

// To edit a template and then render it must give what rendering it and then editing the plain file gives.
func TestAnEditHoldsInEveryRendering(t *testing.T) {
	s, made := shaper{rand.New(rand.NewPCG(*templateSeed, 5))}, map[string]int{}
	for tried := 0; tried < 400; {
		text := s.oneOf("", s.harness("b")) + s.harness("a") + s.oneOf("", "\n"+s.harness("c"))
		before := renderings(text)
		if slices.ContainsFunc(before, isBroken) {
			continue
		}
		tried++
		for title, try := range attempts {
			edited, isMade := try(templateName, text)
			if !isMade || edited == text || made[title] < 0 {
				continue
			}
			made[title]++
			for i, got := range renderings(edited) {
				want, _ := try("harness.toml", before[i])
				if title == "fix" {
					got, _ = fixing("harness.toml", got) // Some fixes are refused, and those must still be possible.
				}
				if !reflect.DeepEqual(valuesOf(got), valuesOf(want)) && !isOwnMistake(before[i], want) {
					const format = "%s turned\n%s\ninto\n%s\nwhich renders as\n%s\nand not as\n%s"
					t.Errorf(format, title, text, edited, got, want)
					made[title] = -1 // One example is enough.
					break
				}
			}
		}
	}
	for title := range attempts {
		if made[title] < 10 && !t.Failed() {
			t.Errorf("%s was made only %d times", title, made[title])
		}
	}
	t.Log(made)
}

// isOwnMistake reports whether the plain file was refused an edit because of its headers.
func isOwnMistake(before, after string) bool {
	_, err := pincore.Set("harness.toml", before, globalScope, pincore.Selection{})
	_, isUnreadable := errors.AsType[*pincore.UnreadableError](err)
	return before == after && isUnreadable
}
