package schema

import "github.com/pin-lsp/pin-lsp/pincore/diag"

// Telemetry configures OpenTelemetry export.
var Telemetry = &Table{
	Name: "telemetry", Header: "[telemetry]", In: globalOnly,
	Doc: "Export of logs and traces over OTLP, or to a file.",
	Keys: []Key{
		{Name: "logs", Type: Bool, Default: "false", Doc: "Export logs."},
		{Name: "traces", Type: Bool, Default: "false", Doc: "Export traces."},
		{
			Name: "endpoint", Space: TrimOrUnset, Check: serviceURL,
			Doc: "The collector's base URL, with no user name or password.",
		},
		{
			Name: "export_all", Type: Bool, Default: "false",
			Doc: "Also export harnesses that do not set export_telemetry.",
		},
		{Name: "omit_prompts", Type: Bool, Default: "false", Doc: "Keep prompts out of what is exported."},
		{
			Name: "events_file", Space: TrimStrict, Role: FilePath,
			Doc: "A local file that receives the events as JSON lines.",
		},
		{Name: "env_file", Space: TrimStrict, Role: FilePath, Doc: "A file of OTEL_EXPORTER_OTLP_* variables."},
		{
			Name: "compression", Space: Trim, Default: "none",
			Doc:    "How requests are compressed.",
			Values: []Value{{"none", "Not at all."}, {"gzip", "With gzip."}},
		},
		{Name: "timeout", Type: Duration, Positive: true, Default: "10s", Doc: "The longest that one request may take."},
		{
			Name: "batch_interval", Type: Duration, Positive: true, Default: "5s",
			Doc: "How long a batch that is not full waits.",
		},
		{
			Name: "idle_flush", Type: Duration, Positive: true, Default: "5m",
			Doc: "How long a session must be idle before its trace goes out.",
		},
		{
			Name: "shutdown_timeout", Type: Duration, Positive: true, Default: "5s",
			Doc: "How long the last flush may take.",
		},
		{
			Name: "queue_size", Type: Integer, Min: "1", Max: "16384", Default: "2048",
			Doc: "How many items of each signal may wait.",
		},
		{
			Name: "batch_size", Type: Integer, Min: "1", Max: "4096", Default: "512",
			Doc: "How many items go in one request.",
		},
		{
			Name: "events_file_max_mb", Type: Integer, Min: "1", Max: "10240", Default: "100",
			Doc: "The size in MB at which events_file is rotated.",
		},
		{
			Name: "events_file_keep", Type: Integer, Min: "1", Max: "100", Default: "5",
			Doc: "How many rotated files to keep.",
		},
		{
			Name: "headers", Type: Any, Role: Secret, Status: Retired,
			Doc: "they hold credentials, so set OTEL_EXPORTER_OTLP_HEADERS in env_file",
		},
	},
}

// Notify runs a command on events.
var Notify = &Table{
	Name: "notify", Header: "[notify]", In: globalOnly,
	Doc: "A command that the daemon runs when a harness needs attention.",
	Keys: []Key{
		{
			Name: "command", Type: Strings, Role: CommandLine, Required: true, NotEmpty: true,
			Example: `["/usr/local/bin/notify"]`,
			Doc:     "A program, by its absolute path, and its arguments. No shell is involved.",
		},
		{
			Name: "events", Type: Strings, Space: Trim, NotEmpty: true, Distinct: true,
			DefaultInWords: "all but run_failed",
			Doc:            "The events to run it for.",
			Values: []Value{
				{"failed", "The daemon has stopped restarting a harness."},
				{"flapping", "A harness keeps crashing."},
				{"loop_stopped", "A harness was stopped for repeating its tool calls."},
				{"session_rotated", "A stuck session was replaced."},
				{"run_failed", "A fired run failed or ran out of time."},
				{"intent_lost", "An autostart harness was found switched off at start-up."},
				{"parked", "A harness was paused because its quota ran out."},
				{"stalled", "A harness made no progress for stall_timeout."},
				{"health", "Too many health probes failed."},
				{"recovered", "A harness that was reported is well again."},
			},
		},
		{
			Name: "timeout", Type: Duration, Min: "1s", Max: "5m", Default: "15s",
			Doc: "The longest that the command may take.",
		},
		{
			Name: "cooldown", Type: Duration, Min: "0", Max: "24h", Default: "15m",
			Doc: "The least time between two reports of one event for one harness; 0 sets none.",
		},
	},
}

