// Package sample generates configs of any size, for tests and benchmarks.
package sample

import (
	"fmt"
	"strings"
)

// Model is the model that the samples pin on OpenRouter.
const Model = "z-ai/glm-5.3-flash"

// Policy starts a settings file with a policy that the samples meet. It lets their gateway pass unread.
const Policy = "[policy]\npinned = true\nreviewed = ['https://gateway.example']\n"

// clients has one valid client and pin for each route.
var clients = [...]struct{ kind, pin string }{
	{"pi", `route = "openrouter"
model = "` + Model + `"
providers = ["deepinfra", "together"]
data_policy = "zdr"
on_mismatch = "hold"`},
	{"claude-code", `route = "anthropic"
model = "claude-opus-5-5"
attest = "full"
accept_served = ["claude-opus-5-5-eu"]
on_mismatch = "fail-run"`},
	{"crush", `route = "litellm"
model = "` + Model + `"
gateway_model = "glm-pinned"
gateway_url = "https://gateway.example"
attest = "model"`},
}

// Harness returns the tables of a scheduled, pinned harness named agent-i. The routes take
// turns, starting with openrouter.
func Harness(i int) string { return harness(i, i%len(clients)) }

func harness(i, client int) string {
	return fmt.Sprintf(`[harness.agent-%[1]d]
harness = %[2]q
prompt = "work on queue %[1]d"
workdir = "/srv/agent-%[1]d"
schedule = "CRON_TZ=UTC 0 3 * * *"

[harness.agent-%[1]d.model_pin]
%[3]s

`, i, clients[client].kind, clients[client].pin)
}

// Config returns a config of n harnesses that loads.
func Config(n int) string { return repeat(n, Harness) }

// Errors returns a config of n harnesses that each have a misspelt key and a misspelt route.
func Errors(n int) string {
	misspell := strings.NewReplacer("workdir", "wrokdir", `route = "`, `route = "x`)
	return repeat(n, func(i int) string { return misspell.Replace(Harness(i)) })
}

// UnknownModels returns a config of n harnesses that each pin a different model, which the
// catalog does not have.
func UnknownModels(n int) string {
	return repeat(n, func(i int) string {
		// Letters, because ids that differ only in digits are versions and not misspellings.
		suffix := strings.Map(func(digit rune) rune { return digit - '0' + 'a' }, fmt.Sprint(i))
		return strings.Replace(harness(i, 0), Model, Model+suffix, 1)
	})
}

// WithHooks returns a config of n pinned harnesses that each run a shell line of their own first.
func WithHooks(n int) string {
	return repeat(n, func(i int) string {
		hook := fmt.Sprintf(`pre_run = ["sh", "-c", "cd /srv/agent-%d && git pull --ff-only | tee pull.log"]`, i)
		return strings.Replace(Harness(i), "\nschedule", "\n"+hook+"\nschedule", 1)
	})
}

// PlainModels returns a config of n harnesses with no pin. One in ten misspells its model.
func PlainModels(n int) string {
	return repeat(n, func(i int) string {
		model := "openrouter/" + Model
		if i%10 == 0 {
			model += "h"
		}
		return fmt.Sprintf("[harness.agent-%d]\nharness = \"pi\"\nprompt = \"work\"\nmodel = %q\n\n", i, model)
	})
}

// DropIns returns, by relative path, a harness.toml of one harness and n drop-ins of one each.
func DropIns(n int) map[string]string {
	texts := map[string]string{"harness.toml": "[server]\nharness_d = \"harness.d\"\n\n" + Harness(n)}
	for i := range n {
		texts[fmt.Sprintf("harness.d/agent-%d.toml", i)] = Harness(i)
	}
	return texts
}

func repeat(n int, part func(i int) string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(part(i))
	}
	return text.String()
}
