package clients

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/programs"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// This file says what a fact means for one pin.

// Many harnesses may share one file, so these bound the product of the two.
const (
	maxOwnFacts = 1000
	maxAllFacts = 200_000
)

// admit counts things to be judged. Past a limit it says so once, and reports false.
func (h *harness) admit(count int, source string, at fleet.Place) bool {
	if h.isFull {
		return false
	}
	h.ownJudged += count
	h.judged += count
	if h.ownJudged > maxOwnFacts || h.judged > maxAllFacts {
		h.isFull = true
		const message = "the client's flags, variables and settings pass the limit of 1,000, or 200,000 in a config"
		d := diag.Diagnostic{Message: message}
		h.found = append(h.found, fleet.Influence{Source: source, Verdict: fleet.NotUnderstood, Place: at, Finding: d})
	}
	return !h.isFull
}

func (h *harness) judgeAll(facts []fact, source string, at fleet.Place) {
	for _, f := range facts {
		if f.effect == runsPrograms {
			h.judgePrograms(f, source, at)
			continue
		}
		if !h.admit(1, source, at) {
			return
		}
		if influence := h.judge(f, source, at); influence.Verdict != fleet.Harmless || influence.Host != "" {
			h.found = append(h.found, influence)
		}
	}
}

func (h *harness) judgePrograms(f fact, source string, at fleet.Place) {
	if !h.admit(max(1, len(f.reading.Uses)), source, at) {
		return
	}
	for _, influence := range f.reading.Influences(f.subject, "") {
		influence.Source, influence.Place = source, at
		h.found = append(h.found, influence)
	}
}

func (h *harness) judge(f fact, source string, at fleet.Place) fleet.Influence {
	influence := fleet.Influence{Source: source, Name: f.name, Value: f.value, Place: at}
	var predicate string
	influence.Verdict, predicate = h.verdict(f)
	if influence.Verdict == fleet.Harmless {
		if f.effect == sendsToURL {
			influence.Host = pin.Host(f.value)
		}
		return influence
	}
	influence.Finding = diag.Diagnostic{Message: f.subject + " " + predicate, Help: waysOut[source]}
	if f.effect == unreadable {
		influence.Finding.Help = "correct it"
	}
	if influence.Verdict == fleet.Outranks && !h.isGuess {
		influence.Finding.Code = diag.PinOverridden
	}
	return influence
}

// waysOut has the help for each key that leads to a fact.
var waysOut = map[string]string{
	"args":       "remove it",
	"argv":       "remove it",
	"env_file":   "remove it there, or give this harness an env file of its own",
	"workdir":    "remove it there, or use another workdir",
	"mcp_config": "remove it there",
}

// verdict also returns what a message says of the fact, after its subject.
func (h *harness) verdict(f fact) (fleet.Verdict, string) {
	route := h.form.Pin().Text("route")
	if f.provider != "" && f.provider != route {
		f.effect = unknown
	}
	switch f.effect {
	case harmless, harmlessSwitch, otherCredential:
		return fleet.Harmless, ""
	case notRead:
		return fleet.NotRead, "was not read"
	case unreadable:
		return fleet.NotUnderstood, f.reason
	case loadsCode:
		return fleet.NotUnderstood, "loads a plugin, which may bring its own models"
	case outranks:
		return fleet.Outranks, "outranks the pin"
	case movesSettings:
		return fleet.Outranks, "makes " + h.kind + " read other settings, which outrank the pin"
	case switchesCloud:
		isOn := slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(f.value))
		return h.compared(f, !isOn && !isDecidedLater(f.value), true, "sends the calls to a cloud provider")
	case namesProvider:
		return h.compared(f, f.value == route, route != "", "gives calls another provider than the pin's route")
	case namesModel, namesDefaultModel:
		isKept := f.effect == namesDefaultModel && h.hasModelFlag || h.isPinnedModel(f.value)
		return h.compared(f, isKept, h.pinnedModel() != "", "lets "+h.kind+" use another model than the pinned one")
	case setsBaseURL:
		return h.baseURL(f, route)
	case sendsToURL:
		return serverURL(f.value)
	}
	return fleet.NotUnderstood, "is not known to be harmless for " + h.kind
}

// compared gives the verdict on a value that must agree with the pin.
func (h *harness) compared(f fact, agrees, isPinKnown bool, otherwise string) (fleet.Verdict, string) {
	switch {
	case agrees:
		return fleet.Harmless, ""
	case !isPinKnown || isDecidedLater(f.value):
		return fleet.NotUnderstood, "cannot be compared with the pin"
	}
	return fleet.Outranks, otherwise
}

// isDecidedLater reports whether a template, a placeholder or a variable writes a part of a value.
func isDecidedLater(value string) bool {
	return strings.Contains(value, "$") || strings.Contains(value, "{") || strings.Contains(value, programs.Hidden)
}

func (h *harness) baseURL(f fact, route string) (fleet.Verdict, string) {
	if route != pin.LiteLLM {
		isRoute := route != "" && pin.Host(f.value) == pin.RouteHost(route)
		return h.compared(f, isRoute, route != "", "sends the calls somewhere else than "+route)
	}
	url := h.form.Pin().Text("gateway_url")
	isGateway := url != "" && pin.Gateway(url) == pin.Gateway(f.value)
	return h.compared(f, isGateway, url != "", "names another gateway than gateway_url")
}

// serverURL leaves a known host to the policy's hosts.
func serverURL(url string) (fleet.Verdict, string) {
	switch host := pin.Host(url); {
	case host == "" || isDecidedLater(host):
		return fleet.NotUnderstood, "sends data to a host that is not known"
	case host == "localhost" || strings.HasPrefix(host, "localhost:"):
		return fleet.NotRead, "is a server on the daemon's machine, which is not read"
	}
	return fleet.Harmless, ""
}

// pinnedModel is the name by which a client asks for the pin's model, or "" if that is not known.
func (h *harness) pinnedModel() string {
	pinned := h.form.Pin()
	if pinned.Text("route") == pin.LiteLLM {
		return pinned.Text("gateway_model")
	}
	return pinned.Text("model")
}

func (h *harness) isPinnedModel(name string) bool {
	if model, level, _ := strings.Cut(name, ":"); pin.IsThinkingLevel(level) {
		name = model
	}
	// Claude Code takes this suffix for a larger context.
	name = strings.TrimSuffix(name, "[1m]")
	inRoute, hasRoute := strings.CutPrefix(name, h.form.Pin().Text("route")+"/")
	if !hasRoute && h.client.needsRoute {
		return false
	}
	placeholder := strings.ReplaceAll(inRoute, " ", "")
	isPlaceholder := h.isCommand && (placeholder == "{{model}}" || placeholder == "{{model?}}")
	return isPlaceholder || inRoute != "" && (inRoute == h.pinnedModel() || name == h.pinnedModel())
}
