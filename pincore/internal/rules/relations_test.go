package rules

import (
	"slices"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

func TestRulesNameOnlyKeysOfTheSchema(t *testing.T) {
	wantKeys := func(kind *schema.Table, names ...string) {
		t.Helper()
		for _, name := range names {
			if key := kind.Key(name); key == nil || key.Name != name {
				t.Errorf("a rule names %s, which is no key of %s", name, kind.Header)
			}
		}
	}
	for _, format := range schema.Formats {
		for kind := range format.AllTables() {
			for _, r := range relationsOf(kind).all {
				wantKeys(kind, slices.Concat(r.keys, r.condition.keys)...)
			}
		}
	}
	for _, o := range orderings {
		wantKeys(o.kind, o.lower, o.upper)
	}
	for _, d := range demands {
		wantKeys(schema.Harness, d.keys...)
	}
}

// The flags of the schema must work on tables that no rule has heard of.
func TestFlagsWorkOnNewTables(t *testing.T) {
	limit := []schema.Key{{Name: "limit", Type: schema.Integer, Min: "1"}, {Name: "notes", Role: schema.ContentFile}}
	nested := func(name string, holds schema.Type) schema.Key {
		table := &schema.Table{Name: name, Header: "[queue." + name + "]", Named: holds == schema.TableMap, Keys: limit}
		return schema.Key{Name: name, Type: holds, Table: table}
	}
	keys := []schema.Key{
		nested("one", schema.SubTable), nested("map", schema.TableMap),
		nested("list", schema.TableArray),
	}
	format := *schema.ConfigFormat
	format.Tables = append(slices.Clone(format.Tables),
		&schema.Table{Name: "cache", Header: "[cache]", In: schema.Scopes, Headerless: true, Keys: limit},
		&schema.Table{Name: "queue", Header: "[queue]", In: schema.Scopes, Keys: keys},
		&schema.Table{Name: "pool", Header: "[pool.NAME]", In: schema.Scopes, Named: true, Keys: keys},
	)
	for _, opening := range []string{
		"[cache]\n", "cache.", "[queue]\n[queue.one]\n", "[queue]\none.", "[queue]\n[queue.map.a]\n",
		"[queue]\n[[queue.list]]\n", "[pool.p]\n[pool.p.one]\n", "[pool.p]\n[pool.p.map.a]\n",
		"[pool.p]\n[[pool.p.list]]\n",
	} {
		for entry, want := range map[string][]diag.Code{
			"limit = 1":         nil,
			"limit = 0":         {diag.InvalidValue},
			"limt = 1":          {diag.UnknownKey},
			"notes = 'lost.md'": {diag.FileUnreadable},
		} {
			if got := codesOf(&format, opening+entry); !slices.Equal(got, want) {
				t.Errorf("%q gives %v, want %v", opening+entry, got, want)
			}
		}
	}
	// Without a header for the table around it, the daemon would not read a nested table.
	for _, header := range []string{"[queue.one]", "[queue.map.a]", "[[queue.list]]", "[pool.p.one]", "[[pool.p.list]]"} {
		if got := codesOf(&format, header+"\nlimit = 1"); !slices.Equal(got, []diag.Code{diag.HeaderNeeded}) {
			t.Errorf("%s alone gives %v", header, got)
		}
	}
}
