package config_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

func bound(format *schema.Format, scope schema.Scope, text string) *config.Config {
	scopeOf := func(string) schema.Scope { return scope }
	world := load.World{Format: format, Files: files.Empty, ScopeOf: scopeOf}
	return config.Load("harness.toml", text, world, nil)
}

func TestFieldsKeepTheirIdentity(t *testing.T) {
	loaded := bound(schema.ConfigFormat, schema.Global, "[harness.a]\nmodel = 'm'\n[harness.b]\nmodel = 'n'\n")
	harness := loaded.Find(schema.Harness, "a")
	field := harness.Field("model")
	harness.MarkAllUncertain()
	if harness.Field("model") != field || field.Text() != "m" {
		t.Error("adding fields moved one that was there")
	}
	if next := loaded.Find(schema.Harness, "b"); len(next.Fields) != 1 || next.Text("model") != "n" {
		t.Error("adding fields changed another table")
	}
}

func TestSpellingOfTheSchemaCounts(t *testing.T) {
	loaded := bound(schema.ConfigFormat, schema.Global, "[harness.a]\nModel = 'other'\nmodel = 'm'\n")
	if harness := loaded.Find(schema.Harness, "a"); harness.Text("model") != "m" || len(harness.Fields) != 2 {
		t.Errorf("model = %q, among %d fields", harness.Text("model"), len(harness.Fields))
	}
}

func TestPlainFormatNeedsNoHeaders(t *testing.T) {
	inner := &schema.Table{Name: "inner", Keys: []schema.Key{{Name: "word"}}}
	root := &schema.Table{Keys: []schema.Key{{Name: "inner", Type: schema.SubTable, Table: inner}}}
	format := &schema.Format{Root: root, ExactCase: true}
	for _, text := range []string{
		"[inner]\nword = 'w'\nWord = 'x'",
		"inner = { word = 'w', Word = 'x' }",
		"inner.word = 'w'\ninner.Word = 'x'",
		"\ufeff[inner]\nword = 'w'\nWord = [\n['inner']\n]",
	} {
		loaded := bound(format, schema.Global, text)
		table := loaded.Find(root, "").SubTable("inner")
		if table.Text("word") != "w" || len(table.Unknown) != 1 || loaded.Entry.BadHeaders != nil {
			t.Errorf("%q: word = %q, bad headers %v", text, table.Text("word"), loaded.Entry.BadHeaders)
		}
	}
}

func TestHeaderFaults(t *testing.T) {
	for _, c := range []struct {
		scope schema.Scope
		text  string
		want  config.Fault
	}{
		{schema.Global, "[harness.a.model_pin]", config.NoFault},
		{schema.Global, "[budget.prices.m]", config.NoFault},
		{schema.Global, "[harness.a.pin]", config.NoSuchTable},
		{schema.Global, "[server.key]", config.NoSuchTable},
		{schema.Global, "[[harness.a]]", config.ArrayHeader},
		{schema.Global, "[[server.key]]", config.ParentMissing},
		{schema.Global, `[harness."a.b"]`, config.DottedName},
		{schema.Global, "\ufeff[server]\nenabled = false", config.BehindBOM},
		{schema.Global, "[harness.a]\nprompt = \"\"\"\n[[x]]\n\"\"\"", config.InsideValue},
		{schema.Project, "[server]", config.OutOfScope},
		{schema.DropIn, "[a]", config.BareInDropIn},
	} {
		got := config.NoFault
		for _, bad := range bound(schema.ConfigFormat, c.scope, c.text).Entry.BadHeaders {
			got = bad.Fault
		}
		if got != c.want {
			t.Errorf("%q in %s: fault %d, want %d", c.text, c.scope, got, c.want)
		}
	}
}
