package pincore_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func marshal(t *testing.T, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// randomPin is mostly valid for its route, so that a good share of pins load.
func randomPin(random *rand.Rand) map[string]any {
	pick := func(values ...any) any { return values[random.IntN(len(values))] }
	keys := map[string]any{
		"route": pick("openrouter", "anthropic", "litellm"), "model": "acme/m1",
		"attest": pick("model", "model", "full"),
	}
	switch keys["route"] {
	case "openrouter":
		keys["providers"] = []string{"deepinfra"}
	case "litellm":
		keys["gateway_model"], keys["gateway_url"] = "alias", "https://gateway.example"
	}
	changes := map[string][]any{
		"route": {"openai", 1}, "model": {"a b", "a:free", "openrouter/auto", " m "},
		"providers":       {[]string{}, []string{"A"}, []string{"a", "a"}, "a"},
		"allow_fallbacks": {true, false}, "data_policy": {"zdr", "deny-collection", "ZDR"}, "attest": {"Full"},
		"on_mismatch":   {"fail-run", "stop"},
		"accept_served": {[]string{}, []string{"x:y"}, []string{""}}, "gateway_model": {"a b", "alias"},
		"gateway_url": {"http://x.example", "http://[::1]"},
	}
	names := slices.Sorted(maps.Keys(changes))
	for range random.IntN(3) {
		name := names[random.IntN(len(names))]
		keys[name] = pick(changes[name]...)
		if random.IntN(6) == 0 {
			delete(keys, name)
		}
	}
	return keys
}

func errorTexts(c *pincore.Config) (texts []string) {
	for _, d := range c.Entry.Diagnostics {
		if isError(d) {
			texts = append(texts, string(d.Code)+strings.ReplaceAll(d.Text(), "[harness.job]", "the harness"))
		}
	}
	slices.Sort(texts)
	return texts
}

func TestAPinGetsTheSameVerdictAsTOMLAndAsJSON(t *testing.T) {
	random, loaded := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		keys, kind := randomPin(random), pin.Kinds()[random.IntN(len(pin.Kinds()))].Name
		record := map[string]any{"harness": kind, "model_pin": keys}
		text := fmt.Sprintf("[harness.job]\nharness = %q\n", kind)
		if kind == pin.Command {
			text += "argv = [\"run\"]\n"
			if random.IntN(4) > 0 {
				record["transcripts"], text = "pi", text+"transcripts = \"pi\"\n"
			}
		}
		text += "[harness.job.model_pin]\n"
		for _, name := range slices.Sorted(maps.Keys(keys)) {
			text += name + " = " + marshal(t, keys[name]) + "\n"
		}
		asTOML, asJSON := checkGlobal(text), pincore.CheckWire("-", marshal(t, record), pincore.Options{})
		if !slices.Equal(errorTexts(asTOML), errorTexts(asJSON)) {
			t.Fatalf("%s\nas TOML: %q\nas JSON: %q", text, errorTexts(asTOML), errorTexts(asJSON))
		}
		if !asTOML.Loads() {
			continue
		}
		loaded++
		described := marshal(t, asTOML.Harnesses())
		if back := pincore.CheckWire("-", described, pincore.Options{}); !back.Loads() ||
			!reflect.DeepEqual(back.Harnesses()[0].Pin, asTOML.Harnesses()[0].Pin) {
			t.Fatalf("%s came back as %+v: %q", described, back.Harnesses()[0].Pin, messagesOf(back))
		}
	}
	if loaded < 300 {
		t.Errorf("only %d pins loaded", loaded)
	}
}

const daemonRecord = `{"name":"a","adapter":"claude-code","state":"running","model":"",
"model_pin":{"Route":"anthropic","Model":"claude-opus-5-5",
"Providers":null,"AllowFallbacks":false,"DataPolicy":"provider-default","Attest":"full","OnMismatch":"hold",
"AcceptServed":null,"GatewayModel":"","GatewayURL":""}}`

func TestWireRecords(t *testing.T) {
	for text, want := range map[string]diag.Code{
		daemonRecord: "",
		"\ufeff[" + daemonRecord + `,{"name":"unpinned","harness":"nonsense"}]` + "\r\n": "",
		strings.Replace(daemonRecord, `"Providers":null`, `"Providers":[]`, 1):           diag.PinProviders,
		strings.Replace(daemonRecord, `provider-default`, `zdr`, 1):                      diag.PinDataPolicy,
		strings.Replace(daemonRecord, `"model":""`, `"model":"other"`, 1):                diag.PinModelConflict,
		strings.Replace(daemonRecord, `"Attest"`, `"atest"`, 1):                          diag.UnknownKey,
		strings.Replace(daemonRecord, `"Attest":"full"`, `"route":"litellm"`, 1):         diag.WireFormat,
		strings.Replace(daemonRecord, `"adapter"`, `"other"`, 1):                         diag.MissingKey,
		`{"harness":"pi","model_pin":"m"}`:                                               diag.WrongType,
		daemonRecord[:50]:                                                                diag.WireFormat,
		daemonRecord + daemonRecord:                                                      diag.WireFormat,
		"":                                                                               diag.WireFormat,
		`{"error":"unauthorized"}`:                                                       diag.WireFormat,
		"[1]":                                                                            diag.WireFormat,
		strings.Repeat("[", 200):                                                         diag.LimitExceeded,
	} {
		if got := strings.Join(codesOf(pincore.CheckWire("-", text, pincore.Options{})), " "); got != string(want) {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func FuzzWire(f *testing.F) {
	f.Add(daemonRecord)
	f.Add(`[{"harness":"command","transcripts":"pi",` +
		`"model_pin":{"route":"litellm","providers":["A",null],"gateway_url":"http://\ud83d\ude80/v1"}}]`)
	f.Fuzz(func(t *testing.T, text string) {
		checked := pincore.CheckWire("-", text, pincore.Options{})
		requireInBounds(t, checked)
		if checked.Loads() && !json.Valid([]byte(strings.TrimPrefix(text, "\ufeff"))) {
			t.Fatal("text that is not JSON passed")
		}
	})
}

func TestRecordWithAnErrorCannotBeJudged(t *testing.T) {
	const record = `{"name":%q,"harness":"claude-code","model_pin":{"route":"anthropic","model":"m"%s}}`
	for _, fault := range []string{`,"allow_fallbacks":true`, `,"Model":"n"`, `,"atest":"full"`} {
		text := "[" + fmt.Sprintf(record, "p/good", "") + "," + fmt.Sprintf(record, "p/bad", fault) + "]"
		checked := pincore.CheckWire("-", text, pincore.Options{})
		for name, wantError := range map[string]bool{"p/good": false, "p/bad": true} {
			harness, err := checked.Harness(name)
			if err != nil {
				t.Fatal(err)
			}
			if _, err := harness.Judge(pin.Call{Model: "m"}); (err != nil) != wantError {
				t.Errorf("with %s, judging %s gives %v", fault, name, err)
			}
		}
	}
}

func TestUnknownScopeIsRefused(t *testing.T) {
	checked := pincore.Check("harness.toml", "[server]\n", pincore.Options{Scope: "Global"})
	if messages := messagesOf(checked); checked.Loads() || !strings.Contains(messages[0], `unknown scope "Global"`) {
		t.Errorf("got %q", messages)
	}
}
