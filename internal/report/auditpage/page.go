// Package auditpage writes an audit record as one page of Markdown, for a reader who does not know pin-lsp.
package auditpage

import (
	"cmp"
	"fmt"
	"maps"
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
		"the providers that may serve that model, and what they may do with the data. The *policy* is our own\n" +
		"rules for all harnesses.")
	source := "files outside git"
	if p.Commit != nil {
		source = "commit " + markdown.Code(*p.Commit)
	}
	if p.Dirty {
		source += " **with uncommitted changes**"
	}
	p.paragraph(fmt.Sprintf("Made on %s by pin-lsp %s, from %s.\nPrices and terms are those that OpenRouter listed on %s.",
		p.Created.Format("2006-01-02"), markdown.Code(p.Version), source, p.Catalog))
	p.paragraph(p.summary())
	if !p.Passes {
		p.paragraph("**The configuration has errors, or breaks the policy.** `pin-lsp check` lists them.")
	}
}

// summary counts the harnesses in each state, worst first.
func (p *page) summary() string {
	if p.Policy == nil {
		return "There is no policy, so nothing was judged."
	}
	counts := map[policy.State]int{}
	for _, h := range p.Harnesses {
		counts[h.State]++
	}
	var parts []string
	states := []policy.State{policy.Breach, policy.Unknown, policy.NotAssessed, policy.Exempt, policy.Complies}
	for _, state := range states {
		if counts[state] > 0 || state == policy.Breach {
			parts = append(parts, fmt.Sprintf("%s: %d", stateNames[state], counts[state]))
		}
	}
	return "Harnesses, by how they stand with the policy:\n\n- " + strings.Join(parts, "\n- ")
}

func (p *page) destinations() {
	p.paragraph("## Where data can go")
	p.paragraph(diagram(p.AuditRecord))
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
	var unpinned []string
	for _, h := range p.Harnesses {
		if h.Unpinned {
			unpinned = append(unpinned, h.Name)
		}
	}
	if unpinned != nil {
		rows = append(rows, []string{"**anywhere**", "unknown", "not pinned", "-", "unknown", "unknown", names(unpinned)})
	}
	titles := []string{"Provider or host", "Based in", "Model", "We ask for", "Keeps nothing", "Price", "Harnesses"}
	p.table("No destination is known.", titles, rows)
	if len(p.Destinations) > 0 {
		p.paragraph(strings.Join(p.legend(), "\n"))
	}
	p.intermediaries()
}

// legend says how to read the table of destinations.
func (p *page) legend() []string {
	sentences := []string{
		"Prices are in US dollars for a million tokens of input, and of output.",
		"The country is that of the company's headquarters. Its servers may be elsewhere.",
	}
	for _, d := range p.Destinations {
		for _, offer := range d.Prices {
			if offer.Retention == nil || offer.Retention.Caveat() == "" {
				continue
			}
			caveat := fmt.Sprintf("Keeps nothing, %q: %s.", offer.Retention, offer.Retention.Caveat())
			if !slices.Contains(sentences, caveat) {
				sentences = append(sentences, caveat)
			}
		}
	}
	return sentences
}

// intermediaries lists the gateways and routers, which see the data too.
func (p *page) intermediaries() {
	users := map[string][]string{}
	for _, h := range p.Harnesses {
		for _, way := range h.Ways {
			for _, stop := range way[:len(way)-1] {
				users[stop] = append(users[stop], h.Name)
			}
		}
	}
	if len(users) == 0 {
		return
	}
	var rows [][]string
	for _, stop := range slices.Sorted(maps.Keys(users)) {
		rows = append(rows, []string{markdown.Code(stop), names(slices.Compact(users[stop]))})
	}
	p.paragraph("These pass calls on, and so see the data too:")
	p.table("", []string{"Gateway or router", "Harnesses"}, rows)
}

// requests puts the values of data_policy into plain words.
var requests = map[string]string{
	"zdr": "zero retention", "deny-collection": "no collection", "provider-default": "nothing",
}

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
		add("Our gateways", rules.Gateways...)
		add("Further allowed hosts", rules.Hosts...)
		if rules.DataPolicy != "" {
			rows = append(rows, []string{"Every pin asks at least for", requests[rules.DataPolicy]})
		}
		add("Least proof of who served a call", rules.Attest)
		add("Least response to a wrong model", rules.OnMismatch)
		add("Keys that each harness sets", rules.Required...)
		add("Checked by our team itself", rules.Reviewed...)
	}
	p.table("There are none.", []string{"Rule", "Value"}, rows)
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
		rows = append(rows, []string{markdown.Code(h.Name), markdown.Code(h.Path), client, state(h), note})
	}
	p.table("There is none.", []string{"Harness", "File", "Runs", "State", "Notes"}, rows)
}

var stateNames = map[policy.State]string{
	policy.Breach: "breaks the policy", policy.Unknown: "unknown, because of errors",
	policy.NotAssessed: "not fully assessed", policy.Exempt: "exempt", policy.Complies: "complies",
}

func state(h pincore.AuditHarness) string {
	name := cmp.Or(stateNames[h.State], "not judged")
	switch h.State {
	case policy.Breach:
		return "**" + name + "**: " + codes(h.Breaches)
	case policy.Unknown:
		return "**" + name + "**"
	}
	return name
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
	p.table("Nothing that the configuration names.", []string{"Harness", "What"}, rows)
	p.paragraph("Always outside this record: what an agent's own tools do, such as its shell and its web access; the\n" +
		"settings of our accounts with providers; and whether the running systems use these files.")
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
