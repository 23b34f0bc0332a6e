package pincore_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/sample"
	"github.com/pin-lsp/pin-lsp/pincore"
)

// templateShapes has ways to give each harness an action. The first gives it none, for comparison.
var templateShapes = []struct {
	name, path string
	change     func(harness, condition string) string
}{
	{"plain", "harness.toml", func(harness, _ string) string { return harness }},
	{"value", templateName, func(harness, _ string) string {
		return strings.Replace(harness, `"/srv/`, `"{{ .root }}/`, 1)
	}},
	{"around", templateName, func(harness, condition string) string {
		return "{{ if " + condition + " }}\n" + harness + "{{ end }}\n"
	}},
	{"within", templateName, func(harness, condition string) string {
		block := "]\n{{- if " + condition + " }}\nkeep_runs = 1\n{{- else }}\nkeep_runs = 2\n{{- end }}\n"
		return strings.Replace(harness, "]\n", block, 1)
	}},
}

// BenchmarkTemplateKeystroke changes one letter in a file of 1,000 harnesses.
func BenchmarkTemplateKeystroke(b *testing.B) {
	for _, shape := range templateShapes {
		b.Run(shape.name, func(b *testing.B) {
			var text strings.Builder
			for i := range 1000 {
				text.WriteString(shape.change(sample.Harness(i), fmt.Sprint(".on", i)))
			}
			texts := [2]string{text.String(), strings.Replace(text.String(), "queue 500", "queues 500", 1)}
			options := benchOptions
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				options.Previous = pincore.Check(shape.path, texts[i%2], options)
			}
			if !options.Previous.Passes() {
				b.Error(messagesOf(options.Previous)[0])
			}
		})
	}
}