// Ledger configures the record of runs.
var Ledger = &Table{
	Name: "ledger", Header: "[ledger]", In: globalOnly,
	Doc: "The record of runs.",
	Keys: []Key{
		{Name: "trace_url", Check: traceURL, Doc: "A link to a run's trace, in which `{trace_id}` is filled in."},
	},
}

// ModelAPI is the API for the daemon's own model calls.
var ModelAPI = &Table{
	Name: "model_api", Header: "[model_api]", In: globalOnly,
	Doc: "An OpenAI-style API for the daemon's own model calls.",
	Keys: []Key{
		{
			Name: "base_url", Space: TrimOrUnset, Required: true, Check: webURL,
			Example: `"https://api.example/v1"`,
			Doc:     "The root of the API.",
		},
		{
			Name: "api_key", Space: TrimStrict, Role: Secret, Check: secretReference,
			Code: diag.InvalidSecret, Example: `"${MODEL_API_KEY}"`,
			Doc: "One `${NAME}` reference into env_file, never the key itself.",
		},
		{
			Name: "env_file", Space: TrimStrict, Role: FilePath, Example: `"secrets.env"`,
			Doc: "The file that defines the key.",
		},
		{Name: "chat_model", Space: TrimOrUnset, Doc: "The model to use by default."},
		{Name: "utility_model", Space: TrimOrUnset, Doc: "A small model for housekeeping."},
		{Name: "embedding_model", Space: TrimOrUnset, Doc: "The model that makes embeddings."},
	},
}

// Skills configures how skills are kept.
var Skills = &Table{
	Name: "skills", Header: "[skills]", In: globalOnly,
	Doc: "How skills are summarised and retired.",
	Keys: []Key{
		{
			Name: "summary_max_chars", Type: Integer, Min: "200", Max: "5000", Default: "1000",
			Doc: "The longest summary of a skill.",
		},
		{
			Name: "retire_grace_days", Type: Integer, Min: "0", Default: "30",
			Doc: "For how many days a new skill cannot be retired.",
		},
		{
			Name: "retire_window_days", Type: Integer, Min: "0", Default: "60",
			Doc: "After how many unused days a skill is retired.",
		},
	},
}

var (
	remoteKey = Key{
		Name: "remote", Space: TrimOrUnset, Required: true, Example: `"https://forge.example/owner/name.git"`,
		Doc: "The Git repository.",
	}
	publicKey = Key{Name: "public", Type: Bool, Default: "true", Doc: "Treat the repository as public."}
)

// SkillRepo is a repository of skills.
var SkillRepo = &Table{
	Name: "skill_repo", Header: "[skill_repo.NAME]", In: globalOnly, Named: true, CheckName: noSlash,
	Doc: "A repository of skills to serve to harnesses.",
	Keys: []Key{
		remoteKey,
		{Name: "path", Space: Trim, Check: notBlank, Default: "skills", Doc: "The directory of skills within it."},
		{
			Name: "serve_to", Type: Strings, Space: Trim, Check: notBlank, NotEmpty: true, Default: `["*"]`,
			Doc: "Selectors for the harnesses that get these skills.",
		},
		publicKey,
	},
}

// Stable is a trusted source of packages.
var Stable = &Table{
	Name: "stable", Header: "[stable.NAME]", In: globalOnly, Named: true, CheckName: packageName,
	Doc:  "A repository that is trusted to supply agent packages.",
	Keys: []Key{remoteKey, publicKey},
}
