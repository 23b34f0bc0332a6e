package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

// sharingConfigs has n configs, each with its own exemption and its own entry in one gateway's config.
func sharingConfigs(n int) map[string]string {
	settings := []string{"[gateways]", `"https://g.test" = "litellm.yaml"`, "[policy]", "pinned = true", "[policy.exempt]"}
	texts, entries := map[string]string{}, []string{"model_list:"}
	for i := range n {
		name := fmt.Sprint("job-", i)
		config := pinned("pi", `route = "litellm"`, deepseek, `attest = "model"`,
			`gateway_url = "https://g.test"`, `gateway_model = "job"`)
		texts[name+"/harness.toml"] = strings.ReplaceAll(config, "job", name)
		settings = append(settings, name+` = { reason = "a trial", rules = ["attest"] } # until the next review`)
		entries = append(entries, "- model_name: "+name,
			"  litellm_params: { model: openrouter/deepseek/deepseek-v3.2 }")
	}
	texts["pin-lsp.toml"], texts["litellm.yaml"] = lines(settings...), lines(entries...)
	return texts
}

func TestConfigsThatShareFilesCostInProportion(t *testing.T) {
	for _, variable := range homeAt(t.TempDir()) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	for title, work := range map[string]func(c *lsptest.Client){
		"check": func(c *lsptest.Client) {
			command := newCheckCommand()
			command.SetArgs([]string{"--strict", "--format", "github", c.Dir})
			if err := command.Execute(); err != nil {
				t.Fatal(err)
			}
		},
		"the server": func(c *lsptest.Client) {
			c.Initialize(lsptest.Object{"rootUri": c.URI("")})
			c.AwaitIdle()
			if shown := c.Shown(); len(shown) > 0 {
				t.Fatalf("the server shows %v", shown)
			}
		},
	} {
		allocatedFor := func(n int) uint64 {
			c := lsptest.Connect(t, lsptest.InProcess)
			for name, text := range sharingConfigs(n) {
				c.Write(name, text)
				// A file that has only just changed is read each time.
				workspace{t, c.Dir}.must(os.Chtimes(c.Path(name), time.Time{}, time.Now().Add(-time.Hour)))
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			work(c)
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		allocatedFor(1) // The first check also builds the schema and the catalog.
		if small, large := allocatedFor(50), allocatedFor(500); large > 12*small {
			t.Errorf("%s allocates %d bytes for 50 configs, and %d for 500", title, small, large)
		}
	}
}
