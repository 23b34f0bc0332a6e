package advice

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// checkPlainModel gives the catalog's advice to a harness with no pin. An alias, or a name that moves, is fine there.
func checkPlainModel(a *adviser, harness fleet.Table, item fleet.Item) {
	plain, isKnownService := pin.ParsePlainModel(harness.Text("harness"), item.Text)
	m, known := modelCheck{a, harness, item, plain}, a.Catalog()
	switch {
	case !isKnownService:
	case plain.Route == pin.Anthropic:
		// An id that Anthropic does not list may be another endpoint's.
		if _, isListed := known.AnthropicModel(plain.ID); isListed {
			m.checkAnthropicID()
		}
	case isMoving(known, plain.ID), isMoving(known, item.Text):
	default:
		// A variant such as :nitro chooses among the providers of a listed model.
		if _, isListed := known.Resolve(plain.ID); !isListed && strings.Contains(plain.ID, ":") {
			id, variant, _ := strings.Cut(plain.ID, ":")
			m.ID, m.Suffix = id, ":"+variant+plain.Suffix
		}
		m.checkOpenRouterID()
	}
}

func isMoving(known *catalog.Catalog, id string) bool {
	_, moves := known.Moves(id)
	return moves
}
