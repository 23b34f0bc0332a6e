package rules

import (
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

func checkTokenVariable(_ *checker, table *config.Table, variable *config.Field) {
	if secret.IsPastedToken(variable.Text()) {
		reportField(table, variable, diag.Diagnostic{
			Code: diag.LiteralCredential, Range: variable.Node.Range,
			Message: variable.Key.Name + " looks like the token itself, but is read as the name of a variable",
			Help:    "put the token in an environment variable, and name that here",
		})
	}
}
