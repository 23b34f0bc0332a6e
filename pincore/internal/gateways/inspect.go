// Package gateways holds each pin on litellm against its gateway's config, and writes the entries that the pins need.
//
// A gateway's config may hold secrets. So a finding links to its lines, and quotes only names, through phrase.Quote.
package gateways

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const (
	urlKey   = "gateway_url"
	aliasKey = "gateway_model"

	describeHelp = `"pin-lsp describe --format litellm" prints the entry that the pin needs`

	// maxChoices is how many pairs of a gateway and an alias are inspected for one pin.
	maxChoices = 64
)

// inspector holds what the pins of one check share.
type inspector struct {
	config *config.Config
	// urls holds each gateway by the URL as it is written.
	urls    map[string]*gateway
	routes  map[gatewayAlias]*route
	serving map[gatewayModel]*spell.Index
	// firstPins holds the first pin on each alias whose entries are not known.
	firstPins map[gatewayAlias]fleet.Table
}

// gateway is what the settings say of one URL.
type gateway struct {
	// name is in the spelling of [pin.Gateway].
	name string
	// config is nil if it is not known, and unseen then says why.
	config *litellm.Config
	unseen fleet.Influence
}

// gatewayAlias is an alias at one gateway, in the spelling of [pin.Gateway].
type gatewayAlias struct{ gateway, alias string }

// Inspector returns the inspector of what the gateways do with the pins' aliases. It serves one check.
func Inspector(c *config.Config) fleet.Inspector {
	in := &inspector{
		config: c, routes: map[gatewayAlias]*route{}, serving: map[gatewayModel]*spell.Index{},
		urls: map[string]*gateway{}, firstPins: map[gatewayAlias]fleet.Table{},
	}
	return in.inspect
}

func (in *inspector) inspect(found []fleet.Influence, form fleet.Table) []fleet.Influence {
	pinned := form.Pin()
	if !pinned.Exists() || pinned.LacksRoute() || !mayUseGateway(pinned) {
		return found
	}
	urls, aliases := pinned.Get(urlKey), pinned.Get(aliasKey)
	isSettled := urls.IsSettled() && aliases.IsSettled()
	if !isSettled && len(urls.Texts())*len(aliases.Texts()) > maxChoices {
		return append(found, hiddenKey(aliases))
	}
	for _, value := range [...]fleet.Value{urls, aliases} {
		if value.Unknown {
			found = append(found, hiddenKey(value))
		}
	}
	for url := range urls.Strings() {
		start, gateway := len(found), in.gatewayAt(url.Text)
		if gateway.config == nil {
			found = append(found, gateway.unseen)
			found[start].Place = url.Place()
			found = append(found, in.sharedAlias(pinned)...)
		} else {
			for alias := range aliases.Strings() {
				found = append(found, in.inspectAlias(pinned, alias, in.route(gateway, alias.Text))...)
			}
		}
		for i := start; i < len(found); i++ {
			found[i].Gateway = gateway.name
		}
	}
	return found
}

func (in *inspector) gatewayAt(url string) *gateway {
	if known := in.urls[url]; known != nil {
		return known
	}
	g := &gateway{name: pin.Gateway(url)}
	if listed := in.config.Gateway(g.name); listed != nil && listed.Config != nil {
		g.config = listed.Config
	} else {
		g.unseen = unseenConfig(g.name, listed)
	}
	in.urls[url] = g
	return g
}

func mayUseGateway(pinned fleet.Table) bool {
	route := pinned.Get("route")
	if sure, isSure := route.Sure(); isSure {
		return sure.Text == pin.LiteLLM
	}
	return route.Unknown || slices.Contains(route.Texts(), pin.LiteLLM)
}

func hiddenKey(value fleet.Value) fleet.Influence {
	return fleet.Influence{
		Source: value.Key.Name, Verdict: fleet.NotUnderstood, Place: value.Place(),
		Finding: diag.Diagnostic{
			Message: "the pin's " + value.Key.Name + " is not known here, so the gateway's entry cannot be checked",
			Help:    "write the value out",
		},
	}
}

func unseenConfig(gateway string, listed *config.Gateway) fleet.Influence {
	influence := fleet.Influence{Source: urlKey, Name: gateway, Verdict: fleet.NotUnderstood}
	subject := "the LiteLLM config of " + phrase.Quote(gateway)
	switch {
	case listed == nil:
		influence.Finding.Message = subject + " is not named, so nothing shows that the gateway keeps to the pin"
		influence.Finding.Help = "give its path under [gateways] in pin-lsp.toml"
	case listed.Failure == nil:
		influence.Finding.Message = subject + " is out of sight, so nothing shows that the gateway keeps to the pin"
		influence.Finding.Help = "keep it with this config, and give its relative path under [gateways]"
	default:
		influence.Verdict = fleet.NotRead // The entry of [gateways] has an error.
		influence.Finding.Message = subject + " could not be read"
	}
	return influence
}

func (in *inspector) inspectAlias(pinned fleet.Table, alias fleet.Item, r *route) []fleet.Influence {
	j := judge{demand: demandOf(pinned), alias: phrase.Quote(alias.Text), config: in.config}
	j.isUnsure = j.isUnsure || r.IsUnsure
	key := j.key()
	if r.judged[key] == nil {
		r.judged[key] = j.judgeEntries(r.Deployments)
	}
	found := slices.Concat(r.judged[key], r.concerns)
	if r.Deployments == nil {
		found = append(found, missingAlias(j.alias, r))
	}
	if r.Deployments == nil && r.IsIncomplete {
		found = append(found, in.sharedAlias(pinned)...)
	}
	for _, value := range j.hidden {
		found = append(found, hiddenKey(value))
	}
	for i := range found {
		found[i].Source, found[i].Place = aliasKey, alias.Place()
		if code := found[i].Finding.Code; code == diag.GatewayAliasMissing || code == diag.GatewayOtherModel {
			in.proposeAliases(&found[i].Finding, pinned, r.config)
		}
	}
	return found
}

func missingAlias(alias string, r *route) fleet.Influence {
	influence := fleet.Influence{
		Value: "no entry", Verdict: fleet.Outranks,
		Finding: diag.Diagnostic{
			Code:    diag.GatewayAliasMissing,
			Message: "the gateway's config has no model named " + alias, Help: "add one; " + describeHelp,
			Related: link(r.config.ModelList, "the gateway's models are listed here"),
		},
	}
	switch {
	case r.IsUnsure || r.IsIncomplete:
		influence.Name, influence.Verdict, influence.Finding.Code = "model_list", fleet.NotUnderstood, ""
		influence.Finding.Message += ", but the gateway may serve it in another way"
	case len(r.concerns) == 0:
		influence.Finding.Message += ", so every call would fail"
	}
	return influence
}

func link(at diag.Location, message string) []diag.Related {
	return []diag.Related{{Location: at, Message: message}}
}

func (in *inspector) route(g *gateway, alias string) *route {
	key := gatewayAlias{g.name, alias}
	if in.routes[key] == nil {
		in.routes[key] = resolve(g.config, alias)
	}
	return in.routes[key]
}
