package rules

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// envFile is a file of secrets. Its values never go into a diagnostic.
type envFile struct {
	values map[string]string
	names  *spell.Index
	err    error
	// opened says that a table has used it for its secrets.
	opened bool
}

// readEnvFile reads and parses a file once for each check.
func (c *checker) readEnvFile(name string) *envFile {
	env := c.envFiles[name]
	if env == nil {
		text, err := c.Read(name)
		env = &envFile{err: err}
		if err == nil {
			env.values, env.err = grammar.ParseEnv(text)
		}
		c.envFiles[name] = env
	}
	return env
}

// openEnvFile reads the table's env_file. It reports why it cannot, once, and returns nil then.
func (c *checker) openEnvFile(table *config.Table) *envFile {
	field := table.Valid("env_file")
	if field == nil {
		return nil
	}
	name := table.File.Resolve(field.Text())
	env := c.readEnvFile(name)
	if !env.opened && (env.err == nil || errors.Is(env.err, grammar.ErrLongLine)) {
		c.checkExposure(table, field, name)
	}
	env.opened = true
	if env.err == nil {
		return env
	}
	if !errors.Is(env.err, files.ErrUnknowable) {
		reportInvalid(table, field, diag.Diagnostic{
			Code: diag.FileUnreadable, Range: field.Node.Range,
			Message: "env_file " + phrase.Quote(field.Text()) + " " + load.Cause(env.err),
			Help:    "the daemon reads secrets from it on every load; a relative path starts at this file's directory",
		})
	}
	return nil
}

func (c *checker) checkExposure(table *config.Table, field *config.Field, name string) {
	if c.IsExposed(name) {
		reportField(table, field, diag.Diagnostic{
			Code: diag.EnvFileExposed, Range: field.Node.Range,
			Message: "env_file " + phrase.Quote(field.Text()) + " holds secrets, but other users have access to it",
			Help:    "run chmod 600 on it",
		})
	}
}

// resolve looks up a ${NAME} that node holds, and reports it if the table's env_file lacks it.
func (c *checker) resolve(table *config.Table, node *syntax.Node, name string) (value string, resolved bool) {
	env := c.openEnvFile(table)
	if env == nil {
		return "", false
	}
	value, resolved = env.values[name]
	if resolved {
		return value, true
	}
	if table.File.Full(diag.Error) {
		table.File.Omitted++
		return "", false
	}
	if env.names == nil {
		env.names = spell.NewIndex(slices.Sorted(maps.Keys(env.values)))
	}
	start := strings.Index(node.Text, "${"+name+"}") + len("${")
	d := diag.Diagnostic{
		Code: diag.InvalidSecret, Range: table.File.Tree.Locate(node).Range(start, start+len(name)),
		Message: syntax.Clip(name) + " is not defined in " + phrase.Quote(table.Text("env_file")),
		Help:    "add it there, since the daemon's environment is not consulted",
	}
	if _, hidden := env.values[syntax.BOM+name]; hidden {
		d.Help = "the file starts with a byte-order mark, which the daemon takes for part of the name; save it without"
	} else if meant, ok := env.names.Nearest(name, nil); ok && syntax.QuoteKey(meant) == meant {
		// A name that is merely alike holds another secret, which would be sent to this table's peer.
		confidence := suggest.PreferredIf(suggest.SpellingConfidence(name, meant) == diag.Certain)
		d.Help = phrase.DidYouMean(meant)
		d.Fixes = fixes(fix("Change to "+meant, confidence, diag.Edit{Range: d.Range, Text: meant}))
	}
	table.File.Report(d)
	return "", false
}

func checkHarnessEnvFiles(c *checker, harness *config.Table, field *config.Field) {
	c.checkOptionalEnvFiles(harness, field, "so the daemon silently starts the harness without its variables")
}

func checkServiceEnvFile(c *checker, table *config.Table, field *config.Field) {
	c.checkOptionalEnvFiles(table, field, "which loads, but fails once the daemon needs it")
}

// checkOptionalEnvFiles warns of env files that the load does not open, and that are not there.
func (c *checker) checkOptionalEnvFiles(table *config.Table, field *config.Field, effect string) {
	for item, written := range field.Strings() {
		if written != "" && c.Missing(table.File.Resolve(written)) {
			reportField(table, field, diag.Diagnostic{
				Code: diag.EnvFileMissing, Range: item.Range,
				Message: "env_file " + phrase.Quote(written) + " does not exist, " + effect,
				Help:    "create it, or correct the path",
			})
		}
	}
}
