package schema

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// PromptKeys are the four ways to give a prompt, of which a harness may use one.
var PromptKeys = []string{"prompt", "prompt_file", "prompt_template", "prompt_template_file"}

// These end the Doc of a key that loads, but that the daemon does not act on.
const (
	notEnforced = " **Not enforced yet:** the daemon loads this limit, but does not apply it."
	noEffect    = " **No effect yet:** the daemon only loads it."
)

func kindValues(agentsOnly bool) []Value {
	var values []Value
	for _, kind := range pin.Kinds() {
		if kind.Program != "" || !agentsOnly {
			values = append(values, Value{kind.Name, kind.Doc})
		}
	}
	return values
}

const (
	hooksRelease = "v0.16.0"
	hookDoc      = "It has ten minutes, no shell, and the daemon's environment rather than env_file. " +
		"It also gets `HARNESS_NAME`, `HARNESS_WORKDIR`, `HARNESS_RUN_DATADIR` and the run's other variables"
)

// Harness is one supervised process.
var Harness = &Table{
	Name: "harness", Header: "[harness.NAME]", In: Scopes, Named: true, Parent: true,
	CheckName: noSlash, AnyNameInProject: true,
	Doc: "One agent or program that the daemon runs. It is resident unless it has a prompt, a schedule or triggers.",
	Keys: []Key{
		{
			Name: "harness", Space: TrimStrict, Required: true,
			Values: kindValues(false),
			Doc:    "What runs: an agent, a shell, or a command of your own.",
		},
		{
			Name: "prompt", Space: TrimStrict, Example: `"Describe the task here."`,
			Doc: "The instruction for a one-shot run, taken literally.",
		},
		{
			Name: "workdir", Role: FilePath, Placeholders: grammar.InWorkdir,
			Doc: "The working directory. Only a project file resolves a relative one against its own directory. " +
				"Since " + hooksRelease + ", a one-shot may have one for each run, as in `~/jobs/{{run.id}}`, " +
				"which the daemon creates.",
		},
		{
			Name: "schedule", Space: TrimStrict, Reach: UnsetInProject,
			Check: parsesWith(grammar.ParseSchedule), Code: diag.InvalidSchedule, Example: `"@daily"`,
			Doc: "When to fire: five cron fields, a word such as `@daily`, or `@every 90m`. " +
				"A leading `CRON_TZ=zone` sets the zone.",
		},
		{Name: "description", Doc: "Free text, shown in listings."},
		{Name: "enabled", Type: Bool, DefaultInWords: "false; true in a project file", Doc: "Start it with the daemon."},
		{Name: "model_pin", Type: SubTable, Table: Pin, Doc: Pin.Doc},
		{
			Name: "model", Space: TrimStrict, Check: oneToken,
			Doc: "The model id to hand to the client, with no guarantee of what is served. Not beside a pin.",
		},
		{
			Name: "args", Type: Strings,
			Doc: "Arguments for the kind's own executable, passed as written. Not beside a prompt.",
		},
		{
			Name: "argv", Type: Strings, Role: CommandLine, Placeholders: grammar.InArgv, Example: `["./run.sh"]`,
			Doc: "The whole command line of a command harness. Every element after the first may hold placeholders.",
		},
		{
			Name: "transcripts", Space: ExactOrUnset,
			Values: kindValues(true),
			Doc:    "The agent whose transcripts a command harness writes. A pin is attested through them.",
		},
		{
			Name: "triggers", Type: Strings, Space: Trim, Reach: NotInProject, Check: CheckTrigger,
			NotEmpty: true, Distinct: true, NamesSources: true,
			Doc: "The sources whose events fire it, each `channel.NAME` or `webhook.NAME`.",
		},
		{
			Name: "prompt_file", Space: TrimStrict, Role: ContentFile,
			Doc: "A file that holds the instruction, taken literally.",
		},
		{
			Name: "prompt_template", Space: TrimStrict, Placeholders: grammar.InPrompt,
			Doc: "The instruction, with `{{…}}` placeholders filled in for each run.",
		},
		{Name: "prompt_template_file", Space: TrimStrict, Role: ContentFile, Doc: "A file that holds such a template."},
		{
			Name: "source", Space: ExactOrUnset, Check: packageSource,
			Doc: "An installed package, as `STABLE/PACKAGE@SHA`, that supplies the keys not written here.",
		},
		{
			Name: "auto_accept", Type: Bool, Default: "false", Example: "true",
			Doc: "Let the agent act without asking for permission. pi and omp do not get it.",
		},
		{
			Name: "max_turns", Type: Integer, Min: "0", Default: "0",
			Doc: "The most turns that one run may take; 0 sets no limit. Only claude-code gets it.",
		},
		{
			Name: "quiet", Type: Bool, DefaultInWords: "true with a prompt",
			Doc: "Do not stream the agent's output. Only crush gets it.",
		},
		{
			Name: "system_prompt_file", Space: TrimStrict, Role: ContentFile,
			Doc: "A file with the system prompt of a claude-code run.",
		},
		{
			Name: "mcp_config", Space: TrimStrict, Role: ContentFile,
			Doc: "A file with the MCP servers of a claude-code run.",
		},
		{
			Name: "allowed_tools", Type: Strings, Space: Trim, Check: toolName,
			Doc: "The tools that a claude-code run may use without asking. With auto_accept it may use any.",
		},
		{
			Name: "env_file", Type: StringOrStrings, Role: FilePath, NotEmpty: true,
			Doc: "Files of environment variables; a later one overrides an earlier. A missing file is skipped.",
		},
		{
			Name: "restart", Space: ExactOrUnset, DefaultInWords: "no for a one-shot, else always",
			Doc: "Whether to start it again after it exits.",
			Values: []Value{
				{"no", "Never."},
				{"always", "After every exit."},
				{"unless-stopped", "After every exit, unless it was stopped by hand."},
				{"on-failure", "After a failure."},
			},
		},
		{
			Name: "restart_delay", Type: Integer, InSeconds: true, Min: "0", Default: "0",
			Doc: "Seconds to wait before a restart.",
		},
		{Name: "backend", Space: ExactOrUnset, Default: "native", Doc: "What hosts the process.", Values: []Value{
			{"native", "The daemon itself."}, {"tmux", "A tmux session."},
		}},
		{Name: "tmux_socket", Doc: "The name of the tmux socket."},
		{Name: "health_cmd", Space: TrimStrict, Example: `"./healthy.sh"`, Doc: "A command that probes its health."},
		{Name: "health_interval", Type: Duration, Positive: true, Default: "5m", Doc: "The time between two probes."},
		{
			Name: "health_failures", Type: Integer, Min: "1", Default: "3",
			Doc: "How many probes must fail before health_action is taken.",
		},
		{
			Name: "health_action", Space: TrimOrUnset, Default: "restart",
			Doc:    "What failed probes lead to.",
			Values: []Value{restartAction, notifyAction},
		},
		{
			Name: "stall_timeout", Type: Duration, Min: "0", Default: "0", Example: `"30m"`,
			Doc: "How long a resident harness may go without a successful model call; 0 turns the check off.",
		},
		{
			Name: "stall_action", Space: TrimOrUnset, Default: "notify",
			Doc:    "What a stall leads to.",
			Values: []Value{restartAction, notifyAction, {"none", "Do nothing."}},
		},
		{Name: "catch_up", Type: Bool, Reach: NotInProject, Default: "false", Doc: "Run for firings that were missed."},
		{
			Name: "timeout", Type: Duration, Reach: NotInProject, Min: "0", Default: "1h",
			Doc: "The longest that a fired run may take; 0 sets no limit.",
		},
		{
			Name: "on_overlap", Space: Trim, Reach: NotInProject, DefaultInWords: "queue with triggers, else skip",
			Doc: "What a firing does while a run is under way.",
			Values: []Value{
				{"skip", "It is dropped."},
				{"queue", "It waits its turn."},
				{"replace", "It ends the run and starts another."},
			},
		},
		{
			Name: "keep_runs", Type: Integer, Reach: NotInProject, Min: "1", Default: "20",
			Doc: "How many run records to keep.",
		},
		{
			Name: "pre_run", Type: Strings, Role: CommandLine, Placeholders: grammar.InPreRun, Check: notBlank,
			Since: hooksRelease, Example: `["./prepare.sh"]`,
			Doc: "A program and its arguments, run before each run of a one-shot. " +
				"If it fails, nothing is started and the run fails. " + hookDoc + ".",
		},
		{
			Name: "post_run", Type: Strings, Role: CommandLine, Placeholders: grammar.InPostRun, Check: notBlank,
			Since: hooksRelease, Example: `["./verify.sh"]`,
			Doc: "A program and its arguments, run after each run of a one-shot. " +
				"If it fails, a success becomes a failure. " + hookDoc +
				", among them `HARNESS_RUN_OUTCOME` and `HARNESS_RUN_EXIT_CODE`.",
		},
		{
			Name: "workdir_retain", Type: Integer, Min: "1", DefaultInWords: "keep all", Since: hooksRelease, Example: "10",
			Doc: "How many run directories stay, the current one among them. The daemon removes only those that it " +
				"made. It needs a workdir whose last element, and no other, has a placeholder.",
		},
		{
			Name: "operating_hours", Space: TrimStrict, Reach: UnsetInProject,
			Check: parsesWith(grammar.ParseHours), Code: diag.InvalidHours, Example: `"Mon-Fri 09:00-17:00"`,
			Doc: "Weekly windows in which it may run, such as `Mon-Fri 09:00-17:00; Sat 10:00-12:00`. " +
				"A leading `TZ=zone` sets the zone.",
		},
		{
			Name: "hours_shutdown", Space: Trim, Reach: NotInProject, Default: "graceful",
			Doc: "How it stops when a window closes.",
			Values: []Value{
				{"graceful", "It gets hours_shutdown_timeout to finish."},
				{"immediate", "It is stopped at once."},
			},
		},
		{
			Name: "hours_shutdown_timeout", Type: Duration, Reach: NotInProject, Positive: true,
			Default: "15m",
			Doc:     "The longest wait for a graceful stop.",
		},
		{
			Name: "harvest_trajectory", Type: Bool, Default: "false",
			Doc: "Make its transcripts readable over MCP." + noEffect,
		},
		{
			Name: "export_telemetry", Type: Bool, Reach: UnsetInProject, DefaultInWords: "export_all of [telemetry]",
			Doc: "Include it in telemetry.",
		},
		{
			Name: "mcp_allow", Type: Strings, Reach: UnsetInProject, Default: `["read"]`, Open: true,
			Doc: "The scopes of the daemon's MCP server that it may use." + noEffect,
			Values: []Value{
				{"read", "Operations that only look."},
				{"write", "Operations that change something."},
			},
		},
		{
			Name: "skill_paths", Type: Strings, Space: Trim, Role: FilePath, Check: notBlank,
			Doc: "Further directories of skills.",
		},
		{
			Name: "use_default_skill_paths", Type: Bool, Default: "true",
			Doc: "Also use the agent's own skill directories.",
		},

		{
			Name: "max_runs_per_day", Type: Integer, Reach: MainOnly, Min: "1",
			Doc: "The most starts in a budget day, restarts among them.",
		},
		{
			Name: "max_tokens", Type: Integer, Reach: MainOnly, Min: "1",
			Doc: "The most tokens that one prompted run may use." + notEnforced,
		},
		{
			Name: "max_cost_usd", Type: Amount, Reach: MainOnly, Positive: true,
			Doc: "The most dollars that one prompted run may cost." + notEnforced,
		},
		{
			Name: "daily_cost_usd", Type: Amount, Reach: MainOnly, Positive: true,
			Doc: "The most dollars that it may cost in a budget day." + notEnforced,
		},
		{
			Name: "quota_group", Reach: MainOnly, Check: groupName,
			Doc: "The name of a provider allowance that it shares with other harnesses.",
		},
		{
			Name: "quota_backoff", Type: Duration, Reach: MainOnly, Min: "1m", Default: "15m",
			Doc: "The first pause after a provider refuses for quota.",
		},
		{
			Name: "quota_backoff_max", Type: Duration, Reach: MainOnly, Positive: true, Max: "24h",
			Default: "6h",
			Doc:     "The longest such pause.",
		},

		{
			Name: "cmd", Space: TrimOrUnset, Status: Retired,
			Doc: `name the agent with harness, or use harness = "command" with argv`,
		},
		{Name: "agent", Space: TrimOrUnset, Status: Retired, Doc: "it is now called harness"},
	},
}

var (
	restartAction = Value{"restart", "Restart the harness."}
	notifyAction  = Value{"notify", "Run the [notify] command."}
)

// Profile is a group of harnesses.
var Profile = &Table{
	Name: "profile", Header: "[profile.NAME]", In: globalOnly, Named: true, Parent: true,
	Doc: "A group of harnesses that start and stop together.",
	Keys: []Key{
		{Name: "harnesses", Type: Strings, Doc: "The members, by name. None may have a schedule or triggers."},
		{Name: "autostart", Type: Bool, Default: "false", Doc: "Start the members with the daemon."},
		{Name: "description", Doc: "Free text."},
	},
}

// ProjectTable names a project.
var ProjectTable = &Table{
	Name: "project", Header: "[project]", In: []Scope{Project}, Headerless: true,
	Doc: "Marks and names a project file.",
	Keys: []Key{
		{
			Name: "name", Space: TrimOrUnset, DefaultInWords: "the directory's name",
			Doc: "The prefix of the project's harnesses, as in `name/harness`.",
		},
	},
}
