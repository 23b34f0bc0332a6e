package assist

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// NameAt returns the range and text of the name that can be renamed at offset.
func NameAt(file *config.File, offset int) (diag.Range, string, bool) {
	target, at := spotAt(file, offset).target()
	if target == nil {
		return diag.Range{}, "", false
	}
	return at, target.Name, true
}

// Rename returns the edits, by path, that give the harness, channel or webhook at offset another name.
func Rename(file *config.File, offset int, name string) (map[string][]diag.Edit, error) {
	target, _ := spotAt(file, offset).target()
	switch {
	case target == nil:
		return nil, errors.New("only a declared harness, channel or webhook can be renamed")
	case name == target.Name:
		return nil, nil
	}
	if err := checkNewName(target, name); err != nil {
		return nil, fmt.Errorf("%s %s cannot be named %s: %w",
			target.Schema.Name, config.Show(target.Name), config.Show(name), err)
	}
	if broken := brokenMention(target); broken != nil {
		return nil, fmt.Errorf("%s has a syntax error where it may name %s; fix that first",
			config.Show(path.Base(broken.Path)), config.Show(target.Name))
	}
	edits := map[string][]diag.Edit{}
	for _, m := range mentions(target) {
		edits[m.file.Path] = append(edits[m.file.Path], m.renamed(name))
	}
	return edits, nil
}

func (m mention) renamed(name string) diag.Edit {
	switch isQuoted := m.item != nil || m.key != m.name; {
	case isQuoted && isPlain(name):
		return diag.Edit{Range: m.name, Text: name}
	case m.item != nil:
		// Only a harness's name can need this, and that is the whole string.
		return diag.Edit{Range: m.item.Range, Text: syntax.Quote(name)}
	}
	return diag.Edit{Range: m.key, Text: syntax.QuoteKey(name)}
}

func checkNewName(target *config.Table, name string) error {
	kind, scope := target.Schema, target.File.Scope
	fault := kind.NameFault(name, scope)
	keys := []string{kind.Name, name}
	if target.Bare {
		keys = keys[1:]
	}
	switch taken := target.File.Config.Find(kind, name); {
	case strings.TrimSpace(name) == "":
		return errors.New("a name may not be blank")
	case fault != nil:
		return errors.New(fault.Reason)
	case taken != nil:
		return fmt.Errorf("that name is taken in %s", config.Show(path.Base(taken.File.Path)))
	case target.Bare && target.File.Format.TopLevel(name) != nil:
		return fmt.Errorf("as a one-word header, [%s] means another table", name)
	case target.File.Tree.Lookup(keys...) != nil:
		return errors.New("the file has a table of that name already")
	case !readsBack(scope, kind, keys):
		return errors.New("the daemon would misread its header; leave out dots, brackets, quotes and backslashes")
	}
	return nil
}

// readsBack reports whether the daemon would find a table of this kind and name under such a header.
func readsBack(scope schema.Scope, kind *schema.Table, keys []string) bool {
	name := keys[len(keys)-1]
	header := strings.Join(append(keys[:len(keys)-1:len(keys)-1], syntax.QuoteKey(name)), ".")
	world := config.World{
		Format: schema.ConfigFormat, Files: files.Unknowable,
		ScopeOf: func(string) schema.Scope { return scope },
	}
	trial := config.Load(config.MainName, "["+header+"]\ndescription = ''\n", world)
	return len(trial.Entry.BadHeaders) == 0 && trial.Find(kind, name) != nil
}

// brokenMention returns a file where the name occurs in text that does not parse, so that a rename could miss it.
func brokenMention(target *config.Table) *config.File {
	for _, file := range target.File.Config.Files {
		if len(file.Tree.Errors) == 0 {
			continue
		}
		for i := range file.Tree.Headers {
			header := &file.Tree.Headers[i]
			if header.Broken && strings.Contains(file.Tree.Slice(header.Section()), target.Name) {
				return file
			}
			table := file.TableOf(header.Table)
			for node := range header.Table.Children() {
				refers := table != nil && node.Key == referringKey(table.Schema)
				if refers && node.Kind == syntax.Broken && strings.Contains(node.Text, target.Name) {
					return file
				}
			}
		}
	}
	return nil
}
