package openrouter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

// share counts how many of some things are missing.
type share struct{ missing, total int }

func (s *share) count(isPresent bool) {
	s.total++
	if !isPresent {
		s.missing++
	}
}

func (s share) mostMissing() bool { return s.missing*2 > s.total }

// manyMissing allows for a few rows that changed between two requests.
func (s share) manyMissing() bool { return s.mostMissing() || s.missing > 2 && s.missing*10 > s.total }

// checkConsistent compares the replies with each other, by what survived in the built catalog.
func checkConsistent(built *catalog.Catalog, replies Replies) error {
	var endpointLists, providers, zeroRetentionModels share
	hasZeroRetention := false
	for _, id := range built.ModelIDs() {
		model, _ := built.Model(id)
		// Aliases, routers and many variants have no endpoints of their own.
		if built.Pinnable(id) {
			endpointLists.count(len(model.Endpoints) > 0 && len(replies.Endpoints[id].Data.Endpoints) > 0)
		}
		for _, endpoint := range model.Endpoints {
			_, isListed := built.Provider(endpoint.Provider)
			providers.count(isListed)
		}
		hasZeroRetention = hasZeroRetention || slices.ContainsFunc(model.Endpoints, func(e catalog.Endpoint) bool {
			return e.Retention != catalog.Retains
		})
	}
	for _, row := range replies.ZeroRetention.Data {
		_, isListed := built.Model(row.ModelID)
		zeroRetentionModels.count(isListed)
	}
	switch {
	case len(built.Providers()) == 0:
		return errors.New("the replies list no providers")
	case len(built.ModelIDs()) == 0:
		return errors.New("the replies list no models")
	case endpointLists.manyMissing() || endpointLists.total == 0:
		return fmt.Errorf("the replies list no endpoints for %d of %d models",
			endpointLists.missing, endpointLists.total)
	case providers.manyMissing():
		return fmt.Errorf("/providers lacks the providers of %d of %d endpoints", providers.missing, providers.total)
	case !hasZeroRetention:
		return errors.New("the replies list no zero-retention endpoints")
	// /models has only text models, so it may rightly lack many of these.
	case zeroRetentionModels.mostMissing():
		return fmt.Errorf("/models lacks the models of %d of %d zero-retention endpoints",
			zeroRetentionModels.missing, zeroRetentionModels.total)
	}
	return nil
}
