package assist_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

func TestEveryWholePinLoadsAsInserted(t *testing.T) {
	for _, kind := range pin.Kinds() {
		work := "prompt = 'go'"
		if kind.Name == pin.Command {
			work = "argv = ['run', '{{model?}}']"
		}
		for _, header := range []string{"[harness.job]", "[harness.'a b']", "[job]"} {
			for _, model := range []string{"", "model = 'anthropic/claude-opus-5.5'", "model = 'acme/$big' # kept"} {
				lines := []string{header, "harness = '" + kind.Name + "'", work, model}
				var results []string
				for _, ending := range []string{"", "\n", "\n[daemon]"} {
					file := check(strings.Join(lines, "\n") + ending)
					for _, action := range file.Actions(diag.Range{}) {
						results = append(results, diag.Apply(file.Text, action.Edits))
					}
				}
				for line := 1; line <= len(lines); line++ {
					for _, typed := range []string{"", "model_", "model_pin = "} {
						before := strings.Join(lines[:line], "\n") + "\n" + typed
						p := probe{t, check(strings.Join(append([]string{before}, lines[line:]...), "\n"))}
						for label, result := range p.results(len(before)) {
							if strings.HasPrefix(label, "model_pin") {
								results = append(results, result)
							}
						}
					}
				}
				if offers := len(pin.Client{Kind: kind.Name}.Routes()) > 0; offers != (len(results) > 0) {
					t.Errorf("%q gets %d pins", lines, len(results))
				}
				for _, result := range results {
					file := check(result)
					hints := file.Hints(diag.Range{End: len(result)})
					// Only the user knows a gateway's names, so their placeholders are reported.
					found := slices.DeleteFunc(file.Diagnostics, func(d diag.Diagnostic) bool {
						return d.Code == diag.PinPlaceholder && strings.Contains(result, "litellm")
					})
					if len(found) > 0 || !strings.Contains(hints[0].Label, "pinned") {
						t.Errorf("%s\nhas %+v", result, found)
					}
				}
			}
		}
	}
}

func TestPinsComeFromTheCatalogAtHand(t *testing.T) {
	served := []catalog.Endpoint{{Tag: "acme", Provider: "acme"}}
	providers := []catalog.Provider{{Slug: "acme"}}
	for want, contents := range map[string]catalog.Contents{
		`model = "acme/only"`: {Providers: providers, Models: []catalog.Model{{ID: "acme/only", Endpoints: served}}},
		`model = "claude-only"`: {
			Providers: providers, Models: []catalog.Model{{ID: "acme/unserved"}},
			Anthropic: []catalog.AnthropicModel{{ID: "claude-only"}},
		},
	} {
		contents.Date = time.Date(2030, time.January, 1, 0, 0, 0, 0, time.UTC)
		known, err := catalog.Parse(catalog.Format(contents))
		if err != nil {
			t.Fatal(err)
		}
		options := pincore.Options{Catalog: func() *catalog.Catalog { return known }}
		file := pincore.Check("a.toml", "[harness.a]\nharness = 'command'\nargv = ['run']\n", options).Entry
		result := diag.Apply(file.Text, file.Actions(diag.Range{})[0].Edits)
		found := pincore.Check("a.toml", result, options).Entry.Diagnostics
		if !strings.Contains(result, want) || found != nil {
			t.Errorf("want %s and no diagnostic, got\n%s\n%+v", want, result, found)
		}
	}
}

func TestEveryKeyComesWithAValueThatLoads(t *testing.T) {
	for _, table := range pincore.Reference() {
		bodies := []string{""}
		if table.Header == "[harness.NAME]" {
			bodies = []string{
				"harness = 'claude-code'\nprompt = 'go'\nschedule = '@daily'\n",
				"harness = 'pi'\nhealth_cmd = 'true'\noperating_hours = 'Mon 09:00-10:00'\n",
				"harness = 'command'\n",
			}
		}
		for _, body := range bodies {
			header := strings.NewReplacer("NAME", "a", "MODEL", "a").Replace(table.Header)
			text := "[channel.ci]\nurl = 'https://ci.example'\n" + header + "\n" + body
			switch {
			case slices.Equal(table.Scopes, []pincore.Scope{pincore.Project}):
				text = table.Header + "\n"
			case strings.HasSuffix(table.Header, "model_pin]"):
				text = "[harness.a]\nharness = 'pi'\n" + text
			case strings.HasPrefix(table.Header, "[[server"):
				text = "[server]\n" + text
			}
			results := probe{t, check(text)}.results(len(text))
			if len(results) == 0 {
				t.Errorf("nothing is offered after %q", text)
			}
			for _, result := range results {
				for _, d := range check(result).Diagnostics {
					if d.Severity == diag.Error && d.Range.Start >= len(text) {
						t.Errorf("in %s, %s: %s", table.Header, result[len(text):], d.Message)
					}
				}
			}
		}
	}
}

func TestNoClockMeansNoDates(t *testing.T) {
	const text = "[harness.a]\nschedule = '@daily'\noperating_hours = 'Mon 09:00-10:00'\n"
	file := pincore.Check("a.toml", text, pincore.Options{}).Entry
	for _, key := range []string{"schedule", "operating_hours"} {
		hover, _ := file.Hover(strings.Index(file.Text, key), editor.PlainText)
		if !strings.HasPrefix(hover.Text, key) || strings.Contains(hover.Text, "Next") {
			t.Errorf("the hover is\n%s", hover.Text)
		}
	}
	if hints := file.Hints(diag.Range{End: len(file.Text)}); hints != nil {
		t.Errorf("the hints are %v", hints)
	}
}

func TestPlainTablesAreAligned(t *testing.T) {
	file := pincore.Check("a.toml", "[harness.a]\nharness = 'pi'\nmodel_pin.route = 'litellm'\n", pincore.Options{}).Entry
	hover, _ := file.Hover(strings.Index(file.Text, "route"), editor.PlainText)
	const want = `
client       openrouter   anthropic    litellm
-----------  -----------  -----------  -----------
→ pi         offered      no           [offered]
crush        offered      no           offered
`
	if !strings.Contains(hover.Text, want) {
		t.Errorf("the hover is\n%s", hover.Text)
	}
}
