package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The rules here hold a pin against its gateway's LiteLLM config. That file may hold secrets, so they link
// to its lines, and quote only names of models and providers, through showGatewayText.

const describeHelp = `"pin-lsp describe --format litellm" prints the entry that the pin needs`

func showGatewayText(text string) string {
	switch {
	case text == "":
		return "no model"
	case len(text) > litellm.MaxName:
		return "a very long name"
	}
	return config.Show(secret.Mask(text))
}

// checkGatewayFiles reads the gateways' configs for the rules after it, and reports those that cannot be read.
func checkGatewayFiles(c *checker) {
	for _, gateway := range c.LoadGateways() {
		failure := gateway.Failure
		if failure == nil {
			continue
		}
		reason := failure.Reason
		d := diag.Diagnostic{Code: diag.GatewayUnreadable, Range: gateway.Node.Range}
		if failure.Err != nil {
			reason = load.Cause(failure.Err)
			d.Help = "correct the path; a relative one starts at the file that names it"
		} else {
			d.Related = []diag.Related{{Location: failure.Location, Message: "reading stopped near here"}}
		}
		d.Message = "the LiteLLM config " + showGatewayText(path.Base(failure.Path)) + " " + reason +
			", so no pin was checked against it"
		c.Settings.Report(d)
		c.Skip("The check against a gateway's LiteLLM config was skipped, since that file could not be read.")
	}
}

// gatewayConfig returns the config of a pin's gateway, or nil.
func (c *checker) gatewayConfig(table *config.Table) *litellm.Config {
	if gateway := c.Gateway(c.gatewayOf(table)); gateway != nil {
		return gateway.Config
	}
	return nil
}

// aliasFacts is what a gateway does with an alias, whichever pin asks for it.
type aliasFacts struct {
	litellm.Group
	other      litellm.Deployment
	difference string
	fallbacks  []litellm.Fallback
}

func (c *checker) factsOf(gateway *litellm.Config, key gatewayAlias) *aliasFacts {
	facts := c.aliasFacts[key]
	if facts == nil {
		facts = &aliasFacts{Group: gateway.Resolve(key.alias)}
		if facts.Deployments != nil {
			facts.other, facts.difference = facts.Differing()
			facts.fallbacks = gateway.Fallbacks(facts.Group)
		}
		c.aliasFacts[key] = facts
	}
	return facts
}

func checkAgainstGateway(c *checker, table *config.Table) {
	if !c.HasGateways() || table.Valid("gateway_model") == nil || c.gatewayOf(table) == "" {
		return
	}
	alias, gateway := table.Valid("gateway_model"), c.gatewayConfig(table)
	if c.Gateway(c.gatewayOf(table)) == nil {
		c.Skip("Pins whose gateway_url is not in [gateways] were not checked against a LiteLLM config.")
	}
	if gateway == nil {
		return
	}
	facts := c.factsOf(gateway, gatewayAlias{c.gatewayOf(table), alias.Text()})
	if facts.Deployments == nil {
		c.reportMissingAlias(table, gateway)
		return
	}
	switch first := facts.Deployments[0]; {
	case facts.difference != "":
		reportDifferingEntries(table, facts)
	case first.IsFromEnvironment():
		c.Skip("A model that comes from the gateway's environment was not compared with its pin.")
		c.checkRouting(table, first)
	case canCompareModel(table) && !first.Serves(table.PinValue()):
		c.reportOtherModel(table, gateway, first)
	default:
		c.checkRouting(table, first)
	}
	checkGatewayFallbacks(table, facts.fallbacks)
}

func canCompareModel(table *config.Table) bool {
	return table.Valid("model") != nil && isKnown(table.Field("accept_served"))
}

// isKnown reports whether a key is absent, or has a value that can be relied on.
func isKnown(field *config.Field) bool {
	return field == nil || field.State == config.Valid || field.State == config.Unset
}

func (c *checker) reportMissingAlias(table *config.Table, gateway *litellm.Config) {
	if gateway.Incomplete != "" {
		c.Skip("An alias that the LiteLLM config lacks was not reported, since " + gateway.Incomplete + ".")
		return
	}
	alias := table.Field("gateway_model")
	d := diag.Diagnostic{
		Code: diag.GatewayAliasMissing, Range: alias.Node.Range,
		Message: "the gateway's config has no model named " + config.Show(alias.Text()) + ", so every call would fail",
		Help:    "add one; " + describeHelp,
		Related: []diag.Related{{Location: gateway.ModelList, Message: "the gateway's models are listed here"}},
	}
	serving := c.aliasesServing(table, gateway)
	if meant, ok := suggestFrom(alias.Text(), serving); ok {
		d.Help = didYouMean(config.Show(meant))
		edits := table.Set("gateway_model", syntax.Quote(meant))
		d.Fixes = fixes(fix("Change to "+config.Show(meant), diag.Preferred, edits...))
	} else {
		d.Fixes = aliasChoices(table, serving.Candidates())
	}
	reportField(table, alias, d)
}

