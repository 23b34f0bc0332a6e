package rules

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// maxChoices is how many providers are offered as fixes.
const maxChoices = 5

const endpointNote = " (another endpoint, which may be billed differently)"

// providerCheck holds one pin's providers against the catalog.
type providerCheck struct {
	*checker
	table *config.Table
	// model is nil where it is not known, or has a finding of its own.
	model *catalog.Model
	needs catalog.Needs
}

func (c *checker) checkProviders(table *config.Table, model *catalog.Model) {
	check := providerCheck{c, table, model, Needs(table)}
	field := table.Valid("providers")
	var lackingTools []*syntax.Node
	mayCallTools := false
	for item, slug := range field.Strings() {
		if first := firstListed(field.Node, slug); first != nil && first != item {
			continue
		}
		if !pin.ValidSlug(slug) || isExample(field.Key, slug) {
			mayCallTools = true
			continue
		}
		switch check.slug(item) {
		case catalog.NoTools:
			lackingTools = append(lackingTools, item)
		case catalog.NotServed, catalog.NoZeroRetention:
		default:
			mayCallTools = true
		}
	}
	// OpenRouter skips a provider without tool calling, so that matters only if no other is left.
	if !mayCallTools && lackingTools != nil {
		check.reportNoTools(lackingTools)
	}
}

// firstListed looks only at the first 64 items, which no real list exceeds.
func firstListed(providers *syntax.Node, slug string) *syntax.Node {
	for item, looked := providers.First, 0; item != nil && looked < 64; item, looked = item.Next, looked+1 {
		if item.Text == slug {
			return item
		}
	}
	return nil
}

type slugQuestion struct {
	slug  string
	model *catalog.Model
	needs catalog.Needs
}

// slugFacts is what the catalog says of a slug in a pin.
type slugFacts struct {
	provider catalog.Provider
	problem  catalog.Problem
	isKnown  bool
	// isMismatch says that the pin attests the provider, whose served name never satisfies its slug.
	isMismatch bool
}

func (p providerCheck) factsOf(slug string) slugFacts {
	question := slugQuestion{slug, p.model, p.needs}
	facts, wasAsked := p.slugFacts[question]
	if wasAsked {
		return facts
	}
	base := pin.BaseSlug(slug)
	facts.provider, facts.isKnown = p.catalog().Provider(base)
	if p.model != nil && len(p.model.Endpoints) > 0 {
		facts.problem = p.model.Problem(slug, p.needs)
		facts.isKnown = facts.isKnown || facts.problem != catalog.NotServed
	}
	facts.isMismatch = p.needs.AttestedProvider && !facts.provider.SatisfiesSlug()
	p.slugFacts[question] = facts
	return facts
}

// slug reports what is wrong with one item, except for NoTools. It returns the item's problem, if that is known.
func (p providerCheck) slug(item *syntax.Node) catalog.Problem {
	facts := p.factsOf(item.Text)
	problem := facts.problem
	switch {
	case !facts.isKnown:
		p.reportUnknown(item)
		return catalog.NoProblem
	case problem == catalog.NotServed:
		p.report(item, diag.ModelNotServed, " does not serve "+p.model.ID)
	case problem == catalog.NoZeroRetention:
		p.report(item, diag.NoZeroRetention, " has no zero-retention endpoint for "+p.model.ID)
	case problem == catalog.KeepsFlagged:
		p.report(item, diag.FlaggedRetention, " may keep the prompts to "+p.model.ID+
			" that it flags, so a zdr request reaches it only if your OpenRouter account allows that")
	}
	// This is a second mistake: it remains when the account allows flagged prompts to be kept.
	if problem <= catalog.KeepsFlagged && facts.isMismatch {
		p.reportNameMismatch(item, facts.provider)
	}
	return problem
}

func (p providerCheck) reportUnknown(item *syntax.Node) {
	base := pin.BaseSlug(item.Text)
	d := diag.Diagnostic{
		Code: diag.ProviderUnknown, Range: item.Range,
		Message: "OpenRouter has no provider " + config.Show(base) + " in " + p.catalogName,
		Help:    catalogHelp,
	}
	meant, confidence := p.meantProviders(base, p.model)
	var literals []string
	for _, slug := range meant {
		literal := syntax.Quote(slug + item.Text[len(base):])
		literals = append(literals, syntax.Clip(literal))
		edits := p.table.File.Tree.Replace(item, literal)
		d.Fixes = append(d.Fixes, fix("Change to "+syntax.Clip(literal), min(confidence, diag.Preferred), edits...))
	}
	if meant != nil {
		d.Code, d.Help = diag.ProviderMisspelt, didYouMean(or(literals))
	}
	p.table.File.Report(d)
}

