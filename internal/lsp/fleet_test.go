package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestTimetable(t *testing.T) {
	type row struct {
		Name, URI string
		Count     int
		Colliding [][2]int
	}
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		const hourly = "harness = \"pi\"\nprompt = \"go\"\nschedule = \"@hourly\"\n"
		main := c.Open("harness.toml", mainFile+"[harness.a]\n"+hourly)
		extra := c.Open("extra/b.toml", "[harness.b]\n"+hourly)
		week := lsptest.Ask[struct {
			Rows       []row
			Collisions []struct{ Names []string }
		}](c, "pin/timetable", main.Params(nil))
		equal(t, week.Rows[1].URI, extra.URI)
		equal(t, len(week.Rows[1].Colliding), week.Rows[0].Count)
		equal(t, week.Collisions[0].Names, []string{"a", "b"})
	})
}

func TestProviders(t *testing.T) {
	type row struct {
		Slug, Problem string
		Order         int
		Price         *struct{ Input float64 }
	}
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", strings.Replace(pinned, `["deepinfra"]`, `["groq", "deepinfra"]`, 1))
		rows := lsptest.Ask[struct{ Providers []row }](c, "pin/providers", doc.At(0, nil)).Providers
		serving := rows[slices.IndexFunc(rows, func(r row) bool { return r.Slug == "deepinfra" })]
		equal(t, serving.Order, 2)
		equal(t, serving.Price.Input > 0, true)
		equal(t, rows[len(rows)-1], row{Slug: "groq", Problem: "does not serve it", Order: 1})

		doc.Replace("deepseek/deepseek-v3.2", "acme/unheard-of")
		wantError(t, c.Request("pin/providers", doc.At(0, nil)), -32803, "catalog")
		doc.SetText(dropIn + "model_pin = { route = \"anthropic\", model = \"claude-opus-5-5\" }\n")
		wantError(t, c.Request("pin/providers", doc.At(0, nil)), -32803, "takes no providers")
	})
}

func TestAudit(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", pinned)
		reply := lsptest.Ask[struct {
			Markdown string
			Record   struct{ Destinations []struct{ Name string } }
		}](c, "pin/audit", doc.Params(nil))
		equal(t, reply.Record.Destinations[0].Name, "deepinfra")
		equal(t, strings.Contains(reply.Markdown, "```mermaid"), true)
		equal(t, strings.Contains(reply.Markdown, "`harness.toml`"), true)
	})
}
