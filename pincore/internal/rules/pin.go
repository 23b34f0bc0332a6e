package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// checkPin holds a pin to the rules that its relations (see pinRelations) cannot express.
func (c *checker) checkPin(table *config.Table) {
	client := pin.Client{Kind: table.Owner.Text("harness"), Transcripts: table.Owner.Text("transcripts")}
	route := table.Text("route")
	offered := client.Kind == "" || route == "" || client.Offers(route)
	if !offered {
		reportRouteNotOffered(table, client)
	}
	c.checkRelations(table)
	checkFallbacks(table)
	c.checkSlugs(table)
	if table.Text("route") == pin.OpenRouter {
		c.checkOpenRouterModel(table)
	}
	if offered && route != "" && client.Witness() != "" {
		checkEvidence(table, client)
	}
	if offered {
		advisePin(table, client)
		c.adviseFromCatalog(table)
	}
}

const billingNote = " (changes who bills you)"

func reportRouteNotOffered(table *config.Table, client pin.Client) {
	field, routes := table.Field("route"), client.Routes()
	route, agents := field.Text(), pin.AgentsWith(pin.ModelOnly, field.Text())
	// Those with the most evidence go first, since they also meet the default attest.
	slices.SortStableFunc(agents, func(a, b string) int {
		return cmp.Compare(pin.Client{Kind: b}.Evidence(route), pin.Client{Kind: a}.Evidence(route))
	})
	d := diag.Diagnostic{Code: diag.PinRouteNotOffered, Range: field.Node.Range, Related: clientPlace(table.Owner, "harness")}
	if len(routes) == 0 {
		d.Message = client.Kind + " does not offer the " + route + " route, or any other, so it cannot be pinned"
		d.Help = "use " + or(agents) + ", which " + agree(len(agents), "offers ", "offer ") + route
	} else {
		d.Message = client.Kind + " does not offer the " + route + " route, only " + and(routes)
		d.Help = "use " + agree(len(routes), "that route", "one of those") + ", or a client that offers " + route + ": " + or(agents)
	}
	for _, other := range routes {
		d.Fixes = append(d.Fixes, setting(table, "route", other, billingNote))
	}
	for _, agent := range agents {
		d.Fixes = append(d.Fixes, setting(table.Owner, "harness", agent, ", which offers "+route))
	}
	table.File.Report(d)

	// If the other keys suit a route on offer, the route is the one mistake, and its own rules would only echo it.
	if slices.ContainsFunc(routes, func(other string) bool { return suitsRoute(table, other) }) {
		field.State = config.Refused
	}
}

func suitsRoute(table *config.Table, route string) bool {
	trial, _ := supposing(table, "route", route)
	suits := true
	breaches(trial, func(*relation, string, *config.Field) { suits = false })
	return suits
}

func clientPlace(harness *config.Table, key string) []diag.Related {
	if field := harness.Sound(key); field != nil && !field.Packaged {
		return []diag.Related{related(harness.File, field.Node.Range, "the client is chosen here")}
	}
	return nil
}

func checkFallbacks(table *config.Table) {
	if field := table.Sound("allow_fallbacks"); field != nil && isSet(field) {
		refuse(table, field, diag.Diagnostic{
			Code: diag.PinFallbacks, Range: field.Node.Range, Message: "allow_fallbacks = true is refused: a pin that allows fallbacks is not a pin",
			Help:  "set it to false, and list in providers everyone who may serve the model",
			Fixes: fixes(fix("Set allow_fallbacks = false", diag.Preferred, table.Set("allow_fallbacks", "false")...)),
		})
	}
}

// useGateway allows for a pin that is meant for litellm, and so for its having no providers.
func useGateway(_ *checker, table *config.Table, key string) []diag.Fix {
	if table.Field("gateway_model") == nil || table.Field("gateway_url") == nil {
		return nil
	}
	table.Doubt("providers")
	return fixes(setting(table, "route", pin.LiteLLM, billingNote), removal(table, table.Field(key), diag.Optional))
}

