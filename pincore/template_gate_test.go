package pincore_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// The properties here hold the gate against what text/template really renders.

// gateStatements has, for each key, the ways to write it. The first keeps to gatePolicy.
var gateStatements = map[string][]string{
	"harness":     {`harness = "pi"`, `harness = "omp"`, `harness = {{ if $.q }}"pi"{{ else }}"omp"{{ end }}`},
	"description": {`description = "a"`, `description = "{{ $.text }}"`, `description = "{{ $v }}"`},
	"args": {
		`args = ["--verbose"]`, `args = ["--model", "x"]`, `args = ["--{{ $.flag }}", "x"]`,
		`args = ["--verbose"{{ if $.p }}, "--model", "x"{{ end }}]`, `args = [{{ range $.flags }}"{{ . }}",{{ end }}]`,
	},
	"health_cmd": {`health_cmd = "true"`, `health_cmd = "codex exec x"`, `health_cmd = "{{ $.program }} x"`},
	"route":      {`route = "openrouter"`},
	"model":      {`model = "acme/big"`, `model = "acme/small"`, `model = "{{ $.model }}"`},
	"providers": {
		`providers = ["x"]`, `providers = ["x", "y"]`, `providers = ["z"]`,
		`providers = ["x"{{ if $.q }}, "z"{{ end }}]`, `providers = ["{{ if $.p }}x{{ else }}y{{ end }}"]`,
		`providers = ["x"{{ if $.q }}, "y"{{ end }}{{ if $.p }}, "z"{{ end }}]`,
		`providers = ["{{ if $.p }}x{{ else }}z{{ end }}"]`,
	},
	"data_policy": {
		`data_policy = "zdr"`, `data_policy = "deny-collection"`, `data_policy = "{{ $v }}"`,
		`data_policy = "{{ $.level }}"`, `data_policy = "{{ if $.p }}zdr{{ else }}deny-collection{{ end }}"`,
		`data_policy = {{ if $.q }}"zdr"{{ else }}"deny-collection"{{ end }}`,
		`data_policy = {{ if $.q }}"deny-collection"{{ else }}"zdr"{{ end }}`,
		`{{ template "strict" }}`, `{{ template "lax" }}`,
	},
	"attest": {`attest = "full"`, `attest = "model"`},
}

const gatePolicy = "[policy]\nproviders = ['x', 'y']\ndata_policy = 'zdr'\nmodels = ['acme/*']\nattest = 'full'\n"

var (
	gateConditions  = []string{"if $.p", "if $.q", "if not $.p", "if $w", "with $.q", "range $.once"}
	gateAssignments = []string{`{{ $v = "deny-collection" }}`, `{{ $v = "zdr" }}`, `{{ $w = $.q }}`, `{{ $w := $.p }}`}
	gateJumps       = []string{"{{ if $.p }}{{ continue }}{{ end }}", "{{ if $.q }}{{ break }}{{ end }}"}
)

// gateWriter makes a template, as a list of lines.
type gateWriter struct {
	*rand.Rand
	// One in oddity statements is not the plain one.
	oddity int
}

func (w gateWriter) statement(key string) []string {
	if w.IntN(w.oddity) > 0 {
		return []string{gateStatements[key][0]}
	}
	return []string{oneOf(w.Rand, gateStatements[key]...)}
}

// branched may put what write gives into a block.
func (w gateWriter) branched(write func() []string) []string {
	condition := oneOf(w.Rand, gateConditions...)
	action := func(code string) []string {
		return []string{fmt.Sprintf(oneOf(w.Rand, "{{ %s }}", "{{ %s }}", "{{- %s }}", "{{ %s -}}"), code)}
	}
	switch w.IntN(20) {
	case 0, 1, 2:
		return slices.Concat(action(condition), write(), action("else"), write(), action("end"))
	case 3:
		return slices.Concat(action(condition), write(), action("end"))
	case 4:
		return slices.Concat(action(condition), []string{oneOf(w.Rand, gateAssignments...)}, action("end"), write())
	case 5:
		lines := write()
		lines = slices.Insert(lines, w.IntN(len(lines)+1), oneOf(w.Rand, gateJumps...))
		return slices.Concat(action("range $.once"), lines, action("end"))
	}
	return write()
}

func (w gateWriter) table(header string, keys ...string) []string {
	lines := []string{header}
	for _, key := range keys {
		if len(gateStatements[key]) == 1 {
			lines = append(lines, w.statement(key)...)
		} else {
			lines = append(lines, w.branched(func() []string { return w.statement(key) })...)
		}
	}
	return lines
}

func (w gateWriter) template() []string {
	lines := []string{
		`{{ define "strict" }}`, `data_policy = "zdr"`, `{{ end }}`,
		`{{ define "lax" }}`, `data_policy = "deny-collection"`, `{{ end }}`,
		`{{ $v := "zdr" }}{{ $w := $.p }}`,
	}
	for _, name := range []string{"a", "b"}[:1+w.IntN(2)] {
		pinned := func() []string {
			return w.table("[harness."+name+".model_pin]", "route", "model", "providers", "data_policy", "attest")
		}
		lines = append(lines, w.branched(func() []string {
			extra := oneOf(w.Rand, "args", "health_cmd")
			return append(w.table("[harness."+name+"]", "harness", "description", extra), w.branched(pinned)...)
		})...)
	}
	return lines
}

