package rules

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// clientSettings maps the dotted keys of a client's own file, two deep, to their values.
// A value that is not a string is empty. No value goes into a diagnostic.
type clientSettings map[string]string

// settingsFile is a client's file that was found.
type settingsFile struct {
	// name starts at the working directory.
	name     string
	settings clientSettings
}

// checkClientSettings warns of a client's own settings, in the working directory, that outrank its pin.
func checkClientSettings(c *checker, table *config.Table) {
	harness := table.Owner
	kind := harness.Text("harness")
	known := agentOf(kind)
	if known.settingsFiles == nil {
		return
	}
	for _, file := range c.settingsFor(known, harness) {
		key := outrankingKey(table, known, file.settings)
		if key == "" {
			continue
		}
		at := table.Anchor()
		if workdir := harness.Valid("workdir"); workdir != nil {
			at = workdir.Node.Range
		}
		harness.File.Report(diag.Diagnostic{
			Code: diag.PinOverridden, Range: at,
			Message: kind + " reads " + file.name + " from the working directory, and its setting " +
				config.Show(key) + " outranks the pin",
			Help: "remove that setting there, or use another workdir",
		})
		return
	}
}

// outrankingKey returns the first key of the settings that outranks the pin, or "".
func outrankingKey(table *config.Table, known *agent, settings clientSettings) string {
	route := table.Text("route")
	for _, key := range known.settingsKeys {
		key = strings.Replace(key, "ROUTE", route, 1)
		value, isSet := settings[key]
		agrees := value != "" && (value == route || isPinnedModel(table, value))
		if isSet && !agrees && route != "" {
			return key
		}
	}
	for _, variable := range slices.Concat(known.routeVariables, known.modelVariables) {
		if variableEffect(table, known, variable, settings["env."+variable]) != "" {
			return "env." + variable
		}
	}
	return ""
}

type settingsSearch struct {
	agent   *agent
	workdir string
}

// settingsFor returns the files that a harness's client would read, nearest first.
func (c *checker) settingsFor(known *agent, harness *config.Table) []settingsFile {
	workdir := workdirOf(harness)
	if workdir == "" || !c.mayBeDirectory(workdir) {
		return nil
	}
	search := settingsSearch{known, workdir}
	if found, done := c.clientSettings[search]; done {
		return found
	}
	levels := 0
	if known.searchesUp {
		levels = c.levelsBelowRoot(workdir, harness.File)
	}
	var found []settingsFile
	for level := range levels + 1 {
		for _, name := range known.settingsFiles {
			name = strings.Repeat("../", level) + name
			if text, err := c.Read(files.Join(workdir, name)); err == nil {
				found = append(found, settingsFile{name, parseSettings(name, strings.TrimPrefix(text, syntax.BOM))})
			}
		}
	}
	c.clientSettings[search] = found
	return found
}

func parseSettings(name, text string) clientSettings {
	switch path.Ext(name) {
	case ".json", ".jsonc":
		return parseJSONSettings(text)
	case ".yml":
		return scanYAMLKeys(text)
	}
	return scanCommands(text)
}

// parseJSONSettings leaves out nulls, and empty objects and arrays. Text that is not JSON sets nothing.
func parseJSONSettings(text string) clientSettings {
	var document map[string]any
	if json.Unmarshal(jsonc.ToJSON([]byte(text)), &document) != nil {
		return nil
	}
	settings := clientSettings{}
	add := func(key string, value any) {
		object, isObject := value.(map[string]any)
		array, isArray := value.([]any)
		if value != nil && (!isObject || len(object) > 0) && (!isArray || len(array) > 0) {
			settings[key], _ = value.(string)
		}
	}
	for key, value := range document {
		add(key, value)
		nested, _ := value.(map[string]any)
		for inner, value := range nested {
			add(key+"."+inner, value)
		}
	}
	return settings
}

// scanYAMLKeys finds the keys that start a line. A YAML parser would be too large for the WebAssembly module.
func scanYAMLKeys(text string) clientSettings {
	settings, outer := clientSettings{}, ""
	for line := range strings.Lines(text) {
		key, value, isKey := strings.Cut(strings.TrimSpace(line), ":")
		value = strings.TrimSpace(value)
		if !isKey || strings.HasPrefix(key, "#") || value == "{}" || value == "[]" {
			continue
		}
		key = strings.Trim(key, `"' `)
		if line[0] == ' ' {
			key = outer + "." + key
		} else {
			outer = key
		}
		settings[key] = ""
	}
	return settings
}

// scanCommands reads a script's lines: the first three words are a key, and the first two have the third as a value.
func scanCommands(text string) clientSettings {
	settings := clientSettings{}
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) >= 3 {
			command, argument := words[0]+" "+words[1], strings.Trim(words[2], `"'`)
			settings[command], settings[command+" "+argument] = argument, ""
		}
	}
	return settings
}
