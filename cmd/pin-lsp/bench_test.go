package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/sample"
)

// benchmarkFleets runs a benchmark on 1,000 harnesses, in one file and in as many drop-ins. The
// directories old and new differ in the model of two pins in three.
func benchmarkFleets(b *testing.B, run func(b *testing.B, w workspace)) {
	for name, fleet := range map[string]map[string]string{
		"one file": {"harness.toml": sample.Config(1000)},
		"drop-ins": sample.DropIns(1000),
	} {
		b.Run(name, func(b *testing.B) {
			w := workspace{b, b.TempDir()}
			for name, text := range fleet {
				moved := strings.ReplaceAll(text, sample.Model, "z-ai/glm-5.3")
				w.change(map[string]string{filepath.Join("old", name): text, filepath.Join("new", name): moved})
			}
			w.command() // Builds the binary.
			run(b, w)
		})
	}
}

// measure runs the binary, and reports its processor time beside the wall time.
func measure(b *testing.B, w workspace, args func(round int) []string) {
	var seconds float64
	for round := 0; b.Loop(); round++ {
		command := w.command(args(round)...)
		w.must(command.Run())
		seconds += (command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds()
	}
	b.ReportMetric(seconds*1000/float64(b.N), "cpu-ms/op")
}

func BenchmarkDiff(b *testing.B) {
	benchmarkFleets(b, func(b *testing.B, w workspace) {
		measure(b, w, func(int) []string { return []string{"diff", "old/harness.toml", "new/harness.toml"} })
	})
}

func BenchmarkSet(b *testing.B) {
	models := []string{"z-ai/glm-5.3", sample.Model}
	benchmarkFleets(b, func(b *testing.B, w workspace) {
		measure(b, w, func(round int) []string {
			change := "model_pin.model=" + models[round%2]
			return []string{"set", "old/harness.toml", "--where", "model_pin.model=z-ai/*", change}
		})
	})
}

func BenchmarkDiffWithABase(b *testing.B) {
	benchmarkFleets(b, func(b *testing.B, w workspace) {
		w.mustGit("init", "--quiet")
		w.commit()
		w.must(os.RemoveAll(w.path("old")))
		w.must(os.Rename(w.path("new"), w.path("old")))
		measure(b, w, func(int) []string { return []string{"diff", "--base", "HEAD", "old/harness.toml"} })
	})
}

func BenchmarkUnderAPolicy(b *testing.B) {
	policy := sample.Policy + lines(`models = ["z-ai/*", "claude-*"]`, `required = ["harness"]`,
		"[policy.exempt]", `"*-7" = "a trial"`)
	for _, command := range []string{"check", "describe", "audit"} {
		b.Run(command, func(b *testing.B) {
			benchmarkFleets(b, func(b *testing.B, w workspace) {
				w.change(map[string]string{"pin-lsp.toml": policy})
				measure(b, w, func(int) []string { return []string{command, "old/harness.toml"} })
			})
		})
	}
}

func BenchmarkCheck(b *testing.B) {
	for name, tree := range map[string]map[string]string{
		"hooks":        {"harness.toml": sample.WithHooks(1000), "pin-lsp.toml": sample.Policy},
		"plain models": {"harness.toml": sample.PlainModels(1000)},
	} {
		b.Run(name, func(b *testing.B) {
			w := workspace{b, b.TempDir()}
			w.change(tree)
			w.command() // Builds the binary.
			measure(b, w, func(int) []string { return []string{"check", "harness.toml"} })
		})
	}
}
