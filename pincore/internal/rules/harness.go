package rules

import (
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
