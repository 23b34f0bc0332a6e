package gateways

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const modelName = "litellm_params.model"

// judge holds the entries of an alias against a pin.
type judge struct {
	demand
	// alias is quoted.
	alias  string
	config *config.Config
}

func (j judge) judgeEntries(entries []litellm.Deployment) []fleet.Influence {
	var found []fleet.Influence
	var keeps *litellm.Deployment
	for i, d := range entries {
		own := j.judgeEntry(d)
		if keeps == nil && !slices.ContainsFunc(own, outranks) {
			keeps = &entries[i]
		}
		for _, influence := range own {
			found = appendNew(found, influence)
		}
	}
	for i := range found {
		if d := &found[i].Finding; keeps != nil && outranks(found[i]) {
			d.Code = diag.GatewayEntriesDiffer
			d.Message += ", in one of several entries of that name"
			d.Help = "keep only the entries that suit the pin under this name; " + describeHelp
			d.Related = append(d.Related, link(keeps.Params.At, "an entry that differs")...)
		}
	}
	return found
}

func outranks(influence fleet.Influence) bool { return influence.Verdict == fleet.Outranks }

func (j judge) judgeEntry(d litellm.Deployment) []fleet.Influence {
	model := j.judgeModel(d)
	found := []fleet.Influence{model, j.destination(d)}
	// An entry for another model is one mistake, whatever its routing.
	if j.limitsRouting() && !outranks(model) {
		found = append(found, j.judgeRouting(d)...)
	}
	return found
}

// fault is the influence of an entry that falls short of the pin. If that is sure, no review lets it pass.
func (j judge) fault(isSure bool, name, value string, d diag.Diagnostic) fleet.Influence {
	if isSure && !j.isUnsure {
		return fleet.Influence{Value: value, Verdict: fleet.Outranks, Finding: d}
	}
	d.Code = ""
	return fleet.Influence{Name: name, Value: value, Verdict: fleet.NotUnderstood, Finding: d}
}

func (j judge) judgeModel(d litellm.Deployment) fleet.Influence {
	key := d.Params.Child("model")
	provider, id := d.Provider()
	value := provider + "/" + id
	unknown := notUnderstood(modelName, key.At, "does not show the provider and the model", "write both out")
	unknown.Value = value
	if key.IsFromEnvironment() || strings.Contains(d.Model, "*") {
		return unknown
	}
	i := slices.IndexFunc(j.models, func(model string) bool {
		return !serves(d.Model, pin.Pin{Model: model, AcceptServed: j.accepted}, j.config.Catalog())
	})
	if i < 0 && provider == "" {
		return unknown
	}
	if i < 0 {
		return fleet.Influence{Name: modelName, Value: value}
	}
	return j.fault(!d.HasOwnModelNames() || j.isOtherKnownModel(d), modelName, value, diag.Diagnostic{
		Code: diag.GatewayOtherModel,
		Message: "the gateway's entry for " + j.alias + " names " + phrase.Quote(d.Model) +
			", not the pinned " + phrase.Quote(j.models[i]),
		Help:    "correct the gateway or the pin; " + describeHelp,
		Related: link(key.At, "the gateway's model is set here"),
	})
}

// isOtherKnownModel reports whether an entry that does not serve the pin names a model of the catalog.
func (j judge) isOtherKnownModel(d litellm.Deployment) bool {
	_, id := d.Provider()
	_, isKnown := j.config.Catalog().Resolve(id)
	return isKnown
}

// serves reports whether an entry's model is one that the pin admits, behind a provider's prefix or not.
func serves(model string, p pin.Pin, c *catalog.Catalog) bool {
	admits := func(id string) bool {
		return p.AdmitsModel(id) || c.Identity(pin.LiteLLM, id) == c.Identity(pin.LiteLLM, p.Model)
	}
	if id, viaOpenRouter := strings.CutPrefix(model, openRouterPrefix); viaOpenRouter {
		return admits(id) || admits(model)
	}
	for id, more := model, true; more; _, id, more = strings.Cut(id, "/") {
		if admits(id) {
			return true
		}
	}
	return false
}

// destination says which host the entry calls, and which providers may then get the data.
func (j judge) destination(d litellm.Deployment) fleet.Influence {
	provider, _ := d.Provider()
	influence, address, host := fleet.Influence{}, d.Address, d.Host()
	switch {
	case address.IsEmpty() && provider == "": // The model's own finding says so.
	case address.IsEmpty() && host == "":
		const reason = "is not set, and the host of the entry's provider is not known"
		influence = notUnderstood(address.Name, address.At, reason, "write the URL out")
	case address.IsEmpty():
		influence.Finding.Related = link(d.Params.Child("model").At, "the provider is set here")
	case host == "":
		influence = notUnderstood(address.Name, address.At, "does not show the host", "write the URL out")
	case j.config.Gateway(pin.Gateway(address.Word())) != nil:
		influence = notUnderstood(address.Name, address.At, "leads to a gateway again", "call the provider itself")
	default:
		influence.Name, influence.Finding.Related = address.Name, link(address.At, "the host is set here")
	}
	influence.Host, influence.Value = host, provider+" "+address.Word()
	if slug := d.Slug(); slug != "" {
		influence.Providers = []string{slug}
	} else if passesRouting(d) {
		_, influence.Providers = j.allowedProviders(d.Routing)
		influence.DataPolicy = dataPolicyOf(d.Routing)
		influence.Value += " " + strings.Join(influence.Providers, ",") + " " + influence.DataPolicy
	}
	return influence
}
