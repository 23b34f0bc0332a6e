package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const (
	gatewayURL      = `gateway_url = "http://localhost:4000"`
	gatewaySettings = "[gateways]\n\"http://127.0.0.1:4000/\" = \"litellm/config.yaml\"\n"
	gatewayFile     = "litellm/config.yaml"
	tidyEntry       = `  - model_name: tidy
    litellm_params:
      {model: openrouter/deepseek/deepseek-v3.2, api_key: ` + plantedSecret + `,
       extra_body: {provider: {only: [deepinfra], allow_fallbacks: false, data_collection: deny, zdr: true}}}
`
	goodGateway = "model_list:\n" + tidyEntry
)

var gatewayPin = pinned("omp", viaGateway, gatewayURL, deepinfra, `data_policy = "zdr"`)

func withGateway(yaml string, code diag.Code, says string, fixes ...string) advice {
	files := map[string]string{"pin-lsp.toml": gatewaySettings, gatewayFile: yaml}
	return advice{config: gatewayPin, files: files, code: code, says: says, fixes: fixes}
}

func changed(text string, changes ...string) string {
	return strings.NewReplacer(changes...).Replace(text)
}

func TestGatewayAliases(t *testing.T) {
	renamed := changed(goodGateway, "tidy", "deepseek")
	misspelt := withGateway(changed(goodGateway, "tidy", "tidyy"), diag.GatewayAliasMissing, "did you mean", `"tidyy"`)
	misspelt.preferred = true
	included := withGateway("include: [more/models.yaml]\nmodel_list: []\n", "", "")
	included.files["litellm/more/models.yaml"] = "include: [config.yaml]\n" + goodGateway
	wildcard := withGateway(changed(goodGateway, "tidy", `"or/*"`, "deepseek/deepseek-v3.2", "*"), "", "")
	wildcard.config = changed(gatewayPin, `"tidy"`, `"or/deepseek/deepseek-v3.2"`)
	testAdvice(t, map[string]advice{
		"in accord":        withGateway(goodGateway, "", ""),
		"saved on Windows": withGateway("\ufeff"+changed(goodGateway, "\n", "\r\n", "false", "No"), "", ""),
		"empty":            withGateway("", diag.GatewayAliasMissing, ""),
		"missing":          withGateway(renamed, diag.GatewayAliasMissing, `no model named "tidy"`, `"deepseek"`),
		"misspelt":         misspelt,
		"included":         included,
		"wildcard":         wildcard,
		"fixed wildcard":   withGateway(changed(goodGateway, "tidy", `"t*d*"`), "", ""),
		"a group's alias":  withGateway(renamed+"router_settings: {model_group_alias: {tidy: deepseek}}", "", ""),
		"a hidden alias": withGateway(renamed+"router_settings: {model_group_alias: {tidy: {model: deepseek}}}", "",
			""),
		"in the database": withGateway(renamed+"general_settings: {store_model_in_db: true}", "", ""),
		"another model":   withGateway(changed(goodGateway, "v3.2", "v3.1"), diag.GatewayOtherModel, "v3.1.*v3.2"),
		"a variant":       withGateway(changed(goodGateway, "v3.2", "v3.2:nitro"), diag.GatewayOtherModel, "nitro"),
		"a key for a model": withGateway(changed(goodGateway, "deepseek-v3.2", plantedSecret), diag.GatewayOtherModel,
			""),
		"passed through": withGateway(changed(goodGateway, "tidy", `"*"`, "deepseek/deepseek-v3.2", "*"),
			diag.GatewayOtherModel, `"openrouter/tidy"`),
		"from the environment": withGateway(changed(goodGateway, "openrouter/deepseek/deepseek-v3.2", "os.environ/M"),
			"", ""),
		"two keys": withGateway(goodGateway+changed(tidyEntry, plantedSecret, "other"), "", ""),
		"two models": withGateway(goodGateway+changed(tidyEntry, "v3.2", "v3.1"), diag.GatewayEntriesDiffer,
			"v3.1.*several entries"),
		"two routings": withGateway(goodGateway+changed(tidyEntry, "zdr: true", "zdr: false"),
			diag.GatewayEntriesDiffer, "zdr: true.*several entries"),
	})
}

