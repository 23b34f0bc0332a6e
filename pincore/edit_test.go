package pincore_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func edited(t *testing.T, text, harness, key string, value any) string {
	t.Helper()
	_, edits, err := checkGlobal(text).Edit(harness, key, value)
	if err != nil {
		t.Fatal(err)
	}
	return diag.Apply(text, edits)
}

func TestEditLeavesEveryOtherByteAlone(t *testing.T) {
	values := map[string]any{
		"description": "two\nlines, \"quotes\", \\ and \x1b 🚀", "quiet": true, "restart_delay": int64(5), "daily_cost_usd": 0.5, "skill_paths": []string{"a", "b"},
	}
	for how, save := range savings {
		text := save(soundConfig)
		for _, harness := range []string{"nightly", "pair", "script"} {
			for key, value := range values {
				set := edited(t, text, harness, key, value)
				if got := checkGlobal(set).Value(harness, key); !reflect.DeepEqual(got, value) {
					t.Errorf("%s: %s.%s reads back as %#v", how, harness, key, got)
				}
				if removed := edited(t, set, harness, key, nil); removed != text {
					t.Errorf("%s: setting and removing %s.%s left:\n%s", how, harness, key, removed)
				}
			}
		}
	}
}

func TestEditFollowsTheTablesStyle(t *testing.T) {
	const before = "[harness.a]\n  harness = 'pi'  # kind\n  prompt  = 'go' # task\n\n# next\n[harness.b]\n"
	for _, c := range []struct{ key, value, old, new string }{
		{"prompt", "stop", "'go'", "'stop'"},
		{"prompt", "don't", "'go'", `"don't"`},
		{"prompt", "go", "", ""},
		{"model", "m", "# task\n", "# task\n  model   = \"m\"\n"},
	} {
		if got, want := edited(t, before, "a", c.key, c.value), strings.Replace(before, c.old, c.new, 1); got != want {
			t.Errorf("%s = %q gave:\n%s", c.key, c.value, got)
		}
	}
}

func TestEditRefusesModelBesideAPinAsTheCheckerDoes(t *testing.T) {
	want := checkGlobal(strings.Replace(soundConfig, "[harness.pair]\n", "[harness.pair]\nmodel = \"m\"\n", 1)).Entry.Diagnostics[0].Text()
	if _, _, err := checkGlobal(soundConfig).Edit("pair", "model", "m"); err == nil || err.Error() != want {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestEditRefusesWhatItCannotWrite(t *testing.T) {
	checked := checkGlobal(soundConfig + "prompt = \"unclosed\n")
	for _, c := range []struct {
		harness, key string
		value        any
		want         string
	}{
		{"piar", "prompt", "x", `did you mean "pair"`},
		{"pair", "colour", "x", "no key"},
		{"pair", "model_pin", nil, "read-only"},
		{"pair", "prompt", struct{}{}, "not a value"},
		{"script", "prompt", "x", "until the error"},
	} {
		if _, _, err := checked.Edit(c.harness, c.key, c.value); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}
