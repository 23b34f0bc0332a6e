package lsp_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

const (
	bareJob   = "[harness.job]\n"
	resident  = bareJob + "harness = \"omp\"\n"
	oneShot   = resident + "prompt = \"tidy\"\n"
	daily     = oneShot + "schedule = \"@daily\"\n"
	crush     = bareJob + "harness = \"crush\"\nprompt = \"tidy\"\n"
	command   = bareJob + "harness = \"command\"\n"
	routed    = oneShot + "[harness.job.model_pin]\nroute = \"openrouter\"\nmodel = \"z-ai/glm-5.3\"\n"
	anthropic = bareJob + "harness = \"claude-code\"\n[harness.job.model_pin]\nroute = \"anthropic\"\n" +
		"model = \"claude-opus-5-5\"\n"
	twoJobs = "[harness.job-a]\nharness = \"omp\"\n[harness.review]\nharness = \"omp\"\n"
	sources = "[channel.ci]\nurl = \"https://a.example\"\n[webhook.ci]\nverify = \"github\"\nenabled = false\n" +
		"env_file = \"secrets.env\"\nsecret = \"${GITHUB_TOKEN}\"\n"
)

// keptMeanings gives, for a config with one mistake, a part of the text that its preferred fix leaves.
var keptMeanings = [][2]string{
	{bareJob + `cmd = "/opt/My App/run"`, `argv = ["/opt/My App/run"]`},
	{bareJob + `cmd = 'C:\Program Files\run.exe'`, `argv = ["C:\\Program Files\\run.exe"]`},
	{bareJob + `cmd = "FOO=1 run.sh"`, `argv = ["/bin/sh", "-c", "FOO=1 run.sh"]`},
	{bareJob + `cmd = "ls *.md"`, `argv = ["/bin/sh", "-c", "ls *.md"]`},
	{bareJob + `cmd = "foo|bar"`, `argv = ["/bin/sh", "-c", "foo|bar"]`},
	{bareJob + "cmd = \"python -u\"\nargs = [\"job.py\"]", `argv = ["python", "-u", "job.py"]`},
	{bareJob + "cmd = \"[\"\nargs = [\"1\", \"]\"]", `argv = ["[", "1", "]"]`},
	{command + `args = ["./run.sh", "-v"]`, `argv = ["./run.sh", "-v"]`},
	{oneShot + `pre_run = "make && make test"`, `["/bin/sh", "-c", "make && make test"]`},
	{oneShot + `pre_run = "git pull"`, `["git", "pull"]`},
	{resident + `args = "--tools=a,b"`, `["--tools=a,b"]`},
	{resident + `args = [1.10]`, `["1.10"]`},
	{resident + `args = [1e3]`, `["1e3"]`},
	{resident + `enabled = "on"`, `enabled = true`},
	{resident + `restart_delay = "2m"`, `restart_delay = 120`},
	{daily + `timeout = 0`, `timeout = "0s"`},
	{daily + `timeout = "1 day 5 min"`, `timeout = "24h5m"`},
	{oneShot + `cron = "@daily"`, `schedule = "@daily"`},
	{oneShot + `schedule = "@dayly"`, `"@daily"`},
	{oneShot + `schedule = "TZ=Europe/Pariss 0 9 * * *"`, `Europe/Paris 0`},
	{resident + `operating_hours = "22:00-6:00"`, `"22:00-06:00"`},
	{resident + `operating_hours = "9am-5pm"`, `"09:00-17:00"`},
	{resident + `prompt = "on {{run.date}}"`, `prompt_template = `},
	{crush + `model = "openai:gpt-5"`, `"openai/gpt-5"`},
	{bareJob + `harness = "claude"`, `"claude-code"`},
	{routed + `only = ["z-ai"]`, `providers = ["z-ai"]`},
	{anthropic + `providers = ["anthropic"]`, `model = "claude-opus-5-5"`},
	{twoJobs + "[profile.p]\nharnesses = [\"reveiw\"]", `["review"]`},
	{"[harness.\"a/b\"]\nharness = \"omp\"\n[profile.p]\nharnesses = [\"a/b\"]", `harnesses = ["a-b"]`},
	{"[harness.\"a.b\"]\nharness = \"omp\"\n[profile.p]\nharnesses = [\"a.b\"]", `harnesses = ["a-b"]`},
	{strings.ReplaceAll(routed, ".job", `."a/b"`) + `providers = ["z-ai"]`, "[harness.a-b.model_pin]"},
	{strings.ReplaceAll(routed, ".job", `."a.b"`) + `providers = ["z-ai"]`, "[harness.a-b.model_pin]"},
	{routed + "providers = [\n\"z-ai\", # first\n\"z-ai\", # again\n]", "\"z-ai\", # first\n# again\n]"},
}

