package rules

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
)

// checkService holds the rules of tables other than harnesses that the schema and relations cannot express.
func (c *checker) checkService(table *config.Table) {
	switch table.Schema {
	case schema.Channel:
		c.checkChannel(table)
	case schema.Webhook:
		c.checkWebhook(table)
	case schema.Notify:
		if command := table.Sound("command"); command != nil {
			if fault := schema.CheckAbsolute(command.Node.First.Text); fault != nil {
				refuse(table, command, grammarFault(table, command, command.Node.First, fault))
			}
		}
	case schema.Telemetry, schema.ModelAPI:
		c.checkOptionalEnvFiles(table, table.Sound("env_file"), "which loads, but fails once the daemon needs it")
	case schema.MergeTrain:
		checkMergeTrain(table)
	}
}

func checkMergeTrain(table *config.Table) {
	for item, repo := range table.Sound("repos").Strings() {
		if strings.HasPrefix(repo, schema.GitHubPrefix) {
			table.File.Report(newerThanRules("the prefix "+schema.GitHubPrefix+" is a feature of", item.Range))
		}
	}
	if variable := table.Sound("forge_token_env"); secret.IsPastedToken(variable.Text()) {
		advise(table, variable, diag.Diagnostic{
			Code: diag.LiteralCredential, Range: variable.Node.Range, Message: "forge_token_env looks like the token itself, but is read as the name of a variable",
			Help: "put the token in an environment variable, and name that here",
		})
	}
}
