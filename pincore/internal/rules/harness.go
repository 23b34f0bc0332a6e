package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
)

// argsAsArgv takes args on a command for its missing argv, which is then no second mistake.
func argsAsArgv(_ *checker, harness *config.Table, key string) []diag.Fix {
	if harness.Field("argv") != nil {
		return nil
	}
	harness.MarkUncertain("argv")
	args := harness.Field(key)
	words := args.List()
	// Options alone lack their program, and in argv braces would be placeholders.
	isCommandLine := len(words) > 0 && !strings.HasPrefix(words[0], "-") && !slices.ContainsFunc(words, suggest.HasBraces)
	confidence := suggest.PreferredIf(isCommandLine && harness.Field("cmd") == nil)
	return fixes(fix("Change to argv", confidence, harness.File.Tree.RenameKey(args.Node, "argv")...))
}