// unsureMeanings are mistakes with no preferred fix. The second text, if any, results from an optional one.
var unsureMeanings = [][2]string{
	{bareJob + "cmd = \"foo | bar\"\nargs = [\"a\"]", `["/bin/sh", "-c", "foo | bar \"$@\"", "sh", "a"]`},
	{bareJob + `cmd = "/opt/My App/run --fast"`, `["/opt/My", "App/run", "--fast"]`},
	{bareJob + `cmd = "/opt/My App"`, `["/opt/My App"]`},
	{bareJob + "cmd = \"docker\"\nargs = [\"--format\", \"{{.Id}}\"]", `argv = ["docker", `},
	{bareJob + "cmd = \"old\"\nargv = [\"new\"]", ""},
	{command + `args = ["--fast"]`, `argv = `},
	{command, `argv = ["./run.sh"]`},
	{daily + `timeout = 30`, `"30m"`},
	{daily + `timeout = "1M"`, `"1m"`},
	{daily + `timeout = "1 5m"`, ""},
	{resident + `restart_delay = "500ms"`, `restart_delay = 1`},
	{resident + `restart_delay = "010"`, ""},
	{resident + `workdir = false`, `"false"`},
	{resident + `args = [1_000]`, `"1_000"`},
	{resident + `args = ""`, `args = []`},
	{resident + `args = "-m 'a b'"`, ""},
	{routed + `providers = "z-ai,novita"`, `["z-ai", "novita"]`},
	{oneShot + `schedule = "@weekday"`, `"@weekly"`},
	{oneShot + `schedule = "@daily 09:00"`, `"@daily"`},
	{oneShot + `schedule = "0 0 9 ? * 2"`, `"0 9 ? * 2"`},
	{oneShot + `schedule = "TZ=Asia/Bali 0 9 * * *"`, ""},
	{oneShot + `schedule = "TZ=Europe/Cordoba 0 9 * * *"`, "America/"},
	{resident + `operating_hours = "9:00-5:00"`, ""},
	{resident + `operating_hours = "09:00-5"`, ""},
	{resident + `operating_hours = "1-5pm"`, ""},
	{resident + `operating_hours = "Mon 24:00-02:00"`, `"Mon 00:00-02:00"`},
	{sources + `max_body = "10"`, `"10B"`},
	{strings.Replace(sources, "GITHUB", "GITLAB", 1), "${GITHUB_TOKEN}"},
	{"[channel.c]\nurl = \"http://box:8080\"", "https://box:8080"},
	{"[channel.c]\nurl = \"https:/box\"", ""},
	{"[server]\nwebhook_listen = \"8080\"", "127.0.0.1:8080"},
	{"[ledger]\ntrace_url = \"https://t.example/{run_id}\"", "{trace_id}"},
	{command + `argv = ["docker", "{{.Date}}"]`, "{{run.date}}"},
	{command + `argv = ["run", "{{run.date | upper}}"]`, "{{literal_open}}"},
	{command + `argv = ["run", "{{run.id}}"]`, "{{run.id?}}"},
	{oneShot + `pre_run = ["run", "{{user.id}}"]`, "{{run.id}}"},
	{resident + `prompt = "on {{run.date}}, fix {{ .Values.tag }}"`, ""},
	{resident + `prompt = "see {{event.url}}"`, ""},
	{oneShot + `command = "x y"`, ""},
	{oneShot + `type = "oneshot"`, ""},
	{oneShot + `env = "A=1"`, `env_file = `},
	{oneShot + `max_runs = 5`, ""},
	{oneShot + `system_prompt = "Be brief."`, `system_prompt_file = `},
	{"[mergetrain]\ngithub_token = \"abc\"", ""},
	{crush + `model = "qwen3:8b"`, `"ollama/qwen3:8b"`},
	{crush + `model = "gpt-oss:free"`, ""},
	{bareJob + `harness = "amp"`, `"omp"`},
	{routed + "providers = [\"z-ai\"]\nzdr = false", ""},
	{routed + `order = ["z-ai"]`, `providers = `},
	{routed + "providers = [\"z-ai\"]\nenabled = false", ""},
	{routed + "providers = [\"z-ai\"]\ngateway_url = \"https://gateway.example\"", ""},
	{anthropic + `providers = ["amazon-bedrock"]`, ""},
	{"[adapter.mine]\nprogram = \"x\"", ""},
	{twoJobs + "[profile.p]\nharnesses = [\"job-c\"]", `["job-a"]`},
	{twoJobs + "[profile.p]\nharnesses = [\"review\", \"reviewr\"]", ""},
	{twoJobs + "[harness.job-c.model_pin]\nroute = \"openrouter\"\nmodel = \"z-ai/glm-5.3\"\nproviders = [\"z-ai\"]", ""},
	{sources + oneShot + `triggers = ["ci"]`, `["webhook.ci"]`},
}

