// Package rules judges a config: an error wherever the daemon would refuse it, and a warning where its
// loader would misread it. passes.go lists the rules, and each other file holds one topic.
//
// One mistake gives one diagnostic. A rule that refuses a field changes its [config.State],
// and no later rule says anything that depends on it.
package rules

import (
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// checker holds what rules share during one check.
type checker struct {
	*config.Config
	// endpoints holds the channels on each endpoint. Only a template's branches give one several.
	endpoints map[string][]*config.Table

	// These keep the time in proportion where many tables share a file, or miss a name.
	names       map[*schema.Table]*spell.Index
	envFiles    map[string]*envFile
	promptFiles map[string]parsedText
	// verdicts saves a quarter of a keystroke, since large configs repeat their schedules and URLs.
	verdicts map[checkedText]*grammar.Error
}

func newChecker(cfg *config.Config) *checker {
	return &checker{
		Config:      cfg,
		endpoints:   map[string][]*config.Table{},
		names:       map[*schema.Table]*spell.Index{},
		envFiles:    map[string]*envFile{},
		promptFiles: map[string]parsedText{},
		verdicts:    map[checkedText]*grammar.Error{},
	}
}

var builtStages = sync.OnceValue(stages)

// Check reports on every file of the config, and on the manifests of its packages.
func Check(cfg *config.Config) {
	for _, p := range cfg.Packages() {
		if p.Manifest != nil {
			Check(p.Manifest.Config)
			p.Manifest.Finish()
		}
	}
	runPasses(cfg)
	for _, file := range cfg.FilesToCheck() {
		checkUnreadTables(file)
		offerOff(file)
	}
}

func runPasses(cfg *config.Config) {
	c := newChecker(cfg)
	for _, stage := range builtStages() {
		for _, run := range stage.passes {
			run(c)
		}
	}
}

// reportField reports on a field. What a package supplies is reported at `source`.
func reportField(table *config.Table, field *config.Field, d diag.Diagnostic) {
	if field.Packaged {
		d = table.FromPackage(field.Key.Name, d)
	}
	table.File.Report(d)
}

// reportInvalid reports a field's value. Later rules count the key as present, but do not read it.
func reportInvalid(table *config.Table, field *config.Field, d diag.Diagnostic) {
	field.State = max(field.State, config.Invalid)
	reportField(table, field, d)
}

// reportUncertain reports a field that may not belong there. Later rules count it as neither present nor absent.
func reportUncertain(table *config.Table, field *config.Field, d diag.Diagnostic) {
	field.State, field.Present = config.Uncertain, false
	reportField(table, field, d)
}

// markAskedFor records that a missing or empty key has been asked for, so that no later rule asks again.
func markAskedFor(table *config.Table, key string) {
	table.MarkUncertain(key)
	table.Field(key).State = config.Uncertain
}
