package rules

import "github.com/pin-lsp/pin-lsp/pincore/internal/schema"

// stages lists every rule, in the order in which they run. A pass goes through the whole config
// before the next one starts, and sees all that earlier passes have changed. The steps of one pass see what earlier
// steps have changed in their own table, and must not rely on that of another.
//
// Most new rules belong in the last stage, where order does not matter.
func stages() []stage {
	return []stage{
		{
			// Structure reads headers and the names of keys, but no value. It decides which tables are
			// skipped, and which names and keys are uncertain because a mistake may hide them.
			mayChange: names | fields,
			passes: []pass{
				eachFile(checkBadHeaders),
				eachFile(checkMistakenTables),
				eachTable(onAny(checkName), onAny(checkUnknownKeys)),
				eachFile(checkUndeclared),
				eachTable(
					onAny(checkIsTable),
					onAny(markNestedTablesUncertain),
					on(schema.Harness, checkPackage),
				),
			},
		},
		{
			// Values reads each field alone, with its declaration in the schema. It marks the fields that it reports.
			mayChange: fields,
			passes: []pass{
				eachTable(
					on(schema.PackagedHarness, checkNoReferences),
					on(schema.EnvEntry, checkNoReferences),
					on(schema.Defaults, checkNoReferences),
				),
				checkSettings,
				eachTable(onAny(checkConfigFields)),
			},
		},
		{
			// Visibility reads the states of fields, and decides whether drop-ins are out of sight.
			mayChange: names,
			passes:    []pass{markHiddenDropIns},
		},
		{
			// Relations read any field, and other files. They mark the fields that they report, and
			// the missing keys that they ask for. Order matters: a marked field escapes the steps below.
			mayChange: fields,
			passes: []pass{
				eachTable(on(schema.Pin, checkRouteOffered)),
				eachTable(
					onAny(checkRelations),
					onAny(checkOrderings),
					onRole(schema.ContentFile, checkContentFile),
					onField(schema.Harness, "prompt_template_file", checkPromptTemplateFile),
					onField(schema.Harness, "prompt_template", checkPlaceholders),
					onList(schema.Harness, "pre_run", checkPlaceholders),
					onList(schema.Harness, "post_run", checkPlaceholders),
					onField(schema.Harness, "workdir", checkPlaceholders),
					onField(schema.Harness, "workdir_retain", checkRetention),
					onList(schema.Harness, "argv", checkArgv),
					onField(schema.Pin, "allow_fallbacks", checkFallbacks),
					onField(schema.Pin, "model", checkOpenRouterModel),
					onField(schema.Notify, "command", checkNotifyCommand),
					on(schema.Channel, checkChannel),
					onField(schema.Webhook, "secret", checkWebhookSecret),
					onField(schema.Defaults, "triggers", checkSuggestedTriggers),
				),
				checkEnvNames,
			},
		},
		{
			// These read anything and change nothing. The warnings here need what only a load rule knows.
			passes: []pass{
				eachTable(
					onList(schema.Harness, "triggers", checkTriggers),
					onList(schema.Profile, "harnesses", checkProfileMembers),
					onList(schema.Pin, "providers", checkSlugs),
					on(schema.Pin, checkEvidence),

					onField(schema.Harness, "prompt", checkLiteralPrompt),
					onField(schema.Harness, "pre_run", checkUnfilledPlaceholders),
					onField(schema.Harness, "post_run", checkUnfilledPlaceholders),
					onField(schema.Harness, "workdir", checkUnfilledPlaceholders),
					onField(schema.Harness, "env_file", checkHarnessEnvFiles),
					onField(schema.Telemetry, "env_file", checkServiceEnvFile),
					onField(schema.ModelAPI, "env_file", checkServiceEnvFile),

					onField(schema.Package, "name", checkPackageName),
				),

				checkListener,
				eachFile(checkScope),
				eachFile(checkDirectives),
			},
		},
	}
}
