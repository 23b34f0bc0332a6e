// Package testbuild builds the program for the tests that drive it.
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

const target = "github.com/pin-lsp/pin-lsp/cmd/pin-lsp"

var (
	// Tests point HOME and the XDG variables elsewhere; the build needs the real ones for its caches.
	environment = append(os.Environ(), "CGO_ENABLED=0")
	startDir, _ = os.Getwd()

	binary = sync.OnceValues(build)
)

// Binary returns the path of cmd/pin-lsp, built once for the test process. To test another build,
// such as one that runs under an emulator, set PIN_LSP_TEST_PROGRAM to its absolute path.
func Binary(tb testing.TB) string {
	tb.Helper()
	if given := os.Getenv("PIN_LSP_TEST_PROGRAM"); given != "" {
		return given
	}
	path, err := binary()
	if err != nil {
		tb.Fatal(err)
	}
	return path
}

// build writes to a place that is fixed for each tested package, so that runs leave
// no pile of files behind and an unchanged program is not linked again.
func build() (string, error) {
	if err := touchSources(); err != nil {
		return "", err
	}
	place := sha256.Sum256(fmt.Append(nil, os.Getuid(), startDir))
	output := filepath.Join(os.TempDir(), fmt.Sprintf("pin-lsp-test-%x", place[:8]), "pin-lsp")
	if runtime.GOOS == "windows" {
		output += ".exe"
	}
	_, err := goTool("build", "-buildvcs=false", "-ldflags=-s -w", "-o", output, target)
	return output, err
}

// touchSources lists the program's source directories. `go test` caches a result until
// something that the test looked at changes, and cannot see what a child process reads.
func touchSources() error {
	const ownDirs = "{{with .Module}}{{if .Main}}{{$.Dir}}\n{{end}}{{end}}"
	dirs, err := goTool("list", "-buildvcs=false", "-deps", "-f", ownDirs, target)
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

func goTool(args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.Command("go", args...)
	command.Dir, command.Env, command.Stderr = startDir, environment, &complaint
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaint)
	}
	return string(output), nil
}
