package main

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// randomToken has one of the forms that API tokens take.
func randomToken(random *rand.Rand) (token, body string) {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	letters := make([]byte, 32+random.IntN(90))
	for i := range letters {
		letters[i] = alphabet[random.IntN(len(alphabet))]
	}
	return []string{"", "acme_", "zz-live-", "AQ."}[random.IntN(4)] + string(letters), string(letters)
}

// shows reports whether output holds any twelve characters of a secret, in any case.
func shows(output, secret string) bool {
	const length = 12
	output, secret = strings.ToLower(output), strings.ToLower(secret)
	for start := 0; start+length <= len(secret); start += length / 2 {
		if strings.Contains(output, secret[start:start+length]) {
			return true
		}
	}
	return false
}

func TestSecretsAreKnownByTheirPlace(t *testing.T) {
	const secret = "correcthorsebattery"
	for _, config := range []string{
		lines(`[harness."a.b"]`, "[webhook.push]", `secrt = "@@"`,
			"[channel.ci]", `headers = { Authorization = "Bearer @@" }`),
		unpinned("command", `argv = ["curl", "-u", "bob:@@", 1]`),
		unpinned("omp", `Description = "-----BEGIN PRIVATE KEY-----\n@@\n-----END PRIVATE KEY-----"`),
		unpinned("omp", `Description = "https://hooks.chat.example/services/T0/B0/X@@"`),
		unpinned("omp", `Description = "https://store.example/a?sig=@@"`),
		unpinned("omp", `passphrase = "@@"`, `pwd = "@@"`, `api_keys = ["@@"]`, `SECRET_KEY_BASE = "@@"`),
		unpinned("omp", `WorkDir = "/srv" # password: @@`),
		lines("[channel.ci]", `Headers = { X-Team = "@@" }`),
		unpinned("omp", `Description = "https://chat.example/api/webhooks/1234567890/X@@"`),
		unpinned("generic", `Args = ["-c", "sshpass -p @@ ssh host"]`),
	} {
		w := newWorkspace(t, map[string]string{"harness.toml": strings.ReplaceAll(config, "@@", secret)})
		got := w.run("check")
		if shows(got.stdout, secret) || !strings.Contains(got.stdout, "*****") {
			t.Errorf("%s\ngives:\n%s", config, got.stdout)
		}
	}
}

func TestAKeyInProvidersIsNotRepeatedByASuggestion(t *testing.T) {
	_, key := randomToken(rand.New(rand.NewPCG(3, 4)))
	w := newWorkspace(t, map[string]string{"harness.toml": onOpenRouter(deepseek, `providers = ["gsk_`+key+`"]`)})
	for command, output := range everyOutput(w, "job") {
		if shows(output, key) {
			t.Errorf("%s shows the key:\n%s", command, output)
		}
	}
}

func TestTokensAreKnownByTheirLookAndIdsStayReadable(t *testing.T) {
	const body = "Zq7xK2mP9vL4nR8tW3yB6cD1fH5jS0aE"
	excerpt := func(text string) string {
		return newWorkspace(t, map[string]string{"harness.toml": unpinned("omp", `Description = "`+text+`"`)}).
			run("check").stdout
	}
	for _, form := range []string{
		"AIza@@", "gsk_@@", "hf_@@", "xai-@@", "sk_live_@@", "eyJhbGciOiJIUzI1NiJ9.@@.@@",
		"https://bots.example/bot123456789:@@/sendMessage",
	} {
		if output := excerpt(strings.ReplaceAll(form, "@@", body)); shows(output, body) || !strings.Contains(output, "**") {
			t.Errorf("%s gives:\n%s", form, output)
		}
	}
	for _, text := range []string{
		"qwen/qwen3-235b-a22b-2507", "nvidia/llama-3.3-nemotron-super-49b-v1.5", "claude-haiku-4-5-20251001",
		"/nix/store/9f8x2k1m4q7w3z6b5c0d8h2j4l7n1p3r-git-2.51/bin/git", "~/Library/CloudStorage/OneDrive2/x",
		"acme/review@4b825dc642cb6eb9a060e54bf8d69288fbee4904", "git checkout 4b825dc642cb6eb9a060e54bf8d69288fbee4904",
		"deploy --token $FORGE_TOKEN", "API_KEY=$(pass show forge) deploy", "api_key: os.environ/FORGE_KEY",
	} {
		if output := excerpt(text); !strings.Contains(output, text) {
			t.Errorf("%s is masked:\n%s", text, output)
		}
	}
}

func TestAModelIDThatLooksRandomIsNoSecret(t *testing.T) {
	for _, id := range []string{
		"gpt-4o-mini-2024-07-18.ft-b044a9d3cf9c4228b5d393567f693b83",
		"ft:gpt-4o-mini-2024-07-18:acme-corp:support-bot:9XkT4bQz",
		"accounts/acme/models/ft-5c1f9e7a3b2d4c6e8f0a1b3d5e7f9a2c",
	} {
		gatewayTo := func(model string) map[string]string {
			return map[string]string{
				"pin-lsp.toml": lines("[gateways]", `"https://g.test" = "litellm.yaml"`),
				"litellm.yaml": lines("model_list:", "- model_name: tuned",
					"  litellm_params:", "    model: openai/"+model),
			}
		}
		config := pinned("pi", `route = "litellm"`, `model = "`+id+`"`, `attest = "model"`,
			`gateway_url = "https://g.test"`, `gateway_model = "tuned"`)
		testAdvice(t, map[string]advice{
			"its gateway": {config: config, files: gatewayTo(id)},
			// The two would be the same if they were masked.
			"another's gateway": {config: config, files: gatewayTo(id[:len(id)-1] + "0"), code: diag.GatewayOtherModel},
		})
		w := newWorkspace(t, map[string]string{"harness.toml": config})
		for served, outcome := range map[string]string{id: "success", id[:len(id)-1] + "0": "model_mismatch"} {
			got := w.run("simulate", "--harness", "job", "--served-model", served)
			if !strings.Contains(got.stdout, outcome) {
				t.Errorf("%s served for %s: %+v", served, id, got)
			}
		}
		if got := w.run("describe", "--format", "litellm"); !strings.Contains(got.stdout, id+`"`) {
			t.Errorf("the entry lacks %s: %+v", id, got)
		}
	}
}

func TestAKnownPrefixMarksATokenThatLooksLikeWords(t *testing.T) {
	for _, token := range []string{
		"glpat-xoKaremub_TiLoves3an", "sk-muRatelo-Kesi_wanodep7", "glpat-QWERTYasdfgZXCVBnm12",
	} {
		config := unpinned("omp", `Description = "use `+token+`"`)
		got := newWorkspace(t, map[string]string{"harness.toml": config}).run("check")
		if shows(got.stdout, token[len("glpat-"):]) || !strings.Contains(got.stdout, "*****") {
			t.Errorf("%s gives:\n%s", token, got.stdout)
		}
	}
}
