package rules

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

func bound(format *schema.Format, scope schema.Scope, texts map[string]string) *config.Config {
	return boundFrom(load.MainName, texts[load.MainName], format, scope, texts)
}

func boundFrom(name, text string, format *schema.Format, scope schema.Scope, texts map[string]string) *config.Config {
	return config.Load(name, text, load.World{
		Format:  format,
		Files:   files.Overlay{Texts: texts, Base: files.Empty},
		ScopeOf: func(path string) schema.Scope { return map[string]schema.Scope{name: scope}[path] },
		Catalog: catalog.Embedded,
	}, nil)
}

func codesOf(format *schema.Format, text string) (codes []diag.Code) {
	loaded := bound(format, schema.Global, map[string]string{load.MainName: text})
	Check(loaded)
	for _, d := range loaded.Entry.Diagnostics {
		codes = append(codes, d.Code)
	}
	return codes
}

// snapshot is all that a pass could change.
type snapshot struct {
	states             map[*config.Field]config.State
	skipped, uncertain int
	partial            bool
}

func snapshotOf(c *checker) snapshot {
	s := snapshot{map[*config.Field]config.State{}, 0, len(c.UncertainNames), c.Partial}
	for _, file := range c.Files {
		for table := range file.TablesAndVariants() {
			if table.Skipped {
				s.skipped++
			}
			for _, field := range table.Fields {
				s.states[field] = field.State
			}
		}
	}
	return s
}

func changesBetween(t *testing.T, before, after snapshot) (changed changes) {
	t.Helper()
	if before.skipped != after.skipped || before.uncertain != after.uncertain || before.partial != after.partial {
		changed |= names
	}
	if len(before.states) != len(after.states) {
		changed |= fields
	}
	for field, old := range before.states {
		state, kept := after.states[field]
		if !kept || state < old {
			t.Errorf("the field %s was replaced, or moved up from state %d", field.Key.Name, old)
		}
		if state != old {
			changed |= fields
		}
	}
	return changed
}

func TestStagesChangeOnlyWhatTheyMay(t *testing.T) {
	data, err := os.ReadFile("../../../testdata/conformance/cases.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var given struct {
			ID    string
			Scope schema.Scope
			Files map[string]string
		}
		if err := json.Unmarshal([]byte(line), &given); err != nil {
			t.Fatal(err)
		}
		checkStages(t, given.ID, bound(schema.ConfigFormat, given.Scope, given.Files))
		checkStages(t, given.ID+" as a template", boundAsTemplate(given.Scope, given.Files))
	}
}

// boundAsTemplate puts each third line of the main file under a condition, and adds a settings file with a mistake.
func boundAsTemplate(scope schema.Scope, texts map[string]string) *config.Config {
	lines := strings.SplitAfter(texts[load.MainName], "\n")
	for i := 2; i < len(lines); i += 3 {
		lines[i] = "{{ if .on }}\n" + lines[i] + "{{ end }}\n"
	}
	text := strings.Join(lines, "") + "\n[harness.last]\nargv = ['{{ .chezmoi.homeDir }}/run']\n"
	texts[load.SettingsName] = "ignore = 1\n[policy]\nmodels = ['z-ai/*']\ndata_polcy = 'zdr'\n"
	return boundFrom(load.MainName+".tmpl", text, schema.ConfigFormat, scope, texts)
}

func checkStages(t *testing.T, name string, cfg *config.Config) {
	t.Helper()
	c := newChecker(cfg)
	for i, stage := range builtStages() {
		before := snapshotOf(c)
		for _, run := range stage.passes {
			run(c)
		}
		if changed := changesBetween(t, before, snapshotOf(c)); changed&^stage.mayChange != 0 {
			t.Fatalf("%s: stage %d changes %b, but may only change %b", name, i, changed, stage.mayChange)
		}
	}
	// Later checks share the trees, so binding and the rules must leave them as loading made them.
	for _, file := range cfg.Files {
		file.Finish()
	}
	for i, fresh := range load.Load(cfg.Entry.Path, cfg.Entry.Tree.Text, cfg.World, nil).Files {
		tree := cfg.Config.Files[i].Tree
		if !reflect.DeepEqual(tree.Root, fresh.Tree.Root) || !reflect.DeepEqual(tree.Errors, fresh.Tree.Errors) {
			t.Fatalf("%s: the tree of %s has changed", name, fresh.Path)
		}
	}
}
