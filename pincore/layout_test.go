package pincore_test

import (
	"reflect"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func TestFindLayout(t *testing.T) {
	const (
		main    = "[server]\nharness_d = \"agents\"\n"
		harness = "[harness.a]\nharness = \"codex\"\n"
		cargo   = "[package]\nname = \"x\"\n"
	)
	type texts = map[string]string
	for name, test := range map[string]struct {
		texts texts
		want  pincore.Layout
	}{
		"a repository": {
			texts{
				"r/pin-lsp.toml": "", "r/Cargo.toml": cargo, "r/harness.toml": harness,
				"r/x/work.toml": main, "r/x/agents/a.toml": harness, "r/x/old.toml": harness,
			},
			pincore.Layout{Main: "r/x/work.toml", DropIns: []string{"r/x/agents/a.toml"}, Settings: "r/pin-lsp.toml"},
		},
		"files with no directories": {
			texts{"a.toml": harness, "work.toml": main, "Cargo.toml": cargo},
			pincore.Layout{Main: "work.toml", DropIns: []string{"a.toml"}},
		},
		"a main file that names no directory": {
			texts{"harness.toml": harness, "harness.d/a.toml": harness, "old/b.toml": harness},
			pincore.Layout{Main: "harness.toml", DropIns: []string{"harness.d/a.toml"}},
		},
		"drop-ins alone": {
			texts{"harness.d/a.toml": harness, "harness.d/b.toml": ""},
			pincore.Layout{DropIns: []string{"harness.d/a.toml", "harness.d/b.toml"}},
		},
		"no config": {texts{"Cargo.toml": cargo}, pincore.Layout{DropIns: []string{}}},
	} {
		if got := pincore.FindLayout(test.texts); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}
