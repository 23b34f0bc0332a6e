package advice

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// providerCheck holds one pin's providers against the catalog.
type providerCheck struct {
	*adviser
	pinned fleet.Table
	list   fleet.Item
	// model is nil where it is not known, or has a finding of its own.
	model *catalog.Model
	needs catalog.Needs
}

func (a *adviser) checkProviders(pinned fleet.Table, model *catalog.Model) {
	list, _ := pinned.Get("providers").Sure()
	check := providerCheck{a, pinned, list, model, pinned.Needs()}
	var lackingTools []fleet.Item
	mayCallTools := false
	for entry := range list.Entries() {
		if first, found := list.Find(entry.Text); found && first != entry {
			continue
		}
		if !pin.ValidSlug(entry.Text) || entry.IsExample() {
			mayCallTools = true
			continue
		}
		switch check.slug(entry) {
		case catalog.NoTools:
			lackingTools = append(lackingTools, entry)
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
	facts.provider, facts.isKnown = p.Catalog().Provider(pin.BaseSlug(slug))
	if p.model != nil && len(p.model.Endpoints) > 0 {
		facts.problem = p.model.Problem(slug, p.needs)
		facts.isKnown = facts.isKnown || facts.problem != catalog.NotServed
	}
	facts.isMismatch = p.needs.AttestedProvider && !facts.provider.SatisfiesSlug()
	p.slugFacts[question] = facts
	return facts
}

// slug reports what is wrong with one entry, except for NoTools. It returns the entry's problem, if that is known.
func (p providerCheck) slug(entry fleet.Item) catalog.Problem {
	facts := p.factsOf(entry.Text)
	problem := facts.problem
	switch {
	case !facts.isKnown:
		p.reportUnknown(entry)
		return catalog.NoProblem
	case problem == catalog.NotServed:
		p.report(entry, diag.ModelNotServed, " does not serve "+p.model.ID)
	case problem == catalog.NoZeroRetention:
		p.report(entry, diag.NoZeroRetention, " has no zero-retention endpoint for "+p.model.ID)
	case problem == catalog.KeepsFlagged:
		p.report(entry, diag.FlaggedRetention, " may keep the prompts to "+p.model.ID+
			" that it flags, so a zdr request reaches it only if your OpenRouter account allows that")
	}
	// This is a second mistake: it remains when the account allows flagged prompts to be kept.
	if problem <= catalog.KeepsFlagged && facts.isMismatch {
		p.reportNameMismatch(entry, facts.provider)
	}
	return problem
}

func (p providerCheck) reportUnknown(entry fleet.Item) {
	base := pin.BaseSlug(entry.Text)
	d := diag.Diagnostic{
		Code:    diag.ProviderUnknown,
		Message: "OpenRouter has no provider " + phrase.Quote(base) + " in " + p.catalogName(),
		Help:    catalogHelp,
	}
	meant, confidence := p.Catalog().SuggestProviders(base, p.model)
	var literals []string
	for _, provider := range meant {
		slug := provider + strings.TrimPrefix(entry.Text, base)
		literal := syntax.Quote(slug)
		literals = append(literals, syntax.Clip(literal))
		if p.pinned.Complies("providers", slug) {
			title := "Change to " + syntax.Clip(literal)
			d.Fixes = append(d.Fixes, fixes(title, min(confidence, diag.Preferred), entry.Replace(literal))...)
		}
	}
	if meant != nil {
		d.Code, d.Help = diag.ProviderMisspelt, phrase.DidYouMean(phrase.Or(literals))
	}
	p.Add(entry.Place(), d)
}

func (p providerCheck) report(entry fleet.Item, code diag.Code, finding string) {
	p.Add(entry.Place(), p.finding(entry, code, syntax.Clip(entry.Text)+finding))
}

func (p providerCheck) reportNameMismatch(entry fleet.Item, provider catalog.Provider) {
	d := p.finding(entry, diag.ProviderNameMismatch, provider.Slug+" answers as "+phrase.Quote(provider.Name)+
		", which does not match that slug, so each call that it serves is a mismatch")
	note := schema.Pin.Key("attest").Caution(pin.AttestModel)
	d.Fixes = append(d.Fixes, p.pinned.Choice("attest", pin.AttestModel, note))
	p.Add(entry.Place(), d)
}

func (p providerCheck) reportNoTools(entries []fleet.Item) {
	var slugs []string
	for _, entry := range entries {
		slugs = append(slugs, syntax.Clip(entry.Text))
	}
	message := phrase.And(slugs) + " cannot call tools with " + p.model.ID
	if p.needs.ZeroRetention {
		message += " and zero retention"
	}
	p.Add(entries[0].Place(), p.finding(entries[0], diag.NoToolCalling, message+", so every call of an agent fails"))
}

// finding is a diagnostic on an entry, with the providers that could take its place under the policy.
func (p providerCheck) finding(entry fleet.Item, code diag.Code, message string) diag.Diagnostic {
	d := diag.Diagnostic{Code: code, Message: message + ", says " + p.catalogName()}
	if p.IsFull(entry.Place()) {
		return d
	}
	needsTools := code == diag.NoToolCalling
	slugs := p.Catalog().Alternatives(p.model, p.needs, entry.Text, func(offer catalog.Offer) bool {
		return (!needsTools || offer.Tools == catalog.Yes) && p.pinned.Complies("providers", offer.Slug)
	})
	d.Help = p.servedBy(slugs, needsTools)
	// The policy's own finding on this entry offers what may replace it.
	if !p.pinned.Complies("providers", entry.Text) {
		return p.withAgeNote(d)
	}
	slugs = slices.DeleteFunc(slugs, func(slug string) bool {
		_, isListed := p.list.Find(slug)
		return isListed
	})
	for _, slug := range slugs[:min(len(slugs), diag.MaxChoices)] {
		note := phrase.ChangesBilling
		if pin.BaseSlug(slug) == pin.BaseSlug(entry.Text) {
			note = phrase.OtherEndpoint
		}
		literal := syntax.Quote(slug)
		d.Fixes = append(d.Fixes, fixes("Change to "+literal+note, diag.Optional, entry.Replace(literal))...)
	}
	if !entry.IsOnlyEntry() && !needsTools {
		d.Fixes = append(d.Fixes, fixes("Remove "+phrase.Quote(entry.Text), diag.Optional, entry.Remove())...)
	}
	return p.withAgeNote(d)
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
		how = " with " + phrase.And(terms)
	}
	switch {
	case p.model == nil:
		return "pin another provider"
	case len(slugs) > 0:
		return "it is served" + how + " by " + phrase.And(slugs)
	}
	return "no other provider is known to suit this pin" + how + ", so change the pin or its model"
}
