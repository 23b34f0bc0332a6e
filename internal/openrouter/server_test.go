package openrouter_test

import (
	"bytes"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

// routes maps a path of the API to its handler.
type routes map[string]http.HandlerFunc

func reply(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
}

func status(code int, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		http.Error(w, "\x1b[2J", code)
	}
}

func endpoint(model, provider, tag string) string {
	return fmt.Sprintf(`{"name": "%[2]s | %[1]s-20260101", "model_id": %[1]q, "provider_name": %[2]q, "tag": %[3]q,
		"context_length": 4096, "pricing": {"prompt": "0.0000002", "completion": 1.5e-6, "discount": 0},
		"supported_parameters": ["seed", "tools"], "quantization": "unknown", "safety_retention": false,
		"max_prompt_tokens": null, "status": 0, "uptime_last_5m": 99.5}`, model, provider, tag)
}

func list(rows ...string) string { return `{"data": [` + strings.Join(rows, ",") + `]}` }

func endpoints(model string, rows ...string) http.HandlerFunc {
	const format = `{"data": {"id": %q, "name": "A model", "architecture": {"instruct_type": null}, "endpoints": [%s]}}`
	return reply(fmt.Sprintf(format, model, strings.Join(rows, ",")))
}

const (
	big          = "acme/big-1"
	bigEndpoints = "/models/" + big + "/endpoints"
)

func healthyAPI() routes {
	return routes{
		"/providers": reply(`{"data": [
			{"name": "Acme", "slug": "acme", "privacy_policy_url": null, "headquarters": null, "datacenters": null},
			{"name": "Bolt\u001b[2J\nAI", "slug": "bolt", "headquarters": "SE", "datacenters": ["SE"]},
			{"name": "Crane", "slug": "crane", "headquarters": "JP"}]}`),
		"/models": reply(`{"data": [
			{"id": "acme/big-1", "canonical_slug": "acme/big-1-20260101", "name": "Acme: Big 1",
				"context_length": 8192, "expiration_date": "2098-12-31"},
			{"id": "~acme/big-latest", "name": "Acme: Big Latest", "context_length": null, "expiration_date": null,
				"pricing": {"prompt": "-1", "completion": "-1"}},
			{"id": "../../providers"}, {"id": "acme/a b\n"}], "total_count": 4, "links": {"next": null}}`),
		"/endpoints/zdr": reply(list(endpoint(big, "Crane", "crane/flex"), endpoint(big, "Acme", "acme/zdr"))),
		bigEndpoints: endpoints(big,
			endpoint(big, "Acme", "acme"), endpoint(big, "Acme", "acme/zdr"), endpoint(big, "Acme", "acme"),
			endpoint(big, "Bolt", "bolt/fp8"), endpoint(big, "Crane", "crane"), endpoint(big, "Crane", "crane/flex")),
		"/models/~acme/big-latest/endpoints": endpoints("~acme/big-latest"),
	}
}

// serve starts a healthy API with some routes replaced, and returns its base URL.
func serve(t *testing.T, changes routes) string {
	all := healthyAPI()
	maps.Copy(all, changes)
	mux := http.NewServeMux()
	for path, handler := range all {
		mux.Handle("GET /api/v1"+path, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	return server.URL + "/api/v1"
}

// user runs the built program with a cache directory of their own.
type user struct {
	t        *testing.T
	cacheDir string
	// url is always set, so that no test can reach the real API.
	url string
}

func newUser(t *testing.T, changes routes) user { return user{t, t.TempDir(), serve(t, changes)} }

func (u user) cachePath() string { return filepath.Join(u.cacheDir, "pin-lsp", "catalog.txt") }

func (u user) writeCache(text string) {
	u.t.Helper()
	if err := os.MkdirAll(filepath.Dir(u.cachePath()), 0o700); err != nil {
		u.t.Fatal(err)
	}
	if err := os.WriteFile(u.cachePath(), []byte(text), 0o600); err != nil {
		u.t.Fatal(err)
	}
}

// catalog runs "pin-lsp catalog", checks its exit code and returns all that it printed.
func (u user) catalog(exitCode int, args ...string) string {
	u.t.Helper()
	command := exec.Command(testbuild.Binary(u.t), append([]string{"catalog"}, args...)...)
	command.Env = append(os.Environ(), "XDG_CACHE_HOME="+u.cacheDir, "PIN_LSP_OPENROUTER_URL="+u.url)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != exitCode || bytes.ContainsAny(output, "\r\x1b") {
		u.t.Fatalf("catalog %q: %v, want exit code %d and plain text:\n%q", args, err, exitCode, output)
	}
	return string(output)
}

func wantText(t *testing.T, output string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(strings.Join(strings.Fields(output), " "), part) {
			t.Errorf("%q is missing from:\n%s", part, output)
		}
	}
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// version1 is a cache as the first release wrote it, dated so that it is never too old.
func version1(t *testing.T) string {
	return readFile(t, "../../pincore/catalog/testdata/version-1.txt")
}
