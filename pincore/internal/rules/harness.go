package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
)

// argsAsArgv takes args on a command for its missing argv, which is then no second mistake.
func argsAsArgv(_ *checker, harness *config.Table, key string) []diag.Fix {
	if harness.Field("argv") != nil {
		return nil
	}
	harness.MarkUncertain("argv")
	return fixes(fix("Change to argv", diag.Preferred, harness.File.Tree.RenameKey(harness.Field(key).Node, "argv")...))
}

func checkTemplatedWorkdir(_ *checker, harness *config.Table, field *config.Field) {
	if strings.Contains(field.Text(), "{{") {
		d := newerThanRules("a workdir with placeholders is a feature of", field.Node.Range)
		d.Help += ", since others take the braces literally"
		reportField(harness, field, d)
	}
}
