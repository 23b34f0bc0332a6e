package audit

import (
	"cmp"
	"slices"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/compliance"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// Checked is one config's part in a record.
type Checked struct {
	Fleet      *fleet.Fleet
	Compliance compliance.Result
}

// builder gathers a record. Its maps find what several harnesses share.
type builder struct {
	Record
	catalog      *catalog.Catalog
	exemptions   map[string]*Exemption
	destinations map[string]*Destination
	offers       map[offerKey]*Offer
	risks        map[riskKey]*Risk
	omitted      map[Omission]bool
}

// Of makes the record of one or more configs, which have the same policy.
func Of(configs []Checked) Record {
	first := configs[0].Fleet
	b := &builder{
		catalog: first.Catalog(), exemptions: map[string]*Exemption{}, destinations: map[string]*Destination{},
		offers: map[offerKey]*Offer{}, risks: map[riskKey]*Risk{}, omitted: map[Omission]bool{},
	}
	b.Record = Record{
		Notice: notice, Created: first.Now.Truncate(time.Second), Catalog: b.catalog.Date().Format(time.DateOnly),
		Policy: first.Policy, Exemptions: []Exemption{}, Destinations: []*Destination{}, Harnesses: []Harness{},
		NotAssessed: []Omission{}, Risks: []*Risk{},
	}
	b.addExemptions()
	for _, c := range configs {
		b.addConfig(c)
	}
	slices.SortStableFunc(b.Destinations, func(a, b *Destination) int { return cmp.Compare(a.Name, b.Name) })
	return b.Record
}

func (b *builder) addExemptions() {
	if b.Policy == nil {
		return
	}
	b.Exemptions = make([]Exemption, len(b.Policy.Exempt))
	for i, e := range b.Policy.Exempt {
		b.Exemptions[i] = Exemption{
			Glob: e.Glob, Reason: e.Reason, Rules: e.Rules, Ended: e.HasEnded(b.Created), Harnesses: []string{},
		}
		if e.Until != "" {
			b.Exemptions[i].Until = &e.Until
		}
		b.exemptions[e.Glob] = &b.Exemptions[i]
	}
}

func (b *builder) addConfig(c Checked) {
	for i := range c.Fleet.Harnesses {
		harness := &c.Fleet.Harnesses[i]
		entry := Harness{Name: harness.Name(), Client: harness.WrittenClient().Kind}
		entry.State = NoPolicy
		if c.Compliance.Harnesses != nil {
			entry.Compliance = c.Compliance.Harnesses[i]
		}
		b.addHarness(entry, harness.Table, harness.Forms)
		for _, e := range slices.Concat(harness.Terms.Exemptions, harness.Terms.Ended) {
			addName(&b.exemptions[e.Glob].Harnesses, entry.Name)
		}
	}
	for i := range c.Fleet.Services {
		service := &c.Fleet.Services[i]
		entry := Harness{Name: service.Title()}
		entry.State = NoPolicy
		if c.Compliance.Services != nil {
			entry.Compliance = c.Compliance.Services[i]
		}
		b.addHarness(entry, service.Table, []fleet.Form{*service})
	}
	for _, unseen := range c.Fleet.Unseen {
		b.omit("", unseen.Finding.Message)
	}
	for _, sentence := range c.Fleet.Skipped {
		b.omit("", sentence)
	}
}

func (b *builder) addHarness(entry Harness, table fleet.Table, forms []fleet.Form) {
	entry.Path, entry.Ways = table.Place().Location().Path, [][]string{}
	omittedBefore := len(b.NotAssessed)
	for i := range forms {
		form := &forms[i]
		b.addCalls(&entry, form)
		b.addInfluences(&entry, form)
		if form.Schema() == schema.Harness && form.MayRunModel() && form.Get(schema.Pin.Name).Absent {
			entry.Unpinned = true
			b.omit(entry.Name, "it has no pin, so its client chooses where its calls go")
		}
	}
	// A policy may ask for less than the record shows.
	if entry.State == policy.Complies && len(b.NotAssessed) > omittedBefore {
		entry.State = policy.NotAssessed
	}
	b.Harnesses = append(b.Harnesses, entry)
}

func (b *builder) addInfluences(entry *Harness, form *fleet.Form) {
	for i := range form.Influences {
		switch influence := &form.Influences[i]; {
		case influence.Verdict == fleet.Harmless:
			addNew(&entry.Notes, influence.Finding.Message)
		case influence.IsReviewedIn(b.Policy):
			addNew(&entry.Reviewed, cmp.Or(influence.Name, influence.Gateway))
		default:
			entry.Unpinned = entry.Unpinned || influence.Verdict >= fleet.Unpinned
			b.omit(entry.Name, influence.Finding.Message)
		}
	}
}

func (b *builder) omit(harness, what string) {
	if omission := (Omission{harness, what}); !b.omitted[omission] {
		b.omitted[omission] = true
		b.NotAssessed = append(b.NotAssessed, omission)
	}
}

// addName adds a harness to a list. Its forms come one after another, so only the last name can be the same.
func addName(names *[]string, name string) {
	if len(*names) == 0 || (*names)[len(*names)-1] != name {
		*names = append(*names, name)
	}
}

// addNew adds a text to a short list, unless it is empty or there already.
func addNew(list *[]string, text string) {
	if text != "" && !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}
