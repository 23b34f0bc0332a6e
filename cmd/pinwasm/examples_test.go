//go:build !wasm

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestExamplesRun(t *testing.T) {
	config := must(os.ReadFile(root + "/testdata/examples/opening/harness.toml"))
	module := filepath.Join(t.TempDir(), "pinwasm.wasm")
	if err := os.WriteFile(module, lsptest.ModuleCode(t), 0o600); err != nil {
		t.Fatal(err)
	}
	for name, args := range map[string][]string{
		"library": {"go", "run", "./docs/examples/library"},
		"wazero":  {"go", "run", "./docs/examples/wazero", module},
		"node":    {"node", "docs/examples/node/validate.mjs", module},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if _, err := exec.LookPath(args[0]); err != nil {
				t.Skip(err)
			}
			var complaint bytes.Buffer
			command := exec.Command(args[0], args[1:]...)
			command.Dir, command.Stdin, command.Stderr = root, bytes.NewReader(config), &complaint
			printed, err := command.Output()
			isError := bytes.HasPrefix(printed, []byte("error: "))
			if err != nil || !isError || !bytes.HasSuffix(printed, []byte(" [pin-attest-evidence]\n")) {
				t.Errorf("%v: %s%s", err, printed, &complaint)
			}
		})
	}
}

func TestDocsQuoteTheExamples(t *testing.T) {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	var examples strings.Builder
	for _, name := range must(filepath.Glob(root + "/docs/examples/*/*")) {
		examples.Write(must(os.ReadFile(name)))
	}
	for block := range strings.SplitSeq(string(must(os.ReadFile(root+"/docs/embedding.md"))), "```") {
		language, code, _ := strings.Cut(block, "\n")
		if (language == "go" || language == "js") && !strings.Contains(squeeze(examples.String()), squeeze(code)) {
			t.Errorf("no example has\n%s", code)
		}
	}
}
