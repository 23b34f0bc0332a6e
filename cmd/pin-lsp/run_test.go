package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

var reportFormats = []string{"text", "json", "sarif", "github"}

// workspace is a directory, and a home, in which the built binary runs.
type workspace struct {
	testing.TB
	dir string
}

type outcome struct {
	status         int
	stdout, stderr string
}

func newWorkspace(t *testing.T, texts map[string]string) workspace {
	t.Helper()
	w := workspace{t, t.TempDir()}
	for name, text := range texts {
		w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
		w.must(os.WriteFile(w.path(name), []byte(text), 0o600))
	}
	return w
}

func (w workspace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) read(name string) string {
	w.Helper()
	text, err := os.ReadFile(w.path(name))
	w.must(err)
	return string(text)
}

// command is ended if it hangs, which then shows as exit status -1.
func (w workspace) command(args ...string) *exec.Cmd {
	binary := testbuild.Binary(w)
	ctx, cancel := context.WithTimeout(w.Context(), time.Minute)
	w.Cleanup(cancel)
	command := exec.CommandContext(ctx, binary, args...)
	command.Dir, command.Env = w.dir, append(homeAt(w.dir), "PATH="+os.Getenv("PATH"))
	return command
}

func (w workspace) run(args ...string) outcome { return w.pipe("", args...) }

func (w workspace) pipe(stdin string, args ...string) outcome {
	var stdout, stderr strings.Builder
	command := w.command(args...)
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(stdin), &stdout, &stderr
	status := exitStatus(command.Run())
	return outcome{status, stdout.String(), stderr.String()}
}

func (w workspace) findings(args ...string) (status int, found []finding.Finding) {
	w.Helper()
	result := w.run(append([]string{"check", "--format", "json"}, args...)...)
	if err := json.Unmarshal([]byte(result.stdout), &found); err != nil {
		w.Fatalf("%v in %+v", err, result)
	}
	return result.status, found
}
