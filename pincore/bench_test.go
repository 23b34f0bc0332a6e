package pincore_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/sample"
	"github.com/pin-lsp/pin-lsp/pincore"
)

func benchmarkSizes(b *testing.B, generate func(int) string, run func(text string)) {
	b.Helper()
	for _, harnesses := range []int{10, 100, 1000, 10_000} {
		b.Run(fmt.Sprint(harnesses), func(b *testing.B) {
			text := generate(harnesses)
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				run(text)
			}
		})
	}
}

var benchOptions = pincore.Options{Scope: pincore.Global, Now: fixtureNow}

func BenchmarkCheck(b *testing.B) {
	benchmarkSizes(b, sample.Config, func(text string) { pincore.Check("harness.toml", text, benchOptions) })
}

func BenchmarkCheckErrors(b *testing.B) {
	benchmarkSizes(b, sample.Errors, func(text string) { pincore.Check("harness.toml", text, benchOptions) })
}

func BenchmarkCheckUnknownModels(b *testing.B) {
	benchmarkSizes(b, sample.UnknownModels, func(text string) { pincore.Check("harness.toml", text, benchOptions) })
}

func BenchmarkFix(b *testing.B) {
	miscased := func(harnesses int) string { return strings.ReplaceAll(sample.Config(harnesses), "\nroute", "\nRoute") }
	benchmarkSizes(b, miscased, func(text string) { pincore.Fix("harness.toml", text, benchOptions) })
}
