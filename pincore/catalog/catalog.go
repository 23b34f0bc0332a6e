// Package catalog knows, as of one date, OpenRouter's providers and models,
// who serves what and on which terms, and Anthropic's model ids.
//
// A Catalog is text that is searched in place, so opening one costs next to
// nothing. It is safe for concurrent use. The slices and models that it
// returns are shared and must not be changed.
package catalog

import (
	_ "embed" // for snapshot.txt
	"sync"
	"time"
)

//go:embed snapshot.txt
var snapshot string

// staleAfter is the age at which who serves what can no longer be relied on.
const staleAfter = 90 * 24 * time.Hour

// Catalog is a dated snapshot.
type Catalog struct {
	date                                   time.Time
	providerText, anthropicText, modelText string
	version                                int
	parseEndpoint                          func(word string) Endpoint
	// anthropicSource, if set, has newer facts about Anthropic's ids.
	anthropicSource *Catalog

	providers       lazy[[]Provider]
	providerFinder  lazy[*providerFinder]
	anthropic       lazy[[]AnthropicModel]
	claudeNames     lazy[[]claudeName]
	anthropicFinder lazy[*modelFinder]
	modelIDs        lazy[[]string]
	idsByCanonical  lazy[map[string]string]
	modelFinder     lazy[*modelFinder]

	// models holds the parsed rows by id, and offers the results of AllOffers.
	models, offers sync.Map
}

// lazy is a value that is computed when it is first needed.
type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// Embedded returns the snapshot that is built into the program.
func Embedded() *Catalog { return embedded() }

var embedded = sync.OnceValue(func() *Catalog {
	// A test checks the snapshot, so no run pays for its checksum.
	c, _, _ := open(snapshot)
	return c
})

// Date is the day, in UTC, on which the data was fetched.
func (c *Catalog) Date() time.Time { return c.date }

// Version is the format in which the catalog was stored. Version 1 has no prices, tool calling or expiry dates.
func (c *Catalog) Version() int { return c.version }

// Stale reports whether the catalog is 90 days old or more.
func (c *Catalog) Stale(now time.Time) bool { return now.Sub(c.date) >= staleAfter }
