package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func labelsAfter(doc *lsptest.Document, text string) (labels []string) {
	for _, item := range doc.Complete(doc.Find(text) + len(text)) {
		labels = append(labels, item.Label)
	}
	return labels
}

func TestPolicyFollowsTheSettingsFile(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("conf/global.toml", pinned)
		wantCodes(t, doc.Diagnostics())

		c.Write("pin-lsp.toml", "[policy]\ndata_policy = \"zdr\"\n")
		c.Changed("pin-lsp.toml")
		wantCodes(t, doc.Diagnostics(), "policy-data")

		settings := c.Open("pin-lsp.toml", "[policy]\ndata_policy = \"zdr\"\n")
		settings.Replace("data_policy", "data_polcy")
		wantCodes(t, settings.Diagnostics(), "unknown-key")
		status := lsptest.Ask[struct{ Skipped []string }](c, "pin/status", doc.Params(nil))
		contains(t, strings.Join(status.Skipped, " "), "The settings file has errors")

		settings.SetText("[policy]\nproviders = [\"featherless\", \"together\"]\nmodels = [\"deepseek/*\"]\n")
		wantCodes(t, doc.Diagnostics(), "policy-provider")
		equal(t, strings.Join(labelsAfter(doc, `providers = ["`), " "), "featherless featherless/fp8 together")
		isOther := func(label string) bool { return !strings.HasPrefix(label, "deepseek/") }
		if models := labelsAfter(doc, `model = "`); len(models) == 0 || slices.ContainsFunc(models, isOther) {
			t.Errorf("offered %q", models)
		}
	})
}

func TestSettingsFileIsCompletedAndExplained(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		doc := lsptest.Start(t, backend).Open("pin-lsp.toml", "# settings\n\n")
		offers := func(after, want string) {
			t.Helper()
			contains(t, strings.Join(labelsAfter(doc, after), " "), want)
		}
		offers("settings\n", "ignore newer_keys gateways policy policy.exempt")
		doc.SetText("ignore = [\"\"]\n[policy]\nroutes = [\"\"]\nreq\n[policy.exempt]\n[gat]\n")
		offers(`ignore = ["`, "model-unknown")
		offers(`routes = ["`, "openrouter anthropic litellm")
		offers("req", "required")
		offers("[gat", "gateways")
		for word, want := range map[string]string{"ignore": "Errors cannot", "policy": "breach", "exempt": "reason"} {
			contains(t, doc.Hover(doc.Find(word)).Contents.Value, want)
		}
	})
}

func TestCheckFilesOffStillReadsDropIns(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Connect(t, backend)
		c.Initialize(lsptest.Object{"initializationOptions": lsptest.Object{"checkFiles": false}})
		c.Write("harness.d/a.toml", "[harness.a]\nharness = \"pi\"\nprompt_file = \"gone.md\"\n")
		doc := c.Open("global.toml", "[server]\nharness_d = \"harness.d\"\n[profile.p]\nharnesses = [\"a\", \"b\"]\n")
		wantCodes(t, doc.Diagnostics(), "unknown-reference")
		wantCodes(t, c.Diagnostics(c.URI("harness.d/a.toml")))

		doc.Replace(`"harness.d"`, `"elsewhere"`)
		wantCodes(t, doc.Diagnostics())
		status := lsptest.Ask[struct{ Skipped []string }](c, "pin/status", doc.Params(nil))
		contains(t, strings.Join(status.Skipped, " "), "Drop-ins are out of sight")
	})
}

func TestPolicyHoldsInUnsavedFilesAndFollowsARename(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		settings := c.Open("pin-lsp.toml", "[policy]\npinned = true\n")
		doc := c.Open("harness.toml", "[harness.trial]\nharness = 'pi'\n")
		wantCodes(t, doc.Diagnostics(), "policy-unpinned")

		settings.SetText("[policy]\npinned = true\n[policy.exempt]\n'trial' = 'no data'\n")
		wantCodes(t, doc.Diagnostics())
		rename := doc.At(doc.Find("trial"), object{"newName": "demo"})
		c.Apply(lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", rename))
		contains(t, settings.Text, "'demo' = 'no data'")
		contains(t, doc.Text, "[harness.demo]")
		wantCodes(t, doc.Diagnostics())
	})
}

func TestOnlyAnExemptionThatNoConfigNeedsCanBeRemoved(t *testing.T) {
	const settings = "[policy]\npinned = true\n[policy.exempt]\njob = 'a'\npair = 'b'\nold = 'c'\n"
	c := lsptest.StartInFolder(t, lsptest.InProcess, texts{
		"pin-lsp.toml": settings, "a/harness.toml": pinned, "b/harness.toml": dropIn,
	})
	doc := c.Open("pin-lsp.toml", settings)
	wantCodes(t, doc.Diagnostics(), "exemption-unused")
	actions := doc.CodeActions(doc.Range(0, len(settings)), "quickfix")
	equal(t, len(actions), 1)
	c.Apply(actions[0].Edit)
	equal(t, doc.Text, strings.Replace(settings, "old = 'c'\n", "", 1))
}
