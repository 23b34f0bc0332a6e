package fleet

import (
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Table is a read-only view of a table. The zero Table stands for one that is not there, and has no keys.
type Table struct{ bound *config.Table }

// View returns the view of a table on which the load rules have run. Nil gives the zero Table.
func View(bound *config.Table) Table { return Table{bound} }

// Exists reports whether the table is surely there.
func (t Table) Exists() bool { return t.bound != nil }

// Schema is the table's declaration, such as [schema.Harness].
func (t Table) Schema() *schema.Table { return t.bound.Schema }

// Name is a harness's name as it is written.
func (t Table) Name() string { return t.bound.Name }

// NamePattern is the name, with * in place of a part that is not known.
func (t Table) NamePattern() string { return t.bound.NamePattern() }

// Title names the table in a message.
func (t Table) Title() string { return t.bound.Title() }

// Scope is that of the table's file.
func (t Table) Scope() schema.Scope { return t.bound.File.Scope }

// Place is the table's header.
func (t Table) Place() Place { return Place{Range: t.bound.Anchor(), file: t.bound.File} }

// IsFaulty reports whether the daemon would refuse something in the table or, for a harness, in its pin.
func (t Table) IsFaulty() bool { return t.bound.Faulty }

// IsDuplicate reports whether an earlier table has the same name, which is an error.
func (t Table) IsDuplicate() bool { return t.bound.DuplicateOf != nil }

// IsBeside reports whether two harnesses are different ones, and the daemon may surely get both.
func (t Table) IsBeside(other Table) bool { return t.bound.IsBeside(other.bound) }

// Pin is a harness's pin, if it surely has that one. Otherwise Get("model_pin") says what it may have.
func (t Table) Pin() Table { return Table{t.bound.Pin} }

// Owner is the table around a nested one, so the harness of a pin.
func (t Table) Owner() Table { return Table{t.bound.Owner} }

// Nested is the table that a key holds, if it surely has that one.
func (t Table) Nested(key string) Table { return Table{t.bound.SubTable(key)} }

// Text is a key's string, if it surely has that one, and else "".
func (t Table) Text(key string) string { return t.bound.Text(key) }

// Resolve returns the file that a path in the table's file names, or "" if that cannot be known.
func (t Table) Resolve(written string) string { return t.bound.File.Resolve(written) }

// Client is a harness's kind and transcripts. What is not sure is empty.
func (t Table) Client() pin.Client { return rules.ClientOf(t.bound) }

// Clients lists the clients that a harness is known to be one of. Get("harness") says if it may be another.
func (t Table) Clients() []pin.Client {
	var clients []pin.Client
	for kind := range t.Get("harness").Known() {
		transcripts := t.Get("transcripts")
		if kind.Text != pin.Command || transcripts.Absent || transcripts.Unknown || transcripts.Reported {
			clients = append(clients, pin.Client{Kind: kind.Text})
		}
		for witness := range transcripts.Known() {
			if kind.Text == pin.Command {
				clients = append(clients, pin.Client{Kind: kind.Text, Transcripts: witness.Text})
			}
		}
	}
	return clients
}

// MayRunModel reports whether a harness may be an agent, or a command that says that it runs one.
func (t Table) MayRunModel() bool {
	kind := t.Get("harness")
	for known := range kind.Known() {
		runsAgent := known.Text == pin.Command && (!t.Get("transcripts").IsAbsent() || !t.Get("model").IsAbsent())
		if runsAgent || pin.IsAgent(known.Text) {
			return true
		}
	}
	return kind.Unknown || kind.Reported
}

// LacksRoute reports whether a pin's client surely does not offer its route, which is an error.
func (t Table) LacksRoute() bool { return t.bound.LacksRoute }

// CatalogModel finds a pin's model among OpenRouter's.
func (t Table) CatalogModel() (*catalog.Model, bool) { return rules.CatalogModel(t.bound) }

// Needs is what a pin demands of its providers.
func (t Table) Needs() catalog.Needs { return rules.Needs(t.bound) }

// Admits reports whether the daemon would take the key here, with this value. An empty value stands for a typical one.
func (t Table) Admits(key, value string) bool { return rules.Admits(t.bound, key, value) }

// Complies reports whether the policy lets a key of a harness or a pin have this value, or this entry.
func (t Table) Complies(key, value string) bool { return rules.Complies(t.bound, key, value) }

// Set returns the edits that give a key a value, which is written as TOML.
func (t Table) Set(key, literal string) []diag.Edit { return t.bound.Set(key, literal) }

// Choice is the optional fix that gives a key a string. It has no edits, and so is dropped, if the policy forbids that.
func (t Table) Choice(key, text, note string) diag.Fix {
	return rules.Choice(t.bound, key, text, note)
}

// Remove returns the edits that take out items of the table's own file: whole keys, or entries of a list.
func (t Table) Remove(items ...Item) []diag.Edit {
	nodes := make([]*syntax.Node, len(items))
	for i, item := range items {
		nodes[i] = item.node
	}
	return items[0].tree().Remove(nodes...)
}