// fixResults makes each quick fix of a config, and returns the texts that the preferred and the other ones leave.
func fixResults(t *testing.T, c *lsptest.Client, name, text string) (preferred, optional string) {
	t.Helper()
	d := c.Open(name, text)
	defer d.Close()
	if len(d.Diagnostics()) == 0 {
		t.Errorf("nothing is reported for:\n%s", text)
	}
	quickFixes := func() []lsptest.CodeAction { return d.CodeActions(d.Range(0, len(text)), "quickfix") }
	for i := range quickFixes() {
		action := quickFixes()[i]
		c.Apply(action.Edit)
		if action.IsPreferred {
			preferred += d.Text + "\n"
		} else {
			optional += d.Text + "\n"
		}
		d.SetText(text)
	}
	return preferred, optional
}

func TestPreferredFixesKeepTheMeaning(t *testing.T) {
	c := lsptest.Start(t, lsptest.InProcess)
	c.Write("secrets.env", "GITHUB_TOKEN=x\n")
	const global = "# pin-lsp: scope=global\n"
	for _, row := range keptMeanings {
		if preferred, _ := fixResults(t, c, "harness.toml", global+row[0]); !strings.Contains(preferred, row[1]) {
			t.Errorf("for:\n%s\nthe preferred fixes give:\n%s\nwant %s", row[0], preferred, row[1])
		}
	}
	for _, row := range unsureMeanings {
		preferred, optional := fixResults(t, c, "harness.toml", global+row[0])
		if preferred != "" || !strings.Contains(optional, row[1]) {
			t.Errorf("for:\n%s\npreferred:\n%s\noptional:\n%s\nwant only optional %s", row[0], preferred, optional, row[1])
		}
	}
}

func TestRenamingIsNotPreferredIfAnotherFileHasTheName(t *testing.T) {
	c := lsptest.Start(t, lsptest.InProcess)
	c.Write("harness.toml", "[server]\nharness_d = \"harness.d\"\n[profile.p]\nharnesses = [\"a/b\"]\n")
	const dropIn = "[harness.\"a/b\"]\nharness = \"omp\"\n"
	c.Write("harness.d/a.toml", dropIn)
	preferred, optional := fixResults(t, c, "harness.d/a.toml", dropIn)
	equal(t, preferred, "")
	contains(t, optional, "[harness.a-b]")
}

func TestFixAllGrantsNoScope(t *testing.T) {
	d := lsptest.Start(t, lsptest.InProcess).Open("harness.toml", resident+`mcp_allow = ["Write"]`)
	wantCodes(t, d.Diagnostics(), "ignored-value")
	equal(t, len(d.CodeActions(d.Range(0, len(d.Text)), "source.fixAll")), 0)
}
