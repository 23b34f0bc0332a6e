//go:build unix

package main

import (
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func TestPipesAndDevicesAreRefusedUnread(t *testing.T) {
	for _, special := range []string{"fifo", "/dev/zero"} {
		w := newWorkspace(t, map[string]string{
			"prompt.toml":  lines("[harness.job]", `harness = "omp"`, `prompt_file = "`+special+`"`),
			"dropins.toml": lines("[server]", `harness_d = "`+special+`"`),
		})
		w.must(syscall.Mkfifo(w.path("fifo"), 0o600))
		for _, config := range []string{"prompt.toml", "dropins.toml"} {
			status, found := w.findings(config)
			if status != 1 || len(found) != 1 || found[0].Code != diag.FileUnreadable {
				t.Errorf("%s in %s: exit status %d with %+v", special, config, status, found)
			}
		}
		for _, command := range []string{"check", "describe"} {
			got := w.run(command, special)
			if got.status != 2 || !strings.Contains(got.stderr, special+": is not a regular file") {
				t.Errorf("%s %s: %+v", command, special, got)
			}
		}
	}
}

func TestEndlessInputIsCutOff(t *testing.T) {
	w := newWorkspace(t, nil)
	zeros, err := os.Open("/dev/zero")
	w.must(err)
	defer zeros.Close()
	command := w.command("check", "-")
	command.Stdin = zeros
	if output, err := command.Output(); exitStatus(err) != 1 || !strings.Contains(string(output), "[limit-exceeded]") {
		t.Errorf("%v: %q", err, output)
	}
}

func TestPathsStayText(t *testing.T) {
	const name = "::error::a\n::error::b,c\x1b[2J\u202e.toml"
	w := newWorkspace(t, map[string]string{name: unpinned("omp", `WorkDir = "/srv"`)})
	for _, format := range reportFormats {
		got := w.run("check", "--format", format, name, "absent\n"+name)
		assertInert(t, format, got.stdout+got.stderr)
		if !strings.Contains(got.stdout, "key-case") {
			t.Errorf("%s: %+v", format, got)
		}
	}
	for _, args := range [][]string{
		{"check", "--diff", name}, {"describe", "--format", "json", name}, {name}, {"--" + name}, {"explain", name},
	} {
		got := w.run(args...)
		assertInert(t, args[0], got.stdout+got.stderr)
	}
}

func TestOnATerminal(t *testing.T) {
	w := newWorkspace(t, map[string]string{"harness.toml": unpinned("omp", `backend = "x" # `+strings.Repeat("long ", 15))})
	shown := func(env ...string) string {
		command := w.command("check")
		command.Env = append(command.Env, env...)
		terminal, err := pty.StartWithSize(command, &pty.Winsize{Rows: 24, Cols: 60})
		w.must(err)
		defer terminal.Close()
		output, _ := io.ReadAll(terminal) // Linux ends a terminal's output with an error.
		if status := exitStatus(command.Wait()); status != 1 {
			t.Errorf("exit status %d", status)
		}
		return string(output)
	}
	coloured, plain := shown(), shown("NO_COLOR=1")
	if coloured == plain || regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(coloured, "") != plain {
		t.Errorf("colour should be all that differs:\n%q\n%q", coloured, plain)
	}
	if shown("TERM=dumb") != plain || strings.Contains(plain+w.run("check").stdout, "\x1b") {
		t.Error("colour where it is not wanted")
	}
	if source := regexp.MustCompile(` +4 \| .*\.\.\.`).FindString(plain); len(source) != 60 {
		t.Errorf("the source line does not fill the terminal:\n%s", plain)
	}
	words := func(output string) []string {
		return strings.Fields(regexp.MustCompile(`4 \| .*`).ReplaceAllString(output, ""))
	}
	if regexp.MustCompile(`[^\r\n]{61}`).MatchString(plain) || !slices.Equal(words(plain), words(w.run("check").stdout)) {
		t.Errorf("lines should break between words:\n%s", plain)
	}
}
