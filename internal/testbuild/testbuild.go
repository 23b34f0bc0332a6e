// Package testbuild builds the project's programs for the tests that drive them.
package testbuild

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

var (
	// Tests point HOME and the XDG variables elsewhere; the build needs the real ones for its caches.
	environment = os.Environ()
	startDir, _ = os.Getwd()

	binary = sync.OnceValues(func() (string, error) {
		name := "pin-lsp"
		if runtime.GOOS == "windows" {
			name += ".exe"
		}
		return build("pin-lsp", name, []string{"CGO_ENABLED=0"})
	})
	wasm = sync.OnceValues(func() (string, error) {
		return build("pinwasm", "pinwasm.wasm", []string{"GOOS=wasip1", "GOARCH=wasm"}, "-buildmode=c-shared", "-trimpath")
	})
)

// Binary returns the path of cmd/pin-lsp, built once for the test process.
func Binary(tb testing.TB) string {
	tb.Helper()
	return must(tb, binary)
}

// Wasm returns the path of cmd/pinwasm, built once for the test process.
func Wasm(tb testing.TB) string {
	tb.Helper()
	return must(tb, wasm)
}

func must(tb testing.TB, built func() (string, error)) string {
	tb.Helper()
	path, err := built()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// build writes to a place that is fixed for each tested package, so that runs leave
// no pile of files behind and an unchanged program is not linked again.
func build(program, name string, env []string, flags ...string) (string, error) {
	target := "github.com/pin-lsp/pin-lsp/cmd/" + program
	if err := touchSources(target, env); err != nil {
		return "", err
	}
	place := sha256.Sum256(fmt.Append(nil, os.Getuid(), startDir))
	output := filepath.Join(os.TempDir(), fmt.Sprintf("pin-lsp-test-%x", place[:8]), name)
	_, err := goTool(env, append(append([]string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", output}, flags...), target)...)
	return output, err
}

// touchSources lists the program's source directories. `go test` caches a result until
// something that the test looked at changes, and cannot see what a child process reads.
func touchSources(target string, env []string) error {
	dirs, err := goTool(env, "list", "-buildvcs=false", "-deps", "-f", "{{with .Module}}{{if .Main}}{{$.Dir}}\n{{end}}{{end}}", target)
	if err != nil {
		return err
	}
	for dir := range strings.Lines(dirs) {
		if _, err := os.ReadDir(strings.TrimSpace(dir)); err != nil {
			return err
		}
	}
	return nil
}

func goTool(env []string, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = startDir, &complaint
	command.Env = append(append(command.Env, environment...), env...)
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
	}
	return string(output), nil
}
