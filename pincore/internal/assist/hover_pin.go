package assist

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/clients"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// harness summarises a harness and its pin, which may be nil.
func (h *hover) harness(harness, pinned *config.Table) {
	h.title(harness)
	h.settings(harness, []string{"harness", "transcripts", "model", "schedule", "triggers", "operating_hours"})
	switch client := clientOf(harness); {
	case pinned != nil:
		h.pin(pinned)
	case isKnown(client) && len(client.Routes()) == 0:
		h.paragraph("Not pinned, and {} offers no route to pin.", client.Kind)
	default:
		h.paragraph("Not pinned: nothing fixes which model or provider serves it.")
	}
}

func (h *hover) pin(pinned *config.Table) {
	h.paragraph("{}", summary(pinned))
	// This comes before the keys, since editors show only the top of a hover.
	h.paragraph("A pin is validated when the config loads, but not yet enforced: " + pin.NotAppliedYet + ".")
	h.settings(pinned, schema.Pin.KeyNames())
	if clientOf(pinned.Owner).Witness() == pin.Crush {
		h.paragraph(clients.CrushTitles)
	}
}

// summary is a pin's one-line form. Its parts are clipped already.
func summary(pinned *config.Table) keyword {
	written := fleet.View(pinned).WrittenPin()
	return keyword(pin.Pin{Route: syntax.Clip(written.Route), Model: syntax.Clip(written.Model)}.Summary())
}

func isKnown(client pin.Client) bool { return schema.Harness.Key("harness").Value(client.Kind) != nil }

// clientAndPin gives those of the harness at the cursor, with a half-typed value at the cursor as it stands.
func (h *hover) clientAndPin() (client pin.Client, route, attest string) {
	harness, pinned := h.table, h.table.Pin
	if h.table.Schema == schema.Pin {
		harness, pinned = h.table.Owner, h.table
	}
	client, route, attest = clientOf(harness), pinned.Field("route").Text(), pinned.Field("attest").Text()
	switch h.key.Name {
	case "harness":
		client.Kind = h.valueText()
	case "transcripts":
		client.Transcripts = h.valueText()
	case "route":
		route = h.valueText()
	case "attest":
		attest = h.valueText()
	}
	return client, route, attest
}

// kindTable has a row for each kind for which cell has something to say, and a column for each route. The row of
// the marked kind comes first, since editors show only the top of a hover.
func (h *hover) kindTable(corner, markedKind, markedRoute string, cell func(kind pin.Kind, route string) string) {
	rows := [][]string{append([]string{corner}, pin.Routes[:]...)}
	for _, kind := range pin.Kinds() {
		row := []string{kind.Name}
		for _, route := range pin.Routes {
			row = append(row, cell(kind, route))
		}
		switch {
		case row[1] == "":
		case kind.Name == markedKind:
			row[0] = h.markRow(row[0])
			if column := slices.Index(rows[0], markedRoute); column > 0 {
				row[column] = h.markCell(row[column])
			}
			rows = slices.Insert(rows, 1, row)
		default:
			rows = append(rows, row)
		}
	}
	h.tabulate(rows)
}

func (h *hover) routeTable() {
	client, route, _ := h.clientAndPin()
	h.kindTable("client", client.Kind, route, func(kind pin.Kind, route string) string {
		switch {
		case kind.Name == pin.Command:
			return "attest only"
		case pin.Client{Kind: kind.Name}.Offers(route):
			return "offered"
		}
		return "no"
	})

	switch routes := client.Routes(); {
	case !isKnown(client):
	case client.Kind == pin.Command:
		h.paragraph("A command does its own routing, so it takes any route.")
	case len(routes) == 0:
		h.paragraph("{} offers no route, so it cannot be pinned.", client.Kind)
	case slices.Contains(pin.Routes[:], route) && !client.Offers(route):
		h.paragraph("{} does not offer {}, so this pin is refused. It offers {}.", client.Kind, route, routes)
	}
}

func (h *hover) evidenceTable() {
	client, route, attest := h.clientAndPin()
	h.attestation(client, route, attest)
	h.kindTable("transcripts of", client.Witness(), route, func(kind pin.Kind, route string) string {
		if kind.Program == "" {
			return ""
		}
		return pin.Client{Kind: kind.Name}.Evidence(route).String()
	})
}

// attestation says what the evidence on a route means for the pin at the cursor.
func (h *hover) attestation(client pin.Client, route, attest string) {
	if client.Witness() == "" || !isKnown(client) || !slices.Contains(pin.Routes[:], route) {
		return
	}
	const lead = "On {}, the transcripts of {} show "
	switch evidence, witness := client.Evidence(route), client.Witness(); {
	case evidence == pin.NoEvidence:
		h.paragraph(lead+"nothing, so no call can be attested against this pin.", route, witness)
	case evidence == pin.ModelOnly && attest == pin.AttestModel:
		h.paragraph(lead+"only the model. This pin attests that, and the provider goes unverified.", route, witness)
	case evidence == pin.ModelOnly:
		h.paragraph(lead+"only the model, so `attest = \"full\"` cannot be met. "+
			"This pin needs `attest = \"model\"`.", route, witness)
	case attest == pin.AttestModel:
		h.paragraph(lead+"the model and the provider. This pin attests only the model, "+
			"but could have `attest = \"full\"`.", route, witness)
	default:
		h.paragraph(lead+"the model and the provider, and this pin attests both.", route, witness)
	}
}
