package pincore_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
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
		"description": "two\nlines, \"quotes\", \\ and \x1b 🚀", "quiet": true,
		"restart_delay": int64(5), "daily_cost_usd": 0.5, "skill_paths": []string{"a", "b"},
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
		got, want := edited(t, before, "a", c.key, c.value), strings.Replace(before, c.old, c.new, 1)
		if got != want {
			t.Errorf("%s = %q gave:\n%s", c.key, c.value, got)
		}
	}
}

func TestEditRefusesModelBesideAPinAsTheCheckerDoes(t *testing.T) {
	withModel := strings.Replace(soundConfig, "[harness.pair]\n", "[harness.pair]\nmodel = \"m\"\n", 1)
	want := checkGlobal(withModel).Entry.Diagnostics[0].Text()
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
		{"pair", "model_pin", "x", "is a table"},
		{"pair", "attest", "x", "did you mean model_pin.attest"},
		{"pair", "prompt", struct{}{}, "not a value"},
		{"script", "prompt", "x", "until the error"},
	} {
		_, _, err := checked.Edit(c.harness, c.key, c.value)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// changed makes the changes to the first harness of text.
func changed(t *testing.T, text string, changes ...pincore.Change) string {
	t.Helper()
	edits, err := checkGlobal(text).Entry.EditHarness(strings.Index(text, "["), changes...)
	if err != nil {
		t.Fatalf("%v, with %+v in:\n%s", err, changes, text)
	}
	return diag.Apply(text, edits)
}

func assign(key string, value any) pincore.Change { return pincore.Change{Key: key, Value: value} }

func TestEditHarnessMakesSeveralChanges(t *testing.T) {
	const (
		pin       = "[harness.a]\n[harness.a.model_pin]\n"
		providers = "model_pin.providers"
	)
	type changes = []pincore.Change
	add := pincore.Change{Key: providers, Value: "c", Operation: pincore.AddItems}
	remove := pincore.Change{Key: providers, Value: "a", Operation: pincore.RemoveItems}
	wholePin := changes{assign("model_pin.model", "m"), assign("model_pin.route", "anthropic")}
	for _, c := range []struct {
		before  string
		changes changes
		after   string
	}{
		{
			"[harness.a]\nworkdir = \"/\"\n[harness.a.model_pin]\n",
			changes{assign("workdir", nil), assign("prompt", "x")},
			"[harness.a]\nprompt = \"x\"\n[harness.a.model_pin]\n",
		},
		{
			"[harness.a]\nmodel = \"old\"\n\n[harness.b]\n", wholePin,
			"[harness.a]\n\n[harness.a.model_pin]\nroute = \"anthropic\"\nmodel = \"m\"\n\n[harness.b]\n",
		},
		{
			"[a]\n  harness = \"pi\"\n", wholePin,
			"[a]\n  harness = \"pi\"\n  model_pin.route = \"anthropic\"\n  model_pin.model = \"m\"\n",
		},
		{
			"[harness.a]\n\n[harness.a.model_pin]\nmodel = \"m\"\n",
			changes{assign("model_pin", nil), assign("model", "m")},
			"[harness.a]\nmodel = \"m\"\n",
		},
		{
			pin + "attest = \"full\"\nmodel = \"old\"\n", append(changes{assign("model_pin", nil)}, wholePin...),
			pin + "model = \"m\"\nroute = \"anthropic\"\n",
		},
		{pin + "providers = ['a', 'b']\n", changes{add, remove}, pin + "providers = ['b', 'c']\n"},
		{pin + "providers = [\"c\"]\n", changes{add, remove}, pin + "providers = [\"c\"]\n"},
		{pin + "providers = [\"a\"]\n", changes{remove}, pin},
		{
			pin + "providers = [\n  \"a\",\n  \"b\" # cheap\n]\n",
			changes{remove, add},
			pin + "providers = [\n  \"b\", # cheap\n  \"c\"\n]\n",
		},
	} {
		for how, save := range savings {
			got := changed(t, save(c.before), c.changes...)
			if got != save(c.after) && how != "commented" {
				t.Errorf("%s: %+v gave:\n%s\nwant:\n%s", how, c.changes, got, c.after)
			}
		}
	}
}

func TestAnyChangesReadBack(t *testing.T) {
	const start = "[harness.a] # one\nprompt = \"p\" # two\n"
	spellings := []string{
		start,
		start + "model_pin = { route = \"r\", providers = [\"a\", \"b\"] }\n",
		start + "model_pin = {\n  route = \"r\",\n  providers = [\"a\",\n\"b\"],\n}\n",
		start + "model_pin.route = \"r\"\nmodel_pin.providers = [\"a\", \"b\"]\n",
		start + "[harness.a.model_pin]\nproviders = [\n\"a\",\n\"b\",\n]\nroute = \"r\"\n",
	}
	keys := []string{"prompt", "workdir", "model_pin.route", "model_pin.model", "model_pin.providers"}
	lists := [][]string{{"a"}, {"b", "a"}, {"a", "b", "c"}, {"b", "c", "d"}, {"x"}}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		text := spellings[random.IntN(len(spellings))] + []string{"", "[harness.b]\n"}[random.IntN(2)]
		want := map[string]any{}
		for _, key := range keys {
			want[key] = checkGlobal(text).Value("a", key)
		}
		var changes []pincore.Change
		for range 1 + random.IntN(5) {
			change := assign(keys[random.IntN(len(keys))], []any{nil, "v", "w"}[random.IntN(3)])
			if change.Value != nil && change.Key == "model_pin.providers" {
				change.Value = lists[random.IntN(len(lists))]
			}
			changes, want[change.Key] = append(changes, change), change.Value
		}
		for how, save := range savings {
			after := checkGlobal(changed(t, save(text), changes...))
			isSound := strings.Contains(after.Entry.Text, "# one") &&
				strings.Contains(after.Entry.Text, "# two") == (want["prompt"] != nil)
			for _, d := range after.Entry.Diagnostics {
				isSound = isSound && d.Code != diag.TOMLSyntax
			}
			for key, value := range want {
				isSound = isSound && reflect.DeepEqual(after.Value("a", key), value)
			}
			if !isSound {
				t.Fatalf("%s: %+v turned\n%s\ninto\n%s", how, changes, text, after.Entry.Text)
			}
		}
	}
}
