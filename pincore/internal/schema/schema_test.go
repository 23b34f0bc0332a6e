package schema_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

func TestDeclarationsAreConsistent(t *testing.T) {
	for _, format := range schema.Formats {
		if (format.Root == nil) == (format.Tables == nil) {
			t.Error("a format sets either Root or Tables")
		}
		for table := range format.AllTables() {
			if table.Doc == "" || table.Header == "" {
				t.Errorf("the table %q lacks its Header or Doc", table.Name)
			}
			if isTopLevel := slices.Contains(format.Tables, table); isTopLevel != (table.In != nil) {
				t.Errorf("%s: exactly the top-level tables say which files hold them", table.Header)
			}
			if table.Headerless && table.Named || table.Parent && !table.Named {
				t.Errorf("%s: a Headerless table has no name, and a Parent has one", table.Header)
			}
			for i := range table.Keys {
				if problem := problemOf(table, &table.Keys[i]); problem != "" {
					t.Errorf("%s %s: %s", table.Header, table.Keys[i].Name, problem)
				}
			}
		}
	}
}

func problemOf(table *schema.Table, key *schema.Key) string {
	holdsTables := key.Type == schema.SubTable || key.Type == schema.TableArray || key.Type == schema.TableMap
	switch {
	case table.Key(key.Name) != key || key.Name != strings.ToLower(key.Name):
		return "its name is used twice, or is not in lower case"
	case key.Doc == "":
		return "it has no Doc"
	case holdsTables != (key.Table != nil):
		return "exactly the keys that hold tables have a Table"
	case holdsTables && (key.Table.Name != key.Name || key.Table.Named != (key.Type == schema.TableMap)):
		return "its Table has the key's name, and is Named exactly in a TableMap"
	case key.Required && key.Example == "" && key.Values == nil && !holdsTables:
		return "a required key needs an Example or Values, for the fix that adds it"
	case key.Weakest.Name != "" && key.Value(key.Weakest.Name) == nil:
		return "Weakest is not one of its Values"
	case key.Max != "" && key.Min == "" && !key.Positive:
		return "Max needs a lower bound, for the text of Bounds"
	}
	return ""
}

func TestKeyLookUp(t *testing.T) {
	// The Kelvin sign folds to k, as it does in the daemon.
	for written, want := range map[string]string{"model": "model", "MODEL": "model", "\u212Aeep_runs": "keep_runs"} {
		if key := schema.ConfigFormat.Key(schema.Harness, written); key == nil || key.Name != want {
			t.Errorf("%q gives %v, want %s", written, key, want)
		}
	}
	exact := schema.Format{ExactCase: true}
	if exact.Key(schema.Harness, "MODEL") != nil || exact.Key(schema.Harness, "model") == nil {
		t.Error("with ExactCase, only the exact name is a key")
	}
}
