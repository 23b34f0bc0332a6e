package lsptest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

// patience only turns a hang into a failure.
const patience = 2 * time.Minute

// Process is the built binary, serving on its standard streams.
type Process struct {
	Stdin io.WriteCloser
	// Home is the process's home directory.
	Home    string
	tb      testing.TB
	command *exec.Cmd
	stdout  *bufio.Reader
}

// StartProcess starts the binary with an empty home directory.
func StartProcess(tb testing.TB, args ...string) *Process {
	tb.Helper()
	command := exec.CommandContext(tb.Context(), testbuild.Binary(tb), args...)
	home := tb.TempDir()
	command.Env, command.Stderr = environmentAt(home), os.Stderr
	stdin, err := command.StdinPipe()
	check(tb, err)
	stdout, err := command.StdoutPipe()
	check(tb, err)
	check(tb, command.Start())
	tb.Cleanup(func() { _ = command.Wait() })
	return &Process{stdin, home, tb, command, bufio.NewReader(stdout)}
}

// BareEnvironment is the test's environment with no config, state or cache of the user's in it.
func BareEnvironment(tb testing.TB) []string { return environmentAt(tb.TempDir()) }

func environmentAt(home string) []string {
	return append(os.Environ(), "HOME="+home, "USERPROFILE="+home, "LOCALAPPDATA="+home,
		"XDG_CONFIG_HOME=", "XDG_STATE_HOME=", "XDG_CACHE_HOME=", "HARNESS_CONFIG=")
}

// Frame puts a header before a message.
func Frame(message string) string {
	return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(message), message)
}

// Exchange is the process's [Transport].
func (p *Process) Exchange(message []byte) []json.RawMessage {
	return p.ExchangeRaw(Frame(string(message)))
}

// ExchangeRaw writes bytes as they are, and returns the messages that they cause. The server
// works in order, so those end where its answer to a further request begins.
func (p *Process) ExchangeRaw(stream string) []json.RawMessage {
	p.tb.Helper()
	const fenceID = `"id":"fence"`
	go func() {
		_, _ = io.WriteString(p.Stdin, stream+Frame(`{"jsonrpc":"2.0",`+fenceID+`,"method":"$/fence"}`))
	}()
	var messages []json.RawMessage
	for {
		message := p.Next()
		if bytes.Contains(message, []byte(fenceID)) {
			return messages
		}
		messages = append(messages, message)
	}
}

// Next waits for the server's next message.
func (p *Process) Next() json.RawMessage {
	p.tb.Helper()
	defer p.killIfStuck().Stop()
	var length int
	_, err := fmt.Fscanf(p.stdout, "Content-Length: %d\r\n\r\n", &length)
	check(p.tb, err)
	message := make([]byte, length)
	_, err = io.ReadFull(p.stdout, message)
	check(p.tb, err)
	return message
}

// ExitCode waits for the process to end.
func (p *Process) ExitCode() int {
	defer p.killIfStuck().Stop()
	_ = p.command.Wait() // Any code but 0 is an error to Wait.
	return p.command.ProcessState.ExitCode()
}

func (p *Process) killIfStuck() *time.Timer {
	return time.AfterFunc(patience, func() { _ = p.command.Process.Kill() })
}
