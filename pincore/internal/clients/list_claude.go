package clients

import "sync"

// claudeCode describes version 2.1.358.
var claudeCode = sync.OnceValue(func() *client {
	hooks := section("hooks", section("*",
		is(harmless, "matcher"),
		section("hooks",
			is(runsLine, "command"),
			is(sendsToURL, "url"),
			is(namesModel, "model"),
			is(harmless, "type timeout prompt async asyncRewake once if shell statusMessage headers allowedEnvVars"),
		),
	))
	agent := listOf(hooks, anyServer("mcpServers"), is(namesModel, "model"), is(harmless, `
		name description prompt tools disallowedTools allowed-tools color skills initialPrompt maxTurns background
		memory effort permissionMode isolation autoCompactWindow omitClaudeMd version author tags category`))
	// Skills are shared among agents, and have many keys that this one ignores.
	skill := listOf(hooks, is(namesModel, "model"), is(harmless, "*"))
	servers := listOf(anyServer("mcpServers"), is(harmless, "$schema"))
	settings := claudeSettings(hooks)
	return &client{
		flags:          claudeFlags(settings, servers, listOf(row{holdsKeys, "*", agent})),
		variables:      claudeVariables(),
		remoteCommands: []string{"gateway", "ultrareview", "attach"},
		sources: []source{
			{".claude/settings.local.json", settings, false},
			{".claude/settings.json", settings, false},
			{".mcp.json", servers, true},
			{".claude/agents/", agent, true},
			{".claude/commands/", skill, true},
			{".claude/skills/", skill, true},
		},
	}
})

func claudeFlags(settings, servers, agents *names) *names {
	return listOf(
		is(namesModel, "--model --fallback-model --advisor"),
		is(loadsCode, "--plugin-dir --plugin-url"),
		row{holdsJSON, "--settings", settings},
		row{holdsJSON, "--mcp-config", servers},
		row{holdsJSON, "--agents", agents},
		is(harmlessSwitch, `
			--print -p --continue -c --resume -r --debug -d --help -h --version -v --worktree -w --verbose --bare
			--dangerously-skip-permissions --allow-dangerously-skip-permissions --remote-control --rc --brief --chrome
			--no-chrome --ide --tmux --bg --background --fork-session --from-pr --disable-slash-commands --restricted
			--safe-mode --strict-mcp-config --no-session-persistence --include-hook-events --include-partial-messages
			--replay-user-messages --forward-subagent-text --prompt-suggestions --ax-screen-reader --debug-to-stderr
			--exclude-dynamic-system-prompt-sections --init --init-only --maintenance --mcp-debug --enable-auto-mode`),
		is(harmless, `
			--add-dir --agent --allowedTools --allowed-tools --disallowedTools --disallowed-tools --tools --name -n
			--system-prompt --system-prompt-file --append-system-prompt --append-system-prompt-file --session-id
			--system-prompt-snapshot --autocompact --betas --channels --debug-file --effort --file --input-format
			--output-format --json-schema --max-budget-usd --max-turns --max-thinking-tokens --task-budget --thinking
			--thinking-display --permission-mode --permission-prompts --permission-prompt-tool --setting-sources
			--remote-control-session-name-prefix --resume-session-at --teammate-mode`),
	)
}

