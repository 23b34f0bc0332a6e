package main

import (
	"maps"
	"strings"
	"testing"
)

const (
	teamMain     = "harness/harness.toml"
	teamFleet    = "harness/harness.d/fleet.toml"
	teamSettings = "pin-lsp.toml"
	teamGateway  = "litellm.yaml"
	teamEnv      = "harness/bot.env"

	teamReview = `[harness.review]
harness = "pi"
prompt = "Review the pull requests."
schedule = "@daily"
[harness.review.model_pin]
route = "openrouter"
model = "z-ai/glm-5.3"
providers = ["deepinfra"]
data_policy = "zdr"
`
	teamNotes = `[harness.notes]
harness = "claude-code"
model_pin = { route = "anthropic", model = "claude-sonnet-5-5" }
`
	teamBot = `[harness.bot]
harness = "claude-code"
env_file = "~/.config/harness/bot.env"
[harness.bot.model_pin]
route = "litellm"
model = "z-ai/glm-5.3"
attest = "model"
gateway_url = "https://llm.corp.example"
gateway_model = "support"
`
	teamBackup  = "[harness.backup]\nharness = \"command\"\nargv = [\"/opt/backup.sh\"]\n"
	teamScratch = "[harness.try-it]\nharness = \"claude-code\"\n"
)

var teamFiles = map[string]string{
	teamMain:  mainFile + "[model_api]\nbase_url = \"https://llm.corp.example/v1\"\n",
	teamFleet: teamReview + teamNotes + teamBot + teamBackup + teamScratch,
	teamEnv:   "TZ=UTC\n",
	teamSettings: `ignore = ["key-case"]
[gateways]
"https://llm.corp.example" = "litellm.yaml"
[policy]
models = ["z-ai/*", "claude-*"]
hosts = ["*.corp.example"]
reviewed = ["/opt/backup.sh", "--ours"]
[policy.exempt]
"try-*" = { reason = "experiments", rules = ["pinned", "models"], until = 2099-01-01 }
`,
	teamGateway: `model_list:
  - model_name: support
    litellm_params:
      model: openrouter/z-ai/glm-5.3
      api_key: os.environ/KEY
      extra_body:
        provider: {only: [deepinfra, baseten], allow_fallbacks: false, zdr: true}
`,
}

// teamCommit replaces texts in files. Each three entries of edits are a file, an old text and a new one.
// An old text of "" stands for the end of the file.
type teamCommit struct {
	want  string
	edits []string
}

func commitOf(want string, edits ...string) teamCommit { return teamCommit{want, edits} }

func (c teamCommit) apply(t *testing.T) map[string]string {
	t.Helper()
	texts := maps.Clone(teamFiles)
	for edits := c.edits; len(edits) > 0; edits = edits[3:] {
		file, old, replacement := edits[0], edits[1], edits[2]
		switch {
		case old == "":
			texts[file] += replacement
		case !strings.Contains(texts[file], old):
			t.Fatalf("%s has no %q", file, old)
		default:
			texts[file] = strings.ReplaceAll(texts[file], old, replacement)
		}
	}
	return texts
}

// testCommits holds each commit to its differences, and to an exit status.
func testCommits(t *testing.T, status int, commits map[string]teamCommit) {
	t.Helper()
	for name, c := range commits {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newRepository(t, teamFiles)
			w.change(c.apply(t))
			if gotStatus, got := w.differences("--base", "HEAD", "."); gotStatus != status || got != c.want {
				t.Errorf("exit status %d with %q", gotStatus, got)
			}
		})
	}
}

func inReview(want, line string) teamCommit {
	return commitOf(want, teamFleet, "[harness.review]\n", "[harness.review]\n"+line+"\n")
}

func inBot(want, line string) teamCommit {
	return commitOf(want, teamFleet, "[harness.bot]\n", "[harness.bot]\n"+line+"\n")
}

func reviewAs(name string) string {
	return strings.ReplaceAll(teamReview, "harness.review", "harness."+name)
}

