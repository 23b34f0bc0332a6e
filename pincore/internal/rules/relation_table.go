package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

var (
	prompted  = set(schema.PromptKeys...).called("a prompt")
	fired     = set("schedule", "triggers").called("a schedule or triggers")
	isCommand = is("harness", pin.Command)
)

// declaredRelations lists a kind's relations in the order in which they are checked.
// A key that one of them refuses escapes the rest.
func declaredRelations(kind *schema.Table) []relation {
	switch kind {
	case schema.Harness:
		return harnessRelations()
	case schema.PackagedHarness:
		return packagedHarnessRelations()
	case schema.Pin:
		return pinRelations()
	case schema.Webhook:
		return webhookRelations()
	case schema.Server:
		return serverRelations()
	case schema.MergeTrain:
		return mergeTrainRelations()
	case schema.ModelAPI:
		return modelAPIRelations()
	}
	return nil
}

func harnessRelations() []relation {
	const onePrompt = "a harness has one prompt"
	const oneShot = "without one the agent runs interactively, and takes its options from args"
	const hookOfRun = "a hook belongs to a run that ends, and this harness is resident"
	const directoryOfRun = "with {{ in it, workdir is made for each run that ends, and this harness is resident"
	// A one-shot is runnable and, if it is a command, fired. Each half is a relation, to ask for just what is missing.
	runnable := either(prompted, isCommand).called(prompted.name)
	firedIfCommand := either(fired, not(isCommand)).called(fired.name)
	isGeneric := is("harness", pin.Generic)
	whenTemplated := subject{keys: []string{"workdir"}, test: isTemplated}
	hasTemplatedWorkdir := anyKey(isTemplated, "workdir").called("a workdir with a placeholder")
	byChannel := hasEntry("triggers", func(entry string) bool { return strings.HasPrefix(entry, "channel.") })
	canMissFirings := either(set("schedule", "operating_hours"), byChannel).
		called("a schedule, a channel trigger or operating_hours")
	stallChecked := anyKey(func(field *config.Field) bool {
		timeout, fault := quantityOf(field)
		return fault != nil || timeout != 0
	}, "stall_timeout").called("a stall_timeout above 0")

	return []relation{
		whenSet(schema.PromptKeys...).excludes(is("harness", pin.Generic, pin.Command), "only an agent takes a prompt").
			helped("use an agent kind, or remove the prompt"),
		whenPresent("argv").needs(isCommand, "other kinds run their own program").helped(`set harness = "command"`),
		whenSet("transcripts").needs(isCommand, "an agent's transcripts are known already").
			helped(`set harness = "command"`),
		whenPresent("args").excludes(isCommand, "argv is its whole command line").
			helped("put the program and its arguments in argv").fixed(argsAsArgv),
		isCommand.requires("it is the command line to run", "argv"),
		whenPresent("auto_accept", "max_turns", "quiet").
			excludes(isCommand, "it is an agent's option, and a command takes its options from argv"),
		whenSet("prompt_file").excludes(set("prompt"), onePrompt).helped("keep one of the two"),
		whenSet("prompt_template").excludes(set("prompt", "prompt_file"), onePrompt).helped("keep one of the two"),
		whenSet("prompt_template_file").excludes(set("prompt", "prompt_file", "prompt_template"), onePrompt).
			helped("keep one of the two"),
		whenSet("args").excludes(prompted, "the daemon writes a prompted run's arguments itself").
			helped("remove args, or the prompt"),

		whenSet("model").excludes(present("model_pin"), "the pin supplies the model").coded(diag.PinModelConflict).
			helped("remove model, and name the model in model_pin").costing(pin.NotAppliedYet),
		both(isCommand, anyKey(isPresent, "model_pin")).
			requires("a command's pin is attested only through the transcripts of the agent that it runs",
				"transcripts").coded(diag.PinTranscripts),
		whenSet("model").needs(runnable, oneShot),
		whenTrue("auto_accept").needs(prompted, oneShot),
		whenPresent("max_turns", "quiet").needs(prompted, oneShot),
		whenSet("system_prompt_file", "mcp_config", "allowed_tools").
			needs(is("harness", pin.ClaudeCode), "no other kind takes it").helped("switch to that kind"),
		whenSet("system_prompt_file", "mcp_config", "allowed_tools").needs(prompted, oneShot),
		whenPresent("max_tokens", "max_cost_usd").
			excludes(isCommand, "a cap on one run needs a prompt, even where the command is fired").
			helped("use daily_cost_usd or max_runs_per_day"),
		whenPresent("max_tokens", "max_cost_usd").needs(prompted, "it caps one prompted run"),

		whenPresent("health_interval", "health_failures").needs(set("health_cmd"), "nothing is probed without it"),
		whenSet("health_action").needs(set("health_cmd"), "nothing is probed without it"),

		whenSet("schedule", "triggers").needs(runnable, "a firing starts a run that ends, and this harness is resident"),
		whenSet("pre_run", "post_run").excludes(isGeneric, "a hook belongs to a run that ends, and a shell is resident").
			helped(`remove it, or use harness = "command" with a schedule or triggers`),
		whenSet("pre_run", "post_run").needs(runnable, hookOfRun),
		whenSet("pre_run", "post_run").needs(firedIfCommand, hookOfRun),
		whenTemplated.excludes(isGeneric, directoryOfRun).helped("take the placeholders out of workdir"),
		whenTemplated.needs(runnable, directoryOfRun).helped("add a prompt, take out the placeholders"),
		whenTemplated.needs(firedIfCommand, directoryOfRun).
			helped("add a schedule or triggers, take out the placeholders"),
		whenPresent("workdir_retain").needs(hasTemplatedWorkdir, "without one all runs share a directory").
			helped("end workdir with /{{run.id}}").fixed(directoryPerRun),
		whenTrue("enabled").excludes(fired, "autostart would run it outside its firings").
			helped("remove enabled, which a fired harness does not need").needless(),
		whenOneOf("restart", "always", "unless-stopped").
			excludes(fired, "a finished run would be started again at once").
			helped(`remove restart, or use "on-failure"`).needless(),
		whenPresent("timeout", "on_overlap", "keep_runs").needs(fired, "it governs fired runs only"),
		whenPresent("catch_up").needs(fired, "it governs fired runs only"),
		whenPresent("catch_up").
			needs(canMissFirings, "webhooks alone leave nothing to catch up on"),
		whenPresent("stall_timeout", "stall_action").excludes(fired, "stalls are watched in resident harnesses only").
			helped("remove it, and limit the run with timeout"),
		whenPresent("stall_action").needs(stallChecked, "no stall is noticed without it"),

		whenSet("operating_hours").excludes(set("schedule"), "the schedule already says when it runs").
			helped("put the hours in the schedule"),
		whenPresent("hours_shutdown", "hours_shutdown_timeout").
			excludes(set("triggers"), "a triggered run is not stopped at closing time"),
		whenPresent("hours_shutdown", "hours_shutdown_timeout").
			needs(set("operating_hours"), "it says how to stop when they end"),
	}
}