// mutate makes one careless edit.
func (w gateWriter) mutate(lines []string) []string {
	lines = slices.Clone(lines)
	i, j := w.IntN(len(lines)), w.IntN(len(lines))
	key, _, _ := strings.Cut(lines[i], " ")
	switch w.IntN(6) {
	case 0:
		return slices.Delete(lines, i, i+1)
	case 1, 2:
		line := lines[i]
		lines = slices.Delete(lines, i, i+1)
		return slices.Insert(lines, min(max(i+w.IntN(9)-4, 0), len(lines)), line)
	case 3:
		// It swaps two lines that start alike.
		for !strings.HasPrefix(lines[j], key) {
			j = (j + 1) % len(lines)
		}
		lines[i], lines[j] = lines[j], lines[i]
	default:
		if ways := gateStatements[key]; ways != nil {
			lines[i] = oneOf(w.Rand, ways...)
		} else {
			lines[i] = strings.NewReplacer("$.p", "$.q", "$.q", "$.p", "if $w", "if not $w").Replace(lines[i])
		}
	}
	return lines
}

// gateRenderings renders a template for each machine. It returns nil if Go refuses it.
func gateRenderings(text string) []string {
	parsed, err := template.New("").Parse(text)
	var renderings []string
	for machine := 0; machine < 8 && err == nil; machine++ {
		data := map[string]any{
			"p": machine&1 > 0, "q": machine&2 > 0, "once": []int{1}, "text": "t",
			"flag": "name", "flags": []string{}, "program": "echo", "model": "acme/big", "level": "zdr",
		}
		if machine&4 > 0 {
			data["flag"], data["flags"], data["program"] = "model", []string{"--model", "x"}, "codex"
			data["model"], data["level"], data["once"] = "other/big", "provider-default", []int{1}[:machine&1]
		}
		var out strings.Builder
		err = parsed.Execute(&out, data)
		renderings = append(renderings, out.String())
	}
	if err != nil {
		return nil
	}
	return renderings
}

func checkWithSettings(name, text, settings string) *pincore.Config {
	texts := map[string]string{"/harness/pin-lsp.toml": settings}
	return pincore.Check("/harness/"+name, text, pincore.Options{Files: files.Overlay{Texts: texts, Base: files.Empty}})
}

func TestATemplatePassesThePolicyOnlyIfEveryRenderingDoes(t *testing.T) {
	w, passed, stopped := gateWriter{rand.New(rand.NewPCG(*templateSeed, 3)), 12}, 0, 0
	for range 1500 {
		lines := w.template()
		if w.IntN(2) == 0 {
			lines = w.mutate(lines)
		}
		text := strings.Join(lines, "\n") + "\n"
		if !checkWithSettings("harness.toml.tmpl", text, gatePolicy).Passes() {
			stopped++
			continue
		}
		passed++
		for _, rendering := range slices.Compact(gateRenderings(text)) {
			if checked := checkWithSettings("harness.toml", rendering, gatePolicy); checked.Loads() && !checked.Passes() {
				t.Fatalf("%s\npasses, but not\n%s\n%q", text, rendering, messagesOf(checked))
			}
		}
	}
	t.Logf("%d passed, and %d were stopped", passed, stopped)
	if min(passed, stopped) < 200 {
		t.Error("that is too few")
	}
}

// weakerIn returns the first weaker difference, or "". It fails if the two cannot be compared.
func weakerIn(before, after *pincore.Config) (string, error) {
	differences, err := pincore.Compare(before, after)
	for _, d := range differences {
		if d.Effect == pincore.Weaker {
			return fmt.Sprintf("%+v", d), err
		}
	}
	return "", err
}

func TestATemplatePassesDiffOnlyIfNoRenderingGotWeaker(t *testing.T) {
	w, passed, stopped := gateWriter{rand.New(rand.NewPCG(*templateSeed, 4)), 3}, 0, 0
	for range 300 {
		lines := w.template()
		text := strings.Join(lines, "\n") + "\n"
		before, old := checkWithSettings("harness.toml.tmpl", text, ""), gateRenderings(text)
		if weaker, _ := weakerIn(before, checkWithSettings("harness.toml.tmpl", "# A note.\n\n"+text, "")); weaker != "" {
			t.Fatalf("a comment before\n%s\nis %s", text, weaker)
		}
		for range 10 {
			edited := strings.Join(w.mutate(lines), "\n") + "\n"
			current := gateRenderings(edited)
			if old == nil || current == nil || slices.Equal(old, current) {
				continue
			}
			if weaker, err := weakerIn(before, checkWithSettings("harness.toml.tmpl", edited, "")); err != nil {
				continue
			} else if weaker != "" {
				stopped++
				continue
			}
			passed++
			for i := range old {
				a, b := checkWithSettings("harness.toml", old[i], ""), checkWithSettings("harness.toml", current[i], "")
				if weaker, _ := weakerIn(a, b); weaker != "" && a.Loads() && b.Loads() {
					t.Fatalf("from\n%s\nto\n%s\npasses, but on machine %d there is %s", text, edited, i, weaker)
				}
			}
		}
	}
	t.Logf("of the edits that change a rendering, %d passed, and %d were stopped", passed, stopped)
	if min(passed, stopped) < 200 {
		t.Error("that is too few")
	}
}
