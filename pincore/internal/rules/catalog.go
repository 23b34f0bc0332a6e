package rules

import (
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The catalog ages fast, so it never causes an error, and each of its findings carries its date.

func (c *checker) catalog() *catalog.Catalog {
	if c.loadedCatalog == nil {
		c.loadedCatalog = c.Catalog()
		c.catalogName = "the catalog of " + c.loadedCatalog.Date().Format(time.DateOnly)
	}
	return c.loadedCatalog
}

// withAgeNote adds a note to a finding that a newer catalog could withdraw. The severity stays, so that a build
// does not start to pass only because time has gone by.
func (c *checker) withAgeNote(d diag.Diagnostic) diag.Diagnostic {
	if c.catalog().Stale(c.Now) {
		d.Help += "; that catalog is 90 days old or more, and pin-lsp catalog update refreshes it"
	}
	return d
}

// CatalogModel finds a pin's model among OpenRouter's, as the pin is written.
func CatalogModel(table *config.Table) (*catalog.Model, bool) {
	return table.File.Config.Catalog().ResolveOn(table.Field("route").Text(), table.Field("model").Text())
}

// Needs is what a pin, as it is written, demands of its providers.
func Needs(table *config.Table) catalog.Needs {
	written := pin.Pin{
		Route: table.Field("route").Text(), DataPolicy: table.Field("data_policy").Text(),
		Attest: table.Field("attest").Text(),
	}
	needs := catalog.NeedsOf(written, table.Owner.Client())
	if attest := table.Field("attest"); attest != nil && attest.State != config.Valid && attest.State != config.Unset {
		needs.AttestedProvider = false
	}
	return needs
}

func checkAgainstCatalog(c *checker, table *config.Table) {
	field := table.Valid("model")
	if field != nil && isExample(field.Key, field.Text()) {
		field = nil
	}
	switch route := table.Text("route"); {
	case route == pin.OpenRouter && field == nil:
		c.checkProviders(table, nil)
	case route == pin.OpenRouter:
		c.checkProviders(table, c.checkOpenRouterID(table, field))
	case field == nil:
	case route == pin.Anthropic:
		c.checkAnthropicID(table, field)
	case route == pin.LiteLLM:
		c.checkGatewayModel(table, field)
	}
}

// checkGatewayModel gives a gateway's pin the advice for OpenRouter, if its model is OpenRouter's.
// Any other name is the gateway's own.
func (c *checker) checkGatewayModel(table *config.Table, field *config.Field) {
	model, listed := c.catalog().ResolveOn(pin.LiteLLM, field.Text())
	if !listed {
		return
	}
	if reason, moves := c.catalog().Moves(model.ID); moves {
		reportMoving(table, field, reason, "")
		return
	}
	// A list of providers is OpenRouter's routing. Without one, the gateway may call the model's maker directly.
	if providers := table.Valid("providers"); providers != nil && providers.Node.First != nil {
		c.checkProviders(table, c.checkUsable(table, field, model))
	}
}