func TestGatewayRouting(t *testing.T) {
	cases := map[string]advice{
		"a variant of the provider": withGateway(changed(goodGateway, "[deepinfra]", "[DeepInfra/fp4]"), "", ""),
		"order with no fallbacks":   withGateway(changed(goodGateway, "only:", "order:"), "", ""),
	}
	named := withGateway(changed(goodGateway, "[deepinfra]", "[Amazon Bedrock]", "deepseek-v3.2", "own"), "", "")
	named.config = changed(gatewayPin, "deepinfra", "amazon-bedrock", "deepseek-v3.2", "own")
	cases["a provider by its name"] = named
	misspelt := withGateway(goodGateway, diag.ProviderMisspelt, "deepinfa", `"deepinfra"`)
	misspelt.config, misspelt.preferred = changed(gatewayPin, "deepinfra", "deepinfa"), true
	cases["a misspelt provider is one mistake"] = misspelt
	for says, change := range map[string][]string{
		"has no extra_body.provider": {"extra_body", "extra_headers"},
		`provider "venice"`:          {"[deepinfra]", "[deepinfra, venice]"},
		"with only":                  {"only:", "ignore:"},
		`provider "baidu"`:           {"only: [deepinfra]", "order: [deepinfra, baidu]"},
		"allow_fallbacks: false":     {"allow_fallbacks: false, ", ""},
		"data_collection: deny":      {"deny", "allow"},
		"zdr: true":                  {"zdr: true", "zdr: false"},
		"no openrouter/":             {"openrouter/", ""},
	} {
		cases[says] = withGateway(changed(goodGateway, change...), diag.GatewayWeakerRouting, says)
	}
	anyProvider := withGateway(changed(goodGateway, "extra_body", "extra_headers"), "", "")
	anyProvider.config = pinned("omp", viaGateway, gatewayURL)
	cases["a pin without providers"] = anyProvider
	testAdvice(t, cases)
}

func TestGatewayFallbacks(t *testing.T) {
	cases := map[string]advice{
		"OpenRouter's own": withGateway(changed(goodGateway, "{provider:", "{models: [a/b], provider:"),
			diag.GatewayFallback, "extra_body.models"),
		"of a group's alias": withGateway(changed(goodGateway, "tidy", "g")+
			"router_settings: {model_group_alias: {tidy: g}, fallbacks: [{tidy: [b]}]}", diag.GatewayFallback, ""),
	}
	for _, section := range []string{"router_settings", "litellm_settings"} {
		for _, setting := range []string{
			"fallbacks: [{a: [b]}, {tidy: [b]}]", `fallbacks: [{"*": [b]}]`, "default_fallbacks: [b]",
			"context_window_fallbacks: [{tidy: [b]}]", "content_policy_fallbacks: [{tidy: [b]}]",
		} {
			key, _, _ := strings.Cut(setting, ":")
			yaml := goodGateway + section + ": {" + setting + "}"
			cases[section+" "+setting] = withGateway(yaml, diag.GatewayFallback, section+"."+key)
		}
	}
	for _, harmless := range []string{
		"fallbacks: [{a: [tidy]}]", "default_fallbacks: []", "default_fallbacks: [tidy]",
		"fallbacks: [{tidy: []}], default_fallbacks: [b]",
	} {
		cases[harmless] = withGateway(goodGateway+"router_settings: {"+harmless+"}", "", "")
	}
	testAdvice(t, cases)
}

func TestUnreadableGatewayConfig(t *testing.T) {
	var doubling strings.Builder
	doubling.WriteString("a0: &a0 [x, x]\n")
	for i := 1; i < 60; i++ {
		fmt.Fprintf(&doubling, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
	}
	for yaml, says := range map[string]string{
		"include: [absent.yaml]":      `"absent.yaml" does not exist`,
		"api_key: *" + plantedSecret:  "not valid YAML",
		"OPENAI_KEY=" + plantedSecret: "not a mapping",
		"e: &e {model_name: m}\nmodel_list: [" + strings.Repeat("*e, ", 501) + "]": "entries of one name",

		doubling.String():             "limit",
		strings.Repeat("a: 1\n", 3e5): "limit",
	} {
		w := newWorkspace(t, map[string]string{
			"harness.toml": gatewayPin, "pin-lsp.toml": gatewaySettings,
			gatewayFile: yaml,
		})
		status, found := w.findings("harness.toml")
		if status != 1 || len(found) != 1 || found[0].File != "pin-lsp.toml" ||
			!strings.Contains(found[0].Message, says) {
			t.Errorf("exit status %d with %+v, want %q", status, found, says)
		}
		if shown := w.run("check", "harness.toml"); strings.Contains(shown.stdout, plantedSecret) {
			t.Errorf("a secret is shown:\n%s", shown.stdout)
		}
	}
}

func TestGatewaysShareOneLimit(t *testing.T) {
	texts := map[string]string{"harness.toml": unpinned("pi"), "pin-lsp.toml": "[gateways]\n"}
	for _, name := range []string{"a", "b", "c"} {
		texts[name+".yaml"] = strings.Repeat("# "+name+"\n", 200_000)
		texts["pin-lsp.toml"] += fmt.Sprintf("'https://%s.example' = '%[1]s.yaml'\n", name)
	}
	_, found := newWorkspace(t, texts).findings("harness.toml")
	if len(found) != 1 || found[0].Line != 4 || !strings.Contains(found[0].Message, "2 MiB") {
		t.Errorf("got %+v", found)
	}
}

func TestGatewayInAnEditor(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		client := lsptest.Start(t, backend)
		client.Write("pin-lsp.toml", gatewaySettings)
		client.Write(gatewayFile, goodGateway+changed(tidyEntry, "tidy", "another", "v3.2", "v3.1"))
		doc := client.Open("harness.toml", "[project]\n"+gatewayPin)
		offered := doc.Complete(doc.Find(`"tidy"`) + 1)
		if len(offered) != 2 || offered[0].Label != "tidy" ||
			!strings.Contains(offered[1].Detail, "v3.1 (not the pinned") {
			t.Errorf("got the proposals %+v", offered)
		}

		client.Write(gatewayFile, goodGateway+"# é\nrouter_settings:\n  fallbacks: [{é: [b]}, {tidy: [b]}]\n")
		client.Changed(gatewayFile)
		found := doc.Diagnostics()
		if len(found) != 1 || len(found[0].RelatedInformation) != 1 {
			t.Fatalf("got %+v", found)
		}
		if at := found[0].RelatedInformation[0].Location; at.URI != client.URI(gatewayFile) ||
			fmt.Sprint(at.Range) != "{{7 25} {7 29}}" {
			t.Errorf("the link goes to %+v", at)
		}
	})
}

