package markers_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

// proposal is what decides which item an editor selects, and what that leaves.
type proposal struct {
	SortText  string
	Preselect bool
	TextEdit  lsptest.TextEdit
}

type proposals struct {
	IsIncomplete bool
	Items        []proposal
}

// catalogNames lists every model id and every provider slug of the built-in catalog.
func catalogNames() (ids, slugs []string) {
	known, slugSet := catalog.Embedded(), map[string]bool{}
	ids = slices.Clone(known.ModelIDs())
	for _, id := range known.ModelIDs() {
		model, _ := known.Model(id)
		for _, offer := range known.AllOffers(model, catalog.Needs{}) {
			slugSet[offer.Slug] = true
		}
	}
	for _, model := range known.AnthropicModels() {
		ids = append(ids, model.ID)
	}
	for _, provider := range known.Providers() {
		slugSet[provider.Slug] = true
	}
	return ids, slices.Sorted(maps.Keys(slugSet))
}

// An editor asks again after each key while a list is incomplete. Then it selects the preselected item, or the
// closest match, or the first in the server's order. So the typed name must be all of those.
func TestNameTypedInFullStays(t *testing.T) {
	const pin = "[harness.job]\nharness = 'omp'\n[harness.job.model_pin]\nroute = 'openrouter'\n"
	const served = pin + "model = 'deepseek/deepseek-v3.2'\n"
	const policy = "[policy]\nmodels = ['*-mini', '*5.1*']\nproviders = ['deepinfra/fp4', 'novita']\n"
	ids, slugs := catalogNames()
	for title, test := range map[string]struct {
		names                   []string
		settings, before, after string
	}{
		"a model":                      {ids, "", pin + `model = "`, `"`},
		"a model under a policy":       {ids, policy, pin + `model = "`, `"`},
		"a model on another route":     {ids, "", strings.Replace(pin, "openrouter", "anthropic", 1) + "model = '", "'"},
		"a provider":                   {slugs, "", served + `providers = ["`, `"]`},
		"a provider under a policy":    {slugs, policy, served + `providers = ["`, `"]`},
		"a provider that is a repeat":  {slugs, "", served + `providers = ["deepinfra", "`, `"]`},
		"a value that would not load":  {[]string{"anthropic"}, "", strings.Split(pin, "'openrouter'")[0] + `"`, `"`},
		"a zone that starts another's": {[]string{"Etc/GMT+1"}, "", "[harness.a]\nschedule = 'CRON_TZ=", " @daily'"},
	} {
		t.Run(title, func(t *testing.T) {
			c := lsptest.Start(t, lsptest.InProcess)
			c.Write("pin-lsp.toml", test.settings)
			doc := c.Open("harness.toml", "")
			typeIn := func(text string) proposals {
				doc.SetText(test.before + text + test.after + "\n")
				return lsptest.Ask[proposals](c, "textDocument/completion", doc.At(len(test.before+text), nil))
			}
			for length := range len(test.names[0]) {
				if list := typeIn(test.names[0][:length]); !list.IsIncomplete {
					t.Fatalf("after %q the editor would not ask again", test.names[0][:length])
				}
			}
			for _, name := range test.names {
				items := typeIn(name).Items
				first := slices.MinFunc(items, func(a, b proposal) int { return strings.Compare(a.SortText, b.SortText) })
				if !first.Preselect || first.TextEdit.NewText != name || doc.Slice(first.TextEdit.Range) != name {
					t.Errorf("after %s, Enter takes %+v", name, first)
				}
			}
		})
	}
}

func TestTheCursorEndsAfterACompletedHeader(t *testing.T) {
	const before = "[harness.job]\nharness = 'pi'\n[harness.job.mo"
	doc := lsptest.Start(t, lsptest.InProcess).Open("harness.toml", before+"]\n")
	edit := doc.Complete(len(before))[0].TextEdit
	if edit.NewText != "harness.job.model_pin]" || doc.Slice(edit.Range) != "harness.job.mo]" {
		t.Errorf("got %+v", edit)
	}
}