func TestHarmlessCommitsPassDiff(t *testing.T) {
	t.Parallel()
	const moved = "harness/harness.d/moved.toml"
	testCommits(t, 0, map[string]teamCommit{
		"a prompt":        commitOf("", teamFleet, "Review the", "Read the"),
		"a schedule":      commitOf("", teamFleet, "@daily", "@weekly"),
		"a timeout":       inReview("", `timeout = "5m"`),
		"a comment":       commitOf("", teamFleet, "\n", " # why\r\n"),
		"another order":   commitOf("", teamFleet, teamReview, "", teamFleet, "", teamReview),
		"another file":    commitOf("", teamFleet, teamBot, "", moved, "", teamBot),
		"a newer model":   commitOf("notes model changed", teamFleet, "sonnet", "opus"),
		"another client":  commitOf("review harness changed", teamFleet, `"pi"`, `"omp"`),
		"a harmless flag": inBot("bot args changed", `args = ["--verbose"]`),
		"a reviewed flag": inBot("bot args changed, bot args changed", `args = ["--ours"]`),
		"a job that updates an agent": commitOf("up model_pin changed",
			teamFleet, "", "[harness.up]\nharness = 'command'\nargv = ['npm', 'update', '-g', '@openai/codex']\n"),
		"a hook":         inReview("review post_run changed", `post_run = ["/opt/tidy.sh"]`),
		"another script": commitOf("backup argv changed", teamFleet, "backup.sh", "backup2.sh"),
		"a variable":     commitOf("", teamEnv, "", "LANG=C\n"),
		"a notifier":     commitOf("", teamMain, "", "[notify]\ncommand = [\"/opt/tell.sh\"]\n"),
		"a backup job": commitOf("db model_pin changed",
			teamFleet, "", changed(teamBackup, "harness.backup", "harness.db")),
		"a pinned job": commitOf("second model_pin changed", teamFleet, "", reviewAs("second")),
		"a pinned job at the gateway": commitOf("bot2 model_pin changed",
			teamFleet, "", strings.ReplaceAll(teamBot, "harness.bot", "harness.bot2")),
		"an exempt job that needs no exemption": commitOf("try-2 model_pin changed", teamFleet, "", reviewAs("try-2")),
		"a job is retired":                      commitOf("notes model_pin changed", teamFleet, teamNotes, ""),
		"a job with no pin is retired":          commitOf("try-it model_pin stronger", teamFleet, teamScratch, ""),
		"a pin is added": commitOf("try-it model_pin stronger",
			teamFleet, teamScratch, changed(teamNotes, "notes", "try-it")),
		"a rename": commitOf("reader model_pin changed, review model_pin changed",
			teamFleet, teamReview, reviewAs("reader")),
		"a rename with a new prompt": commitOf("reader model_pin changed, review model_pin changed",
			teamFleet, teamReview, changed(reviewAs("reader"), "Review", "Read")),
		"a script's job is renamed": commitOf("try-db model_pin changed, backup model_pin changed",
			teamFleet, "harness.backup", "harness.try-db"),
		"an experiment is renamed": commitOf("try-2 model_pin changed, try-it model_pin changed",
			teamFleet, "try-it", "try-2"),
		"a gateway's timeout": commitOf("", teamGateway, "      api_key", "      timeout: 9\n      api_key"),
		"another alias's entry": commitOf("",
			teamGateway, "", "  - model_name: other\n    litellm_params: {model: openai/gpt-5}\n"),
		"fewer providers at the gateway": commitOf("bot gateway_model changed", teamGateway, ", baseten", ""),
		"another path at the same host":  commitOf("", teamMain, "/v1", "/v2"),
		"advice is ignored":              commitOf("", teamSettings, `"key-case"`, `"key-case", "never-fires"`),
		"fewer hosts":                    commitOf("policy.hosts stronger", teamSettings, "*.corp", "llm.corp"),
		"a shorter exemption":            commitOf("policy.exempt stronger", teamSettings, "2099", "2098"),
		"another reason":                 commitOf("policy.exempt changed", teamSettings, "experiments", "trials"),
		"a stricter policy": commitOf("policy.attest stronger",
			teamSettings, "[policy]", "[policy]\nattest = 'full'"),
	})
}

