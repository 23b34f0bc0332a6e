package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// gatewayAlias is an alias at one gateway, however its URL is spelt.
type gatewayAlias struct{ gateway, alias string }

// gatewayOf returns the one spelling of a pin's gateway, or "" if it has none.
func (c *checker) gatewayOf(table *config.Table) string {
	url := table.Text("gateway_url")
	if url == "" {
		return ""
	}
	if c.gateways[url] == "" {
		c.gateways[url] = pin.Gateway(url)
	}
	return c.gateways[url]
}

// checkSharedAlias warns of an alias that an earlier pin expects to serve another model.
func checkSharedAlias(c *checker, table *config.Table) {
	alias, model := table.Valid("gateway_model"), table.Valid("model")
	if alias == nil || model == nil || table.Owner.DuplicateOf != nil {
		return
	}
	key := gatewayAlias{c.gatewayOf(table), alias.Text()}
	first := c.aliases[key]
	switch {
	case key.gateway == "":
	case c.gatewayConfig(table) != nil && c.gatewayConfig(table).Incomplete == "":
		// The gateway's config tells which of the pins is wrong.
	case first == nil:
		c.aliases[key] = table
	case first.Text("model") != model.Text() && mayRunTogether(first, table):
		other := first.Field("model")
		reportField(table, alias, diag.Diagnostic{
			Code: diag.GatewayAliasShared, Range: alias.Node.Range,
			Message: config.Show(alias.Text()) + " at this gateway is pinned to " + config.Show(model.Text()) +
				" here, but to " + config.Show(other.Text()) + " in " + title(first.Owner) + ", so one of them must fail",
			Help:    "give each model an alias of its own",
			Related: []diag.Related{related(first.File, other.Node.Range, "the other model")},
		})
	}
}

// mayRunTogether is false for two pins of one harness, and for pins in branches of a template that may exclude
// each other.
func mayRunTogether(a, b *config.Table) bool {
	branchA, branchB := a.Field("model").Node.Branch, b.Field("model").Node.Branch
	return a.Owner.Name != b.Owner.Name && gotemplate.TogetherAcross(a.File.Template, branchA, b.File.Template, branchB)
}
