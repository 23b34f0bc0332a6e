package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// policyCheck holds one harness against the policy. It fails closed: what is not known is a breach,
// unless an error in the file already says why it is not known.
type policyCheck struct {
	*policy.Policy
	harness  *config.Table
	breaches []diag.Diagnostic
	// undecided says that such an error hid the answer for some rule.
	undecided bool
}

func checkPolicy(c *checker, harness *config.Table) {
	if p := c.PolicyOf(harness); p != nil {
		for _, breach := range runPolicy(p, harness).breaches {
			harness.File.Report(breach)
		}
	}
}

func runPolicy(p *policy.Policy, harness *config.Table) *policyCheck {
	check := &policyCheck{Policy: p, harness: harness}
	if harness.Pin != nil {
		check.pin()
		check.notOverridden()
	}
	check.unambiguous()
	check.pinned()
	check.requiredKeys()
	return check
}

// ComplianceOf says how a harness stands with the policy, or returns nil if there is none.
func ComplianceOf(harness *config.Table) *policy.Compliance {
	c := harness.File.Config
	if c.Settings != nil && c.Settings.HasErrors() {
		return &policy.Compliance{State: policy.Unknown}
	}
	p := c.Policy()
	if p == nil {
		return nil
	}
	if exemption, isExempt := p.ExemptionOf(harness.Name); isExempt {
		return &policy.Compliance{State: policy.Exempt, Exemption: exemption.Glob, Reason: exemption.Reason}
	}
	check := runPolicy(p, harness)
	for _, variant := range harness.Variants {
		check.breaches = append(check.breaches, runPolicy(p, variant).breaches...)
	}
	result := &policy.Compliance{State: policy.Complies}
	if check.undecided || harness.Faulty {
		result.State = policy.Unknown
	}
	for _, breach := range check.breaches {
		result.State = policy.Breach
		if code := string(breach.Code); !slices.Contains(result.Breaches, code) {
			result.Breaches = append(result.Breaches, code)
		}
	}
	return result
}

// Complies reports whether the policy lets the key of a harness or a pin have this value, or this entry.
// It is for completion, so it also refuses a client or a route with which no pin could comply.
func Complies(table *config.Table, key, value string) bool {
	harness := table
	if table.Schema == schema.Pin {
		harness = table.Owner
	}
	if harness == nil || harness.Schema != schema.Harness {
		return true
	}
	p := table.File.Config.PolicyOf(harness)
	client := harness.Client()
	switch {
	case p == nil:
		return true
	case table == harness && key == "harness" && isAgent(value) && (p.Pinned || harness.Pin != nil):
		return len(p.RoutesFor(pin.Client{Kind: value})) > 0
	case table == harness && key == "transcripts" && (p.Pinned || harness.Pin != nil):
		return len(p.RoutesFor(pin.Client{Kind: client.Kind, Transcripts: value})) > 0
	case table == harness:
		return true
	case key == "route" && isAgent(client.Witness()):
		return slices.Contains(p.RoutesFor(client), value)
	}
	return p.Allows(key, value)
}

func isAgent(kind string) bool { return schema.Harness.Key("transcripts").Value(kind) != nil }

// report adds a breach, with a link to the key of [policy] that it breaks.
func (p *policyCheck) report(rule string, d diag.Diagnostic) {
	table := p.harness.File.Config.PolicyTable()
	at := table.Field(rule).Node.Statement()
	d.Related = append(d.Related, related(table.File, at, "the policy sets "+rule+" here"))
	p.breaches = append(p.breaches, d)
}

// reportUnknown handles a field that is there, or may be, with a value that the rule cannot read.
func (p *policyCheck) reportUnknown(rule string, code diag.Code, table *config.Table, field *config.Field) {
	if isLeftToVariants(table, field) {
		return
	}
	if p.harness.File.IsRefusedByDaemon() && !field.IsTemplated() {
		p.undecided = true
		return
	}
	d := diag.Diagnostic{
		Code: code, Range: table.Anchor(),
		Message: "the " + field.Key.Name + " of " + title(table) + " is not known here, " +
			"so it cannot be shown to comply with the policy",
		Help: "write the value out, or exempt the harness",
	}
	if field.Choices() != nil {
		d.Message = title(table) + " has " + field.Key.Name + " only in some branches of the template, " +
			"so it cannot be shown to comply with the policy"
		d.Help = "set it in every branch, or exempt the harness"
	}
	if field.Node != nil && !field.Packaged {
		d.Range = field.Node.Range
	}
	p.report(rule, d)
}

