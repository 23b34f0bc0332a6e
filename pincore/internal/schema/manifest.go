package schema

import (
	"path"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

// ManifestFormat is package.toml. Unlike in a config, the daemon trims no value in it.
var ManifestFormat = &Format{Root: Manifest, ExactCase: true}

// Manifest is the top level of package.toml.
var Manifest = &Table{
	Header: "package.toml",
	Doc:    "The manifest of an agent package. A harness takes it in with `source`.",
	Keys: []Key{
		{Name: "package", Type: SubTable, Required: true, Table: Package, Doc: Package.Doc},
		{Name: "harness", Type: SubTable, Required: true, Table: PackagedHarness, Doc: PackagedHarness.Doc},
		{Name: "requests", Type: SubTable, Table: requests, Doc: requests.Doc},
		{Name: "env", Type: TableArray, Table: EnvEntry, Doc: EnvEntry.Doc},
		{Name: "defaults", Type: SubTable, Table: Defaults, Doc: Defaults.Doc},
	},
}

// Package names and describes a package.
var Package = &Table{
	Name: "package", Header: "[package]",
	Doc: "The package's name, and what is shown of it.",
	Keys: []Key{
		{
			Name: "name", Required: true, Check: packageName, Example: `"my-package"`,
			Doc: "The name of the package's directory, which is also PACKAGE in a `source`.",
		},
		{Name: "version", Doc: "Free text. A `source` names a commit, not this."},
		{Name: "description", Doc: "Free text."},
		{Name: "author", Doc: "Free text."},
		{Name: "homepage", Doc: "Free text."},
		{
			Name: "license", Check: grammar.CheckLicense, Example: `"MIT"`,
			Doc: "An SPDX licence expression, such as `MIT OR Apache-2.0`.",
		},
	},
}

const (
	secretsAreLocal = "secrets belong to the operator, so name the variables that you need with [[env]]"
	operatorChooses = "the operator chooses that"
)

// PackagedHarness declares the keys that a package gives to a harness.
var PackagedHarness = &Table{
	Name: "harness", Header: "[harness]",
	Doc: "Keys for the harnesses that use the package. A key that a harness sets itself wins.",
	Keys: []Key{
		{
			Name: "harness", Space: TrimOrUnset, Required: true, Values: kindValues(false), ValuesAreHints: true,
			Doc: Harness.Key("harness").Doc,
		},
		packaged("prompt"),
		packaged("prompt_file"),
		packaged("prompt_template"),
		packaged("prompt_template_file"),
		{
			Name: "model", DropsOtherTypes: true,
			Doc: "The model id to hand to the client. A harness cannot clear it, and so cannot have a model pin.",
		},
		packaged("args"),
		packaged("argv"),
		packaged("auto_accept"),
		packaged("max_turns"),
		packaged("quiet"),
		droppingOtherTypes(packaged("system_prompt_file")),
		droppingOtherTypes(packaged("mcp_config")),
		packaged("allowed_tools"),
		packaged("skill_paths"),

		refused("env_file", secretsAreLocal),
		refused("secrets_env", secretsAreLocal),
		refused("enabled", operatorChooses),
		onlySuggested("workdir"),
		onlySuggested("restart"),
		onlySuggested("restart_delay"),
		onlySuggested("operating_hours"),
		onlySuggested("schedule"),
		onlySuggested("triggers"),
	},
}

// packaged is a harness's key in a manifest. There only its type is checked, and that a path stays in the package.
func packaged(name string) Key {
	local := Harness.Key(name)
	key := Key{
		Name: name, Type: local.Type, Role: local.Role, Placeholders: local.Placeholders,
		Example: local.Example, Doc: local.Doc,
	}
	if key.Role == FilePath || key.Role == ContentFile {
		key.Role, key.Check = FilePath, packagePath
		key.Doc += " A path starts at the package's directory, and stays inside it."
	}
	return key
}

func droppingOtherTypes(key Key) Key {
	key.DropsOtherTypes = true
	return key
}

func refused(name, reason string) Key {
	return Key{Name: name, Type: Any, Status: Refused, Doc: reason}
}

func onlySuggested(name string) Key {
	return refused(name, operatorChooses+", so suggest it under [defaults]")
}

var requests = &Table{
	Name: "requests", Header: "[requests]",
	Doc: "What the package asks for. It is shown on installing, and gives the harness no key.",
	Keys: []Key{
		{Name: "network", Type: Bool, Example: "true", Doc: "It uses the network."},
		{Name: "skill_paths", Type: Bool, Example: "true", Doc: "It uses its own `skills` directory."},
		{
			Name: "mcp_allow", Type: Strings, Values: Harness.Key("mcp_allow").Values,
			Doc: "The scopes of the daemon's MCP server that it uses.",
		},
	},
}

const valuesAreLocal = "a manifest only names a variable, and the operator gives the value"

// EnvEntry names a variable that a package expects.
var EnvEntry = &Table{
	Name: "env", Header: "[[env]]",
	Doc: "An environment variable that the harness expects. The daemon does not look for it while loading.",
	Keys: []Key{
		{Name: "name", Required: true, Check: upperCaseVariable, Example: `"API_TOKEN"`, Doc: "The variable's name."},
		{Name: "required", Type: Bool, Default: "false", Doc: "The harness cannot work without it."},
		{Name: "secret", Type: Bool, Default: "false", Doc: "Its value is a credential."},
		{Name: "description", Check: plainLine, Doc: "One line on what it is for."},
		refused("value", valuesAreLocal),
		refused("default", valuesAreLocal),
		refused("example", valuesAreLocal),
	},
}

// Defaults holds what a package suggests to the operator.
var Defaults = &Table{
	Name: "defaults", Header: "[defaults]",
	Doc: "Values that are offered to the operator on installing. Loading a config never applies them.",
	Keys: []Key{
		suggested("schedule"),
		{
			Name: "triggers", Type: StringOrStrings, NotEmpty: true, Distinct: true,
			Doc: Harness.Key("triggers").Doc + " One string may hold several, with commas between them.",
		},
		{Name: "timeout", Check: exactDuration, Example: `"1h"`, Doc: Harness.Key("timeout").Doc},
		suggested("on_overlap"),
		suggested("catch_up"),
		{
			Name: "operating_hours", Space: Trim, Check: Harness.Key("operating_hours").Check,
			Code: Harness.Key("operating_hours").Code, Example: Harness.Key("operating_hours").Example,
			Doc: Harness.Key("operating_hours").Doc,
		},
		suggested("restart"),
		suggested("restart_delay"),
		{Name: "workdir", Check: notBlank, Example: `"~/work"`, Doc: "The working directory."},
		refused("env_file", secretsAreLocal),
		refused("secrets_env", secretsAreLocal),
		refused("enabled", operatorChooses),
	},
}

// suggested is a harness's key under [defaults], where it is checked as written and has no default.
func suggested(name string) Key {
	key := *Harness.Key(name)
	key.Space, key.Reach, key.Default, key.DefaultInWords = Exact, Anywhere, "", ""
	return key
}

func packagePath(text string) *grammar.Error {
	const help = "put the file in the package, and write its path from the package's directory"
	switch plain := path.Clean(text); {
	case strings.IndexAny(text, "/~") == 0:
		return faultIn(text, "a path in a package may not start with / or ~", help)
	case plain == ".." || strings.HasPrefix(plain, "../"):
		return faultIn(text, "it leads out of the package", help)
	}
	return nil
}

func upperCaseVariable(text string) *grammar.Error {
	if !madeOf(text, upper+"_", digits) {
		return faultIn(text, "a variable is named with A-Z, 0-9 and _, and no digit first", "choose such a name")
	}
	return nil
}

func plainLine(text string) *grammar.Error {
	if strings.ContainsFunc(text, unicode.IsControl) {
		return faultIn(text, "it may not hold a tab, a line break or another control character", "write one plain line")
	}
	return nil
}

func exactDuration(text string) *grammar.Error {
	duration, fault := grammar.ParseDuration(text)
	if duration < 0 {
		return faultIn(text, "it may not be negative", `write "0" for no limit`)
	}
	return fault
}
