// Package auditpage writes an audit record as one page of Markdown, for a reader who does not know pin-lsp.
package auditpage

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report/markdown"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

type page struct {
	pincore.AuditRecord
	out strings.Builder
}

// Markdown returns the page.
func Markdown(record pincore.AuditRecord) string {
	p := &page{AuditRecord: record}
	p.introduction()
	p.destinations()
	p.rules()
	p.exemptions()
	p.harnesses()
	p.omissions()
	p.risks()
	return strings.TrimSuffix(p.out.String(), "\n")
}

func (p *page) paragraph(text string) { p.out.WriteString(text + "\n\n") }

// table writes the rows below the titles, or the sentence if there are none.
func (p *page) table(ifEmpty string, titles []string, rows [][]string) {
	if rows == nil {
		p.paragraph(ifEmpty)
		return
	}
	p.out.WriteString(markdown.Table(slices.Insert(rows, 0, titles)) + "\n")
}

func (p *page) introduction() {
	p.paragraph("# Where our AI agents can send data")
	p.paragraph("**" + p.Notice + "**")
	p.paragraph("A *harness* is one agent or job that the daemon runs. Its *pin* names the one model that it may use,\n" +
		"the providers that may serve that model, and what they may do with the data.")
	source := "files outside git"
	if p.Commit != nil {
		source = "commit " + markdown.Code(*p.Commit)
	}
	if p.Dirty {
		source += " **with uncommitted changes**"
	}
	p.paragraph(fmt.Sprintf("Made on %s by pin-lsp %s, from %s.\nPrices and terms are those that OpenRouter listed on %s.",
		p.Created.Format("2006-01-02"), markdown.Code(p.Version), source, p.Catalog))
	if !p.Passes {
		p.paragraph("**The configuration has errors, or breaks the policy.** `pin-lsp check` lists them.")
	}
}

func (p *page) destinations() {
	p.paragraph("## Where data can go")
	p.paragraph(diagram(p.Harnesses))
	var rows [][]string
	for _, d := range p.Destinations {
		name, country := markdown.Code(d.Name), markdown.Text(cmp.Or(d.Country, "unknown"))
		if len(d.Prices) == 0 {
			rows = append(rows, []string{name, country, "-", "-", "unknown", "unknown", names(d.Harnesses)})
		}
		for _, offer := range d.Prices {
			rows = append(rows, slices.Concat([]string{markdown.Code(offer.Slug), country}, offerCells(offer)))
		}
	}
	titles := []string{"Provider or host", "Based in", "Model", "We ask for", "Keeps nothing", "Price", "Harnesses"}
	p.table("No destination is known.", titles, rows)
	if rows != nil {
		p.paragraph("Prices are in US dollars for a million tokens of input, and of output.")
	}
}

var requests = map[string]string{"zdr": "zero retention", "deny-collection": "no collection", "provider-default": "-"}

func offerCells(offer *pincore.AuditOffer) []string {
	retention, price := "unknown", "unknown"
	if offer.Retention != nil {
		retention = offer.Retention.String()
	}
	if offer.Price != nil {
		price = strings.ReplaceAll(offer.String(), "$", "") // GitHub reads text between two of these as a formula.
	}
	request := cmp.Or(requests[offer.DataPolicy], "unknown")
	return []string{markdown.Code(offer.Model), request, retention, price, names(offer.Harnesses)}
}

func (p *page) rules() {
	p.paragraph("## The rules")
	var rows [][]string
	if rules := p.Policy; rules != nil {
		add := func(rule string, values ...string) {
			if values != nil && !slices.Equal(values, []string{""}) {
				rows = append(rows, []string{rule, cmp.Or(codes(values), "none")})
			}
		}
		if rules.Pinned {
			rows = append(rows, []string{"Every model is pinned", "yes"})
		}
		add("Allowed routes", rules.Routes...)
		add("Allowed models", rules.Models...)
		add("Allowed providers", rules.Providers...)
		add("Further allowed hosts", rules.Hosts...)
		add("Least data policy", rules.DataPolicy)
		add("Least proof of who served a call", rules.Attest)
		add("Least response to a wrong model", rules.OnMismatch)
		add("Keys that each harness sets", rules.Required...)
		add("Checked by our team itself", rules.Reviewed...)
	}
	p.table("There is no policy, so nothing was judged.", []string{"Rule", "Value"}, rows)
}

func (p *page) exemptions() {
	p.paragraph("## Who is exempt")
	var rows [][]string
	for _, e := range p.Exemptions {
		until := "no end"
		if e.Until != nil {
			until = markdown.Text(*e.Until)
		}
		if e.Ended {
			until = "**ended** " + until
		}
		from := cmp.Or(codes(e.Rules), "every rule")
		rows = append(rows, []string{markdown.Code(e.Glob), from, until, markdown.Text(e.Reason), names(e.Harnesses)})
	}
	p.table("Nobody.", []string{"Names", "From", "Until", "Reason", "Harnesses"}, rows)
}

func (p *page) harnesses() {
	p.paragraph("## How each harness stands")
	var rows [][]string
	for _, h := range p.Harnesses {
		notes := h.Notes
		if h.Reviewed != nil {
			notes = append(slices.Clip(notes), "our team has checked "+strings.Join(h.Reviewed, ", "))
		}
		client, note := markdown.Text(cmp.Or(h.Client, "-")), markdown.Text(strings.Join(notes, "; "))
		rows = append(rows, []string{markdown.Code(h.Name), client, state(h), note})
	}
	p.table("There is none.", []string{"Harness", "Runs", "State", "Notes"}, rows)
}

func state(h pincore.AuditHarness) string {
	switch h.State {
	case policy.Breach:
		return "**breaks the policy**: " + codes(h.Breaches)
	case policy.Unknown:
		return "**unknown**, because of errors"
	case policy.NotAssessed:
		return "not fully assessed"
	case policy.Complies, policy.Exempt:
		return string(h.State)
	}
	return "not judged"
}

func (p *page) omissions() {
	p.paragraph("## What was not looked at")
	var rows [][]string
	for _, omission := range p.NotAssessed {
		harness := "all"
		if omission.Harness != "" {
			harness = markdown.Code(omission.Harness)
		}
		rows = append(rows, []string{harness, markdown.Text(omission.What)})
	}
	p.table("Nothing that the configuration names. What an agent's own tools do is outside this record.",
		[]string{"Harness", "What"}, rows)
}

func (p *page) risks() {
	p.paragraph("## What would break")
	var rows [][]string
	for _, risk := range p.Risks {
		when := "Now: no listed provider works for the pin"
		switch {
		case risk.Ends != "":
			when = "The model ends on " + risk.Ends
		case risk.Provider != "":
			when = markdown.Code(risk.Provider) + " goes away"
		}
		rows = append(rows, []string{when, markdown.Code(risk.Model), names(risk.Harnesses)})
	}
	p.table("No pin depends on one provider, and no pinned model ends within 90 days.",
		[]string{"When", "Model", "Harnesses that stop"}, rows)
}

func codes(texts []string) string {
	spans := make([]string, len(texts))
	for i, text := range texts {
		spans[i] = markdown.Code(text)
	}
	return strings.Join(spans, ", ")
}

// maxNames is how many harnesses a cell names. The record's JSON form has them all.
const maxNames = 20

func names(harnesses []string) string {
	if len(harnesses) > maxNames {
		return fmt.Sprintf("%s and %d more", codes(harnesses[:maxNames]), len(harnesses)-maxNames)
	}
	return cmp.Or(codes(harnesses), "none")
}
