package lsp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/sample"
)

// These benchmarks time the features that need more than one plain file, or work on all of a config.

func BenchmarkKeystrokeInTemplate(b *testing.B) {
	eachCount(b, func(b *testing.B, harnesses int) {
		var text strings.Builder
		for i := range harnesses {
			fmt.Fprintf(&text, "{{ if .on%d }}\n%s{{ end }}\n", i, sample.Harness(i))
		}
		eachServer(b, func(s *session, _ bool) {
			s.open("file:///bench/harness/harness.toml.tmpl", text.String())
			s.typeAndErase(clean)
		})
	})
}

// eachSettings runs a benchmark on an open config of each size, beside an open settings file.
func eachSettings(b *testing.B, settings string, run func(s *session)) {
	eachCount(b, func(b *testing.B, harnesses int) {
		eachServer(b, func(s *session, _ bool) {
			s.open("file:///bench/harness/pin-lsp.toml", settings)
			s.open("file:///bench/harness/harness.toml", sample.Config(harnesses))
			run(s)
		})
	})
}

func BenchmarkKeystrokeUnderPolicy(b *testing.B) {
	const policy = sample.Policy + "models = ['z-ai/*', 'claude-*']\nattest = 'model'\n"
	eachSettings(b, policy, func(s *session) { s.typeAndErase(clean) })
}

func BenchmarkKeystrokeAmongBreaches(b *testing.B) {
	eachSettings(b, sample.Policy+"models = ['claude-*']\n", func(s *session) { s.typeAndErase("policy-model") })
}

// BenchmarkKeystrokeAtTheGate has a policy read a different shell line in each harness.
func BenchmarkKeystrokeAtTheGate(b *testing.B) {
	eachCount(b, func(b *testing.B, harnesses int) {
		eachServer(b, func(s *session, _ bool) {
			s.open("file:///bench/harness/pin-lsp.toml", sample.Policy)
			s.open("file:///bench/harness/harness.toml", sample.WithHooks(harnesses))
			s.typeAndErase(clean)
		})
	})
}

func BenchmarkKeystrokeAmongPlainModels(b *testing.B) {
	eachSize(b, sample.PlainModels, func(s *session) { s.typeAndErase(`"code":"model-`) })
}

func BenchmarkAudit(b *testing.B) {
	eachSettings(b, sample.Policy, func(s *session) { s.ask("pin/audit", s.Params(nil), "agent-99") })
}

func BenchmarkFormatting(b *testing.B) {
	unformatted := func(harnesses int) string { return strings.ReplaceAll(sample.Config(harnesses), " = ", "=") }
	eachSize(b, unformatted, func(s *session) {
		s.ask("textDocument/formatting", s.Params(object{"options": object{}}), "newText")
	})
}

func BenchmarkPinChanges(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) {
		const before = "file:///before/harness/harness.toml"
		s.exchange(openMessage(s, before, strings.ReplaceAll(s.Text, sample.Model, "z-ai/glm-5.3")))
		s.ask("pin/diff", s.Params(object{"before": object{"uri": before}}), "changed")
	})
}

func BenchmarkTimetable(b *testing.B) {
	eachSize(b, sample.Config, func(s *session) { s.ask("pin/timetable", s.Params(nil), "agent-99") })
}
