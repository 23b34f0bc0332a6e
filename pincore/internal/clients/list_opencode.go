package clients

import "sync"

// opencode describes version 1.19.
var opencode = sync.OnceValue(func() *client {
	// It hands an agent's unknown keys to the provider.
	agent := listOf(is(namesModel, "model"), is(harmless, `
		name description prompt template mode agent subtask variant temperature top_p tools permission permissions
		steps maxSteps disable disabled hidden color reasoningEffort textVerbosity argument-hint`))
	const plainOptions = "apiKey timeout headerTimeout chunkTimeout setCacheKey"
	route := listOf(
		section("options", is(setsBaseURL, "baseURL"), is(harmless, plainOptions), is(outranks, "*")),
		is(harmless, "name env whitelist blacklist"),
		is(outranks, "*"),
	)
	settings := listOf(
		is(namesModel, "model small_model"),
		section("provider providers",
			row{holdsProvider, "openrouter litellm", route},
			section("*", section("options", is(harmless, plainOptions)), is(harmless, "name")),
		),
		section("agent agents mode command commands", row{holdsKeys, "*", agent}),
		anyServer("mcp lsp formatter"),
		is(loadsCode, "plugin plugins"),
		is(harmless, `
			$schema theme tui keybinds layout username logLevel autoupdate snapshot shell server watcher compaction
			permission permissions tools tool_output instructions skills attachment default_agent reference references
			disabled_providers enabled_providers`),
	)
	sources := []source{
		{".env", nil, false},
		{".opencode/agent/", agent, true},
		{".opencode/agents/", agent, true},
		{".opencode/command/", agent, true},
		{".opencode/commands/", agent, true},
		{".opencode/mode/", agent, true},
		{".opencode/modes/", agent, true},
		{".opencode/plugin/", nil, true},
		{".opencode/plugins/", nil, true},
		{".opencode/opencode.jsonc", settings, true},
		{".opencode/opencode.json", settings, true},
		{"opencode.jsonc", settings, true},
		{"opencode.json", settings, true},
	}
	return &client{
		flags: listOf(
			is(namesModel, "--model -m"),
			is(changesDirectory, "--dir"),
			is(harmlessSwitch, `
				--continue -c --fork --auto --dangerously-skip-permissions --thinking --interactive -i --print-logs
				--pure --mdns --mini --no-replay --help -h --version -v`),
			is(harmless, `
				--session -s --prompt --agent --command --format --file -f --title --variant --log-level --port
				--hostname --mdns-domain --cors --replay-limit --password -p --username -u`),
		),
		variables: listOf(
			row{holdsJSON, "OPENCODE_CONFIG_CONTENT", settings},
			is(movesSettings, "OPENCODE_CONFIG OPENCODE_CONFIG_DIR"),
			is(harmless, `
				OPENCODE_API_KEY OPENCODE_DISABLE_* OPENCODE_SERVER_* OPENCODE_PERMISSION OPENCODE_LOG_LEVEL
				OPENCODE_PRINT_LOGS OPENCODE_PURE OPENCODE_CLIENT OPENCODE_TUI_CONFIG OPENCODE_GIT_BASH_PATH
				OPENCODE_ENABLE_QUESTION_TOOL OPENCODE_EXPERIMENTAL_BASH_* OPENCODE_EXPERIMENTAL_DISABLE_*
				OPENCODE_EXPERIMENTAL_LSP_* OPENCODE_EXPERIMENTAL_OUTPUT_TOKEN_MAX OPENCODE_EXPERIMENTAL_PLAN_MODE`),
			is(unknown, "OPENCODE_* XDG_CONFIG_HOME"),
		),
		remoteCommands: []string{"attach"},
		sources:        sources,
		needsRoute:     true,
	}
})
