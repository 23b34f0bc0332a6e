package assist

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// NameAt returns the range and text of the name that can be renamed at offset.
func NameAt(file *config.File, offset int) (diag.Range, string, bool) {
	target, at := spotAt(file, offset).target()
	if target == nil || file.Template.HasAction(at) {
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
			target.Schema.Name, phrase.Quote(target.Name), phrase.Quote(name), err)
	}
	found := mentions(target)
	if err := checkAllInSight(target, found); err != nil {
		return nil, err
	}
	found, err := withExemption(found, target, name)
	if err != nil {
		return nil, err
	}
	edits := map[string][]diag.Edit{}
	for _, m := range found {
		guarded, err := m.file.GuardEach(m.renamed(name))
		if err != nil {
			return nil, fmt.Errorf("%s is not renamed in %s, since %w",
				phrase.Quote(target.Name), phrase.Quote(path.Base(m.file.Path)), err)
		}
		edits[m.file.Path] = append(edits[m.file.Path], guarded...)
	}
	return edits, nil
}

// withExemption adds the policy's exemption that has a harness's exact name, so that the harness stays exempt.
func withExemption(found []mention, target *config.Table, name string) ([]mention, error) {
	c := target.File.Config
	exemptions := c.PolicyTable().Field("exempt")
	if target.Schema != schema.Harness || target.DuplicateOf != nil || exemptions == nil {
		return found, nil
	}
	entry := exemptions.Node.Child(target.Name)
	switch {
	case entry == nil || exemptions.Node.Child(name) != nil:
		return found, nil
	case policy.IsGlob(name):
		return nil, fmt.Errorf("the policy exempts %s by name, and would read %s as a glob",
			phrase.Quote(target.Name), phrase.Quote(name))
	}
	settings := c.Settings
	return append(found, mention{file: settings, key: entry.KeyRange, name: unquoted(settings.Tree, entry.KeyRange)}), nil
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
		return fmt.Errorf("that name is taken in %s", phrase.Quote(path.Base(taken.File.Path)))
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
	world := load.World{
		Format: schema.ConfigFormat, Files: files.Unknowable,
		ScopeOf: func(string) schema.Scope { return scope },
	}
	trial := config.Load(load.MainName, "["+header+"]\ndescription = ''\n", world, nil)
	return len(trial.Entry.BadHeaders) == 0 && trial.Find(kind, name) != nil
}

// checkAllInSight refuses a rename that could miss a use of the name, and so break the config.
func checkAllInSight(target *config.Table, found []mention) error {
	if target.DuplicateOf != nil {
		return nil // The uses are those of the first table of the name.
	}
	c := target.File.Config
	for _, file := range c.Files {
		if len(file.Tree.Errors) > 0 && hasOtherOccurrence(file, target.Name, found) {
			return fmt.Errorf("%s has a syntax error where it may name %s; fix that first",
				phrase.Quote(path.Base(file.Path)), phrase.Quote(target.Name))
		}
	}
	if file := templateThatMayName(target); file != nil {
		return fmt.Errorf("an action in %s may write the name %s, and would not be changed; rename it by hand",
			phrase.Quote(path.Base(file.Path)), phrase.Quote(target.Name))
	}
	if c.Partial {
		return fmt.Errorf("%s may be used in files of this config that are out of sight; "+
			"open the main file, and see that all of its drop-ins can be read", phrase.Quote(target.Name))
	}
	return nil
}

// templateThatMayName finds a file in which an action writes lines, or entries of a list that could name target.
func templateThatMayName(target *config.Table) *config.File {
	from := schema.Harness
	if target.Schema == schema.Harness {
		from = schema.Profile
	}
	c := target.File.Config
	for _, file := range c.Files {
		if file.Template != nil && file.Template.MayAddTables {
			return file
		}
	}
	for _, table := range c.AllWithVariants(from) {
		field := table.Field(referringKey(from))
		if field.IsTemplated() && field.Node != nil && table.File.Template.HasOutput(field.Node.Range) {
			return table.File
		}
	}
	return nil
}

// hasOtherOccurrence reports whether a file has the name as a word outside its known mentions, valid headers
// and comment lines. It goes by the text, since a syntax error can change how all that follows it is read.
func hasOtherOccurrence(file *config.File, name string, found []mention) bool {
	known := map[int]bool{}
	for _, m := range found {
		if m.file == file {
			known[m.name.Start] = true
		}
	}
	for _, header := range file.Tree.Headers {
		for _, key := range header.Keys {
			start := unquoted(file.Tree, key.Range).Start
			known[start] = known[start] || !header.Broken
		}
	}
	lineStart := 0
	for line := range strings.Lines(file.Tree.Text) {
		isComment := strings.HasPrefix(strings.TrimSpace(line), "#")
		for start := range len(line) {
			if !isComment && isWordAt(line, start, name) && !known[lineStart+start] {
				return true
			}
		}
		lineStart += len(line)
	}
	return false
}

// isWordAt reports whether word stands at start in text, but not as a part of a longer bare key.
func isWordAt(text string, start int, word string) bool {
	rest, found := strings.CutPrefix(text[start:], word)
	return found && (start == 0 || !syntax.IsBare(text[start-1])) && (rest == "" || !syntax.IsBare(rest[0]))
}
