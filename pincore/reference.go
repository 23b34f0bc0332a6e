package pincore

import (
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// TableDoc documents one kind of table. Docs are Markdown.
type TableDoc struct {
	// Header shows how it is written, as in "[harness.NAME]".
	Header string
	Doc    string
	Scopes []Scope
	Keys   []KeyDoc
}

// KeyDoc documents one key.
type KeyDoc struct {
	Name, Type, Doc string
	Required        bool
	// Default and Bounds are in words, and empty where there are none.
	Default, Bounds string
	// Since names the first release of the daemon with the key, where that is known.
	Since  string
	Values []NameDoc
	// Scopes lists the files that take the key.
	Scopes []Scope
}

// NameDoc documents a value or a template placeholder.
type NameDoc struct{ Name, Doc string }

// Reference documents every table and key of the format, from the declarations that the checks use.
func Reference() []TableDoc {
	var docs []TableDoc
	for _, table := range schema.ConfigFormat.Tables {
		docs = appendTableDocs(docs, table, table.In)
	}
	return docs
}

// ManifestReference documents the tables and keys of a package's package.toml. They have no Scopes.
func ManifestReference() []TableDoc { return appendTableDocs(nil, schema.Manifest, nil)[1:] }

func appendTableDocs(docs []TableDoc, table *schema.Table, in []schema.Scope) []TableDoc {
	scopes := func(reach schema.Reach) (taking []Scope) {
		for _, scope := range in {
			if !reach.Excludes(scope) {
				taking = append(taking, Scope(scope))
			}
		}
		return taking
	}
	doc := TableDoc{Header: table.Header, Doc: table.Doc, Scopes: scopes(schema.Anywhere)}
	var nested []TableDoc
	for _, key := range table.Keys {
		if key.Status != schema.Current {
			continue
		}
		keyDoc := KeyDoc{
			Name: key.Name, Type: key.Type.String(),
			Doc:      key.Doc,
			Required: key.Required, Default: key.DefaultText(), Bounds: key.Bounds(), Scopes: scopes(key.Reach),
			Since: key.Since,
		}
		for _, value := range key.Values {
			keyDoc.Values = append(keyDoc.Values, NameDoc(value))
		}
		doc.Keys = append(doc.Keys, keyDoc)
		if key.Table != nil {
			nested = appendTableDocs(nested, key.Table, in)
		}
	}
	return append(append(docs, doc), nested...)
}

// Placeholders documents the paths that a template may use, and where.
func Placeholders() []NameDoc {
	docs := make([]NameDoc, len(grammar.PlaceholderPaths))
	for i, path := range grammar.PlaceholderPaths {
		docs[i] = NameDoc{path.Name, path.Doc + " In " + path.Places.String() + "."}
	}
	return docs
}
