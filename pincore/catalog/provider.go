package catalog

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Provider is a company that serves models through OpenRouter.
type Provider struct {
	// Headquarters is a country code, or empty if it is unknown.
	Slug, Name, Headquarters string
}

// SatisfiesSlug reports whether the daemon accepts the name under which the provider answers as proof of its slug.
// It does not for google-vertex, which answers as "Google".
func (p Provider) SatisfiesSlug() bool { return p.Name == "" || pin.NameSatisfies(p.Name, p.Slug) }

// Providers lists every provider, sorted by slug.
func (c *Catalog) Providers() []Provider {
	return c.providers.get(func() []Provider { return parseRows(c.providerText, parseProvider) })
}

func parseProvider(fields row) Provider {
	return Provider{Slug: fields[0], Name: fields[1], Headquarters: fields[2]}
}

// Provider looks up an exact slug, which has no "/" suffix.
func (c *Catalog) Provider(slug string) (Provider, bool) {
	line, ok := findRow(c.providerText, slug)
	return parseProvider(columns(line)), ok
}

// ProviderNamed looks up a slug or a display name, ignoring case and
// punctuation: "Google" is google-vertex.
func (c *Catalog) ProviderNamed(name string) (Provider, bool) {
	if spell.Negated(name) {
		return Provider{}, false
	}
	provider, ok := c.findProviders().named[string(appendSquashed(make([]byte, 0, 64), name))]
	return provider, ok
}

// NearestProvider finds the provider that a slug, less any "/" suffix, was
// probably meant to be: "deepinfr", "together-ai" or "bedrock".
func (c *Catalog) NearestProvider(slug string) (Provider, bool) {
	if spell.Negated(slug) {
		return Provider{}, false
	}
	slug = pin.BaseSlug(slug)
	if provider, ok := c.ProviderNamed(slug); ok {
		return provider, true
	}
	finder := c.findProviders()
	if provider := finder.nicknamed[nickname(slug)]; provider.Slug != "" {
		return provider, true
	}
	// One letter is all that separates short slugs such as xai and z-ai.
	meant, ok := finder.slugs.Nearest(slug, func(known string) bool { return len(nickname(known)) > 2 })
	if !ok {
		return Provider{}, false
	}
	return c.Provider(meant)
}

// ProvidersMeant lists the slugs that a name which is no slug may stand for. There are several where a company has
// several providers, as "Google" has. isExact says that the name is a display name, or a slug apart from its case
// and punctuation.
func (c *Catalog) ProvidersMeant(name string) (slugs []string, isExact bool) {
	named, isExact := c.ProviderNamed(name)
	if isExact && pin.NameSatisfies(name, named.Slug) {
		return []string{named.Slug}, true
	}
	if nearest, ok := c.NearestProvider(name); ok {
		slugs = append(slugs, nearest.Slug)
	}
	prefix := strings.ToLower(strings.TrimSpace(name)) + "-"
	for _, p := range c.Providers() {
		if strings.HasPrefix(p.Slug, prefix) && !slices.Contains(slugs, p.Slug) {
			slugs = append(slugs, p.Slug)
		}
	}
	return slugs, isExact
}

type providerFinder struct {
	named map[string]Provider
	// nicknamed holds the zero Provider for a nickname that several share.
	nicknamed map[string]Provider
	slugs     *spell.Index
}

func (c *Catalog) findProviders() *providerFinder {
	return c.providerFinder.get(func() *providerFinder {
		providers := c.Providers()
		finder := &providerFinder{named: map[string]Provider{}, nicknamed: map[string]Provider{}}
		slugs := make([]string, len(providers))
		for i, p := range providers {
			slugs[i] = p.Slug
			finder.named[string(appendSquashed(nil, p.Name))] = p
			first, product, _ := strings.Cut(p.Slug, "-")
			for _, name := range slices.Compact([]string{nickname(first), nickname(p.Slug), nickname(product)}) {
				if _, shared := finder.nicknamed[name]; shared {
					finder.nicknamed[name] = Provider{}
				} else if len(name) > 3 {
					finder.nicknamed[name] = p
				}
			}
		}
		// A slug outranks another provider's display name.
		for _, p := range providers {
			finder.named[string(appendSquashed(nil, p.Slug))] = p
		}
		delete(finder.named, "")
		finder.slugs = spell.NewIndex(slugs)
		return finder
	})
}

// nickname drops the "AI" that people add to or leave off a company's name.
func nickname(name string) string {
	return strings.TrimSuffix(string(appendSquashed(nil, name)), "ai")
}

// appendSquashed appends the letters and digits of name, in lower case.
func appendSquashed(squashed []byte, name string) []byte {
	for _, r := range name {
		if isAlphanumeric(r) {
			squashed = utf8.AppendRune(squashed, unicode.ToLower(r))
		}
	}
	return squashed
}
