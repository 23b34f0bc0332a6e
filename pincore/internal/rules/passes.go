package rules

import "github.com/pin-lsp/pin-lsp/pincore/internal/schema"

// stages lists every rule, in the order in which they run. A pass goes through the whole config
// before the next one starts, and sees all that earlier passes have changed.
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
				eachTable(checkName),
				eachTable(checkUnknownKeys),
				eachFile(checkUndeclared),
				eachTable(checkIsTable),
				eachTable(markNestedTablesUncertain),
				each(schema.Harness, checkPackage),
			},
		},
		{
			// Values reads each field alone, with its declaration in the schema. It marks the fields that it reports.
			mayChange: fields,
			passes: []pass{
				each(schema.PackagedHarness, checkNoReferences),
				each(schema.EnvEntry, checkNoReferences),
				each(schema.Defaults, checkNoReferences),
				checkSettings,
				eachTable(checkConfigFields),
			},
		},
		{
			// Visibility reads the states of fields, and decides whether drop-ins are out of sight.
			mayChange: names,
			passes:    []pass{markHiddenDropIns},
		},
		{
			// Relations read any field, and other files. They mark the fields that they report, and
			// the missing keys that they ask for. Order matters: a marked field escapes the passes below.
			mayChange: fields,
			passes: []pass{
				each(schema.Pin, checkRouteOffered),
				eachTable(checkRelations),
				checkOrderings,
				eachFieldWithRole(schema.ContentFile, checkContentFile),
				eachField(schema.Harness, "prompt_template_file", checkPromptTemplateFile),
				eachField(schema.Harness, "prompt_template", checkPlaceholders),
				eachList(schema.Harness, "pre_run", checkPlaceholders),
				eachList(schema.Harness, "post_run", checkPlaceholders),
				eachField(schema.Harness, "workdir", checkPlaceholders),
				eachField(schema.Harness, "workdir_retain", checkRetention),
				eachList(schema.Harness, "argv", checkArgv),
				eachField(schema.Pin, "allow_fallbacks", checkFallbacks),
				eachField(schema.Pin, "model", checkOpenRouterModel),
				eachField(schema.Notify, "command", checkNotifyCommand),
				each(schema.Channel, checkChannel),
				eachField(schema.Webhook, "secret", checkWebhookSecret),
				checkEnvNames,
				eachField(schema.Defaults, "triggers", checkSuggestedTriggers),
			},
		},
		{
			// These read anything and change nothing. The warnings here need what only a load rule knows.
			passes: []pass{
				eachList(schema.Harness, "triggers", checkTriggers),
				eachList(schema.Profile, "harnesses", checkProfileMembers),
				eachList(schema.Pin, "providers", checkSlugs),
				each(schema.Pin, checkEvidence),

				eachField(schema.Harness, "prompt", checkLiteralPrompt),
				eachField(schema.Harness, "pre_run", checkUnfilledPlaceholders),
				eachField(schema.Harness, "post_run", checkUnfilledPlaceholders),
				eachField(schema.Harness, "workdir", checkUnfilledPlaceholders),
				eachField(schema.Harness, "env_file", checkHarnessEnvFiles),
				eachField(schema.Telemetry, "env_file", checkServiceEnvFile),
				eachField(schema.ModelAPI, "env_file", checkServiceEnvFile),

				eachField(schema.Package, "name", checkPackageName),

				checkListener,
				eachFile(checkScope),
				eachFile(checkDirectives),
			},
		},
	}
}
