package pincore_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// fleet maps each harness's name to its pin's keys and their TOML values. An unpinned harness has none.
type fleet map[string]map[string]string

var pinDefaults = map[string]string{
	"data_policy": `"provider-default"`, "attest": `"full"`, "on_mismatch": `"hold"`, "allow_fallbacks": "false",
}

func oneOf[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

func randomFleet(random *rand.Rand) fleet {
	f := fleet{}
	for _, name := range []string{"a", "b", "c"} {
		keys := map[string]string{
			"route":         `"openrouter"`,
			"model":         oneOf(random, `"acme/big"`, `"acme/small"`),
			"providers":     oneOf(random, `["x"]`, `["x", "y"]`, `["y", "x"]`, `["x/fp8"]`, `["x/fp8", "z"]`),
			"data_policy":   oneOf(random, "", `"zdr"`, `"deny-collection"`),
			"attest":        oneOf(random, "", `"model"`),
			"on_mismatch":   oneOf(random, "", `"fail-run"`),
			"accept_served": oneOf(random, "", `["p"]`, `["q"]`, `["p", "q"]`),
		}
		switch random.IntN(6) {
		case 0:
			continue
		case 1:
			keys = nil
		case 2:
			keys["route"], keys["providers"], keys["data_policy"] = `"anthropic"`, "", ""
		case 3:
			keys["route"], keys["providers"] = `"litellm"`, oneOf(random, "", `["x"]`)
			keys["gateway_model"], keys["gateway_url"] = `"alias"`, `"https://gateway.example"`
		}
		f[name] = keys
	}
	return f
}

// spell writes a fleet in a random way, over a main file and its drop-ins, and checks it.
func (f fleet) spell(random *rand.Rand) *pincore.Config {
	const main = "/harness/harness.toml"
	texts := map[string]string{main: "[server]\nharness_d = \"d\"\n", "/harness/d/empty.toml": ""}
	for _, name := range []string{"a", "b", "c"} {
		if keys, exists := f[name]; exists {
			file := oneOf(random, main, "/harness/d/1.toml", "/harness/d/2.toml")
			texts[file] += fmt.Sprintf("[harness.%s]\nharness = \"omp\"\n", name) + spellPin(random, name, keys)
		}
	}
	texts[main] = oneOf(random, texts[main], strings.ReplaceAll(texts[main], "\n", " # note\r\n"))
	return pincore.Check(main, texts[main], pincore.Options{Files: files.Overlay{Texts: texts, Base: files.Empty}})
}

func spellPin(random *rand.Rand, name string, keys map[string]string) string {
	if keys == nil {
		return ""
	}
	var statements []string
	for _, key := range []string{
		"route", "model", "providers", "allow_fallbacks", "data_policy", "attest", "on_mismatch", "accept_served",
		"gateway_model", "gateway_url",
	} {
		value := keys[key]
		if value == "" {
			value = oneOf(random, "", pinDefaults[key])
		}
		if value == "" {
			continue
		}
		value = oneOf(random, value, strings.ReplaceAll(value, `"`, "'"), strings.ReplaceAll(value, "x", `\u0078`))
		if key == "model" {
			value = oneOf(random, value, value[:1]+" "+value[1:])
		}
		statements = append(statements, oneOf(random, key, `"`+key+`"`, strings.ToUpper(key))+" = "+value)
	}
	random.Shuffle(len(statements), func(i, j int) { statements[i], statements[j] = statements[j], statements[i] })
	return oneOf(random,
		"[harness."+name+".model_pin]\n"+strings.Join(statements, "\n"),
		"model_pin = { "+strings.Join(statements, ", ")+" }",
		"model_pin."+strings.Join(statements, "\nmodel_pin."),
	) + "\n"
}

// effects lists the differences in a fixed order, with each effect renamed.
func effects(t *testing.T, before, after *pincore.Config, rename map[pincore.Effect]pincore.Effect) []string {
	t.Helper()
	differences, err := pincore.Compare(before, after)
	if err != nil {
		t.Fatal(err, messagesOf(before), messagesOf(after))
	}
	var found []string
	for _, d := range differences {
		if other, isRenamed := rename[d.Effect]; isRenamed {
			d.Effect = other
		}
		found = append(found, fmt.Sprint(d.Harness, " ", d.Key, " ", d.Effect))
	}
	slices.Sort(found)
	return found
}

// isReversibleTo is false if data may go somewhere new in both directions: by another route, or under another name.
func (f fleet) isReversibleTo(other fleet) bool {
	isAnyAdded, isAnyRemoved := false, false
	for _, name := range []string{"a", "b", "c"} {
		old, wasThere := f[name]
		current, isThere := other[name]
		usesGateway := old["gateway_url"]+current["gateway_url"] != ""
		if old["route"] != current["route"] && (old != nil && current != nil || usesGateway && wasThere != isThere) {
			return false
		}
		isAnyAdded, isAnyRemoved = isAnyAdded || isThere && !wasThere, isAnyRemoved || wasThere && !isThere
	}
	return !isAnyAdded || !isAnyRemoved
}

func TestARespellingIsNoDifferenceAndWeakerIsStrongerBackwards(t *testing.T) {
	opposite := map[pincore.Effect]pincore.Effect{pincore.Weaker: pincore.Stronger, pincore.Stronger: pincore.Weaker}
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		first, second := randomFleet(random), randomFleet(random)
		a, b := first.spell(random), second.spell(random)
		if found := effects(t, a, first.spell(random), nil); found != nil {
			t.Fatalf("%v differs from itself: %q", first, found)
		}
		forwards, backwards := effects(t, a, b, nil), effects(t, b, a, opposite)
		if first.isReversibleTo(second) && !slices.Equal(forwards, backwards) {
			t.Fatalf("from %v to %v: %q, but the reverse implies %q", first, second, forwards, backwards)
		}
		if fmt.Sprint(first) != fmt.Sprint(second) && forwards == nil {
			t.Fatalf("no difference between %v and %v", first, second)
		}
	}
}

