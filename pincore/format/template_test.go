package format_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"text/template"
)

const templateName = "harness.toml.tmpl"

// renderings runs a template with each setting of .p and .q, and returns the values of the results.
func renderings(text string) []string {
	parsed, err := template.New("").Parse(text)
	if err != nil {
		return nil
	}
	var all []string
	for i := range 4 {
		var rendered strings.Builder
		data := map[string]any{"p": i&1 != 0, "q": i&2 != 0, "n": 7, "list": []int{1, 2}}
		if parsed.Execute(&rendered, data) != nil {
			return nil
		}
		all = append(all, values(rendered.String()))
	}
	return all
}

// checkTemplate reports whether formatting changed the text.
func checkTemplate(t *testing.T, text string) bool {
	t.Helper()
	result := checkText(t, templateName, text)
	before, after := renderings(text), renderings(result)
	for i, want := range before {
		if want != noValues && (after == nil || after[i] != want) {
			t.Fatalf("%q renders to %v, but %q to %v", text, before, result, after)
		}
	}
	return result != text
}

// templatePieces are lines and parts of lines. KEY stands for a new key.
var templatePieces = []string{
	"KEY=1\n", "  KEY  =  {{ .n }}\n", "KEY=\" a {{ .n }}  = b \"\n", "KEY=[ {{ .n }} ,2 ]\n", "\n\n\n", " [ KEY ]\n",
	"KEY='''\n x = {{- .n }}  \n\n\n'''\n", "KEY=[\n{{ range .list }} {{ . }} ,\n{{ end }}]\n",
	"KEY=\"a  \n {{- .n -}} \n  b\"\n",
	"{{ if .p }}KEY=1{{ else }} KEY=2{{ end }}\n", " {{- if .q }}\n  KEY=1\n{{- end }}\n",
	"{{ if .p }}# {{ end }}KEY=1\n",
	"{{ if .p }}#{{ end }}KEY=[ 1 ]\n", "# note  {{ .n -}}  \n  ", "{{/* a  =  \"\"\" */}}\n", "{{ $v :=  1 -}}\n",
	"KEY={{ if .p }}\"a  =b\"{{ else }}[ 1 ,2 ]{{ end }}\n", "KEY={{ \"'''\" }}\n a=b  \n{{ \"'''\" }}\n",
	"{{ define \"KEY\" }}  a=b  {{ end }}KEY=\"{{ template \"KEY\" }}\"\n", "KEY={{ .n }}{{ .n }}  # c\n",
	"{{ if .q }}KEY='''{{ end }}\n  KEYx=1\n{{ if .q }}'''{{ end }}\n",
}

func TestTemplatesRenderToTheSameValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const runs = 2000
	changed := 0
	for range runs {
		var text strings.Builder
		for i := range 1 + random.IntN(6) {
			piece := templatePieces[random.IntN(len(templatePieces))]
			text.WriteString(strings.ReplaceAll(piece, "KEY", fmt.Sprint("k", i)))
		}
		if checkTemplate(t, text.String()) {
			changed++
		}
	}
	if changed < runs/2 {
		t.Errorf("only %d of %d templates were changed", changed, runs)
	}
}

func FuzzFormatTemplate(f *testing.F) {
	for _, piece := range templatePieces {
		f.Add(" a=1\n" + piece + " b=2")
	}
	f.Add("\r K{{i}}")
	f.Add("{{A}}0\r")
	f.Add("#{{ -}}  \n o\xb4b=")
	f.Add("a=''\n x \x00\x10{{- .n }}  \n\n\n'''\n b=2")
	f.Fuzz(func(t *testing.T, text string) {
		// The test runs the template, and a loop over a large number would take long.
		if strings.Count(text, "range") == strings.Count(text, "range .list") {
			checkTemplate(t, text)
		}
	})
}
