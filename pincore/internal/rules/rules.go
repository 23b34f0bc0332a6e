// Package rules judges a config: an error wherever the daemon would refuse it, and advice
// where it would load but not work. Each file here holds one topic.
//
// One mistake gives one diagnostic. A rule that refuses a field lowers its [config.State],
// and no later rule says anything that depends on it.
package rules

import (
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// checker holds what rules share during one check.
type checker struct {
	*config.Config
	loadedCatalog *catalog.Catalog
	catalogName   string
	names         map[*schema.Table]*spell.Index
	values        map[*schema.Key]*spell.Index
	endpoints     map[string]*config.Table
	envFiles      map[string]*envFile
	templateFiles map[string]parsedTemplate
	verdicts      map[checkedText]*grammar.Error
	neverFires    map[string]bool
	// impostors are read as harnesses, but were meant as something else.
	impostors map[*config.Table]bool
}

// Check reports on every file of the config.
func Check(cfg *config.Config) {
	c := &checker{
		Config:        cfg,
		names:         map[*schema.Table]*spell.Index{},
		values:        map[*schema.Key]*spell.Index{},
		endpoints:     map[string]*config.Table{},
		envFiles:      map[string]*envFile{},
		templateFiles: map[string]parsedTemplate{},
		verdicts:      map[checkedText]*grammar.Error{},
		neverFires:    map[string]bool{},
		impostors:     map[*config.Table]bool{},
	}
	// Structure goes first, for all files, since it decides which names and keys are in doubt.
	for _, file := range cfg.Files {
		c.checkStructure(file)
	}
	for _, file := range cfg.Files {
		for _, table := range file.Tables {
			if !c.impostors[table] {
				c.checkValues(table)
			}
		}
	}
	c.doubtDropIns()
	for _, file := range cfg.Files {
		for _, table := range file.Tables {
			if !c.impostors[table] {
				c.checkTable(table)
			}
		}
	}
	c.checkProfiles()
	c.checkListener()
	for _, file := range cfg.Files {
		c.checkScope(file)
		checkDirectives(file)
		file.Finish()
	}
}

func (c *checker) checkStructure(file *config.File) {
	for _, stray := range file.Strays {
		c.reportStray(file, stray)
	}
	for i, table := range file.Tables {
		if c.checkImpostor(table, file.Tables[:i]) {
			c.impostors[table] = true
			continue
		}
		checkName(table)
		checkUnknownKeys(table)
	}
	if !file.Tree.Refused {
		c.checkUndeclared(file)
	}
}

func (c *checker) checkTable(table *config.Table) {
	if c.Doubted != nil {
		c.doubtNested(table)
	}
	switch table.Schema {
	case schema.Harness:
		c.checkHarness(table)
	case schema.Pin:
		if table.Owner.Ghost {
			c.checkPin(table)
		}
	default:
		c.checkRelations(table)
		c.checkOrderings(table)
		c.checkService(table)
	}
}

// doubtNested allows for a nested table whose header was refused.
func (c *checker) doubtNested(table *config.Table) {
	switch {
	case table.Schema == schema.Harness && c.Doubted[table.Name]:
		table.Doubt(schema.Pin.Name)
	case table.Schema == schema.Server && c.Doubted[schema.Server.Name]:
		table.Doubt(schema.ServerKey.Name)
	}
}

// advise reports on a field. What a package supplies is reported at `source`, where nothing can be edited.
func advise(table *config.Table, field *config.Field, d diag.Diagnostic) {
	if field.Packaged {
		d.Range, d.Message, d.Fixes = table.Field("source").Node.Range, "from the package: "+d.Message, nil
	}
	table.File.Report(d)
}

// refuse reports a field's value, which later rules then leave alone.
func refuse(table *config.Table, field *config.Field, d diag.Diagnostic) {
	field.State = config.Refused
	advise(table, field, d)
}

// dismiss reports a field that should not be there as it is, so that later rules cannot count on it either way.
func dismiss(table *config.Table, field *config.Field, d diag.Diagnostic) {
	field.State = config.Unsure
	advise(table, field, d)
}
