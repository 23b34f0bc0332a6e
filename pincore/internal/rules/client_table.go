package rules

import "github.com/pin-lsp/pin-lsp/pincore/pin"

// agent holds what the advice knows of one client, from that client's documentation.
type agent struct {
	// dropped are the keys of a harness that the daemon does not pass on to it.
	dropped []string
	// withoutProvider says what it does with a model that is not written as provider/id, if it wants that form.
	withoutProvider string

	// modelFlags each take a value, and choose a model or a provider.
	modelFlags []string
	// routeVariables send its calls somewhere else. modelVariables name a model for some of its calls.
	routeVariables, modelVariables []string
	// configVariable holds settings as JSON.
	configVariable string

	// settingsFiles lie in the working directory. With searchesUp, also above it, up to the repository's root.
	settingsFiles []string
	searchesUp    bool
	// settingsKeys are the dotted keys, or a script's commands, that outrank a pin. ROUTE stands for its route.
	settingsKeys []string
}

const (
	baseURLVariable = "ANTHROPIC_BASE_URL"
	picksByLikeness = "takes the most similar name among all the providers that it has keys for"
)

var agents = map[string]*agent{
	pin.ClaudeCode: {
		dropped:    []string{"quiet"},
		modelFlags: []string{"--model", "--fallback-model"},
		routeVariables: []string{
			baseURLVariable, "CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY",
		},
		// The pin's --model outranks ANTHROPIC_MODEL, and "model" in the settings.
		modelVariables: []string{"CLAUDE_CODE_SUBAGENT_MODEL"},
		settingsFiles:  []string{".claude/settings.local.json", ".claude/settings.json"},
		settingsKeys:   []string{"fallbackModel"},
	},
	pin.Crush: {
		dropped:       []string{"max_turns"},
		modelFlags:    []string{"--model", "-m", "--small-model"},
		settingsFiles: []string{".crushrc", "crushrc", ".crush.json", "crush.json"},
		searchesUp:    true,
		settingsKeys:  []string{"models", "providers.ROUTE", "model large", "model small", "provider add ROUTE"},
	},
	"codex": {dropped: []string{"max_turns", "quiet"}},
	"pi": {
		dropped:         []string{"max_turns", "quiet", "auto_accept"},
		withoutProvider: picksByLikeness,
		modelFlags:      []string{"--model", "--models", "--provider"},
		settingsFiles:   []string{".pi/settings.json"},
		settingsKeys:    []string{"defaultModel", "defaultProvider", "enabledModels"},
	},
	"omp": {
		dropped:         []string{"max_turns", "quiet", "auto_accept"},
		withoutProvider: picksByLikeness,
		modelFlags: []string{
			"--model", "--models", "--provider", "--smol", "--slow", "--plan", "--prewalk-into", "--plan-yolo-into",
		},
		modelVariables: []string{"PI_SMOL_MODEL", "PI_SLOW_MODEL", "PI_PLAN_MODEL"},
		settingsFiles:  []string{".omp/config.yml", ".omp/settings.json"},
		settingsKeys:   []string{"modelRoles", "enabledModels", "retry.fallbackChains"},
	},
	"opencode": {
		dropped:         []string{"max_turns", "quiet"},
		withoutProvider: "finds no such model",
		modelFlags:      []string{"--model", "-m"},
		configVariable:  "OPENCODE_CONFIG_CONTENT",
		settingsFiles: []string{
			".opencode/opencode.jsonc", ".opencode/opencode.json", "opencode.jsonc", "opencode.json",
		},
		searchesUp:   true,
		settingsKeys: []string{"model", "small_model", "provider.ROUTE", "providers.ROUTE"},
	},
}

var unknownAgent agent

// agentOf never returns nil. Nothing is known of a kind that is no agent.
func agentOf(kind string) *agent {
	if known := agents[kind]; known != nil {
		return known
	}
	return &unknownAgent
}