func TestWhatIsNotUnderstoodIsSkippedOrStopped(t *testing.T) {
	var entries, keys strings.Builder
	for i := range 60 {
		entries.WriteString(changed(tidyEntry, plantedSecret, fmt.Sprint(i)))
		fmt.Fprintf(&keys, "k%d: 1, ", i)
	}
	renamed := changed(goodGateway, "tidy", "g")
	for yaml, name := range map[string]string{
		goodGateway + "litellm_settings: {callbacks: [otel]}":                              "litellm_settings.callbacks",
		goodGateway + "general_settings: {completion_model: other}":                        "completion_model",
		goodGateway + "litellm_settings: {" + keys.String() + "}":                          `"litellm_settings"`,
		goodGateway + "  - {model_name: os.environ/NAME}":                                  "model_name",
		"model_list:\n" + entries.String():                                                 "model_list",
		changed(goodGateway, "tidy", `"openai/*"`):                                         "model_list",
		changed(goodGateway, "zdr: true", "zdr: os.environ/ZDR"):                           "extra_body.provider",
		changed(goodGateway, "api_key:", "api_base: 'http://localhost:4000/v1', api_key:"): "api_base",
		renamed + "router_settings: {model_group_alias: {tidy: g}, fallbacks: [{g: [b]}]}": "router_settings.fallbacks",
	} {
		texts := map[string]string{"harness.toml": gatewayPin, "pin-lsp.toml": gatewaySettings, gatewayFile: yaml}
		plain := newWorkspace(t, texts).run("check", "--strict", "harness.toml")
		_, skipped, _ := strings.Cut(plain.stdout, "skipped")
		if plain.status != 0 || !strings.Contains(skipped, name) {
			t.Errorf("%s must be skipped, but got:\n%s", name, plain.stdout)
		}
		texts["pin-lsp.toml"] += "[policy]\npinned = true\n"
		if status, found := newWorkspace(t, texts).findings("harness.toml"); status != 1 {
			t.Errorf("%s must be stopped, but got %+v", name, found)
		}
		texts["pin-lsp.toml"] += `reviewed = ["http://localhost:4000"]`
		if status, found := newWorkspace(t, texts).findings("harness.toml"); status != 0 {
			t.Errorf("%s is reviewed, but got %+v", name, found)
		}
	}
}

func TestEachAliasOfATemplateIsInspected(t *testing.T) {
	yaml := goodGateway + changed(tidyEntry, "tidy", "loose", "zdr: true", "zdr: false")
	for alias, status := range map[string]int{
		`{{ if .a }}"tidy"{{ else }}"tidy"{{ end }}`:  0,
		`{{ if .a }}"tidy"{{ else }}"loose"{{ end }}`: 1,
		`"{{ if .a }}tidy{{ else }}loose{{ end }}"`:   1,
		`"{{ .alias }}"`: 1,
	} {
		w := newWorkspace(t, map[string]string{
			"harness.toml.tmpl": changed(gatewayPin, `"tidy"`, alias), gatewayFile: yaml,
			"pin-lsp.toml": gatewaySettings + "[policy]\npinned = true\n",
		})
		if got, found := w.findings("harness.toml.tmpl"); got != status {
			t.Errorf("%s: exit status %d with %+v", alias, got, found)
		}
	}
}
