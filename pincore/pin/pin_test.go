package pin_test

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func TestValidSlugIsSlugPattern(t *testing.T) {
	pattern, random := regexp.MustCompile(pin.SlugPattern), rand.New(rand.NewPCG(1, 2))
	alphabet := []rune("az09--//A_ .é\n")
	for range 20_000 {
		slug := make([]rune, random.IntN(6))
		for i := range slug {
			slug[i] = alphabet[random.IntN(len(alphabet))]
		}
		if text := string(slug); pin.ValidSlug(text) != pattern.MatchString(text) {
			t.Fatalf("ValidSlug(%q) = %t", text, pin.ValidSlug(text))
		}
	}
}

func TestJudge(t *testing.T) {
	routed := pin.Pin{
		Route: pin.OpenRouter, Model: "acme-1", Providers: []string{"fast-cloud/fp8"},
		AcceptServed: []string{"acme-1-eu"},
	}
	lax, direct := routed, pin.Pin{Route: pin.Anthropic, Model: "acme-1"}
	lax.Attest = pin.AttestModel
	for _, c := range []struct {
		pin                   pin.Pin
		model, provider, want string
	}{
		{routed, "acme-1", "Fast Cloud", "success"},
		{routed, "openrouter/acme-1-20270101", "fastcloud", "success"},
		{routed, "acme-1-eu", "Fast Cloud", "success"},
		{routed, "acme-1-eu-20270101", "Fast Cloud", "model"},
		{routed, "acme-1-2027-01-01", "Fast Cloud", "model"},
		{routed, "acme-1-20271301", "Fast Cloud", "model"},
		{routed, "Acme-1", "Other", "model"},
		{routed, "openrouter/openrouter/acme-1", "Fast Cloud", "model"},
		{routed, "acme-1", "fast-cloud/fp8", "provider"},
		{routed, "", "Other", "provider"},
		{routed, "acme-1", "", "model_unattested"},
		{lax, "acme-1", "", "success"},
		{lax, "acme-1", "Other", "provider"},
		{lax, "", "", "model_unattested"},
		{direct, "anthropic/acme-1", "", "success"},
	} {
		verdict := c.pin.Judge(pin.Call{Model: c.model, Provider: c.provider}, false)
		got := string(verdict.Outcome)
		if verdict.Outcome == pin.Mismatched {
			got = verdict.Mismatch.Kind
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
		if got == "model" {
			verdict = c.pin.Judge(pin.Call{Model: c.model, Provider: "Fast Cloud"}, false)
			c.pin.AcceptServed = []string{verdict.AcceptServed}
			if again := c.pin.Judge(pin.Call{
				Model: c.model, Provider: "Fast Cloud",
			}, false); again.Outcome != pin.Success {
				t.Errorf("accept_served = %q does not admit %q", verdict.AcceptServed, c.model)
			}
		}
	}
}

func TestWhatFollowsAMismatch(t *testing.T) {
	for _, c := range []struct {
		onMismatch string
		fired      bool
		want       pin.Consequence
	}{{"", true, pin.Held}, {pin.FailRun, true, pin.RunFails}, {"", false, pin.Failed}, {pin.FailRun, false, pin.Failed}} {
		if got := (pin.Pin{
			Model: "a", OnMismatch: c.onMismatch,
		}).Judge(pin.Call{Model: "b"}, c.fired).Consequence; got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestRouting(t *testing.T) {
	const listed = `{"only":["a"],"order":["a"],"allow_fallbacks":false`
	for _, c := range []struct{ kind, policy, want string }{
		{"pi", pin.ProviderDefault, listed + "}"},
		{"pi", pin.DenyCollection, listed + `,"data_collection":"deny"}`},
		{"pi", pin.ZeroRetention, listed + `,"data_collection":"deny","zdr":true}`},
		{pin.Command, pin.ZeroRetention, "null"},
	} {
		got, err := json.Marshal(pin.Pin{
			Route: pin.OpenRouter, Providers: []string{"a"}, DataPolicy: c.policy,
		}.Routing(pin.Client{Kind: c.kind}))
		if err != nil || string(got) != c.want {
			t.Errorf("%+v: got %s, %v", c, got, err)
		}
	}
}
