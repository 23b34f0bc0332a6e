package lsp_test

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

type object = lsptest.Object

const (
	pinned = `[harness.job]
harness = "omp"
prompt = "tidy the docs"

[harness.job.model_pin]
route = "openrouter"
model = "deepseek/deepseek-v3.2"
providers = ["deepinfra"]
`
	// mainFile names a harness that only dropIn declares.
	mainFile = `[server]
harness_d = "extra"

[profile.day]
harnesses = ["pair"]
`
	dropIn = `[harness.pair]
harness = "claude-code"
`
	prompted = `[harness.job]
harness = "pi"
prompt_file = "prompts/job.md"
`
)

// badRoute has one error, on "nowhere".
func badRoute() string { return strings.Replace(pinned, "openrouter", "nowhere", 1) }

func wantCodes(t *testing.T, diagnostics []lsptest.Diagnostic, want ...string) {
	t.Helper()
	var codes []string
	for _, d := range diagnostics {
		codes = append(codes, d.Code)
	}
	if !reflect.DeepEqual(codes, want) {
		t.Fatalf("got %+v, want the codes %v", diagnostics, want)
	}
}

// wantPublished checks which files were published since the last look, and in what order.
func wantPublished(t *testing.T, c *lsptest.Client, want ...string) {
	t.Helper()
	var uris []string
	for _, p := range c.Publications() {
		uris = append(uris, p.URI)
	}
	equal(t, uris, want)
}

func wantError(t *testing.T, response lsptest.Message, code int, mentions string) {
	t.Helper()
	if response.Error == nil || response.Error.Code != code || !strings.Contains(response.Error.Message, mentions) {
		t.Fatalf("got the result %s and the error %+v, want error %d mentioning %q",
			response.Result, response.Error, code, mentions)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("%q is not in\n%s", part, text)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func symlink(t *testing.T, target, link string) {
	t.Helper()
	if err := os.Symlink(target, link); err != nil {
		t.Skip("no symbolic links here:", err)
	}
}

func at(line, character uint32) lsptest.Position {
	return lsptest.Position{Line: line, Character: character}
}

// wantWorking checks that the server still answers with diagnostics.
func wantWorking(t *testing.T, c *lsptest.Client) {
	t.Helper()
	wantCodes(t, c.Open("still/harness.toml", badRoute()).Diagnostics(), "invalid-value")
}

func initializeMessage(tb testing.TB) []byte {
	params := object{"capabilities": lsptest.Capabilities()}
	return lsptest.Encode(tb, object{"id": 1, "method": "initialize", "params": params})
}

func openMessage(tb testing.TB, uri, text string) []byte {
	params := object{"textDocument": object{"uri": uri, "text": text}}
	return lsptest.Encode(tb, object{"method": "textDocument/didOpen", "params": params})
}
