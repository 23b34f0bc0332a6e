package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
)

func checkNotifyCommand(_ *checker, notify *config.Table, command *config.Field) {
	program := command.Node.First
	if fault := schema.CheckAbsolute(program.Text); fault != nil {
		reportInvalid(notify, command, grammarFault(notify, command, program, fault))
	}
}

func checkMergeTrain(_ *checker, table *config.Table) {
	for item, repo := range table.Valid("repos").Strings() {
		if strings.HasPrefix(repo, schema.GitHubPrefix) {
			table.File.Report(newerThanRules("the prefix "+schema.GitHubPrefix+" is a feature of", item.Range))
		}
	}
	if variable := table.Valid("forge_token_env"); secret.IsPastedToken(variable.Text()) {
		reportField(table, variable, diag.Diagnostic{
			Code: diag.LiteralCredential, Range: variable.Node.Range,
			Message: "forge_token_env looks like the token itself, but is read as the name of a variable",
			Help:    "put the token in an environment variable, and name that here",
		})
	}
}
