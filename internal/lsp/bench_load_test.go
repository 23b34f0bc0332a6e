package lsp_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/sample"
)

// These benchmarks drive the built binary, since they depend on which messages are waiting.

// saveLongAgo writes files that the host may cache. It keeps none that was written moments ago.
func saveLongAgo(b *testing.B, all texts) *lsptest.Client {
	disk := lsptest.Connect(b, lsptest.InProcess)
	for name, text := range all {
		disk.Write(name, text)
		if err := os.Chtimes(disk.Path(name), time.Time{}, time.Now().Add(-time.Hour)); err != nil {
			b.Fatal(err)
		}
	}
	return disk
}

func eachCount(b *testing.B, run func(b *testing.B, count int)) {
	for _, count := range []int{100, 1000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) { run(b, count) })
	}
}

func BenchmarkBurstOf500Edits(b *testing.B) {
	eachCount(b, func(b *testing.B, harnesses int) {
		var stream strings.Builder
		for version := range 500 {
			stream.WriteString(newLineFrame(version + 1))
		}
		server, checks := startBurst(b, badRoute()+sample.Config(harnesses)), 0
		for b.Loop() {
			checks += len(server.ExchangeRaw(stream.String()))
		}
		b.ReportMetric(float64(checks)/float64(b.N), "checks/op")
	})
}

// The two layouts hold the same harnesses.
func BenchmarkKeystrokeByLayout(b *testing.B) {
	for edited, all := range map[string]texts{
		"harness.toml":           {"harness.toml": sample.Config(1000)},
		"harness.d/agent-7.toml": sample.DropIns(1000),
	} {
		b.Run(fmt.Sprint(len(all), "-files"), func(b *testing.B) {
			disk, server := saveLongAgo(b, all), lsptest.StartProcess(b)
			s := newSession(b, func(message []byte) (sent []byte) {
				for _, reply := range server.Exchange(message) {
					sent = append(sent, reply...)
				}
				return sent
			})
			s.open(disk.URI(edited), all[edited])
			s.typeAndErase(`"version"`)
		})
	}
}

func BenchmarkOpenEveryDropIn(b *testing.B) {
	eachCount(b, func(b *testing.B, dropIns int) {
		all := sample.DropIns(dropIns)
		disk := saveLongAgo(b, all)
		for b.Loop() {
			c := lsptest.Start(b, lsptest.Stdio)
			for name, text := range all {
				c.OpenURI(disk.URI(name), text)
			}
		}
	})
}

// Each project has a faulty config, another tool's file, and three directories.
func BenchmarkWorkspaceSearch(b *testing.B) {
	eachCount(b, func(b *testing.B, projects int) {
		all := texts{}
		for i := range projects {
			all[fmt.Sprint(i, "/harness.toml")] = badRoute()
			all[fmt.Sprint(i, "/src/app/Cargo.toml")] = "[package]\nname = \"app\"\n"
		}
		disk := saveLongAgo(b, all)
		for b.Loop() {
			c := lsptest.Connect(b, lsptest.Stdio)
			c.Initialize(object{"capabilities": lsptest.Capabilities(), "rootUri": disk.URI("")})
			c.AwaitIdle()
			if found := len(c.Shown()); found != projects {
				b.Fatalf("%d of %d configs are shown", found, projects)
			}
		}
	})
}
