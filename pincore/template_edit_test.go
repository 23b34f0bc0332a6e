package pincore_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

const templateName = "harness.toml.tmpl"

func checkTemplate(text string) *pincore.Config {
	return fixture{Scope: pincore.Global, entry: templateName, Files: map[string]string{templateName: text}}.check()
}

// editsAt asks every feature about an offset, and collects the edits that they offer for the file.
func editsAt(file *pincore.File, offset int) (offered [][]diag.Edit) {
	file.Hover(offset, editor.Markdown)
	file.References(offset, true)
	file.Definition(offset)
	completions := file.Complete(offset, editor.CompletionOptions{})
	for _, item := range completions[:min(len(completions), 3)] {
		offered = append(offered, append(item.Also, item.Edit))
	}
	for _, action := range file.Actions(diag.Range{Start: offset, End: offset}) {
		offered = append(offered, action.Edits, action.ConfigEdits[file.Path])
	}
	renamed, _ := file.Rename(offset, "another")
	offered = append(offered, renamed[file.Path])
	for _, change := range []pincore.Change{
		{Key: "description", Value: "{{model}}"},
		{Key: "model_pin.model", Value: "m"},
		{Key: "model_pin"},
		{Key: "harness"},
	} {
		edits, _ := file.EditHarness(offset, change)
		offered = append(offered, edits)
	}
	return offered
}

// requireActionsKept tries the file's fixes, and the other features at some offsets.
func requireActionsKept(t *testing.T, file *pincore.File, offsets []int) (count int) {
	t.Helper()
	file.Symbols()
	file.Folds()
	file.Links()
	file.Hints(diag.Range{End: len(file.Text)})
	end := 0
	for _, token := range file.Tokens() {
		if token.Range.Start < end {
			t.Fatalf("tokens overlap at %d of:\n%s", end, file.Text)
		}
		end = token.Range.End
	}
	offered := [][]diag.Edit{file.DeclareScope(pincore.Global)}
	for _, d := range file.Diagnostics {
		for _, fix := range d.Fixes {
			if !gotemplate.FixesActions(d.Code) {
				offered = append(offered, fix.Edits)
			}
		}
	}
	for _, offset := range offsets {
		offered = append(offered, editsAt(file, offset)...)
	}
	_, template := gotemplate.Parse(file.Text, syntax.Options{})
	for _, edits := range offered {
		diag.Apply(file.Text, edits) // It panics on edits that overlap or lie outside.
		if slices.ContainsFunc(edits, func(edit diag.Edit) bool { return template.HasAction(edit.Range) }) {
			t.Fatalf("%+v touches an action of:\n%s", edits, file.Text)
		}
		count += len(edits)
	}
	return count
}

func TestNoEditTouchesAnAction(t *testing.T) {
	random, count := rand.New(rand.NewPCG(*templateSeed, 3)), 0
	for i, c := range conformanceCases(t) {
		if i%4 > 0 {
			continue
		}
		made, _, ok := templated(c, random, true)
		if !ok {
			continue
		}
		file := made.check().Entry
		count += requireActionsKept(t, file, random.Perm(len(file.Text))[:min(len(file.Text), 4)])
	}
	if count < 1000 {
		t.Errorf("only %d edits were offered", count)
	}
}

func TestEditInATemplate(t *testing.T) {
	const before = "{{ if .on -}}\n[harness.a]\nharness = \"pi\"\nworkdir = \"{{ .dir }}\"\n" +
		"{{- if .p }}\ndescription = \"p\"\nmodel = \"m\"\n{{- else }}\ndescription = \"q\"\n{{- end }}\n{{ end -}}\n"
	for _, c := range []struct {
		key      string
		value    any
		old, new string
	}{
		{"prompt", "{{model}}", "dir }}\"\n", "dir }}\"\nprompt = \"{{ \"{{model}}\" }}\"\n"},
		{
			"description", "r", "\"p\"\nmodel = \"m\"\n{{- else }}\ndescription = \"q\"",
			"\"r\"\nmodel = \"m\"\n{{- else }}\ndescription = \"r\"",
		},
		{"model", nil, "model = \"m\"\n", ""},
		{key: "model", value: "n"},
		{key: "workdir", value: "/srv"},
		{key: "workdir"},
		{key: "prompt", value: "{{ .secret }}"},
	} {
		_, edits, err := checkTemplate(before).Edit("a", c.key, c.value)
		got, want := diag.Apply(before, edits), strings.Replace(before, c.old, c.new, 1)
		if got != want || (err != nil) != (c.old == "") {
			t.Errorf("%s = %v: %v\n%s", c.key, c.value, err, got)
		}
	}
}

func TestATrimMarkDoesNotSwallowTheScopeComment(t *testing.T) {
	const text = "{{- /* why */ -}}\n[harness.a]\nharness = \"pi\"\n"
	declared := diag.Apply(text, checkTemplate(text).Entry.DeclareScope(pincore.Project))
	checked := pincore.Check(templateName, declared, pincore.Options{})
	if checked.Entry.Scope != pincore.Project || len(checked.Harnesses()) != 1 {
		t.Errorf("it became:\n%s", declared)
	}
}

func FuzzTemplate(f *testing.F) {
	names, _ := filepath.Glob("../testdata/examples/chezmoi/*/*/*/*.tmpl")
	for _, name := range names {
		text, _ := os.ReadFile(name)
		f.Add(string(text), 40)
	}
	f.Add(`harnessx]{{if.{{if 
{{/**/harness=""
e{{else if .p 
harness = ""
}}t = "triage"
{{ else }}{{ fail }}{{ end }}
{{- else if .p }}
{{- else }}{{ fail }}{{ end }}
{{ $x := 1 -}}
sc`, 677)
	f.Add("[se{{ range .x }}ver]\nharness_d = 1\n", 0)
	random := rand.New(rand.NewPCG(13, 4))
	for i, c := range conformanceCases(f) {
		if i%40 == 0 {
			made, _, _ := templated(c, random, true)
			f.Add(made.Files[templateName], i)
		}
	}
	f.Fuzz(func(t *testing.T, text string, offset int) {
		checked := checkTemplate(text)
		requireInBounds(t, checked)
		requireActionsKept(t, checked.Entry, []int{int(uint(offset) % uint(len(text)+1))})
	})
}
