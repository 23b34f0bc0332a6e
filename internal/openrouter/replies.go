package openrouter

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

// Replies holds the parts of the API's replies that a catalog is built from.
type Replies struct {
	Providers Reply[[]ProviderRow]
	Models    Reply[[]ModelRow]
	// Endpoints has a reply for each model id.
	Endpoints     map[string]Reply[ModelRow]
	ZeroRetention Reply[[]EndpointRow]
}

// Reply is the envelope around every reply.
type Reply[T any] struct {
	Data T `json:"data"`
	// TotalCount, where it is given, is the length of the whole list.
	TotalCount int    `json:"total_count"`
	HasMore    bool   `json:"has_more"`
	Next       string `json:"next"`
	Links      struct {
		Next string `json:"next"`
	} `json:"links"`
}

func (r Reply[T]) nextLink() string { return cmp.Or(r.Links.Next, r.Next) }

// ProviderRow is a row of /providers.
type ProviderRow struct {
	Slug         string `json:"slug"`
	Name         string `json:"name"`
	Headquarters string `json:"headquarters"`
}

// ModelRow is a row of /models or, with its endpoints, the reply about one model.
type ModelRow struct {
	Terms
	ID        string        `json:"id"`
	Name      string        `json:"name"`
	Canonical string        `json:"canonical_slug"`
	Expires   string        `json:"expiration_date"`
	Endpoints []EndpointRow `json:"endpoints"`
}

// EndpointRow is one of a model's endpoints, or a row of /endpoints/zdr.
type EndpointRow struct {
	Terms
	ModelID      string `json:"model_id"`
	ProviderName string `json:"provider_name"`
	Tag          string `json:"tag"`
	Quantization string `json:"quantization"`
	// ServiceTier is raw, because null means the standard tier while an absent field means nothing.
	ServiceTier     json.RawMessage `json:"service_tier"`
	SafetyRetention *bool           `json:"safety_retention"`
}

// Terms are the fields that models and endpoints share.
type Terms struct {
	Context    int      `json:"context_length"`
	Parameters []string `json:"supported_parameters"`
	// Pricing is in dollars per token, as strings or numbers.
	Pricing struct {
		Prompt     json.RawMessage `json:"prompt"`
		Completion json.RawMessage `json:"completion"`
	} `json:"pricing"`
}

func (r ProviderRow) key() string { return r.Slug }
func (r ModelRow) key() string    { return r.ID }
func (r EndpointRow) key() string { return r.ModelID + " " + r.ProviderName + " " + r.Tag }

func (t Terms) tools() catalog.Fact {
	switch {
	case t.Parameters == nil:
		return catalog.Unknown
	case slices.Contains(t.Parameters, "tools"):
		return catalog.Yes
	}
	return catalog.No
}

func (t Terms) price() catalog.Price {
	input, hasInput := perMillion(t.Pricing.Prompt)
	output, hasOutput := perMillion(t.Pricing.Completion)
	if !hasInput || !hasOutput {
		return catalog.Price{}
	}
	return catalog.Price{Input: input, Output: output, Known: true}
}

// perMillion reports false for what is no price, such as the "-1" of a router.
func perMillion(perToken json.RawMessage) (float64, bool) {
	dollars, err := strconv.ParseFloat(strings.Trim(string(perToken), `"`), 64)
	// Rounding removes the error of the multiplication.
	dollars = math.Round(dollars*1e12) / 1e6
	return dollars, err == nil && dollars >= 0 && !math.IsInf(dollars, 0)
}

func (r EndpointRow) tier() string {
	switch tier := strings.Trim(string(r.ServiceTier), `"`); tier {
	case "null", "default":
		return catalog.StandardTier
	case "fast":
		return "priority"
	default:
		return tier
	}
}

// retention is what a row of /endpoints/zdr promises.
func (r EndpointRow) retention() catalog.Retention {
	switch {
	case r.SafetyRetention == nil:
		return catalog.ZeroCaveatUnknown
	case *r.SafetyRetention:
		return catalog.ZeroUnlessFlagged
	}
	return catalog.Zero
}
