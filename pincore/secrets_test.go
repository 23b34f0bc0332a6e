package pincore_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func TestNoSecretIsShown(t *testing.T) {
	const value = "hunter2hunter2hunter2"
	const pinned = "[harness.a]\nharness = \"pi\"\n[harness.a.model_pin]\nroute = \"litellm\"\n"
	for _, template := range []string{
		pinned + `gateway_url = "https://me:@@@x.example"`,
		pinned + `gateway_url = "me:@@@x.example"`,
		pinned + `gateway_url = "https://me:a/b #@@@x.example"`,
		pinned + `gateway_url = 'http://x.example/?api_key=@@&x=1'`,
		pinned + `gateway_url = "https://me:@@@x.example`,
		pinned + `gatewy = "https://me:@@@x.example"`,
		pinned + `attest = "https://me:@@@x.example"`,
		pinned + `gateway_model = "sk-@@"`,
		pinned + `api_key = "@@"`,
		pinned + `# old_token = "@@"`,
		"[harness.a]\nharness = \"pi\"\nargs = [\"--api-key\", \"@@\", 1]",
		"[harness.a]\nharness = \"pi\"\nargs = [\"--token=@@\", \"-H\", \"Authorization: Bearer @@\"]",
		"[harness.a]\nharness = \"pi\"\ndescription = \"see https://me:@@@x.example\"",
		"[webhook.a]\nsecret = \"@@\"",
		pinned + `gateway_url = "https://@@@x.example"`,
		pinned + `gateway_url = "https://admin:2024/@@@x.example"`,
		pinned + `gateway_url = "https://me:@@\u0040x.example"`,
		pinned + `key = "@@"`,
		"[harness.a]\nharness = \"pi\"\nmodel_pin = { route = \"openrouter\", model = \"a/https://u:@@@x.example\" }",
		"[harness.a]\nharness = \"pi\"\nhealth_cmd = \"curl -u me:@@ localhost\"",
		"[channel.a]\nheaders = { Authorization = [\"Bearer @@\"] }",
		"[channel.a]\nheaders = [{ name = \"A\", value = \"@@\" }]",
		"[webhook.a]\nsecret \"@@\"",
		"[webhook.a]\nsecret = \"a\"@@\"",
		"[webhook.a]\nsecret = @@",
		"[webhook.a]\nsecret: @@",
		"[webhook.a]\nsecret = \"\"\"\n@@\n\"\"\"",
		"[webhook.a]\nsecret = \"${A:-@@}\"",
		"[webhook.a]\nsecret = [\"@@\"]",
		"[webhook.a]\nsecrte = \"@@\"",
		"[channel.a]\nheaders = { Authorization = \"Basic @@\", X-Api-Key = '@@' }",
		"[channel.a]\nheaders.\"X-Auth-Token\" = \"@@${REST}\"",
		"[channel.a]\nheaders = \"Authorization: @@\"",
		"[channel.a]\n[channel.a.headers]\nCookie = \"id=@@\"",
		"[telemetry]\nheaders = { anything = \"@@\" }",
		"[telemetry.headers]\nanything = \"@@\"",
		"[mergetrain]\ntoken = \"@@\"\nforge_token_env = \"@@\"",
		"[stable.a]\nremote = \"https://ghp_@@@forge.example/a.git\"",
	} {
		text := strings.ReplaceAll(template, "@@", value)
		checked := checkGlobal(text)
		masked := checked.Entry.Masked(diag.Range{End: len(text)})
		shown := append(messagesOf(checked), masked, marshal(t, checked.Harnesses()))
		shown = append(shown, checked.Skipped()...)
		for _, d := range checked.Entry.Diagnostics {
			for _, fix := range d.Fixes {
				shown = append(shown, fix.Title)
			}
		}
		var start int
		for line := range strings.Lines(text) {
			shown = append(shown, checked.Entry.Masked(diag.Range{Start: start, End: start + len(line)}))
			start += len(line)
		}
		if strings.Contains(strings.Join(shown, "\n"), "hunter2") || !checked.Entry.HasSecrets() {
			t.Errorf("%s\nshows:\n%s", text, shown)
		}
	}
}

func TestALineIsMaskedAsInTheWholeText(t *testing.T) {
	for _, c := range allCases(t) {
		for _, file := range c.check().Files {
			var byLine strings.Builder
			for line := range strings.Lines(file.Text) {
				byLine.WriteString(file.Masked(diag.Range{Start: byLine.Len(), End: byLine.Len() + len(line)}))
			}
			if whole := file.Masked(diag.Range{End: len(file.Text)}); byLine.String() != whole {
				t.Errorf("by line:\n%s\nwhole:\n%s", &byLine, whole)
			}
		}
	}
}

func TestWhatWasSkippedIsMasked(t *testing.T) {
	checked := checkGlobal(`
[harness.first]
harness = "pi"
[harness.second]
harness = "pi"
[harness.second.model_pin]
route = "litellm"
gateway_url = "https://x.example/token=swordfishes/a"
`)
	skipped := strings.Join(checked.Skipped(), "\n")
	if !strings.Contains(skipped, "x.example/token=***") || strings.Contains(skipped, "swordfish") {
		t.Error(skipped)
	}
}

func TestOrdinaryTextIsNotTakenForASecret(t *testing.T) {
	text := soundConfig + `max_tokens = 5
prompt = "Top secret: mail me@x.example, and see https://x.example:8443/a@b. Bearer of news."
[webhook.a]
secret = "${SECRET}"
[channel.a]
headers = { Authorization = "Bearer ${TOKEN}", Accept = "text/plain" }
[[server.key]]
key = "ssh-ed25519 AAAA me@laptop"
[mergetrain]
forge_token_env = "FORGE_TOKEN"
[stable.a]
remote = "git@forge.example:a/b.git"
[stable.b]
remote = "ssh://git@forge.example:22/a/b.git"
`
	if file := checkGlobal(text).Entry; file.HasSecrets() {
		t.Error(file.Masked(diag.Range{Start: len(soundConfig), End: len(text)}))
	}
}
