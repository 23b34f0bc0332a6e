package catalog

import "strings"

// Moves reports whether an id stands for different models at different times,
// so that it pins nothing. The reason completes a sentence that starts "it".
func (c *Catalog) Moves(id string) (reason string, ok bool) {
	id = withoutRoute(strings.ToLower(id))
	base, _, _ := strings.Cut(id, ":")
	switch {
	case strings.Contains(id, "@preset/"):
		return "uses a preset, which can be changed on OpenRouter at any time", true
	case c.isRouter(base):
		return "is a router, which picks a model for each request", true
	case c.isAlias(base):
		return "moves to the newest model of its family", true
	}
	return "", false
}

// withoutRoute drops the "openrouter/" that some clients put before AUTHOR/NAME.
func withoutRoute(id string) string {
	if rest, ok := strings.CutPrefix(id, "openrouter/"); ok && strings.Contains(rest, "/") {
		return rest
	}
	return id
}

// isRouter tells routers from the unannounced models that OpenRouter also
// lists under its own name: those have endpoints.
func (c *Catalog) isRouter(id string) bool {
	switch id {
	case "openrouter/auto", "openrouter/auto-beta", "openrouter/auto-code", "openrouter/bodybuilder",
		"openrouter/free", "openrouter/fusion", "openrouter/fusion-flash", "openrouter/pareto-code":
		return true
	}
	if !strings.HasPrefix(id, "openrouter/") && !strings.HasSuffix(id, "-router") && id != "nvidia/switchyard" {
		return false
	}
	model, ok := c.Model(id)
	return ok && len(model.Endpoints) == 0
}

// isAlias is false for a model that is served under an id of its own that ends in
// "-latest": replies name that very id, so a pin on it holds.
func (c *Catalog) isAlias(id string) bool {
	if strings.HasPrefix(id, "~") {
		return true
	}
	if !strings.HasSuffix(id, "-latest") {
		return false
	}
	model, ok := c.Model(id)
	return !ok || len(model.Endpoints) == 0
}
