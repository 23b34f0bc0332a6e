package reference

import (
	"fmt"
	"strings"
)

const rulesIntroduction = `# Rules

Every finding ends in one of these codes, and ` + "`pin-lsp explain CODE`" + ` prints its section of this page.

| Severity | Means |
| --- | --- |
| error | The daemon would refuse the config. |
| warning | The config loads, but very likely does not do what was meant. |
| info | The catalog does not know a name, or is too old to be sure. |

Warnings and infos can be [ignored](cli.md#ignoring-a-warning); errors cannot. An example with no file
name is the global ` + "`harness.toml`" + `, and other names start in that file's directory.
`

// generatedFrom opens a generated page.
func generatedFrom(source string) string {
	return "<!-- Generated from " + source + " by `go test ./internal/reference -update`. -->\n\n"
}

// RulesPage is docs/rules.md.
func RulesPage() string {
	var page strings.Builder
	page.WriteString(generatedFrom("internal/reference/rules") + rulesIntroduction)
	for _, topic := range Topics() {
		fmt.Fprintf(&page, "\n## %s\n\n", topic.Title)
		writeHeading(&page, "Code", "Severity", "Summary")
		for _, rule := range topic.Rules {
			writeRow(&page, fmt.Sprintf("[%s](#%[1]s)", rule.Code), rule.Code.Severity().String(), rule.Summary)
		}
		for _, rule := range topic.Rules {
			fmt.Fprintf(&page, "\n### %s\n\n**%s**: %s\n\n", rule.Code, rule.Code.Severity(), rule.Summary)
			page.WriteString(rule.Markdown())
		}
	}
	return page.String()
}

func writeHeading(page *strings.Builder, titles ...string) {
	writeRow(page, titles...)
	page.WriteString(strings.Repeat("| --- ", len(titles)) + "|\n")
}

func writeRow(page *strings.Builder, cells ...string) {
	for _, cell := range cells {
		page.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	page.WriteString("|\n")
}
