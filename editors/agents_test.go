//go:build editors

package editors_test

import (
	"context"
	"net"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

const (
	agentConfig = `[harness.pair]
harness = "pi"

[harness.pair.model_pin]
route = "anthropic"
model = "claude-sonnet-5-5"
`
	goodRoute = `route = "anthropic"`
	badRoute  = `route = "antropic"`
	agentTask = "Change the route."
	dummyKey  = "dummy"
)

// agent is a real coding agent. Its run function gives it the task, and the stand-in model decides the rest.
type agent struct {
	// program is a glob below the directory that "task test:agents" fills.
	program string
	calls   func(path string) []toolCall
	run     func(session agentSession, apiURL string)
}

var agents = map[string]agent{
	"Claude Code": {
		program: "node_modules/@anthropic-ai/claude-code-linux-*/claude",
		calls: func(path string) []toolCall {
			edit := object{"file_path": path, "old_string": goodRoute, "new_string": badRoute}
			return []toolCall{{"Read", object{"file_path": path}}, {"Edit", edit}}
		},
		run: func(s agentSession, apiURL string) {
			s.env = append(s.env, "ANTHROPIC_BASE_URL="+apiURL, "ANTHROPIC_API_KEY="+dummyKey,
				"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
			for line := range strings.Lines(documented(s.T, "Claude Code")) {
				s.runIn("..", strings.Fields(line)[1:]...)
			}
			s.runIn(s.project, "--print", "--permission-mode", "acceptEdits", agentTask)
		},
	},
	"Crush": {
		program: "crush/bin/crush",
		calls: func(path string) []toolCall {
			edit := object{"file_path": path, "old_string": goodRoute, "new_string": badRoute}
			return []toolCall{{"view", object{"file_path": path}}, {"edit", edit}}
		},
		run: func(s agentSession, apiURL string) {
			model := object{"id": "stand-in", "context_window": 200_000, "default_max_tokens": 1000}
			provider := object{"type": "anthropic", "base_url": apiURL, "api_key": dummyKey, "models": []any{model}}
			options := object{"disable_provider_auto_update": true, "disable_metrics": true}
			writeFiles(s.T, s.home, map[string]string{
				".config/crush/crush.json": documented(s.T, "Crush"),
				"project/crush.json":       toJSON(object{"providers": object{"local": provider}, "options": options}),
			})
			s.runIn(s.project, "run", "--quiet", agentTask)
		},
	},
	"opencode": {
		program: "node_modules/opencode-linux-*/bin/opencode",
		calls: func(path string) []toolCall {
			edit := object{"filePath": path, "oldString": goodRoute, "newString": badRoute}
			return []toolCall{{"read", object{"filePath": path}}, {"edit", edit}}
		},
		run: func(s agentSession, apiURL string) {
			options := object{"baseURL": apiURL + "/v1", "apiKey": dummyKey}
			provider := object{"options": options, "models": object{"stand-in": object{}}}
			writeFiles(s.T, s.home, map[string]string{
				".config/opencode/opencode.json": documented(s.T, "opencode"),
				"project/opencode.json":          toJSON(object{"provider": object{"anthropic": provider}}),
			})
			s.env = append(s.env, "OPENCODE_DISABLE_MODELS_FETCH=1", "OPENCODE_DISABLE_AUTOUPDATE=1")
			s.runIn(s.project, "run", "--model", "anthropic/stand-in", agentTask)
		},
	},
}

func TestAgentIsToldOfItsMistake(t *testing.T) {
	requireOnlyLoopback(t)
	for name, agent := range agents {
		for _, file := range []string{"harness.toml", "harness.toml.tmpl"} {
			t.Run(name+"/"+file, func(t *testing.T) {
				session := newAgentSession(t, agent.program)
				writeFiles(t, session.project, map[string]string{file: agentConfig})
				api := &modelAPI{calls: agent.calls(filepath.Join(session.project, file))}
				server := httptest.NewServer(api)
				defer server.Close()

				agent.run(session, server.URL)
				messages := api.lastMessages()
				for _, want := range []string{`is not a value of route`, `did you mean \"anthropic\"?`} {
					if !strings.Contains(messages, want) {
						t.Fatalf("the request after the edit lacks %s:\n%s", want, messages)
					}
				}
			})
		}
	}
}

// requireOnlyLoopback keeps the agents from reaching their makers.
func requireOnlyLoopback(t *testing.T) {
	t.Helper()
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			t.Skipf(`the network interface %s is up; run "task test:agents"`, each.Name)
		}
	}
}

// agentSession is an empty home with a project in it. Nothing of the user's environment is passed on.
type agentSession struct {
	*testing.T
	program, home, project string
	env                    []string
}

func newAgentSession(t *testing.T, glob string) agentSession {
	t.Helper()
	pattern, _ := filepath.Abs(filepath.Join("../bin/agents", glob))
	programs, _ := filepath.Glob(pattern)
	if len(programs) == 0 {
		t.Fatalf(`no program is at %s; run "task test:agents"`, pattern)
	}
	home := t.TempDir()
	path := filepath.Dir(testbuild.Binary(t)) + ":/usr/bin:/bin"
	env := []string{"HOME=" + home, "TMPDIR=" + home, "PATH=" + path, "LANG=C.UTF-8"}
	return agentSession{t, programs[0], home, filepath.Join(home, "project"), env}
}

func (s agentSession) runIn(dir string, args ...string) {
	s.Helper()
	ctx, cancel := context.WithTimeout(s.Context(), 3*time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, s.program, args...)
	command.Dir, command.Env, command.WaitDelay = dir, s.env, time.Second
	if output, err := command.CombinedOutput(); err != nil {
		s.Fatalf("%s: %v\n%s", command, err, output)
	}
}
