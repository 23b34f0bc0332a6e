package gotemplate

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"text/template/parse"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// outline writes a tree's values as key=text, with "?" for what is unknown and "*" for what only a branch has.
func outline(node *syntax.Node) string {
	var parts []string
	for child := range node.Children() {
		text := child.Text
		switch child.Kind {
		case syntax.Unknown:
			text = "?"
		case syntax.Broken:
			text = "!"
		case syntax.Array, syntax.Table:
			text = "(" + outline(child) + ")"
		}
		if child.Key != "" {
			text = child.Key + "=" + text
		}
		if child.Branch != node.Branch {
			text = "*" + text
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " ")
}

var readings = []struct{ text, want string }{
	{`a = "x{{ .b }}"`, `a=?`},
	{`a = {{ .b | quote }}`, `a=?`},
	{`a = ["x", {{ .b }}]`, `a=(x ?)`},
	{`a = "{{ "{{run.id}}" }}-{{ 1 }}"`, `a={{run.id}}-1`},
	{`a = "{{ .chezmoi.homeDir }}/x"`, `a=~/x`},
	{`a = "x {{ .chezmoi.homeDir }}"`, `a=?`},
	{"{{/* a = 0 */}}\n{{- $b := 1 -}}\na = 1 # {{ $b }}", `a=1`},
	{"a = \"x \n{{- /* }} */ -}}\n y\"", `a=xy`},
	{"{{ if .p }}\na = 1\n{{ else if .q }}\na = 2\n{{ else }}\na = 3\n{{ end }}", `*a=1 *a=2 *a=3`},
	{"a = 0\n{{- if eq .os 1 }}\nb = 1\n{{- end }}\n{{- if eq .os 2 }}\nb = 2\n{{- end }}\nc = 3", `a=0 *b=1 *b=2 c=3`},
	{`a = {{ if .p }}1{{ else }}2{{ end }}`, `*a=1 *a=2`},
	{`a = "{{ if .p }}x{{ end }}{{ if .q }}y{{ end }}"`, `a=?`},
	{`a = {{ if .p }}1{{ end }}{{ if not .p }}2{{ end }}`, `*a=1 *a=2`},
	{`a = {{ if .p }}1{{ else if .q }}2{{ end }}`, `*a=? *a=1 *a=2`},
	{`a = "{{ if .p }}x{{ else if .q }}y{{ end }}"`, `*a=? *a=y *a=x`},
	{`a = { b = [{{ range .c }}1,{{ end }}] }`, `a=(b=(?) ?) a=(b=(*1 ?) ?)`},
	{`{{ if .p }}# {{ end }}a = 1`, `*a=1`},
	{"{{ if false }}not TOML{{ end }}{{ define \"x\" }}nor this{{ end }}a = 1", `a=1`},
	{"{{ if .p }}{{ if not .p }}not TOML{{ end }}{{ end }}a = 1", `a=1`},
	{`a = [{{ range $i, $p := .b }}{{ if $i }}, {{ end }}"{{ $p }}"{{ end }}]`, `a=(?) a=(*? ?) a=?`},
	{"a = [\n\"x\",\n{{ template \"more\" }}\n]", `a=(x ?)`},
	{"[t]\n{{ include \"keys\" }}\na = 1\n{{ .k }} = 2", `t=(? a=1 ?)`},
	{"{{ template \"header\" }}\na = 1\n[t]", `t=()`},
	{"{{ range .n }}\n[t.{{ . }}]\na = 1\n[t.{{ . }}.u]\n{{ end }}", `*t=({{ . }}=(a=1 u=()))`},
	{"[t]\n{{ if .p }}\n[t.u]\na = 1\n{{ else }}\nb = 2\n{{ end }}", `t=(*u=(a=1) *b=2)`},
	{"[t]\n{{ if eq .r 1 }}\n[t.u]\n{{ end }}\n{{ if eq .r 2 }}\nb = 2\n{{ end }}", `t=(*u=(?) *b=2)`},
	{"[t]\n{{ if .p }}{{ if .q }}\n[u]\n{{ end }}{{ end }}\na = 1", `t=(?) *u=(*a=1)`},
	{"{{ if .p }}[t]{{ else }}[u]{{ end }}\na = 1", `*t=(*a=1) *u=(*a=1)`},
	{"# chezmoi:template:left-delimiter=\"<%\" right-delimiter=%>\na = \"{{model}}\"\nb = <% .b %>", `a={{model}} b=?`},
	{syntax.BOM + "{{ if .p -}}\r\na = 1\r\n{{ end -}}\r\n", `*a=1`},
	{"{{ range .n }}\na = 1\n{{ if .p }}{{ continue }}{{ end }}\nb = 2\n{{ end }}\nc = 3", `*a=1 *b=2 c=3`},
	{"[s]\n[t{{ if .p }}-{{ .n }}{{ end }}]\na = 1", `s=() *t=(*a=1) *t-{{ .n }}=(*a=1)`},
	{`a = {{ .q }}/x{{ .q }}`, `a=?`},
	{`a = [{{ .b }}.5, {{ .c }} {{ .d }}]`, `a=?`},
	{`a = '{{ .b | quote }}'`, `a=?`},
	{`a = """say {{ .b | quote }} """`, `a=?`},
	{"{{ if and\n  .p\n  .q }}\na = 1\n{{ end }}", `*a=1`},
}

func TestReadings(t *testing.T) {
	for _, c := range readings {
		tree, _ := Parse(c.text, syntax.Options{})
		if got := outline(tree.Root); got != c.want || tree.Errors != nil {
			t.Errorf("%s\n got %s %+v\nwant %s", c.text, got, tree.Errors, c.want)
		}
	}
}

var mistakes = []struct{ text, at, says string }{
	{`a = "{{ .mo"`, `{{ .mo`, "never closed"},
	{`a = "{{ .mo }"`, `{{ .mo }`, "never closed"},
	{`a = ["{{ .mo", "x"]`, `{{ .mo", "x`, "never closed"},
	{`a = {{ .mo`, `{{ .mo`, "never closed"},
	{"a = \"\"\"\nx {{ .mo \"\"\"", `{{ .mo`, "never closed"},
	{"{{", `{{`, "never closed"},
	{"{{/* why", `{{/* why`, "never closed"},
	{"{{ if .p\na = 1\n{{ else }}\na = 2\n{{ end }}", `{{ if .p`, "never closed"},
	{"{{ i\na = 1\n{{ else }}\na = 2\n{{ end }}", `{{ i`, "never closed"},
	{"{{ if .p }}\na = 1\n{{ el\na = 2\n{{ end }}", `{{ el`, "never closed"},
	{"{{ if .p }}\na = 1\n{{ en", `{{ en`, "never closed"},
	{"{{ if }}\na = 1\n{{ end }}", `{{ if }}`, "missing value for if"},
	{`a = "{{ }}"`, `{{ }}`, "missing value"},
	{`a = {{ (.b }}`, `{{ (.b }}`, "unclosed left paren"},
	{"{{ if .p }}\na = 1", `{{ if .p }}`, "block is never closed"},
	{"a = 1\n{{ end }}", `{{ end }}`, "closes no block"},
	{"{{ if .p }}{{ $b := 1 }}{{ end }}a = {{ $b }}", `$b`, "not declared"},
	{`{{ $b = 1 }}a = {{ $b }}`, `$b`, "not declared"},
	{`{{ $b := 1 }}{{ $b = 2 }}{{ if .p }}{{ $c = 1 }}{{ end }}`, `$c`, "not declared"},
	{`a = {{ if .p }}1{{ end }}`, `a =`, "has no value"},
	{`a = "{{untrusted event.body}}"`, `{{untrusted event.body}}`, "daemon's placeholders"},
	{`a = "{{run.id}}"`, `{{run.id}}`, "daemon's placeholders"},
	{`a = "{{event.sha?}}"`, `{{event.sha?}}`, "daemon's placeholders"},
	{"a = 1\n{{- if .p -}}\nb = 2\n{{- end }}", `{{- if .p -}}`, "trim marks"},
	{"a = 1\n{{ if .p }}\na = 2\n{{ end }}", `a`, "already defined"},
	{"{{ if .p }}\na = 1\n{{ end }}\n{{ if .p }}\na = 2\n{{ end }}", `a`, "already defined"},
	{"{{ if .p }}\n{{ else }}\na = oops\n{{ end }}", `oops`, "needs quotes"},
	{`a = {{ .chezmoi.homeDir }}/src`, `{{ .chezmoi.homeDir }}/src`, "no quotes"},
	{`a = {{ .chezmoi.hostname }} # why`, `{{ .chezmoi.hostname }}`, "no quotes"},
	{`a = ["x", {{ .b }}/{{ .c }}]`, `{{ .b }}/{{ .c }}`, "no quotes"},
	{`a = { b = {{ .n }}m }`, `{{ .n }}m`, "no quotes"},
	{`a = "{{ .b | quote }}"`, `{{ .b | quote }}`, "quotes of its own"},
	{`a = ['on {{ squote .b }}']`, `{{ squote .b }}`, "quotes of its own"},
	{`a = "{{ .b }}`, `"{{ .b }}`, "not closed"},
}

func TestOneMistakeIsOneErrorAndHidesNothing(t *testing.T) {
	for _, c := range mistakes {
		tree, _ := Parse("[t]\n"+c.text+"\n[witness]\nlast = \"{{ .z }}\"\n", syntax.Options{})
		if len(tree.Errors) != 1 || tree.Slice(tree.Errors[0].Range) != c.at ||
			!strings.Contains(tree.Errors[0].Message, c.says) {
			t.Errorf("%s: got %+v", c.text, tree.Errors)
		}
		if last := tree.Lookup("witness", "last"); last == nil || tree.Slice(last.Range) != `"{{ .z }}"` {
			t.Errorf("%s hides what follows: %s", c.text, outline(tree.Root))
		}
	}
}

func TestGuard(t *testing.T) {
	const text = "a = \"{{ .x }}\"\n{{ if .p }}\nb = 1\n{{ end }}\nc = {}\n"
	tree, template := Parse(text, syntax.Options{})
	at := func(part string) diag.Range {
		start := strings.Index(text, part)
		return diag.Range{Start: start, End: start + len(part)}
	}
	inBlock := at("b =").Start
	for name, c := range map[string]struct {
		edits  []diag.Edit
		anchor int
		want   error
	}{
		"a key beside an action": {[]diag.Edit{{Range: at("a"), Text: "z"}}, 0, nil},
		"in two branches": {
			[]diag.Edit{{Range: at("b"), Text: "z"}, {Range: at("c"), Text: "z"}}, 0, ErrCrossesBranch,
		},
		"over an action":         {[]diag.Edit{{Range: at(`"{{ .x }}"`)}}, 0, ErrTouchesAction},
		"in an action":           {[]diag.Edit{syntax.Insert(at(".x").Start, "z")}, 0, ErrTouchesAction},
		"a copy of an action":    {[]diag.Edit{syntax.Insert(0, "{{ .x }}")}, 0, ErrTouchesAction},
		"a brace beside a brace": {[]diag.Edit{syntax.Insert(at("{}").Start, "{")}, 0, ErrTouchesAction},
		"outside its branch":     {[]diag.Edit{{Range: at("c"), Text: "z"}}, inBlock, ErrCrossesBranch},
		"a move": {
			[]diag.Edit{{Range: at("b = 1\n")}, syntax.Insert(len(text), "b = 1\n")}, 0, ErrCrossesBranch,
		},
	} {
		if _, err := template.Guard(tree, c.edits, c.anchor); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	edits, err := template.Guard(tree, []diag.Edit{syntax.Insert(0, `d = "{{model}}"`)}, 0)
	if err != nil || edits[0].Text != `d = "{{ "{{model}}" }}"` {
		t.Errorf("a placeholder became %+v, %v", edits, err)
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		var text strings.Builder
		for i := range depth {
			fmt.Fprintf(&text, "{{ if .p%d }}", i)
		}
		return text.String() + strings.Repeat("{{ end }}", depth)
	}
	var chain strings.Builder
	for i := range 100 {
		fmt.Fprintf(&chain, "{{ else if eq .host %d }}a = %[1]d\n", i)
	}
	values := "b = [" + strings.Repeat("1,", 1<<15) + "]\n"
	comment := "#" + strings.Repeat("x", 1<<20) + "\n"
	for name, c := range map[string]struct {
		text    string
		refused bool
	}{
		"nesting at the limit":       {nested(128), false},
		"nesting past it":            {nested(129), true},
		"a long chain":               {"{{ if .p }}" + chain.String() + "{{ end }}", false},
		"a chain in a large file":    {comment + "{{ if .p }}" + chain.String() + "{{ end }}", true},
		"a chain after many values":  {values + "{{ if .p }}" + chain.String() + "{{ end }}", true},
		"endless actions":            {strings.Repeat("{{.a}}", 100_001), true},
		"endless code":               {"{{ f " + strings.Repeat("12345678", 300_000) + " }}", true},
		"endless half-typed actions": {strings.Repeat("{{\n", 20_000), true},
	} {
		if tree, _ := Parse(c.text, syntax.Options{}); tree.Refused != c.refused {
			t.Errorf("%s: refused = %t", name, tree.Refused)
		}
	}
}

// FuzzParse compares the reader with text/template/parse on the whole text, and checks every range in the tree.
func FuzzParse(f *testing.F) {
	for _, c := range readings {
		f.Add(c.text)
	}
	for _, c := range mistakes {
		f.Add(c.text)
	}
	f.Add("#{{ -}}  \n o\xb4b=")
	f.Fuzz(func(t *testing.T, text string) {
		tree, template := Parse(text, syntax.Options{})
		if tree.Refused {
			return
		}
		whole := parse.New("")
		whole.Mode = parse.SkipFuncCheck
		_, err := whole.Parse(text, "", "", map[string]*parse.Tree{})
		for _, mistake := range tree.Errors {
			tree.Slice(mistake.Range)
			// To assign to a variable that is not declared parses, and fails only when it is run.
			isAssignment := strings.HasPrefix(strings.TrimLeft(text[mistake.Range.End:], space), "=")
			isOurs := mistake.Code == diag.TemplateSyntax && !isAssignment
			if err == nil && isOurs && !strings.Contains(text, directiveMark) {
				t.Fatalf("%q parses, but has the error %+v", text, mistake)
			}
		}
		tree.Root.Walk(func(node *syntax.Node) bool {
			tree.Slice(node.Statement())
			tree.Slice(node.KeyRange)
			if node.Kind == syntax.String {
				tree.Slice(tree.Locate(node).Range(0, len(node.Text)))
			}
			return true
		})
		for _, header := range tree.Headers {
			tree.Slice(header.Section())
		}
		for offset := range min(len(text), 256) {
			tree.CursorAt(offset)
			template.BranchAt(offset)
		}
	})
}