const reviewed = `[harness.a]
harness = "omp"
[harness.a.model_pin]
route = "openrouter"
model = "acme/big"
providers = ["x/fp8", "y"]
data_policy = "deny-collection"
`

func TestEachChangeHasItsEffect(t *testing.T) {
	const gateway = "route = \"litellm\"\ngateway_model = \"g\"\ngateway_url = \"https://g.example\""
	for _, c := range []struct{ old, new, want string }{
		{"deny-collection", "provider-default", "a data_policy weaker"},
		{"deny-collection", "zdr", "a data_policy stronger"},
		{"route", "attest = \"model\"\nroute", "a attest weaker"},
		{"route", "on_mismatch = \"fail-run\"\nroute", "a on_mismatch weaker"},
		{"route", "allow_fallbacks = true\nroute", "a allow_fallbacks weaker"},
		{"route", "accept_served = [\"p\"]\nroute", "a accept_served weaker"},
		{`"y"`, `"y", "z"`, "a providers weaker"},
		{"x/fp8", "x", "a providers weaker"},
		{`"y"`, `"z"`, "a providers stronger, a providers weaker"},
		{`"y"`, `"y", "y"`, ""},
		{`"x/fp8", "y"`, `"y", "x/fp8"`, "a providers changed"},
		{"acme/big", "acme/small", "a model changed"},
		{"omp", "pi", "a harness changed"},
		{"harness = ", "prompt = \"p\"\ntimeout = 5\nharness = ", ""},
		{
			"route = \"openrouter\"\nmodel = \"acme/big\"\nproviders = [\"x/fp8\", \"y\"]",
			gateway + "\nmodel = \"acme/big\"",
			"a gateway_model changed, a gateway_url changed, a gateway_url weaker, a providers weaker, a route weaker",
		},
		{reviewed, "[harness.a]\nharness = \"omp\"", "a model_pin weaker"},
		{reviewed, "", "a model_pin changed"},
		{"[harness.a]", "[harness.b]\nharness = \"omp\"\n[harness.a]", "b model_pin weaker"},
	} {
		after := checkGlobal(strings.Replace(reviewed, c.old, c.new, 1))
		if got := strings.Join(effects(t, checkGlobal(reviewed), after, nil), ", "); got != c.want {
			t.Errorf("%q to %q: got %q, want %q", c.old, c.new, got, c.want)
		}
	}
}

func TestAPinThatCannotBeReadIsNotCompared(t *testing.T) {
	for _, c := range [][2]string{
		{"deny-collection", "zrd"},
		{"data_policy", "data_polciy"},
		{`"deny-collection"`, `"deny-collection`},
		{`["x/fp8", "y"]`, `"x"`},
		{`"y"`, `1`},
		{`model = "acme/big"`, ""},
		{".model_pin]", ".model_pni]"},
		{"[harness.a.model_pin]", "modelpin = { route = \"anthropic\" }\n[harness.b]"},
		{"[harness.a]", "[harnes.a]"},
		{"[harness.a]", "[server]\nharness_d = \"unseen\"\n[harness.a]"},
		{"[harness.a]", "[a]\nharness = \"omp\"\n[harness.a]"},
	} {
		sound, broken := checkGlobal(reviewed), checkGlobal(strings.Replace(reviewed, c[0], c[1], 1))
		for _, pair := range [][2]*pincore.Config{{sound, broken}, {broken, sound}, {broken, broken}} {
			if differences, err := pincore.Compare(pair[0], pair[1]); err == nil {
				t.Errorf("%q gave %+v", c, differences)
			}
		}
	}
}