func dropDataPolicy(_ *checker, table *config.Table, key string) []diag.Fix {
	weaker := removal(table, table.Field(key), diag.Optional)
	weaker.Title += caution(key, pin.ProviderDefault)
	return fixes(weaker)
}

func (c *checker) checkOpenRouterModel(table *config.Table) {
	field := table.Sound("model")
	base, variant, hasVariant := strings.Cut(field.Shown(), ":")
	if base == "openrouter/auto" {
		refuse(table, field, diag.Diagnostic{
			Code: diag.PinModel, Range: field.Node.Range, Message: "openrouter/auto picks a model for each call, and a pin selects one model", Help: "name the model itself",
		})
		return
	}
	if !hasVariant {
		return
	}
	d := diag.Diagnostic{
		Code: diag.PinModel, Range: field.Node.Range,
		Message: "a pin's model on openrouter may not have a routing variant such as " + config.Show(":"+variant), Help: "remove the suffix",
	}
	if !strings.Contains(base, "/") {
		d.Message, d.Help = "a model id on openrouter is author/model, and a pin's may not hold a colon, which starts a routing variant", "write it with a slash"
		for _, meant := range []string{base + "/" + variant, variant} {
			if _, known := c.catalog().Model(meant); known && !strings.Contains(meant, ":") {
				d.Help, d.Fixes = didYouMean(syntax.Quote(meant)), fixes(fix("Change to "+syntax.Quote(meant), diag.Preferred, table.Set("model", syntax.Quote(meant))...))
			}
		}
		refuse(table, field, d)
		return
	}
	note, confidence := " (changes what is served and billed)", diag.Optional
	switch variants := strings.Split(strings.ToLower(variant), ":"); {
	case slices.Contains(variants, "free"):
		note, d.Help = " (the base model is paid)", "remove the suffix, but note that the base model is paid"
	case slices.Contains([]string{"", "nitro", "floor", "exacto"}, variant): // These only order the providers, which the pin does itself.
		note, confidence = "", diag.Preferred
	}
	d.Fixes = fixes(fix("Remove "+config.Show(":"+variant)+note, confidence, table.Set("model", syntax.Quote(base))...))
	refuse(table, field, d)
}

// checkEvidence holds attest = "full", written or not, against what the client's transcripts record.
func checkEvidence(table *config.Table, client pin.Client) {
	route, field := table.Text("route"), table.Field("attest")
	evidence := client.Evidence(route)
	isDefault := field == nil || field.State == config.Unset
	if evidence == pin.ModelAndProvider || !isDefault && table.Text("attest") != pin.AttestFull {
		return
	}
	who, shows, clientKey := client.Kind, "only the model", "harness"
	if client.Kind == pin.Command {
		who, clientKey = "a command with "+client.Transcripts+" transcripts", "transcripts"
	}
	if evidence == pin.NoEvidence {
		shows = "nothing"
	}
	d := diag.Diagnostic{
		Code: diag.PinAttestEvidence, Range: table.Anchor(), Related: clientPlace(table.Owner, clientKey),
		Message: who + " on " + route + " evidences " + shows + `, so attest = "full" cannot be met`,
		Help:    `set attest = "model" (the provider goes unverified)`,
		Fixes:   fixes(setting(table, "attest", pin.AttestModel, caution("attest", pin.AttestModel))),
	}
	if isDefault {
		d.Message = strings.Replace(d.Message, `"full"`, `"full", the default,`, 1)
	}
	if field != nil {
		d.Range = field.Node.Range
	}
	agents := pin.AgentsWith(pin.ModelAndProvider, route)
	if len(agents) > 0 {
		d.Help += ", or use " + or(agents) + ", which " + agree(len(agents), "evidences", "evidence") + " both"
	} else {
		d.Help += "; no client evidences the provider on " + route
	}
	for _, agent := range agents {
		d.Fixes = append(d.Fixes, setting(table.Owner, clientKey, agent, ", which evidences the model and the provider"))
	}
	table.File.Report(d)
}
