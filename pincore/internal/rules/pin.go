package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func checkRouteOffered(_ *checker, table *config.Table) {
	table.LacksRoute = lacksRoute(table)
	if !table.LacksRoute {
		return
	}
	client := ClientOf(table.Owner)
	field, routes := table.Field("route"), client.Routes()
	route, agents := field.Text(), pin.AgentsWith(pin.ModelOnly, field.Text())
	// Those with the most evidence go first, since they also meet the default attest.
	slices.SortStableFunc(agents, func(a, b string) int {
		return cmp.Compare(pin.Client{Kind: b}.Evidence(route), pin.Client{Kind: a}.Evidence(route))
	})
	d := diag.Diagnostic{
		Code: diag.PinRouteNotOffered, Range: field.Node.Range,
		Related: clientPlace(table.Owner, "harness"),
	}
	if len(routes) == 0 {
		d.Message = client.Kind + " does not offer the " + route + " route, or any other, so it cannot be pinned"
		d.Help = "use " + phrase.Or(agents) + ", which " + phrase.Agree(len(agents), "offers ", "offer ") + route
	} else {
		d.Message = client.Kind + " does not offer the " + route + " route, only " + phrase.And(routes)
		d.Help = "use " + phrase.Agree(len(routes), "that route", "one of those") + ", or a client that offers " +
			route + ": " + phrase.Or(agents)
	}
	for _, other := range routes {
		d.Fixes = append(d.Fixes, Choice(table, "route", other, phrase.ChangesBilling))
	}
	for _, agent := range agents {
		d.Fixes = append(d.Fixes, Choice(table.Owner, "harness", agent, ", which offers "+route))
	}
	table.File.Report(d)

	// If the other keys suit a route on offer, the route is the one mistake, and its own rules would only echo it.
	if slices.ContainsFunc(routes, func(other string) bool { return suitsRoute(table, other) }) {
		field.State = config.Invalid
	}
}

func suitsRoute(table *config.Table, route string) bool {
	trial, _ := withValue(table, "route", route)
	suits := true
	violations(trial, func(*relation, string, *config.Field) { suits = false })
	return suits
}

func clientPlace(harness *config.Table, key string) []diag.Related {
	if field := harness.Valid(key); field != nil && !field.Packaged {
		return []diag.Related{related(harness.File, field.Node.Range, "the client is chosen here")}
	}
	return nil
}

func checkFallbacks(_ *checker, table *config.Table, field *config.Field) {
	if allowsFallbacks(table) {
		reportInvalid(table, field, diag.Diagnostic{
			Code: diag.PinFallbacks, Range: field.Node.Range,
			Message: "allow_fallbacks = true is refused: a pin that allows fallbacks is not a pin",
			Help:    "set it to false, and list in providers everyone who may serve the model",
			Fixes:   fixes(fix("Set allow_fallbacks = false", diag.Preferred, table.Set("allow_fallbacks", "false")...)),
		})
	}
}

func isBlank(_ *config.Table, field *config.Field) bool { return field.Text() == "" }

// listsOnlyAnthropic is false for a pin that names others, which was more likely meant for another route.
func listsOnlyAnthropic(_ *config.Table, providers *config.Field) bool {
	return !slices.ContainsFunc(providers.List(), func(slug string) bool { return slug != pin.Anthropic })
}

// useGateway allows for a pin that is meant for litellm, and so for its having no providers.
func useGateway(_ *checker, table *config.Table, key string) []diag.Fix {
	if table.Field("gateway_model") == nil || table.Field("gateway_url") == nil {
		return nil
	}
	table.MarkUncertain("providers")
	useGateway := Choice(table, "route", pin.LiteLLM, phrase.ChangesBilling)
	return fixes(useGateway, removal(table, table.Field(key), diag.Optional))
}

func dropDataPolicy(_ *checker, table *config.Table, key string) []diag.Fix {
	weaker := removal(table, table.Field(key), diag.Optional)
	weaker.Title += table.Schema.Key(key).Caution(pin.ProviderDefault)
	return fixes(weaker)
}

func checkOpenRouterModel(c *checker, table *config.Table, field *config.Field) {
	if table.Text("route") != pin.OpenRouter {
		return
	}
	if base, _, _ := strings.Cut(field.Text(), ":"); base == "openrouter/auto" {
		reportInvalid(table, field, diag.Diagnostic{
			Code: diag.PinModel, Range: field.Node.Range,
			Message: "openrouter/auto picks a model for each call, and a pin selects one model",
			Help:    "name the model itself",
		})
		return
	}
	if !strings.Contains(field.Text(), ":") {
		return
	}
	base, variant, _ := strings.Cut(field.Text(), ":")
	d := diag.Diagnostic{
		Code: diag.PinModel, Range: field.Node.Range,
		Message: "a pin's model on openrouter may not have a routing variant such as " + phrase.Quote(":"+variant),
		Help:    "remove the suffix",
	}
	if !strings.Contains(base, "/") {
		d.Message = "a model id on openrouter is author/model, and a pin's may not hold a colon, " +
			"which starts a routing variant"
		d.Help = "write it with a slash"
		for _, meant := range []string{base + "/" + variant, variant} {
			if _, known := c.Catalog().Model(meant); known && !strings.Contains(meant, ":") {
				literal := syntax.Quote(meant)
				d.Help = phrase.DidYouMean(literal)
				d.Fixes = fixes(fix("Change to "+literal, diag.Preferred, table.Set("model", literal)...))
			}
		}
		reportInvalid(table, field, d)
		return
	}
	note, confidence := " (changes what is served and billed)", diag.Optional
	switch variants := strings.Split(strings.ToLower(variant), ":"); {
	case slices.Contains(variants, "free"):
		note, d.Help = " (the base model is paid)", "remove the suffix, but note that the base model is paid"
	case slices.Contains([]string{"", "nitro", "floor", "exacto"}, variant):
		// These only order the providers, which the pin does itself.
		note, confidence = "", diag.Preferred
	}
	d.Fixes = fixes(fix("Remove "+phrase.Quote(":"+variant)+note, confidence, table.Set("model", syntax.Quote(base))...))
	reportInvalid(table, field, d)
}

// checkEvidence compares attest = "full", written or not, with what the client's transcripts record.
func checkEvidence(_ *checker, table *config.Table) {
	if table.LacksRoute || !lacksEvidenceForAttest(table) {
		return
	}
	client, route, field := ClientOf(table.Owner), routeOf(table), table.Field("attest")
	evidence := client.Evidence(route)
	isDefault := field == nil || field.State == config.Unset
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
		Fixes:   fixes(Choice(table, "attest", pin.AttestModel, table.Schema.Key("attest").Caution(pin.AttestModel))),
	}
	if isDefault {
		d.Message = strings.Replace(d.Message, `"full"`, `"full", the default,`, 1)
	}
	if field != nil {
		d.Range = field.Node.Range
	}
	agents := pin.AgentsWith(pin.ModelAndProvider, route)
	if len(agents) > 0 {
		verb := phrase.Agree(len(agents), "evidences", "evidence")
		d.Help += ", or use " + phrase.Or(agents) + ", which " + verb + " both"
	} else {
		d.Help += "; no client evidences the provider on " + route
	}
	for _, agent := range agents {
		d.Fixes = append(d.Fixes, Choice(table.Owner, clientKey, agent, ", which evidences the model and the provider"))
	}
	table.File.Report(d)
}
