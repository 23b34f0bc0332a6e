//go:build packages

// These tests install the project as its users do, outside the checkout. They need "task package".
package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

const (
	checkout       = "../.."
	openingExample = checkout + "/testdata/examples/opening/harness.toml"
	openingError   = "pin-attest-evidence"
)

var host = platform{runtime.GOOS, runtime.GOARCH}

func TestUnpackedArchive(t *testing.T) {
	name := "pin-lsp-" + version(t) + "-" + host.String()
	directory := unpack(t, name)
	program := filepath.Join(directory, host.program())
	checksAndServes(t, program)

	contains(t, run(t, directory, program, "--version"), version(t))
	info, err := buildinfo.ReadFile(program)
	if err != nil || !slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: "0"}) {
		t.Fatalf("the program is not static: %v, %v", info, err)
	}
	for _, module := range info.Deps {
		contains(t, read(t, directory, "NOTICES.txt"), module.Path)
	}
	contains(t, read(t, directory, "LICENSE"), "MIT")
	contains(t, run(t, directory, "bash", "-c", ". completions/pin-lsp.bash && complete -p"), "pin-lsp")
	contains(t, read(t, directory, "completions/_pin-lsp"), "#compdef pin-lsp")
}

func TestPlaygroundBundle(t *testing.T) {
	directory := unpack(t, "pin-lsp-playground-"+version(t))
	contains(t, read(t, directory, "index.html"), "<script")
	contains(t, read(t, directory, "NOTICES.txt"), "@codemirror/view")
}

func TestExtensionsCarryTheirServer(t *testing.T) {
	for target, server := range map[string]file{
		host.vscodeTarget(): {name: host.program(), mode: executable},
		"web":               {name: "pinwasm.wasm", mode: plain},
	} {
		vsix, err := zip.OpenReader(filepath.Join(checkout, dist, "pin-lsp-"+version(t)+"-"+target+".vsix"))
		if err != nil {
			t.Fatal(err)
		}
		defer vsix.Close()
		info, err := fs.Stat(vsix, "extension/server/"+server.name)
		if err != nil || info.Mode()&0o100 != server.mode&0o100 {
			t.Errorf("%s: want a server with mode %v, got %v, %v", target, server.mode, info, err)
		}
	}
}

func TestChecksumsCoverEveryPackage(t *testing.T) {
	sums := read(t, checkout, dist, "SHA256SUMS")
	packages, err := filepath.Glob(filepath.Join(checkout, dist, "pin*"))
	if err != nil || len(packages) != strings.Count(sums, "\n") {
		t.Fatalf("dist has %v, but its checksums are:\n%s", packages, sums)
	}
	for _, path := range packages {
		contains(t, sums, fmt.Sprintf("%x  %s\n", sha256.Sum256([]byte(read(t, path))), filepath.Base(path)))
	}
}

func TestGoInstallFromAClone(t *testing.T) {
	bin := t.TempDir()
	t.Setenv("GOBIN", bin)
	run(t, clone(t), "go", "install", "./cmd/pin-lsp")
	checksAndServes(t, filepath.Join(bin, host.program()))
}

func TestAnotherModuleImportsPincore(t *testing.T) {
	source, module := clone(t), t.TempDir()
	writeDirectory(module, append(treeOf(".", "testdata/consumer"),
		file{"go.sum", plain, readFile(source, "go.sum")},
		file{"harness.toml", plain, readFile(openingExample)},
	))
	run(t, module, "go", "mod", "init", "example.com/consumer")
	run(t, module, "go", "mod", "edit", "-replace", "github.com/pin-lsp/pin-lsp="+source)
	t.Setenv("GOPROXY", "off")
	if got := run(t, module, "go", "run", "-mod=mod", "."); got != openingError+"\n" {
		t.Errorf("the consumer printed %q", got)
	}
}

// checksAndServes has an installed program find the opening example's error, in both its roles.
func checksAndServes(t *testing.T, program string) {
	t.Helper()
	home, config := t.TempDir(), read(t, openingExample)
	runWith := func(input string, wantExit int, args ...string) string {
		command := exec.Command(program, args...)
		command.Dir, command.Env, command.Stdin = home, []string{"HOME=" + home}, strings.NewReader(input)
		printed, err := command.CombinedOutput()
		if command.ProcessState.ExitCode() != wantExit {
			t.Fatalf("%s: want exit %d, got %v\n%s", command, wantExit, err, printed)
		}
		return string(printed)
	}
	contains(t, runWith(config, 1, "check", "-"), openingError)
	runWith(strings.Replace(config, `"full"`, `"model"`, 1), 0, "check", "-")

	text, _ := json.Marshal(config)
	var session bytes.Buffer
	for _, members := range []string{
		`"id":1,"method":"initialize","params":{"capabilities":{}}`,
		`"method":"initialized","params":{}`,
		`"method":"textDocument/didOpen","params":{"textDocument":` +
			`{"uri":"file:///demo/harness.toml","languageId":"toml","version":1,"text":` + string(text) + `}}`,
		`"id":2,"method":"shutdown"`,
		`"method":"exit"`,
	} {
		message := `{"jsonrpc":"2.0",` + members + `}`
		fmt.Fprintf(&session, "Content-Length: %d\r\n\r\n%s", len(message), message)
	}
	contains(t, runWith(session.String(), 0), openingError)
}

func version(t *testing.T) string {
	t.Helper()
	var manifest struct{ Version string }
	if err := json.Unmarshal([]byte(read(t, checkout, extensionSource, "package.json")), &manifest); err != nil {
		t.Fatal(err)
	}
	return manifest.Version
}

func unpack(t *testing.T, name string) string {
	t.Helper()
	directory := t.TempDir()
	run(t, checkout, "tar", "-xzf", filepath.Join(dist, name+".tar.gz"), "-C", directory)
	return filepath.Join(directory, name)
}

// clone holds what is committed, so it shows a file that the build needs but git lacks.
func clone(t *testing.T) string {
	t.Helper()
	directory := t.TempDir()
	root := strings.TrimSpace(run(t, checkout, "git", "rev-parse", "--show-toplevel"))
	run(t, directory, "git", "clone", "--quiet", "file://"+root, ".")
	return directory
}

func run(t *testing.T, directory, program string, args ...string) string {
	t.Helper()
	command := exec.Command(program, args...)
	command.Dir = directory
	printed, err := output(command)
	if err != nil {
		t.Fatal(err)
	}
	return string(printed)
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Errorf("want %q in:\n%.2000s", want, text)
	}
}
