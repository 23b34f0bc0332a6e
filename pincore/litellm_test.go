//go:build litellm

package pincore_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// TestLiteLLM holds the verdicts on the golden gateways against the real proxy. A pin with no finding must be kept in
// every call that the provider sees, and a pin with a warning must not be.
func TestLiteLLM(t *testing.T) {
	if interfaces, err := net.Interfaces(); err != nil || slices.ContainsFunc(interfaces, leavesMachine) {
		t.Fatal(`the proxy must have no network; run "task test:litellm"`)
	}
	provider := &standIn{calls: map[string][]providerCall{}}
	server := httptest.NewServer(provider)
	defer server.Close()

	cases, _ := goldenCases(t)
	for _, name := range []string{"gateway-keeps.txtar", "gateway-breaks.txtar"} {
		c := cases[slices.IndexFunc(cases, func(c fixture) bool { return filepath.Base(c.ID) == name })]
		t.Run(name, func(t *testing.T) {
			checked := c.check()
			provider.calls = map[string][]providerCall{}
			runProxy(t, c, checked.Harnesses(), server.URL)
			for _, harness := range checked.Harnesses() {
				fault := provider.faultOf(harness)
				t.Logf("%s: %s", harness.Name, cmp.Or(fault, "kept to the pin"))
				if hasFinding(checked, harness.Name) != (fault != "") {
					t.Errorf("%s: the check and the proxy disagree", harness.Name)
				}
			}
		})
	}
}

func leavesMachine(i net.Interface) bool {
	return i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0
}

// hasFinding takes a harness's text to reach up to the next header.
func hasFinding(checked *pincore.Config, name string) bool {
	file := checked.Entry
	header := "[harness." + name + "]"
	for _, d := range file.Diagnostics {
		start := strings.LastIndex(file.Text[:d.Range.Start], "[harness.")
		if strings.HasPrefix(file.Text[start:], header) {
			return true
		}
	}
	return false
}

// The stand-in answers a prompt as the prompt says, so that each kind of fallback is tried.
const (
	succeed = "succeed"
	fail    = "fail"
	tooLong = "too-long"
	// repeats is enough for the proxy to use each of two entries.
	repeats = 16
)

// runProxy sends each harness's prompts to its gateway, whose config is the file that its host is named after.
func runProxy(t *testing.T, c fixture, harnesses []pincore.Harness, standInURL string) {
	directory := t.TempDir()
	for name, text := range c.Files {
		text = strings.ReplaceAll(text, "https://openrouter.ai", standInURL+"/openrouter")
		path := filepath.Join(directory, name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	requests := map[string][]any{}
	for _, harness := range harnesses {
		config := filepath.Join(directory, strings.TrimSuffix(pin.Host(harness.Pin.GatewayURL), ".test")+".yaml")
		path := "/v1/chat/completions"
		if harness.Kind == pin.ClaudeCode {
			path = "/v1/messages"
		}
		for _, outcome := range append(slices.Repeat([]string{succeed}, repeats), tooLong, fail) {
			message := map[string]any{"role": "user", "content": "<" + harness.Name + "> " + outcome}
			body := map[string]any{"model": harness.Pin.GatewayModel, "max_tokens": 9, "messages": []any{message}}
			requests[config] = append(requests[config], map[string]any{"path": path, "body": body})
		}
	}
	input, _ := json.Marshal(requests)
	proxy := exec.Command(cmp.Or(os.Getenv("LITELLM_PYTHON"), "python3"), "testdata/litellm_proxy.py")
	proxy.Stdin = bytes.NewReader(input)
	proxy.Env = []string{
		"HOME=" + directory, "KEY=key", "LITELLM_LOG=CRITICAL",
		"LITELLM_LOCAL_MODEL_COST_MAP=True", "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS=True", "LITELLM_LOCAL_BLOG_POSTS=True",
		"OPENROUTER_API_BASE=" + standInURL + "/openrouter", "OPENAI_API_BASE=" + standInURL + "/openai",
	}
	if output, err := proxy.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// standIn plays every provider, and keeps the calls of each harness.
type standIn struct {
	mutex sync.Mutex
	calls map[string][]providerCall
}

type providerCall struct {
	path     string
	Model    string
	Models   []string
	Provider map[string]any
}

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	call := providerCall{path: r.URL.Path}
	_ = json.Unmarshal(body, &call) // A call that cannot be read has no model, which is a fault.
	_, prompt, _ := strings.Cut(string(body), "<")
	harness, outcome, _ := strings.Cut(prompt, "> ")
	s.mutex.Lock()
	s.calls[harness] = append(s.calls[harness], call)
	s.mutex.Unlock()

	w.Header().Set("Content-Type", "application/json")
	switch {
	case strings.HasPrefix(outcome, succeed):
		fmt.Fprintf(w, `{"id": "1", "model": %q, "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
			"choices": [{"index": 0, "finish_reason": "stop",
				"message": {"role": "assistant", "content": "ok"}}]}`, call.Model)
	case strings.HasPrefix(outcome, tooLong):
		http.Error(w, `{"error": {"message": "This model's maximum context length is 1 token"}}`, http.StatusBadRequest)
	default:
		http.Error(w, `{"error": {"message": "refused"}}`, http.StatusBadRequest)
	}
}

// faultOf says how the calls of a harness left its pin, or returns "".
func (s *standIn) faultOf(harness pincore.Harness) string {
	calls := s.calls[harness.Name]
	if len(calls) < repeats {
		return "its calls did not arrive"
	}
	for _, call := range calls {
		// For /v1/messages, LiteLLM 1.82.6 leaves its own prefix on the model.
		if harness.Kind == pin.ClaudeCode {
			call.Model = strings.TrimPrefix(call.Model, "openrouter/")
		}
		list := call.Provider["only"]
		if list == nil {
			list = call.Provider["order"]
		}
		switch {
		case !strings.HasPrefix(call.path, "/openrouter/"):
			return "a call went to " + call.path
		case call.Model != harness.Pin.Model || call.Models != nil:
			return fmt.Sprint("a call asked for ", call.Model, call.Models)
		case !strings.EqualFold(fmt.Sprint(list), fmt.Sprint(harness.Pin.Providers)),
			call.Provider["allow_fallbacks"] != false, call.Provider["data_collection"] != "deny",
			call.Provider["zdr"] != true:
			return fmt.Sprint("a call had the routing ", call.Provider)
		}
	}
	return ""
}
