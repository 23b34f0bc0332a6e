package schema

import "github.com/pin-lsp/pin-lsp/pincore/internal/grammar"

// Server holds the daemon's listeners and its drop-in directory.
var Server = &Table{
	Name: "server", Header: "[server]", In: globalOnly,
	Doc: "SSH access, the metrics and webhook listeners, and the drop-in directory.",
	Keys: []Key{
		{
			Name: "harness_d", Space: TrimOrUnset, Role: FilePath,
			Doc: "A directory whose .toml files add harnesses, channels and webhooks.",
		},
		{Name: "enabled", Type: Bool, Default: "false", Doc: "Accept SSH connections."},
		{Name: "listen", Space: TrimOrUnset, Default: "127.0.0.1:2222", Doc: "The SSH address."},
		{
			Name: "authorized_keys", Type: Strings, Space: Trim, EntriesHaveSpaces: true,
			Doc: "Public keys that get full access.",
		},
		{
			Name: "authorized_keys_file", Space: TrimOrUnset, Role: FilePath,
			Example: `"~/.ssh/authorized_keys"`,
			Doc:     "A file of such keys.",
		},
		{Name: "host_key", Space: TrimOrUnset, Role: FilePath, Doc: "The path of the SSH host key."},
		{Name: "key", Type: TableArray, Table: ServerKey, Doc: ServerKey.Doc},
		{
			Name: "metrics_listen", Space: TrimOrUnset, Check: metricsAddress, DefaultInWords: "a loopback address",
			Doc: "The host:port that serves Prometheus metrics, or `off`.",
		},
		{
			Name: "metrics_token_file", Space: TrimOrUnset, Role: FilePath,
			Doc: "A file with the token that guards the metrics.",
		},
		{
			Name: "webhook_listen", Space: TrimOrUnset, Check: webhookAddress, Example: `"127.0.0.1:8080"`,
			Doc: "The host:port that serves webhooks. Without it none is served.",
		},
		{
			Name: "webhook_tls_cert_file", Space: TrimOrUnset, Role: FilePath, Example: `"webhook.crt"`,
			Doc: "The TLS certificate of the webhook listener.",
		},
		{
			Name: "webhook_tls_key_file", Space: TrimOrUnset, Role: FilePath, Example: `"webhook.key"`,
			Doc: "The private key of that certificate.",
		},
	},
}

// ServerKey is one SSH key with its rights.
var ServerKey = &Table{
	Name: "key", Header: "[[server.key]]",
	Doc: "A public key with rights of its own. The file must also have a [server] header.",
	Keys: []Key{
		{Name: "key", Space: TrimOrUnset, Required: true, Example: `"ssh-ed25519 AAAA…"`, Doc: "The public key."},
		{Name: "read_only", Type: Bool, Default: "false", Doc: "Its owner may watch, but not type."},
	},
}

// Daemon holds the daemon's own settings.
var Daemon = &Table{
	Name: "daemon", Header: "[daemon]", In: globalOnly,
	Doc: "Settings of the daemon itself. Its flags and environment override them.",
	Keys: []Key{
		{Name: "watch_config", Type: Bool, Default: "true", Doc: "Reload whenever this file changes."},
		{
			Name: "socket", Check: CheckAbsolute, DefaultInWords: "a per-user path",
			Doc: "The absolute path of the control socket.",
		},
		{
			Name: "log_file", Role: FilePath, Check: CheckAbsolute, DefaultInWords: "standard error",
			Doc: "The absolute path of the daemon's log.",
		},
		{Name: "log_level", AnyCase: true, Default: "info", Doc: "How much to log.", Values: []Value{
			{"debug", "Everything."},
			{"info", "Ordinary events and worse."},
			{"warn", "Warnings and errors."},
			{"error", "Only errors."},
		}},
		{Name: "scrollback", Type: Integer, Min: "1", Doc: "How many lines of output to keep."},
		{
			Name: "scrollback_bytes", Type: Size, Min: "64KiB", Max: "1GiB",
			Doc: "How many bytes of output to keep, such as `4MiB`.",
		},
		{Name: "compress_logs", Type: Bool, Doc: "Compress logs once they are finished."},
		{
			Name: "memory_limit", Type: Size, AcceptsFloat: true, Min: "0",
			Doc: "A soft limit on the daemon's memory, such as `2GiB`; 0 sets none.",
		},
		{Name: "pprof_addr", Space: TrimOrUnset, Check: profilerAddress, Doc: "A loopback host:port for the profiler."},
		{Name: "otel_endpoint", Type: Any, Status: Retired, Doc: "set endpoint in [telemetry]"},
	},
}

// Budget holds daemon-wide limits.
var Budget = &Table{
	Name: "budget", Header: "[budget]", In: globalOnly, Headerless: true,
	Doc: "Limits on cost and concurrency across all harnesses.",
	Keys: []Key{
		{
			Name: "day_starts", Space: Trim, Check: grammar.CheckDayStart, Default: "00:00",
			Doc: "When a budget day begins, as HH:MM. A leading `TZ=zone` sets the zone.",
		},
		{Name: "max_concurrent", Type: Integer, Min: "1", Doc: "The most triggered runs at one time." + notEnforced},
		{
			Name: "daily_cost_usd", Type: Amount, Positive: true,
			Doc: "The most dollars that all harnesses together may cost in a day." + notEnforced,
		},
		{Name: "prices", Type: TableMap, Table: price, Doc: "Token prices, by model." + pricesUnused},
		{Name: "group", Type: TableMap, Table: group, Doc: "Limits, by quota group."},
	},
}

const pricesUnused = " **Not enforced yet:** the daemon applies no limit on cost."

var price = &Table{
	Name: "prices", Header: "[budget.prices.MODEL]", Named: true, CheckName: priceName,
	Doc: "What a model costs, in dollars per million tokens. Put a name with a dot or a slash in quotes." +
		pricesUnused,
	Keys: []Key{
		{Name: "input_per_mtok", Type: Amount, Required: true, Min: "0", Example: "1.0", Doc: "The price of input."},
		{Name: "output_per_mtok", Type: Amount, Required: true, Min: "0", Example: "1.0", Doc: "The price of output."},
		{Name: "cache_write_per_mtok", Type: Amount, Min: "0", Default: "0", Doc: "The price of writing to the cache."},
		{Name: "cache_read_per_mtok", Type: Amount, Min: "0", Default: "0", Doc: "The price of reading from the cache."},
	},
}

var group = &Table{
	Name: "group", Header: "[budget.group.NAME]", Named: true, CheckName: groupName,
	Doc: "A limit for the harnesses with this quota_group.",
	Keys: []Key{
		{
			Name: "max_concurrent", Type: Integer, Required: true, Min: "1", Example: "1",
			Doc: "The most triggered runs of the group at one time." + notEnforced,
		},
	},
}