func (c *checker) reportOtherModel(table *config.Table, gateway *litellm.Config, d litellm.Deployment) {
	alias := table.Field("gateway_model")
	reportField(table, alias, diag.Diagnostic{
		Code: diag.GatewayOtherModel, Range: alias.Node.Range,
		Message: "the gateway serves " + config.Show(alias.Text()) + " with " + showGatewayText(d.Model) +
			", not with the pinned " + config.Show(table.Text("model")),
		Help:    "correct the gateway or the pin; " + describeHelp,
		Related: []diag.Related{{Location: d.At("model"), Message: "the gateway's model is set here"}},
		Fixes:   aliasChoices(table, c.aliasesServing(table, gateway).Candidates()),
	})
}

type gatewayModel struct {
	gateway *litellm.Config
	model   string
}

// aliasesServing lists the gateway's names for a pin's model.
func (c *checker) aliasesServing(table *config.Table, gateway *litellm.Config) *spell.Index {
	key := gatewayModel{gateway, table.Text("model")}
	if key.model == "" || table.File.Full(diag.Warning) {
		return spell.NewIndex(nil)
	}
	if c.servingAliases[key] == nil {
		var names []string
		for _, offer := range gateway.Offers() {
			if offer.Serves(pin.Pin{Model: key.model}) && secret.Mask(offer.Name) == offer.Name {
				names = append(names, offer.Name)
			}
		}
		c.servingAliases[key] = spell.NewIndex(names)
	}
	return c.servingAliases[key]
}

func aliasChoices(table *config.Table, names []string) []diag.Fix {
	const most = 3
	var choices []diag.Fix
	for _, name := range names[:min(len(names), most)] {
		choices = append(choices, setting(table, "gateway_model", name, " (serves the pinned model)"))
	}
	return choices
}

func reportDifferingEntries(table *config.Table, facts *aliasFacts) {
	alias, keys := table.Field("gateway_model"), strings.Split(facts.difference, ".")
	reportField(table, alias, diag.Diagnostic{
		Code: diag.GatewayEntriesDiffer, Range: alias.Node.Range,
		Message: "the gateway spreads the calls for " + config.Show(alias.Text()) +
			" over several entries that differ in " + facts.difference,
		Help: "keep one entry under this name; " + describeHelp,
		Related: []diag.Related{
			{Location: facts.Deployments[0].At(keys...), Message: "one entry"},
			{Location: facts.other.At(keys...), Message: "an entry that differs"},
		},
	})
}

func (c *checker) checkRouting(table *config.Table, deployment litellm.Deployment) {
	providers := table.Valid("providers")
	if providers == nil {
		return
	}
	value := pin.Pin{Providers: providers.List(), DataPolicy: table.Text("data_policy")}
	wanted := value.Routing(pin.Client{})
	// A slug with an error is not also a difference from the gateway.
	if wanted == nil || slices.ContainsFunc(wanted.Only, func(slug string) bool { return !pin.ValidSlug(slug) }) {
		return
	}
	alias := table.Field("gateway_model")
	d := diag.Diagnostic{Code: diag.GatewayWeakerRouting, Range: alias.Node.Range, Help: describeHelp}
	var reasons []string
	for _, weakness := range deployment.Weaknesses(wanted) {
		if weakness.Provider != "" && c.misspells(table, wanted.Only, weakness.Provider) {
			continue
		}
		if weakness.Provider != "" {
			weakness.Reason += " " + showGatewayText(weakness.Provider)
		}
		reasons = append(reasons, weakness.Reason)
		if !slices.ContainsFunc(d.Related, func(r diag.Related) bool { return r.Location == weakness.Location }) {
			d.Related = append(d.Related, diag.Related{Location: weakness.Location, Message: "it " + weakness.Reason})
		}
	}
	if reasons != nil {
		d.Message = "the gateway's entry for " + config.Show(alias.Text()) + " is weaker than the pin: it " + and(reasons)
		reportField(table, alias, d)
	}
}

// misspells reports whether one of a pin's slugs gets a warning of its own, as a misspelling of the gateway's.
func (c *checker) misspells(table *config.Table, slugs []string, gatewaySlug string) bool {
	model, isListed := CatalogModel(table)
	gatewayBase := pin.BaseSlug(strings.ToLower(gatewaySlug))
	return isListed && slices.ContainsFunc(slugs, func(slug string) bool {
		base := pin.BaseSlug(slug)
		if _, exists := c.Catalog().Provider(base); exists {
			return false
		}
		meant, _ := c.Catalog().SuggestProviders(base, model)
		return slices.Contains(meant, gatewayBase)
	})
}

func checkGatewayFallbacks(table *config.Table, fallbacks []litellm.Fallback) {
	if fallbacks == nil {
		return
	}
	alias := table.Field("gateway_model")
	d := diag.Diagnostic{
		Code: diag.GatewayFallback, Range: alias.Node.Range,
		Help: "take the alias out of the gateway's fallbacks, since a pin that allows fallbacks is not a pin",
	}
	var settings []string
	for _, fallback := range fallbacks[:min(len(fallbacks), maxListed)] {
		if !slices.Contains(settings, fallback.Setting) {
			settings = append(settings, fallback.Setting)
		}
		d.Related = append(d.Related, diag.Related{Location: fallback.Location, Message: "the fallback is set here"})
	}
	d.Message = "the gateway's " + and(settings) + " can send a failed call for " + config.Show(alias.Text()) +
		" to another model"
	reportField(table, alias, d)
}
