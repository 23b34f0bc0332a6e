package config

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// wireKeys are the keys of a harness that bear on its pin. A record's other fields are ignored.
var wireKeys = []string{"harness", "transcripts", "model", schema.Pin.Name}

// wireRecord is where a harness stands in JSON.
type wireRecord struct {
	at      diag.Range
	harness *Table
}

// IsJSON reports whether the file holds harness records, and not TOML.
func (f *File) IsJSON() bool { return f.records != nil }

// LoadWire reads JSON harness records, one or an array, into the tables that a file would give,
// so that the same rules judge their pins.
func LoadWire(name, text string, world load.World) *Config {
	tree, document := syntax.ParseJSON(text)
	c := newConfig(load.Alone(name, load.ConfigFile, tree, world))
	file := c.Entry
	file.reportSyntax()
	if file.Tree.Refused {
		return c
	}
	records := []*syntax.Node{document}
	if document.Kind == syntax.Array {
		records = slices.Collect(document.Children())
	}
	for _, record := range records {
		file.bindRecord(record)
	}
	c.indexTables()
	return c
}

func (f *File) bindRecord(record *syntax.Node) {
	identifies := func(entry *syntax.Node) bool {
		return slices.Contains([]string{"name", "harness", "adapter", "model_pin", "modelpin"},
			strings.ToLower(entry.Key))
	}
	if !slices.ContainsFunc(slices.Collect(record.Children()), identifies) {
		f.Report(diag.Diagnostic{
			Code: diag.WireFormat, Range: record.Range,
			Message: "a harness record is a JSON object with a name, a kind or a model_pin",
			Help:    "give one record, or an array of them",
		})
		return
	}
	if kind := record.Child("harness"); kind == nil || isAbsent(kind) {
		if adapter := record.Child("adapter"); adapter != nil {
			adapter.Key = "harness"
		}
	}
	errorsBefore, at := f.errorCount+f.Omitted, record.Range
	var name *syntax.Node
	for entry := range record.Children() {
		if strings.EqualFold(entry.Key, "name") {
			name = entry
		}
	}
	f.keepEntries(record, wireKeys, false)
	pin := record.Child(schema.Pin.Name)
	if pin == nil {
		return
	}
	if pin.Kind == syntax.Table {
		f.keepEntries(pin, schema.Pin.KeyNames(), true)
	}
	record.Range.End = record.Range.Start + 1
	harness := f.bind(schema.Harness, record, nil)
	harness.MarkAllUncertain(wireKeys...)
	harness.Faulty = f.errorCount+f.Omitted > errorsBefore
	f.records = append(f.records, wireRecord{at, harness})
	if name != nil && name.Kind == syntax.String {
		harness.Name = name.Text
	}
}

func isAbsent(node *syntax.Node) bool {
	return node.Kind == syntax.Broken || node.Kind == syntax.String && node.Text == ""
}

// keepEntries respells an object's keys as the names, so "DataPolicy" as data_policy, and drops the absent ones.
func (f *File) keepEntries(object *syntax.Node, names []string, keepOthers bool) {
	link := &object.First
	var seen []string
	for entry := object.First; entry != nil; entry = entry.Next {
		known := slices.IndexFunc(names, func(name string) bool {
			return strings.EqualFold(name, entry.Key) || strings.EqualFold(strings.ReplaceAll(name, "_", ""), entry.Key)
		})
		if isAbsent(entry) || known < 0 && !keepOthers {
			continue
		}
		if known >= 0 {
			entry.Key = names[known]
			if slices.Contains(seen, entry.Key) {
				f.Report(diag.Diagnostic{
					Code: diag.WireFormat, Range: entry.KeyRange,
					Message: entry.Key + " is given twice",
					Help:    "remove one of the two",
				})
				continue
			}
			seen = append(seen, entry.Key)
		}
		*link, link = entry, &entry.Next
	}
	*link = nil
}

// IsRecord reports whether a harness comes from JSON, of which only the keys of its pin are read.
func (t *Table) IsRecord() bool { return t.Schema == schema.Harness && t.File.records != nil }
