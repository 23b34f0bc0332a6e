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
		if _, stray := c.Model(id + "!"); !ok || stray {
			t.Fatalf("the search for %q gives %v, and for a longer id %v", id, ok, stray)
		}
		contents.Models = append(contents.Models, *model)
		for _, slug := range model.Slugs(true) {
			if !model.ServesZeroRetention(slug) || strings.Count(slug, "/") > 1 {
				t.Errorf("%s: a pin cannot use %q", id, slug)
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
		{Tag: "bolt/fp4", Provider: "bolt", ZeroRetention: true},
		{Tag: "bolt/fp8", Provider: "bolt", ZeroRetention: true, Unconfirmed: true},
	}}
	if got, _ := c.Model(want.ID); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got, _ := c.Provider("bolt"); got != (Provider{"bolt", "Bolt AI", "SE"}) {
		t.Errorf("got the provider %+v", got)
	}
	if got, _ := c.AnthropicModel("claude-old-1"); got.AliasOf != "claude-old-1-20250101" || got.EndOfLife.Format(time.DateOnly) != "2026-06-30" {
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

func TestFormatDisarmsRemoteText(t *testing.T) {
	c := parse(t, Format(Contents{
		Providers: []Provider{{Slug: "ok", Name: "A\x1b[2J\n[models]\tB\u202e"}, {Slug: "bad\tslug"}, {Slug: "[models]"}, {Slug: "ok", Name: "Z"}},
		Models:    []Model{{ID: "a/b", Endpoints: []Endpoint{{Tag: "ok*", Provider: "ok"}, {Tag: "ok x", Provider: "ok"}}}, {ID: "a/c\nz"}},
	}))
	model, _ := c.Model("a/b")
	if !slices.Equal(c.Providers(), []Provider{{Slug: "ok", Name: "A [2J [models] B"}}) || len(c.ModelIDs()) != 1 || len(model.Endpoints) > 0 {
		t.Errorf("got %q, %q and %+v", c.Providers(), c.ModelIDs(), model)
	}
}

func TestRouting(t *testing.T) {
	model := parseModel([4]string{3: "a/fp4 a/us/fast* b/flex* c/fp8? c/fp8/us? d/zdr* d e=e-turbo"})
	for slug, want := range map[string][2]bool{
		"a": {true, false}, "a/fp4": {true, false}, "a/fp8": {}, "a/us": {}, "a/fast": {true, true}, "a/priority": {true, true}, "a/flex": {},
		"b": {}, "b/flex": {true, true}, "c": {true, true}, "c/fp8": {true, true}, "d": {true, true}, "d/zdr": {true, true},
		"e": {true, false}, "e-turbo": {true, false}, "f": {}, "a/": {}, "": {},
	} {
		if got := [2]bool{model.Serves(slug), model.ServesZeroRetention(slug)}; got != want {
			t.Errorf("%q serves, and with zero retention: got %v, want %v", slug, got, want)
		}
	}
	if got := fmt.Sprint(model.Slugs(false), model.Slugs(true)); got != "[a b/flex c d e] [a/fast b/flex c d]" {
		t.Errorf("got the slugs %s", got)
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
	return ok && provider && anthropic && !moves && model.ServesZeroRetention("deepinfra")
}

func TestRepeatedLookUpsDoNotAllocate(t *testing.T) {
	c := Embedded()
	allocations := testing.AllocsPerRun(10, func() {
		_, unknown := c.Model("acme/unknown")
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
