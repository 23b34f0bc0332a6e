package lsp_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func configure(c *lsptest.Client, settings object) {
	c.Notify("workspace/didChangeConfiguration", object{"settings": object{"pin-lsp": settings}})
}

const cappedCrush = "[harness.job]\nharness = \"crush\"\nprompt = \"go\"\nmax_turns = 12\n"

func TestSettingsArriveThreeWays(t *testing.T) {
	ignoring := object{"ignore": []string{"crush-max-turns"}}
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Connect(t, backend)
		c.Initialize(object{"capabilities": lsptest.Capabilities(), "initializationOptions": ignoring})
		doc := c.Open("harness.toml", cappedCrush)
		wantCodes(t, doc.Diagnostics())

		configure(c, object{"ignore": []string{}})
		wantCodes(t, doc.Diagnostics(), "crush-max-turns")
		configure(c, object{})
		wantCodes(t, doc.Diagnostics())

		c.Settings = object{"ignore": []string{"key-case"}}
		c.Notify("workspace/didChangeConfiguration", object{"settings": nil})
		wantCodes(t, doc.Diagnostics(), "crush-max-turns")
	})
}

func TestDiagnosticsDoNotWaitForSettings(t *testing.T) {
	send := lsptest.InProcess.Start(t)
	send(initializeMessage(t))
	contains(t, string(send([]byte(`{"method":"initialized"}`))[0]), "workspace/configuration")
	opened := object{"textDocument": object{"uri": "untitled:a", "text": badRoute()}}
	sent := send(lsptest.Encode(t, object{"method": "textDocument/didOpen", "params": opened}))
	contains(t, string(sent[0]), "invalid-value")
}

func TestScopesSetting(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		docs := []*lsptest.Document{
			c.Open("a/one.toml", dropIn), c.Open("a/b/two.toml", dropIn), c.Open("xa/three.toml", dropIn),
		}
		empty := c.Open("a/b/empty.toml", "")
		configure(c, object{"scopes": object{"a/**": "project", "a/b/*.toml": "drop-in", "/one.toml": "global"}})
		for i, want := range []string{"project", "drop-in", "global"} {
			equal(t, scopeOf(c, docs[i]), want)
		}
		equal(t, lsptest.Ask[object](c, "pin/status", empty.Params(nil))["ownership"], "ours")
	})
}

func TestCheckFilesSetting(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", prompted)
		configure(c, object{"checkFiles": false})
		wantCodes(t, doc.Diagnostics())
		configure(c, object{"checkFiles": true})
		wantCodes(t, doc.Diagnostics(), "file-unreadable")
	})
}

func TestBadSettingsAreNamedOnce(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Connect(t, backend)
		bad := object{
			"ignore":     []string{"invalid-value", "no-such", "crush-max-turns"},
			"scopes":     object{"[": "global", "*.toml": "local"},
			"checkFiles": "no",
			"timeZone":   "Mars/Olympus",
		}
		c.Initialize(object{"initializationOptions": bad})
		configure(c, bad)
		shown := lsptest.Drain[struct{ Message string }](c, "window/showMessage")
		equal(t, len(shown), 2)
		for _, named := range []string{"invalid-value", "no-such", `"["`, "*.toml", "checkFiles", "Mars/Olympus"} {
			contains(t, shown[0].Message+shown[1].Message, named)
		}
		wantCodes(t, c.Open("harness.toml", cappedCrush).Diagnostics())
		wantWorking(t, c)
	})
}

func TestWarningsShowAndCanBeIgnored(t *testing.T) {
	edited := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(pinned) }
	const model = "deepseek/deepseek-v3.2"
	viaGateway := "[harness.job]\nharness = \"claude-code\"\n" +
		"[harness.job.model_pin]\nroute = \"litellm\"\nmodel = \"a/b\"\n" +
		"gateway_model = \"b\"\nattest = \"model\"\ngateway_url = \"http://localhost:4000\"\n"
	direct := "[harness.job.model_pin]\nroute = \"anthropic\"\nmodel = \"claude-opus-5-5\"\n"
	warnings := []struct{ code, text string }{
		{"model-not-served", edited("deepinfra", "groq")},
		{"no-zero-retention", edited("deepinfra", "baidu") + `data_policy = "zdr"`},
		{"model-misspelt", edited(model, "claude-sonnet-4-6", "deepinfra", "anthropic")},
		{"provider-misspelt", edited("deepinfra", "deepinfar")},
		{"pin-moving-model", edited(model, "~anthropic/claude-haiku-latest", "deepinfra", "anthropic")},
		{"repeated-entry", edited(`"deepinfra"`, `"deepinfra", "deepinfra"`)},
		{"pin-no-effect", pinned + `on_mismatch = "fail-run"`},
		{"pin-no-effect", viaGateway + `data_policy = "zdr"`},
		{"pin-gateway-path", strings.Replace(viaGateway, "4000", "4000/v1", 1)},
		{"literal-credential", strings.Replace(viaGateway, "//", "//me:hunter2@", 1)},
		{"pin-overridden", "[harness.job]\nharness = \"claude-code\"\nargs = [\"--model\", \"x\"]\n" + direct},
		{
			"pin-unverifiable",
			"[harness.job]\nharness = \"command\"\nargv = [\"x\"]\ntranscripts = \"codex\"\n" +
				direct + `attest = "model"`,
		},
		{"crush-model", strings.Replace(cappedCrush, "max_turns = 12", `model = "acme:big-1"`, 1)},
		{"crush-max-turns", cappedCrush},
		{"key-case", edited("prompt", "Prompt")},
		{"never-fires", edited("prompt", "schedule = \"0 0 30 2 *\"\nprompt")},
		{"env-file-missing", dropIn + `env_file = "absent.env"`},
	}
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		for _, warning := range warnings {
			if warning.code == "env-file-missing" && !backend.SeesDisk {
				continue
			}
			doc := c.Open("harness/harness.toml", warning.text)
			wantCodes(t, doc.Diagnostics(), warning.code)
			d := doc.Diagnostics()[0]
			if d.Severity != 2 || strings.Contains(d.Message, "hunter2") {
				t.Errorf("got %+v", d)
			}
			configure(c, object{"ignore": []string{warning.code}})
			wantCodes(t, doc.Diagnostics())
			configure(c, object{})
		}
	})
}