func pinRelations() []relation {
	onAnthropic := is("route", pin.Anthropic)
	return []relation{
		whenPresent("gateway_model", "gateway_url").
			excludes(is("route", pin.OpenRouter, pin.Anthropic), "only litellm has a gateway").coded(diag.PinGateway).
			helped(`remove it, or set route = "litellm"`).fixed(useGateway).needlessIf(isBlank),
		whenPresent("providers").excludes(onAnthropic, "Anthropic itself is the only provider").coded(diag.PinProviders).
			needlessIf(listsOnlyAnthropic),
		whenOneOf("data_policy", pin.ZeroRetention, pin.DenyCollection).
			excludes(onAnthropic, "retention there is an agreement on your account, which the daemon cannot request").
			coded(diag.PinDataPolicy).
			helped(`leave data_policy at "provider-default", and arrange retention with Anthropic`).fixed(dropDataPolicy),
		is("route", pin.OpenRouter).requires("on openrouter a pin names who may serve the model", "providers").
			coded(diag.PinProviders).fixed(servingProviders),
		is("route", pin.LiteLLM).
			requires("on litellm a pin names the gateway, and the alias to ask it for", "gateway_model", "gateway_url").
			coded(diag.PinGateway),
	}
}

func webhookRelations() []relation {
	custom, hmac := is("verify", schema.Bearer, schema.HMAC), is("verify", schema.HMAC)
	return []relation{
		whenPresent("signature_header", "signature_prefix").
			excludes(not(hmac), "that scheme settles how deliveries are signed"),
		whenPresent("event_header", "delivery_header").
			excludes(not(custom), "that scheme settles which headers are read"),
		hmac.requires("hmac-sha256 has no usual header for the signature", "signature_header"),
		both(custom, set("events")).requires("events can only be filtered by a header that names them", "event_header"),
	}
}

func serverRelations() []relation {
	const pair = "TLS takes a certificate and its key"
	listsKey := hasEntry("authorized_keys", func(key string) bool { return key != "" })
	hasKey := either(set("authorized_keys_file", "key"), listsKey).
		called("authorized_keys, authorized_keys_file or a [[server.key]]")
	return []relation{
		whenTrue("enabled").needs(hasKey, "nobody could log in").helped("add a key"),
		whenSet("webhook_tls_cert_file").needs(set("webhook_tls_key_file"), pair),
		whenSet("webhook_tls_key_file").needs(set("webhook_tls_cert_file"), pair),
	}
}

func mergeTrainRelations() []relation {
	const running = "the train is enabled"
	hasRepo := func(onGitHub bool) condition {
		isThere := func(repo string) bool { return schema.IsOnGitHub(repo) == onGitHub }
		return anyKey(func(field *config.Field) bool {
			return field.State == config.Valid && slices.ContainsFunc(field.List(), isThere)
		}, "repos")
	}
	enabled := set("enabled").called(running)
	return []relation{
		enabled.requires(running, "repos"),
		both(enabled, either(not(set("repos")), hasRepo(false))).called(running).
			requires(running, "forge_base_url", "forge_token_env"),
		both(enabled, hasRepo(true)).called(running).
			requires(running+", with a repository on GitHub", "github_token_env"),
	}
}

func modelAPIRelations() []relation {
	return []relation{whenSet("api_key").needs(set("env_file"), "the reference is looked up there and nowhere else")}
}
