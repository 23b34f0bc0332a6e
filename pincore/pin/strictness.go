package pin

import (
	"slices"
	"strings"
)

// orderedValues lists the values of each key that has an order, the least strict first.
var orderedValues = map[string][]string{
	"data_policy": {ProviderDefault, DenyCollection, ZeroRetention},
	"attest":      {AttestModel, AttestFull},
	"on_mismatch": {FailRun, Hold},
}

// Strictness ranks a value of data_policy, attest or on_mismatch, from 0 for the least strict.
// Any other key or value has rank 0.
func Strictness(key, value string) int { return max(slices.Index(orderedValues[key], value), 0) }

// BaseSlug is the provider that a slug or an endpoint's tag names, as "deepinfra" for "deepinfra/fp8".
func BaseSlug(slug string) string {
	base, _, _ := strings.Cut(slug, "/")
	return base
}

// Covers reports whether a list of providers allows all that slug stands for: a base slug covers its variants.
func Covers(providers []string, slug string) bool {
	return slices.Contains(providers, slug) || slices.Contains(providers, BaseSlug(slug))
}
