package pincore_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/sample"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// BenchmarkCheckTemplate has one block for each harness. Compare it with BenchmarkCheck.
func BenchmarkCheckTemplate(b *testing.B) {
	for name, withBlock := range map[string]func(harness, condition string) string{
		"around": func(harness, condition string) string {
			return "{{ if " + condition + " }}\n" + harness + "{{ end }}\n"
		},
		"within": func(harness, condition string) string {
			block := "]\n{{- if " + condition + " }}\nrestart_delay = 1\n{{- else }}\nrestart_delay = 2\n{{- end }}\n"
			return strings.Replace(harness, "]\n", block, 1)
		},
	} {
		generate := func(harnesses int) string {
			var text strings.Builder
			for i := range harnesses {
				text.WriteString(withBlock(sample.Harness(i), fmt.Sprint(".on", i)))
			}
			return text.String()
		}
		b.Run(name, func(b *testing.B) {
			benchmarkSizes(b, generate, func(text string) { pincore.Check(templateName, text, benchOptions) })
		})
	}
}
