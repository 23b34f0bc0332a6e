package catalog

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func parse(t testing.TB, text string) *Catalog {
	t.Helper()
	c, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestEveryRowOfTheSnapshotIsFound(t *testing.T) {
	c := parse(t, snapshot)
	contents := Contents{Date: c.Date(), Providers: c.Providers(), Anthropic: c.AnthropicModels()}
	for _, id := range c.ModelIDs() {
		model, ok := c.Model(id)
		if _, findsLonger := c.Model(id + "!"); !ok || findsLonger {
			t.Fatalf("the search for %q gives %v, and for a longer id %v", id, ok, findsLonger)
		}
		contents.Models = append(contents.Models, *model)
		for _, offer := range c.AllOffers(model, Needs{}) {
			if !pin.ValidSlug(offer.Slug) || offer.Works != Yes {
				t.Errorf("%s: a pin cannot use %+v", id, offer)
			}
		}
	}
	for _, want := range c.Providers() {
		bySlug, _ := c.Provider(want.Slug)
		byName, _ := c.ProviderNamed(want.Name)
		if bySlug != want || byName != want {
			t.Errorf("got %v by slug and %v by name, want %v", bySlug, byName, want)
		}
	}
	if Format(contents) != snapshot || !Embedded().Date().Equal(c.Date()) {
		t.Error("the snapshot does not survive being read and written")
	}
}

func TestVersion1StillOpens(t *testing.T) {
	text, err := os.ReadFile("testdata/version-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	c := parse(t, string(text))
	want := &Model{ID: "acme/big-1", Name: "Acme: Big 1", Context: 8192, Endpoints: []Endpoint{
		{Tag: "acme-turbo", Provider: "acme"},
		{Tag: "bolt/fp4", Provider: "bolt", Retention: ZeroCaveatUnknown},
		{Tag: "bolt/fp8", Provider: "bolt", Retention: ZeroUnconfirmed},
	}}
	if got, _ := c.Model(want.ID); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, _ := c.Provider("bolt"); got != (Provider{"bolt", "Bolt AI", "SE"}) {
		t.Errorf("got the provider %+v", got)
	}
	wantOld := AnthropicModel{ID: "claude-old-1", AliasOf: "claude-old-1-20250101", EndOfLife: parseDay("2026-06-30")}
	if got, _ := c.AnthropicModel("claude-old-1"); got != wantOld {
		t.Errorf("got the Anthropic model %+v", got)
	}
	day := time.Date(2999, 1, 1, 0, 0, 0, 0, time.UTC)
	if !c.Date().Equal(day) || c.Stale(day.AddDate(0, 0, 89)) || !c.Stale(day.AddDate(0, 0, 90)) {
		t.Errorf("a catalog of %v must turn stale after exactly 90 days", c.Date())
	}
	for i := range text {
		changed := slices.Clone(text)
		changed[i] ^= 1
		for _, damaged := range [][]byte{text[:i], changed} {
			if _, err := Parse(string(damaged)); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func TestFormatDropsUnsafeRemoteText(t *testing.T) {
	c := parse(t, Format(Contents{
		Providers: []Provider{
			{Slug: "ok", Name: "A\x1b[2J\n[models]\tB\u202e"},
			{Slug: "bad\tslug"},
			{Slug: "[models]"},
			{Slug: "ok", Name: "Z"},
		},
		Models: []Model{{ID: "a/c\nz"}, {ID: "a/b", Canonical: "a\tb", Endpoints: []Endpoint{
			{Tag: "ok,z", Provider: "ok"},
			{Tag: "ok x", Provider: "ok"},
			{Tag: "ok", Provider: "ok", Quantization: "fp4,flex", Tier: "a b"},
		}}},
	}))
	if !slices.Equal(c.Providers(), []Provider{{Slug: "ok", Name: "A [2J [models] B"}}) || len(c.ModelIDs()) != 1 {
		t.Errorf("got %q and %q", c.Providers(), c.ModelIDs())
	}
	want := &Model{ID: "a/b", Endpoints: []Endpoint{{Tag: "ok", Provider: "ok"}}}
	if model, _ := c.Model("a/b"); !reflect.DeepEqual(model, want) {
		t.Errorf("got %+v", model)
	}
}

func TestCacheTakesAnthropicIDsFromTheProgram(t *testing.T) {
	c, err := ParseCache(Format(Contents{Anthropic: []AnthropicModel{{ID: "claude-sonnet-4-5"}, {ID: "claude-old-1"}}}))
	if err != nil {
		t.Fatal(err)
	}
	newer, _ := c.AnthropicModel("claude-sonnet-4-5")
	if _, isKept := c.AnthropicModel("claude-old-1"); !isKept || newer.Successor == "" {
		t.Errorf("got %+v", c.AnthropicModels())
	}
}

func TestConcurrentFirstUse(t *testing.T) {
	c := parse(t, snapshot)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			id := c.ModelIDs()[0]
			if got, _ := c.NearestModel(strings.ToUpper(id)); got != id {
				t.Errorf("got %q, want %q", got, id)
			}
		})
	}
	group.Wait()
}

// lookUp asks what a check of one correct pin on each route asks.
func lookUp(c *Catalog) bool {
	model, ok := c.Model("deepseek/deepseek-v3.2")
	_, provider := c.Provider("deepinfra")
	_, anthropic := c.AnthropicModel("claude-sonnet-4-6")
	_, moves := c.Moves("deepseek/deepseek-v3.2")
	return ok && provider && anthropic && !moves &&
		model.Problem("deepinfra", Needs{Tools: true, ZeroRetention: true}) == NoProblem
}

func TestRepeatedLookUpsDoNotAllocate(t *testing.T) {
	c := Embedded()
	allocations := testing.AllocsPerRun(10, func() {
		_, unknown := c.Resolve("acme/unknown")
		if _, named := c.ProviderNamed("Google"); !lookUp(c) || unknown || !named {
			t.Error("a look-up failed")
		}
	})
	if allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func BenchmarkParseAndLookUp(b *testing.B) {
	for b.Loop() {
		lookUp(parse(b, snapshot))
	}
}

func BenchmarkThousandUnknownModels(b *testing.B) {
	c := Embedded()
	ids := make([]string, 1000)
	for i := range ids {
		ids[i] = fmt.Sprint(c.ModelIDs()[i%len(c.ModelIDs())], i/100)
	}
	for b.Loop() {
		for _, id := range ids {
			c.NearestModel(id)
		}
	}
}
