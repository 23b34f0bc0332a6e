package advice

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
)

func checkTokenVariable(a *adviser, _ fleet.Table, variable fleet.Item) {
	if secret.IsPastedToken(variable.Text) {
		a.Add(variable.Place(), diag.Diagnostic{
			Code:    diag.LiteralCredential,
			Message: variable.KeyName() + " looks like the token itself, but is read as the name of a variable",
			Help:    "put the token in an environment variable, and name that here",
		})
	}
}
