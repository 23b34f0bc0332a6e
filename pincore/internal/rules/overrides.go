package rules

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The rules here, and in client_settings.go, warn of what outranks a pin.

// modelFlag is a flag in args, with its value if that is a word of its own.
type modelFlag struct {
	name  string
	words []*syntax.Node
}

func checkModelFlags(_ *checker, table *config.Table) {
	harness := table.Owner
	args := harness.Valid("args")
	if args == nil {
		return
	}
	kind := harness.Text("harness")
	for _, flag := range joinProviderToModel(findFlags(args, agentOf(kind).modelFlags)) {
		reportField(harness, args, diag.Diagnostic{
			Code: diag.PinOverridden, Range: flag.words[0].Range,
			Message: flag.name + " in args lets " + kind + " use another model than the pinned one",
			Help:    "remove it, since the pin supplies the model",
			Fixes:   fixes(fix("Remove "+flag.name, diag.Preferred, harness.TreeOf(args).Remove(flag.words...)...)),
		})
	}
}

func (f modelFlag) value() string {
	if len(f.words) > 1 {
		return f.words[1].Text
	}
	_, value, _ := strings.Cut(f.words[0].Text, "=")
	return value
}

// overridingFlags lists the flags of a pinned harness that name another model or route than its pin does.
func overridingFlags(harness *config.Table) []modelFlag {
	flags := findFlags(harness.Field("args"), agentOf(harness.Text("harness")).modelFlags)
	return slices.DeleteFunc(flags, func(flag modelFlag) bool {
		return flag.value() == harness.Pin.Text("route") || isPinnedModel(harness.Pin, flag.value())
	})
}

// OverridingArgs writes each flag that outranks a harness's pin as NAME=VALUE.
func OverridingArgs(harness *config.Table) []string {
	var written []string
	for _, flag := range overridingFlags(harness) {
		written = append(written, flag.name+"="+flag.value())
	}
	return written
}

func findFlags(args *config.Field, names []string) []modelFlag {
	var found []modelFlag
	for item, text := range args.Strings() {
		if text == "--" {
			break
		}
		name, _, hasValue := strings.Cut(text, "=")
		if !slices.Contains(names, name) {
			continue
		}
		flag := modelFlag{name, []*syntax.Node{item}}
		if !hasValue && item.Next != nil && !strings.HasPrefix(item.Next.Text, "-") {
			flag.words = append(flag.words, item.Next)
		}
		found = append(found, flag)
	}
	return found
}

// joinProviderToModel makes one flag of --provider and --model, which together name one model.
func joinProviderToModel(flags []modelFlag) []modelFlag {
	provider := slices.IndexFunc(flags, func(flag modelFlag) bool { return flag.name == "--provider" })
	model := slices.IndexFunc(flags, func(flag modelFlag) bool { return flag.name == "--model" })
	if provider < 0 || model < 0 {
		return flags
	}
	first, second := min(provider, model), max(provider, model)
	flags[first] = modelFlag{"--model with --provider", slices.Concat(flags[first].words, flags[second].words)}
	return slices.Delete(flags, second, second+1)
}

func checkEnvOverrides(c *checker, table *config.Table) {
	harness := table.Owner
	field := harness.Valid("env_file")
	if field == nil {
		return
	}
	client := pin.Client{Kind: harness.Text("harness"), Transcripts: harness.Text("transcripts")}
	known := agentOf(client.Witness())
	variables := slices.Concat(known.routeVariables, known.modelVariables)
	if known.configVariable != "" {
		variables = append(variables, known.configVariable)
	}
	for _, variable := range variables {
		value, item := c.lookUpVariable(harness, field, variable)
		if effect := variableEffect(table, known, variable, value); effect != "" {
			reportField(harness, field, diag.Diagnostic{
				Code: diag.PinOverridden, Range: item.Range,
				Message: "env_file " + config.Show(item.Text) + " sets " + variable + ", which " + effect,
				Help:    "remove it there, or give this harness an env file of its own",
			})
			return
		}
	}
}

// lookUpVariable returns the value that a harness's env files give a variable, and the item that names its file.
// The value is empty if it is not set, or if a file that may set it cannot be read.
func (c *checker) lookUpVariable(
	harness *config.Table, field *config.Field, variable string,
) (value string, source *syntax.Node) {
	for item, written := range field.Strings() {
		if written == "" {
			continue
		}
		env := c.readEnvFile(harness.File.Resolve(written))
		if later, isSet := env.values[variable]; isSet {
			value, source = later, item
		} else if env.err != nil && !errors.Is(env.err, fs.ErrNotExist) {
			value, source = "", nil
		}
	}
	return value, source
}

// variableEffect says how a variable outranks the pin, or is empty if this value does not.
func variableEffect(table *config.Table, known *agent, variable, value string) string {
	switch route := table.Text("route"); {
	case value == "" || route == "":
		return ""
	case variable == known.configVariable:
		if key := outrankingKey(table, known, parseJSONSettings(value)); key != "" {
			return "outranks the pin with its setting " + config.Show(key)
		}
	case slices.Contains(known.modelVariables, variable):
		if value != "inherit" && !isPinnedModel(table, value) {
			return "gives some calls another model than the pinned one"
		}
	case variable != baseURLVariable:
		if slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(value)) {
			return "sends the calls to a cloud provider instead of " + route
		}
	case route == pin.Anthropic:
		return "can send the calls somewhere else than Anthropic"
	case route == pin.LiteLLM:
		if url := table.Text("gateway_url"); url != "" && pin.Gateway(url) != pin.Gateway(value) {
			return "names another gateway than gateway_url"
		}
	}
	return ""
}

// isPinnedModel reports whether a client's name for a model may be the pin's, with or without the route in front.
func isPinnedModel(table *config.Table, name string) bool {
	route, key := table.Text("route"), "model"
	if route == pin.LiteLLM {
		key = "gateway_model"
	}
	pinned := table.Text(key)
	return pinned == "" || name == pinned || name == route+"/"+pinned
}

// ModelInArgs returns the value of the flag, in args or a command's argv, that chooses a harness's main model. The
// words are those of that flag and of any --provider. Both results are empty if there is no such flag.
func ModelInArgs(harness *config.Table) (model string, words []*syntax.Node) {
	kind := harness.Text("harness")
	args, names := harness.Valid("args"), agentOf(kind).modelFlags
	if kind == pin.Command {
		args, names = harness.Valid("argv"), []string{"--model"}
	}
	for _, flag := range findFlags(args, names) {
		switch flag.name {
		case "--model", "-m":
			model = flag.value()
			words = append(words, flag.words...)
		case "--provider":
			words = append(words, flag.words...)
		}
	}
	// A placeholder such as {{model}} names no model itself.
	if model == "" || strings.Contains(model, "{{") {
		return "", nil
	}
	return model, words
}
