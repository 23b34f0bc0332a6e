package pincore_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/yamlreader"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// FuzzWhatSurroundsAPin gives one text to each reader of shell lines, variables, settings and gateways.
func FuzzWhatSurroundsAPin(f *testing.F) {
	for _, seed := range []string{
		`A=$(which pi); for x in claude; do sudo -u pi "$A" -p <<<"$x" | sh -c 'codex exec "$@"' sh a; done`,
		"export ANTHROPIC_BASE_URL='https://a.example'\r\n{{ if .a }}CRUSH_X={{ .b }}{{ end }}\n",
		`{"env": {"A": "b"}, "hooks": {"Stop": [{"hooks": [{"command": "pi"}]}]}, /* c */ "model": ["x"]}`,
		"---\nname: &a r\ndescription: a: b\nmodel: *a\n---\n",
		"model large a/b\nprovider add litellm --api-key k\nmcp add m --command=pi\n",
		"model_list: [{model_name: 'a*', litellm_params: {model: 'openrouter/*'}}]\n" +
			"router_settings: {fallbacks: [{a: [b]}]}\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		const dir = "/src/dot_config/harness/"
		const settings = "[gateways]\n'https://g.example' = 'g.yaml'\n[policy]\npinned = true\n"
		texts := map[string]string{dir + "pin-lsp.toml": settings}
		for _, name := range []string{
			dir + "g.yaml", dir + "a.env", dir + "b.env.tmpl", "/w/.claude/settings.json", "/w/.claude/agents/a.md",
			"/w/crushrc", "/w/crush.json", "/w/.omp/config.yml", "/w/opencode.json",
		} {
			texts[name] = text
		}
		config, quoted := "", syntax.Quote(text)
		for _, kind := range []string{"claude-code", "crush", "omp", "opencode"} {
			config += "[harness." + kind + "]\nharness = '" + kind + "'\nworkdir = '/w'\n" +
				"env_file = ['a.env', '~/.config/harness/b.env']\nhealth_cmd = " + quoted + "\nargs = [" + quoted + "]\n" +
				"model_pin = {route = 'litellm', model = 'a/b', attest = 'model', " +
				"gateway_url = 'https://g.example', gateway_model = 'a'}\n"
		}
		options := pincore.Options{Files: files.Overlay{Texts: texts, Base: files.Empty}, ReadYAML: yamlreader.Read}
		first := pincore.Check(dir+"harness.toml", config, options)
		second := pincore.Check(dir+"harness.toml", config, options)
		if differences, _ := pincore.Compare(first, second); differences != nil {
			t.Errorf("it differs from itself: %+v", differences)
		}
	})
}