func TestCarelessCommitsFailDiff(t *testing.T) {
	t.Parallel()
	const (
		entry   = "bot gateway_model weaker"
		renamed = "reader model_pin changed, reader data_policy weaker, review model_pin changed"
	)
	laxReader := changed(reviewAs("reader"), zdr, "")
	testCommits(t, 1, map[string]teamCommit{
		"a model flag":         inBot("bot args changed, bot args weaker", `args = ["--model", "x"]`),
		"an unknown flag":      inBot("bot args changed, bot args weaker", `args = ["--frobnicate"]`),
		"a flag with an error": inReview("review args weaker", `args = ["--model", "x"]`),
		"an agent in a hook":   inReview("review pre_run changed, review pre_run weaker", `pre_run = ["codex", "exec"]`),
		"an agent for a script": commitOf("backup argv changed, backup argv weaker",
			teamFleet, `"/opt/backup.sh"`, `"gemini", "-p"`),
		"a script's job becomes an agent": commitOf("backup harness changed, backup model_pin weaker, backup argv changed",
			teamFleet, "harness = \"command\"\nargv = [\"/opt/backup.sh\"]", `harness = "codex"`),
		"a new job that calls a model": commitOf("ask model_pin changed, ask argv weaker",
			teamFleet, "", "[harness.ask]\nharness = 'command'\nargv = ['curl', 'https://api.x.ai/v1/responses']\n"),
		"a cloud's variable": commitOf("bot env_file weaker", teamEnv, "", "AZURE_API_BASE=https://other.example\n"),
		"the alias leads nowhere": commitOf(entry,
			teamGateway, "", "router_settings:\n  model_group_alias: {support: x}\n"),
		"a base URL": commitOf("bot env_file weaker",
			teamEnv, "", "ANTHROPIC_BASE_URL=https://other.example\n"),
		"another client with no pin": commitOf("try-it harness weaker",
			teamFleet, teamScratch, changed(teamScratch, "claude-code", "codex")),
		"another route": commitOf(
			"review route weaker, review model changed, review providers changed, review data_policy weaker",
			teamFleet, teamReview,
			"[harness.review]\nharness = 'pi'\nmodel_pin = {route = 'anthropic', model = 'claude-x'}\n"),
		"another gateway": commitOf("bot gateway_url weaker, bot gateway_model changed",
			teamFleet, "llm.corp", "llm.vendor",
			teamSettings, "[policy]", "'https://llm.vendor.example' = 'litellm.yaml'\n[policy]"),
		"a provider at the gateway":   commitOf(entry, teamGateway, "baseten", "baseten, together"),
		"any provider at the gateway": commitOf(entry, teamGateway, "only: [deepinfra, baseten], ", ""),
		"retention at the gateway":    commitOf(entry, teamGateway, ", zdr: true", ""),
		"another host at the gateway": commitOf(entry,
			teamGateway, "      api_key", "      api_base: https://a.example\n      api_key"),
		"the gateway logs prompts": commitOf(entry,
			teamGateway, "", "litellm_settings:\n  success_callback: [langfuse]\n"),
		"the daemon's own calls move": commitOf("model_api weaker", teamMain, "llm.corp", "api.vendor"),
		"or go where a pin's do":      commitOf("model_api weaker", teamMain, "llm.corp.example", "openrouter.ai"),
		"an agent as the notifier":    commitOf("notify weaker", teamMain, "", "[notify]\ncommand = [\"/bin/codex\"]\n"),
		"a new experiment": commitOf("try-2 model_pin weaker",
			teamFleet, "", changed(teamScratch, "try-it", "try-2")),
		"a job that needs its exemption": commitOf("try-2 model_pin changed, try-2 policy weaker",
			teamFleet, "", changed(reviewAs("try-2"), "z-ai/glm-5.3", "acme/big")),
		"a weaker pin under a new name": commitOf(renamed, teamFleet, teamReview, laxReader),
		"and with a new prompt":         commitOf(renamed, teamFleet, teamReview, changed(laxReader, "Review", "Read")),
		"a weaker copy beside a rename": commitOf("same model_pin changed, "+renamed,
			teamFleet, teamReview, reviewAs("same")+laxReader),
		"the gateway is not checked": commitOf("gateways weaker, bot gateway_url weaker",
			teamSettings, "\"https://llm.corp.example\" = \"litellm.yaml\"\n", ""),
		"a copy of the gateway is checked": commitOf("gateways weaker",
			teamSettings, "litellm.yaml", "copy.yaml", "copy.yaml", "", teamFiles[teamGateway]),
		"a gateway's warning is ignored": commitOf("ignore weaker", teamSettings, `"key-case"`, `"gateway-fallback"`),
		"a comment ignores overrides":    inReview("comment weaker", "# pin-lsp: ignore pin-overridden"),
		"a file is turned off":           commitOf("comment weaker", teamMain, "", "# pin-lsp: off\n"),
		"the drop-ins are elsewhere":     commitOf("harness_d weaker", teamMain, "~/.config/harness", "/srv/shared"),
		"a newer key": commitOf("newer_keys weaker",
			teamSettings, "[gateways]", "newer_keys = ['harness.env']\n[gateways]"),
		"a review": commitOf("policy.reviewed weaker",
			teamSettings, `reviewed = [`, `reviewed = ["--x", `),
		"a host":                   commitOf("policy.hosts weaker", teamSettings, "*.corp.example", "*.example"),
		"a longer exemption":       commitOf("policy.exempt weaker", teamSettings, "2099", "2100"),
		"an exemption with no end": commitOf("policy.exempt weaker", teamSettings, ", until = 2099-01-01", ""),
		"an exemption from more rules": commitOf("policy.exempt weaker",
			teamSettings, `"pinned", `, `"pinned", "hosts", `),
	})
}

func TestDiffReadsThePartsThatATemplateIncludes(t *testing.T) {
	t.Parallel()
	const main = "dot_config/harness/harness.toml.tmpl"
	texts := map[string]string{
		main: "[harness.a]\nharness = 'pi'\nprompt = '''\n{{ include \"prompt.md\" }}\n'''\n" +
			"[harness.a.model_pin]\n{{ includeTemplate \"ai/pin\" . }}\n",
		".chezmoitemplates/ai/pin": "route = 'openrouter'\n{{ template \"policy\" }}\n{{ include \"more.toml\" }}\n",
		".chezmoitemplates/policy": zdr + "\n",
		".chezmoitemplates/unused": "a\n",
		"more.toml":                "attest = 'full'\n",
		"prompt.md":                "Review.\n",
	}
	for name, want := range map[string]string{
		".chezmoitemplates/ai/pin": "template weaker", ".chezmoitemplates/policy": "template weaker",
		"more.toml": "template weaker", ".chezmoitemplates/unused": "", "prompt.md": "",
	} {
		w := newRepository(t, texts)
		w.change(map[string]string{name: texts[name] + "x = 1\n"})
		if _, got := w.differences("--base", "HEAD", "."); got != want {
			t.Errorf("%s: %q", name, got)
		}
	}
}
