// Package compliance holds a fleet against its policy. A rule is kept only if it holds for all that a value may be,
// so what is not known is a breach, unless an error in the file already says why it is not known.
package compliance

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// formRules run on each form of a harness that the policy binds, and pinRules on the pin of each.
var (
	formRules = []func(*judge){checkPinned, checkRequired, checkInfluences}
	pinRules  = []func(*judge, fleet.Table){
		checkRoute, checkModels, checkProviders, checkDataPolicy, checkAttest, checkOnMismatch,
	}
)

// Result is how a fleet stands with its policy.
type Result struct {
	// Harnesses and Services are in the order of the fleet's. They are nil if there is no policy.
	Harnesses, Services []policy.Compliance
}

// judge holds one harness, or one service, against the rules that bind it.
type judge struct {
	policy.Terms
	*check
	form   *fleet.Form
	result policy.Compliance
}

// check holds what the judges share.
type check struct {
	fleet    *fleet.Fleet
	findings fleet.Findings
	// written is the [policy] table.
	written     fleet.Table
	notAssessed fleet.InfluenceList
	// isTrial says that nothing is reported.
	isTrial bool
}

// Check adds the breaches of a fleet to the findings.
func Check(f *fleet.Fleet, findings fleet.Findings) Result {
	if f.Policy == nil && !f.HasBrokenSettings {
		return Result{}
	}
	c := &check{fleet: f, findings: findings, written: f.Settings.Nested(schema.Policy.Name)}
	result := Result{Harnesses: make([]policy.Compliance, len(f.Harnesses))}
	for i := range f.Harnesses {
		result.Harnesses[i] = c.judgeHarness(&f.Harnesses[i])
		c.noteUncheckedEnds(f.Harnesses[i].Terms)
	}
	for i := range f.Services {
		j := &judge{Terms: f.OtherTerms, check: c, form: &f.Services[i]}
		checkInfluences(j)
		result.Services = append(result.Services, j.conclude(j.form.IsFaulty()))
	}
	c.judgeUnseen()
	if f.HasBrokenSettings && len(f.Harnesses) > 0 {
		findings.Skip("The settings file has errors, so a part of its policy may have been skipped.")
	}
	const help = ". Add what you have checked yourself to its reviewed list."
	findings.SkipList("Not assessed under the policy: ", c.notAssessed, help)
	return result
}

// Breaches lists the codes of the rules that a harness would break under a policy, were it not exempt.
func Breaches(f *fleet.Fleet, harness fleet.Harness, p *policy.Policy) []string {
	harness.Terms = policy.Terms{Policy: p}
	c := &check{fleet: f, written: harness.Table, isTrial: true}
	return c.judgeHarness(&harness).Breaches
}

func (c *check) judgeHarness(harness *fleet.Harness) policy.Compliance {
	j := &judge{Terms: harness.Terms, check: c}
	for i := 0; j.Policy != nil && i < len(harness.Forms); i++ {
		j.form = &harness.Forms[i]
		if pinned := j.form.Pin(); pinned.Exists() {
			for _, rule := range pinRules {
				rule(j, pinned)
			}
		}
		for _, rule := range formRules {
			rule(j)
		}
	}
	return j.conclude(harness.IsFaulty() && j.Policy != nil)
}

func (c *check) judgeUnseen() {
	j := &judge{Terms: c.fleet.OtherTerms, check: c}
	for i := range c.fleet.Unseen {
		// Even a policy that only requires keys cannot be held against a harness that is out of sight.
		if unseen := &c.fleet.Unseen[i]; j.LimitsAnything() && unseen.Verdict > fleet.NotRead {
			j.reportStopped(unseen)
		} else {
			j.checkInfluence(unseen)
		}
	}
}

// conclude gives the worst state that applies.
func (j *judge) conclude(isFaulty bool) policy.Compliance {
	result := j.result
	if len(j.Exemptions) > 0 {
		first := j.Exemptions[0]
		result.Exemption, result.Reason, result.Rules, result.Until = first.Glob, first.Reason, first.Rules, first.Until
	}
	switch {
	case j.fleet.HasBrokenSettings:
		return policy.Compliance{State: policy.Unknown}
	case result.Breaches != nil:
		result.State = policy.Breach
	case isFaulty || result.State == policy.Unknown:
		result.State = policy.Unknown
	case len(j.Exemptions) > 0:
		result.State = policy.Exempt
	case result.NotAssessed != nil:
		result.State = policy.NotAssessed
	default:
		result.State = policy.Complies
	}
	return result
}

// report adds a breach, with a link to the key of [policy] that it breaks.
func (j *judge) report(rule string, at fleet.Place, d diag.Diagnostic) {
	link := j.written.Place().Related("the policy is here")
	if key, isWritten := j.written.Get(rule).Sure(); isWritten {
		link = key.StatementPlace().Related("the policy sets " + rule + " here")
	}
	d.Related = append(slices.Clip(d.Related), link)
	for _, ended := range j.Ended {
		if ended.Rules == nil || slices.Contains(ended.Rules, rule) {
			d.Message += "; the exemption " + phrase.Quote(ended.Glob) + " ended on " + ended.Until
			d.Help += ", or renew the exemption"
			break
		}
	}
	if !j.isTrial {
		j.findings.Add(at, d)
	}
	if code := string(d.Code); !slices.Contains(j.result.Breaches, code) {
		j.result.Breaches = append(j.result.Breaches, code)
	}
}

// mustBeKnown reports a value that the rule cannot read, and returns whether it can read all of it.
func (j *judge) mustBeKnown(rule string, code diag.Code, table fleet.Table, value fleet.Value) bool {
	if value.Reported {
		j.result.State = policy.Unknown
	}
	if value.Unknown {
		j.report(rule, value.Place(), diag.Diagnostic{
			Code:    code,
			Message: "the " + value.Key.Name + " of " + table.Title() + " is not known here, so it " + cannotBeShown,
			Help:    "write the value out, or exempt the harness",
		})
	}
	return !value.Reported && !value.Unknown
}

const cannotBeShown = "cannot be shown to comply with the policy"
