package catalog

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The service tiers that routing treats specially. The others are reached only by name.
const (
	StandardTier = "standard"
	priorityTier = "priority"
)

// ReachedBy says whether OpenRouter may send a request for a provider slug to the endpoint.
//
// A slug reaches the standard endpoints whose tags start with its segments. It reaches another tier only by naming
// it, except that priority endpoints of open-weight models also take standard traffic. The catalog does not know
// which models those are.
func (e Endpoint) ReachedBy(slug string) Fact {
	switch {
	case slug == e.Tag:
		return Yes
	case pin.BaseSlug(slug) != e.Provider:
		return No
	}
	tier := e.tier()
	if slug == e.Provider || strings.HasPrefix(e.Tag, slug+"/") {
		switch tier {
		case StandardTier:
			return Yes
		case priorityTier:
			return Unknown
		}
		return No
	}
	switch {
	case tier == StandardTier || tierNamedBy(slug) != tier:
		return No
	case strings.Count(e.Tag, "/") == 1 && isFastOrPriority(slug) && isFastOrPriority(e.Tag):
		return Yes
	}
	// OpenRouter does not say whether "a/flex" reaches "a/fp8/flex", or "a/fast" reaches "a/turbo".
	return Unknown
}

func isFastOrPriority(tag string) bool {
	return strings.HasSuffix(tag, "/fast") || strings.HasSuffix(tag, "/priority")
}

// tier is the endpoint's tier as the data gives it, or else as its tag suggests.
func (e Endpoint) tier() string {
	if e.Tier != "" {
		return e.Tier
	}
	return tierNamedBy(e.Tag)
}

// tierNamedBy gives the tier that a tag or slug ends in.
func tierNamedBy(tag string) string {
	_, suffix, _ := strings.Cut(tag, "/")
	switch word := lastSegment(suffix); word {
	case "flex", "ultrafast":
		return word
	case "priority", "fast", "turbo", "highspeed", "prime":
		return priorityTier
	}
	return StandardTier
}
