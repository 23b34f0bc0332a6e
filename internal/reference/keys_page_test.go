package reference

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const routesIntroduction = `
## Routes and evidence

Which routes a pin may take with each client, and what that client's transcripts record of a served call.
` + "`attest = \"full\"`" + `, the default, loads only where they record ` + "`model+provider`" + `.

`

const commandRoutes = `
A ` + "`command`" + ` harness takes every route, since it does its own routing. Its evidence is that of the agent
named by its ` + "`transcripts`" + `, and is none where that agent does not offer the route.
`

// KeysPage is docs/keys.md.
func KeysPage() string {
	var page strings.Builder
	page.WriteString(generatedFrom("pincore/internal/schema and pincore/pin"))
	page.WriteString("# Keys\n\nEvery table and key of `harness.toml`. ")
	page.WriteString("The [rules](rules.md) cover how they may be combined.\n")
	for _, table := range pincore.Reference() {
		writeTable(&page, table)
	}
	writeRoutes(&page)
	page.WriteString("\n## Placeholders\n\nWith `?`, as in `{{run.id?}}`, a missing value is empty.\n\n")
	writeHeading(&page, "Placeholder", "Stands for")
	for _, placeholder := range pincore.Placeholders() {
		writeRow(&page, code("{{"+placeholder.Name+"}}"), placeholder.Doc)
	}
	page.WriteString("\n# Keys of a manifest\n\n")
	page.WriteString("Every table and key of a package's [`package.toml`](checks.md#package-manifests).\n")
	for _, table := range pincore.ManifestReference() {
		writeTable(&page, table)
	}
	return page.String()
}

func writeTable(page *strings.Builder, table pincore.TableDoc) {
	fmt.Fprintf(page, "\n## %s\n\n%s\n\n", code(table.Header), table.Doc)
	if table.Scopes != nil {
		fmt.Fprintf(page, "Files: %s.\n\n", scopeList(table.Scopes))
	}
	writeHeading(page, "Key", "Type", "Default", "Meaning")
	for _, key := range table.Keys {
		kind, fallback, meaning := key.Type, key.Default, key.Doc
		if key.Bounds != "" {
			kind += ", " + key.Bounds
		}
		if key.Required {
			fallback = "**required**"
		}
		if !slices.Equal(key.Scopes, table.Scopes) {
			meaning += " Files: " + scopeList(key.Scopes) + "."
		}
		if key.Since != "" {
			meaning += " Since " + key.Since + "."
		}
		for _, value := range key.Values {
			meaning += "<br>" + strings.TrimSuffix(code(value.Name)+": "+value.Doc, ": ")
		}
		writeRow(page, code(key.Name), kind, cmp.Or(fallback, "none"), meaning)
	}
}

func writeRoutes(page *strings.Builder) {
	page.WriteString(routesIntroduction)
	titles := []string{"Client"}
	for _, route := range pin.Routes {
		titles = append(titles, code(route))
	}
	writeHeading(page, titles...)
	for _, kind := range pin.Kinds() {
		if kind.Name == pin.Command {
			continue
		}
		client, cells := pin.Client{Kind: kind.Name}, []string{code(kind.Name)}
		for _, route := range pin.Routes {
			cell := "not offered"
			if client.Offers(route) {
				cell = client.Evidence(route).String()
			}
			cells = append(cells, cell)
		}
		writeRow(page, cells...)
	}
	page.WriteString(commandRoutes)
}

func scopeList(scopes []pincore.Scope) string {
	names := make([]string, len(scopes))
	for i, scope := range scopes {
		names[i] = string(scope)
	}
	return strings.Join(names, ", ")
}

func code(text string) string { return "`" + text + "`" }
