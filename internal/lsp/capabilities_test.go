package lsp_test

import (
	"slices"
	"strings"
	"testing"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestPlainClientGetsOnlyWhatItDeclared(t *testing.T) {
	c := lsptest.Connect(t, lsptest.Stdio)
	announced := c.Initialize(object{"capabilities": object{}})
	equal(t, []any{announced["codeActionProvider"], announced["renameProvider"]}, []any{true, true})

	c.Write("extra/pair.toml", dropIn)
	main := c.Open("harness.toml", mainFile+dropIn+"wrokdir = \"/\"\n")
	duplicate := c.Diagnostics(c.URI("extra/pair.toml"))
	wantCodes(t, duplicate, "duplicate-name")
	equal(t, duplicate[0].RelatedInformation, nil)
	equal(t, len(main.CodeActions(main.Range(0, len(main.Text)))), 0)
	equal(t, main.Complete(main.Find("claude-code"))[0].Kind, protocol.CompletionItemKindValue)

	configure(c, object{"ignore": []string{"key-case"}})
	equal(t, refreshRequests(c), nil)
}

func TestClientWithoutLiteralsGetsCommands(t *testing.T) {
	c := lsptest.Connect(t, lsptest.Stdio)
	c.Initialize(object{"capabilities": object{"workspace": object{"applyEdit": true}}})
	doc := c.Open("harness.toml", dropIn+"wrokdir = \"/\"\n")
	key := doc.Find("wrokdir")
	params := doc.Params(object{"range": doc.Range(key, key)})
	command := lsptest.Ask[[]protocol.Command](c, "textDocument/codeAction", params)[0]

	lsptest.Ask[any](c, "workspace/executeCommand", command)
	c.Apply(lsptest.Drain[struct{ Edit lsptest.WorkspaceEdit }](c, "workspace/applyEdit")[0].Edit)
	contains(t, doc.Text, "workdir")
	wantError(t, c.Request("workspace/executeCommand", command), -32803, "has changed")
}

func refreshRequests(c *lsptest.Client) (methods []string) {
	for _, message := range c.Received {
		if strings.HasSuffix(message.Method, "/refresh") && !slices.Contains(methods, message.Method) {
			methods = append(methods, message.Method)
		}
	}
	c.Received = nil
	return methods
}

func TestTokensAndHintsAreRefreshedWhenAnotherFileChangesThem(t *testing.T) {
	supported := object{"refreshSupport": true}
	c := startWith(t, object{"semanticTokens": supported, "inlayHint": supported})
	both := []string{"workspace/semanticTokens/refresh", "workspace/inlayHint/refresh"}
	main := c.Open("harness.toml", mainFile)
	c.Open("extra/half.toml", "[tool]\n")
	main.Replace("\n", "\n\n")
	equal(t, refreshRequests(c), nil)

	main.Replace("extra", "other")
	equal(t, refreshRequests(c), both)
	configure(c, object{"scopes": object{"half.toml": "drop-in"}})
	equal(t, refreshRequests(c), both)
	c.Write("other/job.toml", pinned)
	c.Changed("other")
	equal(t, refreshRequests(c), both)
}
