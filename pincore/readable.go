package pincore

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/edit"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// This file decides whether enough of a config can be read to compare it or to change it.

// UnreadableError says that a command cannot see all that it needs of a config.
type UnreadableError struct {
	Config *Config
	Reason string
}

func (e *UnreadableError) Error() string { return e.Reason }

func (c *Config) unreadable(format string, values ...any) error {
	return &UnreadableError{Config: c, Reason: c.Entry.Redact(fmt.Sprintf(format, values...))}
}

// hidingCodes are the errors behind which a harness, or a part of one, may be hidden.
var hidingCodes = []diag.Code{
	diag.TOMLSyntax, diag.LimitExceeded, diag.UnknownTable, diag.HeaderNeeded, diag.HeaderMisread,
}

// checkHarnessesVisible fails unless every harness of the files that belong to the config is in sight.
func (c *Config) checkHarnessesVisible() error {
	for _, file := range c.Files {
		name := phrase.Quote(path.Base(file.Path))
		hides := func(d diag.Diagnostic) bool { return isError(d) && slices.Contains(hidingCodes, d.Code) }
		switch {
		case file.Off && len(c.loaded.All(schema.Harness)) == 0:
			return c.unreadable("%s is marked as another tool's file", name)
		case slices.ContainsFunc(file.loaded.Diagnostics, hides), len(file.loaded.Tree.Errors) > 0:
			return c.unreadable("%s has errors in its syntax or its headers", name)
		case file.Kind == SettingsFile && file.loaded.IsRefusedByDaemon():
			return c.unreadable("the settings file %s has errors", name)
		}
	}
	// What a template may add, or a missing main file, leaves the harnesses in these files as they are.
	isExplained := c.loaded.HasTemplates() || c.Files[0].Scope == DropIn
	if c.loaded.HasUnseenDropIns || c.Partial() && !isExplained {
		return c.unreadable("some of its drop-ins cannot be read from here")
	}
	return nil
}

func (c *Config) checkPinsReadable() error {
	if err := c.checkHarnessesVisible(); err != nil {
		return err
	}
	for _, harness := range c.loaded.All(schema.Harness) {
		if err := checkPinReadable(harness); err != nil {
			return c.unreadable("harness %s %v", phrase.Quote(harness.Name), err)
		}
	}
	return nil
}

func checkPinReadable(harness *config.Table) error {
	pinned := harness.Pin
	ambiguous := cmp.Or(harness.AmbiguousField(), pinned.AmbiguousField())
	switch {
	case harness.DuplicateOf != nil:
		return errors.New("is declared twice")
	case ambiguous != nil:
		return fmt.Errorf("sets %s twice, and the daemon takes either", ambiguous.Key.Name)
	case harness.Undeclared:
		return errors.New("has a pin, but is not declared")
	case pinned == nil && harness.Field(schema.Pin.Name).IsTemplated():
		if harness.Faulty && harness.Field(schema.Pin.Name).Choices() != nil {
			return errors.New("has errors, and a pin that differs between branches")
		}
		return nil
	case pinned == nil && harness.Field(schema.Pin.Name) != nil && harness.Faulty:
		return errors.New("has a pin that is misspelt or not a table")
	case pinned == nil || !harness.Faulty:
		return nil
	case len(pinned.Unknown) > 0:
		return fmt.Errorf("has the unknown key %s in its pin", phrase.Quote(pinned.Unknown[0].Key))
	}
	for _, name := range schema.Pin.KeyNames() {
		field := pinned.Field(name)
		if field == nil && schema.Pin.Key(name).Required || field != nil && !isReadable(field) {
			return fmt.Errorf("has a pin whose %s cannot be read", name)
		}
	}
	return nil
}

// isReadable reports whether the meaning of a pin's field is plain, even if a rule refuses it.
func isReadable(field *config.Field) bool {
	if field.IsTemplated() {
		isChoiceUnreadable := func(node *syntax.Node) bool {
			return node.Kind == syntax.String && !isReadable(config.NewField(field.Key, node))
		}
		return !slices.ContainsFunc(field.Choices(), isChoiceUnreadable)
	}
	if field.Node == nil || field.State == config.Unset {
		return !field.Key.Required
	}
	switch value := edit.ValueOf(field).(type) {
	case string:
		return field.Key.Type == schema.String && (field.Key.Values == nil || field.Key.Value(field.Text()) != nil)
	case bool:
		return field.Key.Type == schema.Bool
	case []string:
		return field.Key.Type == schema.Strings && len(value) == len(slices.Collect(field.Node.Children()))
	}
	return field.State == config.Valid
}

// checkWhole also fails if further harnesses may exist, which a change to all of them would miss.
func (c *Config) checkWhole() error {
	if err := c.checkHarnessesVisible(); err != nil {
		return err
	}
	switch {
	case c.Files[0].Scope == DropIn:
		return c.unreadable("the main file of this drop-in was not found, so other harnesses may be out of sight")
	case c.Partial():
		return c.unreadable("a template action may write further harnesses, which are out of sight")
	}
	return nil
}