// meantProviders lists the slugs that a name may stand for. Where it could be several providers, as "Google" could,
// or one that does not serve the model, the fix is a choice. The model may be nil.
func (c *checker) meantProviders(name string, model *catalog.Model) ([]string, diag.Confidence) {
	candidates, isExact := c.catalog().ProvidersMeant(name)
	serving := slices.DeleteFunc(slices.Clone(candidates), func(slug string) bool {
		return model != nil && model.Problem(slug, catalog.Needs{}) == catalog.NotServed
	})
	switch {
	case len(candidates) == 1 && isExact:
		return candidates, diag.Certain
	case len(candidates) == 1 && len(serving) == 1:
		return candidates, diag.Preferred
	case len(serving) > 0:
		return serving, diag.Optional
	}
	return candidates, diag.Optional
}

func (p providerCheck) report(item *syntax.Node, code diag.Code, finding string) {
	p.table.File.Report(p.finding(item, code, syntax.Clip(item.Text)+finding))
}

func (p providerCheck) reportNameMismatch(item *syntax.Node, provider catalog.Provider) {
	d := p.finding(item, diag.ProviderNameMismatch, provider.Slug+" answers as "+config.Show(provider.Name)+
		", which does not match that slug, so each call that it serves is a mismatch")
	note := caution(p.table.Schema.Key("attest"), pin.AttestModel)
	d.Fixes = append(d.Fixes, setting(p.table, "attest", pin.AttestModel, note))
	p.table.File.Report(d)
}

func (p providerCheck) reportNoTools(items []*syntax.Node) {
	var slugs []string
	for _, item := range items {
		slugs = append(slugs, syntax.Clip(item.Text))
	}
	message := and(slugs) + " cannot call tools with " + p.model.ID
	if p.needs.ZeroRetention {
		message += " and zero retention"
	}
	p.table.File.Report(p.finding(items[0], diag.NoToolCalling, message+", so every call of an agent fails"))
}

// finding is a diagnostic on an item, with the providers that could take its place.
func (p providerCheck) finding(item *syntax.Node, code diag.Code, message string) diag.Diagnostic {
	d := diag.Diagnostic{Code: code, Range: item.Range, Message: message + ", says " + p.catalogName}
	if p.table.File.Full(diag.Warning) {
		return d
	}
	tree, slugs := p.table.File.Tree, p.alternatives(item.Text, code == diag.NoToolCalling)
	d.Help = p.servedBy(slugs, code == diag.NoToolCalling)
	slugs = slices.DeleteFunc(slugs, func(slug string) bool { return firstListed(item.Parent, slug) != nil })
	for _, slug := range slugs[:min(len(slugs), maxChoices)] {
		note := billingNote
		if sameProvider(slug, item.Text) {
			note = endpointNote
		}
		literal := syntax.Quote(slug)
		d.Fixes = append(d.Fixes, fix("Change to "+literal+note, diag.Optional, tree.Replace(item, literal)...))
	}
	if item.Parent.First.Next != nil && code != diag.NoToolCalling {
		d.Fixes = append(d.Fixes, fix("Remove "+config.Show(item.Text), diag.Optional, tree.Remove(item)...))
	}
	return p.withAgeNote(d)
}

func sameProvider(a, b string) bool {
	return pin.BaseSlug(a) == pin.BaseSlug(b)
}

// alternatives lists the slugs with no known problem, best first: every one of the written slug's own provider, and
// then the best of each other provider, as many as a message can name.
func (p providerCheck) alternatives(written string, mustHaveTools bool) []string {
	if p.model == nil {
		return nil
	}
	var own, others []string
	for _, offer := range p.catalog().AllOffers(p.model, p.needs) {
		isSameProvider := func(slug string) bool { return sameProvider(slug, offer.Slug) }
		switch {
		case offer.Problem != catalog.NoProblem || mustHaveTools && offer.Tools != catalog.Yes:
		case isSameProvider(written):
			own = append(own, offer.Slug)
		case len(others) <= maxListed && !slices.ContainsFunc(others, isSameProvider):
			others = append(others, offer.Slug)
		}
	}
	return append(own, others...)
}

func (p providerCheck) servedBy(slugs []string, withTools bool) string {
	var terms []string
	if withTools {
		terms = append(terms, "tool calling")
	}
	if p.needs.ZeroRetention {
		terms = append(terms, "zero retention")
	}
	how := ""
	if terms != nil {
		how = " with " + and(terms)
	}
	switch {
	case p.model == nil:
		return "pin another provider"
	case len(slugs) > 0:
		return "it is served" + how + " by " + and(slugs)
	}
	return "no other provider is known to suit this pin" + how + ", so change the pin or its model"
}

// servingProviders offers those who serve the model, for a pin that names nobody.
func (c *checker) servingProviders(table *config.Table, key string) []diag.Fix {
	model, _ := c.catalog().Resolve(table.Text("model"))
	slugs := providerCheck{c, table, model, Needs(table)}.alternatives("", false)
	var found []diag.Fix
	for _, slug := range slugs[:min(len(slugs), maxChoices)] {
		literal := syntax.QuoteList([]string{slug})
		found = append(found, fix("Set "+key+" = "+literal, diag.Optional, table.Set(key, literal)...))
	}
	return found
}
