package pin

import (
	"slices"
	"strings"
	"time"
)

// Call is what a transcript records of one served call. An empty field was not recorded.
type Call struct {
	Model    string
	Provider string
	At       time.Time
}

// Outcome is how a call ends its run.
type Outcome string

// The outcomes, as the daemon's run records name them.
const (
	Success    Outcome = "success"
	Mismatched Outcome = "model_mismatch"
	Unattested Outcome = "model_unattested"
)

// Consequence is what happens to the harness after an outcome.
type Consequence string

// The consequences.
const (
	Continues Consequence = "none"
	Failed    Consequence = "failed"
	Held      Consequence = "model_hold"
	RunFails  Consequence = "run_failed"
)

// Mismatch describes a call that the pin does not approve.
type Mismatch struct {
	// Kind is "model" or "provider".
	Kind           string    `json:"kind"`
	ServedModel    string    `json:"served_model,omitempty"`
	ServedProvider string    `json:"served_provider,omitempty"`
	At             time.Time `json:"at"`
}

// Verdict is the judgement of one call.
type Verdict struct {
	Outcome  Outcome   `json:"outcome"`
	Mismatch *Mismatch `json:"mismatch,omitempty"`
	// Reason says in words why the call has this outcome.
	Reason      string      `json:"reason"`
	Consequence Consequence `json:"consequence"`
	// Follows says in words what the consequence means.
	Follows string `json:"follows"`
	// AcceptServed is an accept_served entry with which the call would pass, if there is one.
	AcceptServed string `json:"accept_served,omitempty"`
}

// Judge holds one served call against the pin. fired says whether the harness has a
// schedule or triggers.
//
// Where the daemon's specification is unclear it fails closed: a wrong provider and a
// missing model count under attest = "model" too, the model is named when both are
// wrong, a date suffix must be a real date, and a gateway's alias is not the model.
func (p Pin) Judge(call Call, fired bool) Verdict {
	p = p.WithDefaults()
	mismatch := func(kind string) *Mismatch {
		return &Mismatch{
			Kind: kind, ServedModel: call.Model, ServedProvider: call.Provider,
			At: call.At.UTC().Truncate(time.Second),
		}
	}
	served := strings.TrimPrefix(call.Model, p.Route+"/")
	var v Verdict
	switch {
	case call.Model != "" && !p.AdmitsModel(served):
		v = Verdict{
			Outcome: Mismatched, Mismatch: mismatch("model"), AcceptServed: served,
			Reason: "the served model is not the pinned one, a dated release of it, or an accept_served entry",
		}
		widened := p
		widened.AcceptServed = []string{served}
		// No entry may hold white space, and one is no help if the call would fail for its provider next.
		if strings.ContainsAny(served, " \t\n") || widened.Judge(call, fired).Outcome != Success {
			v.AcceptServed = ""
		}
	case call.Provider != "" && !p.admitsProvider(call.Provider):
		v = Verdict{
			Outcome: Mismatched, Mismatch: mismatch("provider"),
			Reason: "the serving provider is not one of the pin's providers",
		}
	case call.Model == "":
		v = Verdict{Outcome: Unattested, Reason: "the call records no model"}
	case call.Provider == "" && p.Attest == AttestFull && p.Route != Anthropic:
		v = Verdict{Outcome: Unattested, Reason: `the call records no provider, which attest = "full" demands`}
	default:
		return Verdict{
			Outcome:     Success,
			Reason:      "the pin approves the call",
			Consequence: Continues, Follows: "the harness carries on",
		}
	}
	v.Consequence, v.Follows = p.afterFailure(v.Outcome, fired)
	return v
}

// afterFailure tells the two failures apart: a mismatch stops the process, and missing evidence does not.
func (p Pin) afterFailure(outcome Outcome, fired bool) (Consequence, string) {
	run := "the process is stopped at once, and the run fails with no retry; "
	if outcome == Unattested {
		run = "the process goes on, and the run counts as failed when it exits; "
	}
	switch {
	case !fired && outcome == Unattested:
		return RunFails, run + "the harness is not held"
	case !fired:
		return Failed, run + "the harness is left failed, whatever restart says"
	case p.OnMismatch == FailRun:
		return RunFails, run + "only this run fails, and later firings go ahead"
	}
	return Held, run + "firings are skipped with model_hold until harness start or harness trigger"
}

// AdmitsModel reports whether a served id is the model, a dated release of it, or an accept_served entry.
func (p Pin) AdmitsModel(served string) bool {
	if served == p.Model || slices.Contains(p.AcceptServed, served) {
		return true
	}
	date, dated := strings.CutPrefix(served, p.Model+"-")
	_, err := time.Parse("20060102", date)
	return dated && err == nil
}

func (p Pin) admitsProvider(served string) bool {
	if p.Route == Anthropic || len(p.Providers) == 0 {
		return true
	}
	return slices.ContainsFunc(p.Providers, func(slug string) bool { return NameSatisfies(served, slug) })
}

// NameSatisfies reports whether the daemon accepts a served provider's name for an entry of providers.
func NameSatisfies(served, slug string) bool {
	return comparableName(BaseSlug(slug)) == comparableName(served)
}

// comparableName lets a display name such as "Fast Cloud" equal its slug.
func comparableName(name string) string {
	return strings.Map(func(r rune) rune {
		if isLowerAlphanumeric(r) {
			return r
		}
		return -1
	}, strings.ToLower(name))
}