func claudeVariables() *names {
	return listOf(
		is(setsBaseURL, "ANTHROPIC_BASE_URL"),
		is(switchesCloud, `
			CLAUDE_CODE_USE_BEDROCK CLAUDE_CODE_USE_VERTEX CLAUDE_CODE_USE_FOUNDRY CLAUDE_CODE_USE_MANTLE
			CLAUDE_CODE_USE_ANTHROPIC_AWS CLAUDE_CODE_USE_ANTHROPIC_GOOGLE_CLOUD`),
		is(namesDefaultModel, "ANTHROPIC_MODEL ANTHROPIC_DEFAULT_MODEL"),
		is(namesModel, `
			ANTHROPIC_DEFAULT_*_MODEL ANTHROPIC_SMALL_FAST_MODEL CLAUDE_CODE_SUBAGENT_MODEL CLAUDE_CODE_AUTO_MODE_MODEL
			CLAUDE_CODE_BG_CLASSIFIER_MODEL CLAUDE_CODE_WEB_SEARCH_MODEL CLAUDE_CODE_WORKFLOW_SUBAGENT_MODEL`),
		is(harmless, `
			ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN ANTHROPIC_BETAS ANTHROPIC_LOG CLAUDE_CODE_OAUTH_TOKEN
			CLAUDE_CODE_DISABLE_* CLAUDE_CODE_MAX_* CLAUDE_CODE_FILE_READ_* CLAUDE_CODE_IDE_* CLAUDE_CODE_HIDE_*
			CLAUDE_CODE_GLOB_* CLAUDE_CODE_OTEL_* CLAUDE_CODE_RETRY_* CLAUDE_*_TIMEOUT_MS CLAUDE_*_TTL_MS
			CLAUDE_CODE_ENABLE_TELEMETRY CLAUDE_CODE_ENABLE_TASKS CLAUDE_CODE_ENABLE_PROMPT_SUGGESTION
			CLAUDE_CODE_EFFORT_LEVEL CLAUDE_CODE_TMPDIR CLAUDE_CODE_SHELL CLAUDE_CODE_GIT_BASH_PATH
			CLAUDE_CODE_NO_FLICKER CLAUDE_CODE_SCROLL_SPEED CLAUDE_CODE_ACCESSIBILITY CLAUDE_CODE_SYNTAX_HIGHLIGHT
			CLAUDE_CODE_TASK_LIST_ID CLAUDE_CODE_AUTO_CONNECT_IDE CLAUDE_CODE_AUTO_COMPACT_WINDOW CLAUDE_CODE_SIMPLE
			CLAUDE_CODE_SAFE_MODE CLAUDE_CODE_ATTRIBUTION_HEADER CLAUDE_CODE_PROMPT_CACHE_TTL CLAUDE_CODE_DEBUG_*
			CLAUDE_CODE_EXPERIMENTAL_AGENT_TEAMS CLAUDE_CODE_SUBPROCESS_ENV_SCRUB CLAUDE_CODE_EXIT_AFTER_STOP_DELAY
			CLAUDE_CODE_USE_POWERSHELL_TOOL CLAUDE_CODE_USE_NATIVE_FILE_SEARCH CLAUDE_CODE_NO_MODEL_FALLBACK
			CLAUDE_CODE_SKIP_PROMPT_HISTORY CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD
			CLAUDE_AUTOCOMPACT_PCT_OVERRIDE CLAUDE_BASH_* CLAUDE_PROJECT_DIR`),
		// OTEL_LOG_USER_PROMPTS and its like add the conversation to the telemetry.
		is(unknown, "CLAUDE_* OTEL_LOG_*"),
		is(harmless, "OTEL_LOG_LEVEL"),
	)
}

func claudeSettings(hooks row) *names {
	return listOf(
		hooks,
		is(holdsVariables, "env"),
		is(namesDefaultModel, "model"),
		is(namesModel, "fallbackModel advisorModel"),
		is(outranks, "modelOverrides"),
		section("enabledPlugins", is(loadsCode, "*")),
		is(runsLine, "apiKeyHelper otelHeadersHelper awsAuthRefresh awsCredentialExport gcpAuthRefresh"),
		section("statusLine subagentStatusLine fileSuggestion", is(runsLine, "command"), is(harmless, "*")),
		is(harmless, `
			$schema permissions sandbox autoMode attribution* includeCoAuthoredBy includeGitInstructions worktree agent
			respectGitignore cleanupPeriodDays availableModels enforceAvailableModels deniedModels allowedProviders
			enableAllProjectMcpServers enabledMcpjsonServers allowedMcpServers deniedMcpServers allowedHttpHookUrls
			httpHookAllowedEnvVars extraKnownMarketplaces strictKnownMarketplaces blockedMarketplaces
			allowManaged* disable* show* spinner* skill* autoCompact* autoMemory* feedback* terminal* *NotifEnabled
			defaultShell bashOutputMaxChars taskOutputMaxChars prUrlTemplate forceLoginMethod forceLoginOrgUUID
			outputStyle viewMode defaultView language theme tui editorMode keybindingFlavor verbose spellcheck
			syntaxHighlightingDisabled prefersReducedMotion maxProseWidth timeFormat timeZone autoScrollEnabled
			preferredNotifChannel companyAnnouncements promptSuggestionEnabled emojiCompletionEnabled todoFeatureEnabled
			alwaysThinkingEnabled effortLevel maxEffortLevel lockedEffortLevel promptCacheTtl subagentPromptCacheTtl
			autoUpdates autoUpdatesChannel minimumVersion plansDirectory claudeMd claudeMdExcludes teammateMode
			fileCheckpointingEnabled skipWebFetchPreflight skipDangerousModePermissionPrompt skipAutoPermissionPrompt
			useAutoModeDuringPlan remoteControlAtStartup askUserQuestionTimeout allowedTools ignorePatterns`),
	)
}
