package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// decidingField is fieldOf, but for a key of a pin that a template decides as a whole, it is that pin's field.
func decidingField(harness *config.Table, key string) *config.Field {
	if pinField := harness.Field(schema.Pin.Name); strings.HasPrefix(key, schema.Pin.Name) && pinField.IsTemplated() {
		return pinField
	}
	return fieldOf(harness, key)
}

// refuseTemplated fails for a change whose meaning depends on how a template is rendered. A key that each
// branch writes out can be given one value in all of them, and one that some branches write can be removed.
func refuseTemplated(harness *config.Table, change Change) error {
	field := decidingField(harness, change.Key)
	if !field.IsTemplated() && (change.Key != schema.Pin.Name || !mayHaveUnseenKeys(harness.Pin)) {
		return nil
	}
	isUnclear := func(node *syntax.Node) bool { return node.Form != syntax.Literal || node.Kind <= syntax.Unknown }
	isWrittenOut := field.Choices() != nil && field.Key.Table == nil && !slices.ContainsFunc(field.Choices(), isUnclear)
	if isWrittenOut && change.Operation == Assign && (change.Value == nil || !field.MayBeAbsent) {
		return nil
	}
	return fmt.Errorf("%s of harness %s is not changed, since the template decides it; edit the file by hand",
		change.Key, phrase.Quote(harness.Name))
}

func mayHaveUnseenKeys(table *config.Table) bool {
	return table != nil && slices.ContainsFunc(slices.Collect(table.Node.Children()), (*syntax.Node).IsGap)
}