// isLeftToVariants reports whether a key that differs between the branches of a template complies if each branch
// does. The policy judges those one by one. A branch that lacks the key matters, except for these two lists.
func isLeftToVariants(table *config.Table, field *config.Field) bool {
	name := field.Key.Name
	mayLack := name == "accept_served" || name == "providers" && table.Text("route") != pin.LiteLLM
	return field.Choices() != nil && (!field.MayBeAbsent || mayLack)
}

func isUnknown(field *config.Field) bool { return field != nil && field.State > config.Unset }

func (p *policyCheck) pinned() {
	harness := p.harness
	pinField, kind := harness.Field(schema.Pin.Name), harness.Field("harness")
	switch {
	case !p.Pinned || harness.Valid(schema.Pin.Name) != nil:
	case kind != nil && !isUnknown(kind) && !runsModel(harness):
	case isUnknown(pinField):
		p.reportUnknown("pinned", diag.PolicyUnpinned, harness, pinField)
	case isUnknown(kind):
		p.reportUnknown("pinned", diag.PolicyUnpinned, harness, kind)
	case kind != nil:
		p.report("pinned", diag.Diagnostic{
			Code: diag.PolicyUnpinned, Range: harness.Anchor(),
			Message: title(harness) + " runs a model without a pin, and the policy requires one",
			Help:    p.wayToPin(),
		})
	}
}

func (p *policyCheck) wayToPin() string {
	if model := p.harness.Valid("model"); model != nil && model.Packaged {
		return "its package sets model, which rules out a pin; use another package, or exempt the harness"
	}
	client := p.harness.Client()
	if client.Witness() == "" {
		client.Transcripts = pin.AgentsWith(pin.ModelAndProvider, pin.OpenRouter)[0]
	}
	if routes := p.RoutesFor(client); len(routes) > 0 {
		return "add a model_pin on " + or(routes) + ", or exempt the harness"
	}
	return p.wayOut()
}

// wayOut is the help where changing the value at fault is not enough: another route, or another client.
func (p *policyCheck) wayOut() string {
	client := p.harness.Client()
	if routes := p.RoutesFor(client); len(routes) > 0 {
		return "use the " + or(routes) + " route, on which " + client.Kind + " can comply"
	}
	var ways []string
	for _, route := range pin.Routes {
		agents := slices.DeleteFunc(pin.AgentsWith(pin.ModelOnly, route), func(agent string) bool {
			return !slices.Contains(p.RoutesFor(pin.Client{Kind: agent}), route)
		})
		if len(agents) > 0 {
			ways = append(ways, or(agents)+" on "+route)
		}
	}
	if ways == nil {
		return "no client can comply with this policy on any route, so change the policy"
	}
	return client.Kind + " can never comply with this policy; use " + strings.Join(ways, ", or ") +
		", or exempt the harness"
}

func (p *policyCheck) requiredKeys() {
	harness := p.harness
	for _, name := range p.Required {
		field, key := harness.Field(name), schema.Harness.Key(name)
		switch {
		case field != nil && field.State != config.Unset && field.Node != nil:
		case !Admits(harness, name, ""):
		case isUnknown(field):
			p.reportUnknown("required", diag.PolicyRequired, harness, field)
		default:
			p.report("required", diag.Diagnostic{
				Code: diag.PolicyRequired, Range: harness.Anchor(),
				Message: title(harness) + " does not set " + name + ", and the policy requires that",
				Help:    "add " + name + ", or exempt the harness",
				Fixes:   addRequired(harness, key),
			})
		}
	}
}

// addRequired writes out a key's default, which changes nothing. With none, it adds an example to fill in.
func addRequired(harness *config.Table, key *schema.Key) []diag.Fix {
	if literal := key.DefaultLiteral(); literal != "" {
		title := "Set " + key.Name + " = " + literal + ", its default"
		return fixes(fix(title, diag.Preferred, harness.Set(key.Name, literal)...))
	}
	if key.Example != "" {
		return fixes(fix("Add "+key.Name+", to fill in", diag.Optional, harness.Set(key.Name, key.Example)...))
	}
	return nil
}
