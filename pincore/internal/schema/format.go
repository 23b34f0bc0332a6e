package schema

import "iter"

// Format declares one kind of file. It sets either Root or Tables.
type Format struct {
	// Root declares the top-level keys of a file that is read as plain TOML.
	Root *Table
	// Tables lists the top-level tables of a file in which the daemon finds tables by a scan of the lines.
	Tables []*Table
	// OneWord is the table that a header such as [NAME] declares, if no table in Tables has that name.
	OneWord *Table
	// ExactCase says that a key in another letter case is an unknown key.
	ExactCase bool
}

// ConfigFormat is harness.toml, and its drop-ins.
var ConfigFormat = &Format{
	Tables: []*Table{
		Harness, Profile, Channel, Webhook, Server, Daemon, Budget, Telemetry, Notify,
		Ledger, MergeTrain, ModelAPI, Skills, SkillRepo, Stable, ProjectTable,
	},
	OneWord: Harness,
}

// Formats lists every kind of file.
var Formats = []*Format{ConfigFormat, SettingsFormat, ManifestFormat}

// TopLevel returns the entry of Tables whose header starts with exactly this word, or nil.
func (f *Format) TopLevel(word string) *Table {
	for _, table := range f.Tables {
		if table.Name == word {
			return table
		}
	}
	return nil
}

// Key returns the key of the table that a written name stands for, or nil.
func (f *Format) Key(table *Table, written string) *Key {
	key := table.Key(written)
	if key != nil && f.ExactCase && key.Name != written {
		return nil
	}
	return key
}

// TakesHome reports whether a key of this name is a path, and may have a text that starts with "~".
func (f *Format) TakesHome(name, text string) bool {
	for table := range f.AllTables() {
		key := table.Key(name)
		if key != nil && (key.Role == FilePath || key.Role == ContentFile) {
			return key.Check == nil || key.Check(text) == nil
		}
	}
	return false
}

// AllTables yields every table of the format, each before the tables inside it.
func (f *Format) AllTables() iter.Seq[*Table] {
	return func(yield func(*Table) bool) {
		if f.Root != nil {
			f.Root.walk(yield)
			return
		}
		for _, table := range f.Tables {
			if !table.walk(yield) {
				return
			}
		}
	}
}

func (t *Table) walk(yield func(*Table) bool) bool {
	if !yield(t) {
		return false
	}
	for i := range t.Keys {
		if nested := t.Keys[i].Table; nested != nil && !nested.walk(yield) {
			return false
		}
	}
	return true
}

// SecretKeyNames lists the names of the config's keys that have the role [Secret].
func SecretKeyNames() []string {
	var names []string
	for table := range ConfigFormat.AllTables() {
		for i := range table.Keys {
			if key := &table.Keys[i]; key.Role == Secret {
				names = append(names, key.Name)
			}
		}
	}
	return names
}
