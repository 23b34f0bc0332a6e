package rules

import (
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The catalog ages fast, so it never causes an error, and each of its findings carries its date.

// maxChoices is how many providers are offered as fixes.
const maxChoices = 5

func (c *checker) catalog() *catalog.Catalog {
	if c.loadedCatalog == nil {
		c.loadedCatalog = c.Catalog()
		c.catalogName = "the catalog of " + c.loadedCatalog.Date().Format(time.DateOnly)
	}
	return c.loadedCatalog
}

// CatalogModel finds a pin's model among OpenRouter's, as the pin is written.
func CatalogModel(table *config.Table) (*catalog.Model, bool) {
	return table.File.Config.Catalog().ResolveOn(table.Field("route").Text(), table.Field("model").Text())
}

// Needs is what a pin, as it is written, demands of its providers.
func Needs(table *config.Table) catalog.Needs {
	written := pin.Pin{
		Route: table.Field("route").Text(), DataPolicy: table.Field("data_policy").Text(),
		Attest: table.Field("attest").Text(),
	}
	return catalog.NeedsOf(written, table.Owner.Client())
}

func checkAgainstCatalog(c *checker, table *config.Table) {
	switch model := table.Valid("model"); table.Text("route") {
	case pin.OpenRouter:
		var known *catalog.Model
		if model != nil {
			known = c.checkOpenRouterID(table, model)
		}
		c.checkProviders(table, known)
	case pin.Anthropic:
		if model != nil {
			c.checkAnthropicID(table, model)
		}
	}
}

func (c *checker) checkOpenRouterID(table *config.Table, field *config.Field) *catalog.Model {
	id := field.Text()
	if reason, moves := c.catalog().Moves(id); moves {
		reportMoving(table, field, reason, "")
		return nil
	}
	model, known := c.catalog().Model(id)
	if !known {
		c.reportUnknownModel(table, field, "OpenRouter", c.catalog().OpenRouterID, c.catalog().NearestModel)
	}
	return model
}

// reportMoving offers the id of the newest model that the field may stand for, if that is known.
func reportMoving(table *config.Table, field *config.Field, reason, newest string) {
	d := diag.Diagnostic{
		Code: diag.PinMovingModel, Range: field.Node.Range,
		Message: config.Show(field.Text()) + " pins nothing: it " + reason,
		Help:    "name one model by its own id",
	}
	if model, _, isPreset := strings.Cut(field.Text(), "@preset/"); isPreset && model != "" {
		edits := table.Set("model", syntax.Quote(model))
		d.Fixes = fixes(fix("Remove the preset (drops its settings)", diag.Optional, edits...))
	} else if newest != "" {
		d.Help += ", such as " + syntax.Quote(newest)
		d.Fixes = fixes(setting(table, "model", newest, ", the newest of that family in the catalog"))
	}
	reportField(table, field, d)
}

// newestOfFamily finds Anthropic's newest id for a name such as "sonnet" or "claude-opus-latest", or returns "".
func (c *checker) newestOfFamily(name string) string {
	prefix := "claude-" + strings.TrimPrefix(strings.TrimSuffix(name, "-latest"), "claude-") + "-"
	for _, model := range c.catalog().AnthropicModels() {
		if strings.HasPrefix(model.ID, prefix) {
			return model.ID
		}
	}
	return ""
}

func (c *checker) checkAnthropicID(table *config.Table, field *config.Field) {
	id := field.Text()
	model, known := c.catalog().AnthropicModel(id)
	switch {
	case !known && (strings.HasSuffix(id, "-latest") || !strings.Contains(id, "-") && c.newestOfFamily(id) != ""):
		reportMoving(table, field, "moves to the newest model of its family", c.newestOfFamily(id))
	case !known:
		c.reportUnknownModel(table, field, "Anthropic", c.catalog().AnthropicID, c.catalog().NearestAnthropicModel)
	case !model.EndOfLife.IsZero() && c.Now.After(model.EndOfLife):
		reportField(table, field, diag.Diagnostic{
			Code: diag.ModelRetired, Range: field.Node.Range, Help: "pin a current model",
			Message: model.ID + " reached its end of life on " + model.EndOfLife.Format(time.DateOnly) +
				", says " + c.catalogName,
		})
	}
}

const catalogHelp = "check the spelling; if it is new, run pin-lsp catalog update"

func (c *checker) reportUnknownModel(
	table *config.Table, field *config.Field, service string, guesses ...func(string) (string, bool),
) {
	d := diag.Diagnostic{
		Code: diag.ModelUnknown, Range: field.Node.Range, Help: catalogHelp,
		Message: service + " has no model " + config.Show(field.Text()) + " in " + c.catalogName,
	}
	if table.Text("route") == pin.Anthropic {
		d.Help = "check the spelling, unless it is newer than that"
	}
	for _, guess := range guesses {
		if meant, ok := guess(field.Text()); ok {
			d.Code, d.Help = diag.ModelMisspelt, didYouMean(syntax.Quote(meant))
			edits := table.Set("model", syntax.Quote(meant))
			d.Fixes = fixes(fix("Change to "+syntax.Quote(meant), diag.Preferred, edits...))
			break
		}
	}
	reportField(table, field, d)
}

// checkProviders holds each slug against the catalog and, where it is known, the model.
func (c *checker) checkProviders(table *config.Table, model *catalog.Model) {
	field := table.Valid("providers")
	needsZeroRetention := table.Text("data_policy") == pin.ZeroRetention
	for item, slug := range field.Strings() {
		if first := firstListed(field.Node, slug); !pin.ValidSlug(slug) || first != nil && first != item {
			continue
		}
		if model != nil && model.Serves(slug) && (!needsZeroRetention || model.ServesZeroRetention(slug)) {
			continue
		}
		base, _, _ := strings.Cut(slug, "/")
		switch _, known := c.catalog().Provider(base); {
		case model != nil && model.Serves(slug):
			c.reportUnserved(table, item, model, diag.NoZeroRetention, " has no zero-retention endpoint for ")
		case !known:
			c.reportUnknownProvider(table, item)
		case model != nil && len(model.Endpoints) > 0:
			c.reportUnserved(table, item, model, diag.ModelNotServed, " does not serve ")
		}
	}
}

// firstListed looks only at the head of the list, which is all of any real one.
func firstListed(providers *syntax.Node, slug string) *syntax.Node {
	for item, looked := providers.First, 0; item != nil && looked < 64; item, looked = item.Next, looked+1 {
		if item.Text == slug {
			return item
		}
	}
	return nil
}

func (c *checker) reportUnknownProvider(table *config.Table, item *syntax.Node) {
	base, _, _ := strings.Cut(item.Text, "/")
	d := diag.Diagnostic{
		Code: diag.ProviderUnknown, Range: item.Range,
		Message: "OpenRouter has no provider " + config.Show(base) + " in " + c.catalogName,
		Help:    catalogHelp,
	}
	if provider, ok := c.catalog().NearestProvider(base); ok {
		meant := syntax.Quote(provider.Slug + item.Text[len(base):])
		d.Code, d.Help = diag.ProviderMisspelt, didYouMean(syntax.Clip(meant))
		d.Fixes = fixes(fix("Change to "+syntax.Clip(meant), diag.Preferred, table.File.Tree.Replace(item, meant)...))
	}
	table.File.Report(d)
}

func (c *checker) reportUnserved(
	table *config.Table, item *syntax.Node, model *catalog.Model, code diag.Code, lack string,
) {
	tree, zeroRetention := table.File.Tree, table.Text("data_policy") == pin.ZeroRetention
	d := diag.Diagnostic{
		Code: code, Range: item.Range,
		Message: syntax.Clip(item.Text) + lack + model.ID + ", says " + c.catalogName,
	}
	if c.catalog().Stale(c.Now) {
		d.Severity = diag.Info
	}
	if table.File.Full(diag.Warning) {
		table.File.Report(d)
		return
	}
	others, how := model.Slugs(zeroRetention), ""
	if zeroRetention {
		how = " with zero retention"
	}
	d.Help = "it is served" + how + " by " + and(others)
	if len(others) == 0 {
		d.Help = "nobody is known to serve it" + how + ", so pin another model"
	}
	others = slices.DeleteFunc(slices.Clone(others), func(slug string) bool {
		return firstListed(item.Parent, slug) != nil
	})
	for _, slug := range others[:min(len(others), maxChoices)] {
		edits := tree.Replace(item, syntax.Quote(slug))
		d.Fixes = append(d.Fixes, fix("Change to "+syntax.Quote(slug)+billingNote, diag.Optional, edits...))
	}
	if item.Parent.First.Next != nil {
		d.Fixes = append(d.Fixes, fix("Remove "+config.Show(item.Text), diag.Optional, tree.Remove(item)...))
	}
	table.File.Report(d)
}

// servingProviders offers those who serve the model, for a pin that names nobody.
func (c *checker) servingProviders(table *config.Table, key string) []diag.Fix {
	model, known := c.catalog().Model(table.Text("model"))
	if !known {
		return nil
	}
	var found []diag.Fix
	slugs := model.Slugs(table.Text("data_policy") == pin.ZeroRetention)
	for _, slug := range slugs[:min(len(slugs), maxChoices)] {
		literal := syntax.QuoteList([]string{slug})
		found = append(found, fix("Set "+key+" = "+literal, diag.Optional, table.Set(key, literal)...))
	}
	return found
}
