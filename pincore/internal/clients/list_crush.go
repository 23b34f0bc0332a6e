package clients

import (
	"slices"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/internal/programs"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// CrushTitles says what no setting of a pinned Crush shows.
const CrushTitles = "Crush also sends the first prompt of each session to a second, small model, which writes its title."

var crush = sync.OnceValue(func() *client {
	settings := listOf(
		is(outranks, "models"),
		section("providers",
			row{effect: holdsProvider, list: "openrouter litellm"},
			section("*", is(harmless, "api_key name disable")),
		),
		is(holdsVariables, "env"),
		anyServer("mcp lsp"),
		section("hooks", section("*", is(runsLine, "command"), is(harmless, "name matcher timeout"))),
		section("options", is(movesSettings, "data_directory"), is(harmless, `
			tui debug debug_lsp auto_lsp progress attribution initialize_as notification* request_timeout
			context_paths global_context_paths skills_paths max_background_jobs disable* pinentry*`)),
		is(harmless, "$schema permissions tools recent_models"),
	)
	return &client{
		flags: listOf(
			is(namesModel, "--model -m --small-model"),
			is(changesDirectory, "--cwd -c"),
			is(movesSettings, "--data-dir -D"),
			is(harmlessSwitch, "--yolo -y --debug -d --continue -C --quiet -q --verbose -v --version --help -h"),
			is(harmless, "--session -s --channels --reasoning-effort"),
		),
		variables: listOf(
			is(movesSettings, "CRUSH_GLOBAL_CONFIG CRUSH_GLOBAL_DATA"),
			is(harmless, "CRUSH_DISABLE_* CRUSH_SKILLS_DIR CRUSH_CORE_UTILS"),
			is(unknown, "CRUSH_* CATWALK_* XDG_CONFIG_HOME XDG_DATA_HOME"),
		),
		sources: []source{
			{".crushrc", nil, true},
			{"crushrc", nil, true},
			{".crush.json", settings, true},
			{"crush.json", settings, true},
			{".crush/crush.json", settings, true},
			{".env", nil, false},
			{".crush/plugins/", nil, false},
		},
	}
})

// crushrc reads Crush's settings as a Bash script, in which it adds commands of its own.
func (s *survey) crushrc(text string) {
	script, err := programs.ParseScript(text)
	if err != nil {
		s.refuse(err.Error())
		return
	}
	s.assignments(script.Assignments)
	for _, words := range script.Commands {
		s.crushCommand(words)
	}
}

func (s *survey) crushCommand(words []string) {
	key, rest := strings.Join(words[:min(2, len(words))], " "), words[min(2, len(words)):]
	add := func(name string, effect effect) { s.addSetting(name, effect, strings.Join(rest, " ")) }
	switch key {
	case "model large", "model small":
		if slices.ContainsFunc(rest, func(word string) bool { return strings.HasPrefix(word, "--provider-options") }) {
			add(key, outranks)
		} else if len(rest) > 0 {
			s.addSetting(key, namesModel, rest[0])
		}
	case "provider add":
		id := strings.Join(rest[:min(1, len(rest))], "")
		if slices.Contains(pin.Routes[:], id) && id != pin.Anthropic {
			s.provider = id
			add(key+" "+id, outranks)
			s.provider = ""
		} else if len(rest) != 3 || rest[1] != "--api-key" {
			add(key+" "+id, unknown)
		}
	case "mcp add", "lsp add":
		s.addPrograms(key, slices.Concat(valuesOf(rest, "--command"), valuesOf(rest, "--args")))
		for _, url := range valuesOf(rest, "--url") {
			s.addSetting(key, sendsToURL, url)
		}
	case "hook add":
		for _, line := range valuesOf(rest, "--command") {
			s.addPrograms(key, programs.Line(line))
		}
	case "option data-directory":
		add(key, movesSettings)
	default:
		switch words[0] {
		case "option", "permissions", "mcp", "lsp", "hook":
		case "model", "provider", "source", ".", "eval":
			add(key, unknown)
		default:
			s.addPrograms(words[0], words)
		}
	}
}

// valuesOf returns each value that the words give a flag.
func valuesOf(words []string, flag string) []string {
	var values []string
	for i, word := range words {
		if value, found := strings.CutPrefix(word, flag+"="); found {
			values = append(values, value)
		} else if word == flag && i+1 < len(words) {
			values = append(values, words[i+1])
		}
	}
	return values
}
