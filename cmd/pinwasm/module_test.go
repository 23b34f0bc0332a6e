//go:build !wasm

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/sample"
	"github.com/pin-lsp/pin-lsp/internal/testbuild"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

const (
	root       = "../.."
	initialize = `{"id":1,"method":"initialize","params":{}}`
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func single(text string) request {
	return request{Entry: "harness.toml", Scope: "global", Files: map[string]string{"harness.toml": text}}
}

type reply struct {
	Diagnostics []finding.Finding
	Error       string
}

func validateIn(t *testing.T, module *lsptest.Module, input []byte) (r reply) {
	t.Helper()
	if err := json.Unmarshal(module.Call("pin_validate", input), &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func wantCodes(t *testing.T, module *lsptest.Module, r request, want ...diag.Code) {
	t.Helper()
	got := validateIn(t, module, must(json.Marshal(r)))
	hasCode := func(f finding.Finding, code diag.Code) bool { return f.Code == code }
	if got.Diagnostics == nil || !slices.EqualFunc(got.Diagnostics, want, hasCode) {
		t.Fatalf("got %+v, want %v", got, want)
	}
}

func TestInterfaceVersion(t *testing.T) {
	if got := lsptest.NewModule(t).Invoke("pin_version"); got != 1 {
		t.Errorf("got %d", got)
	}
}

func TestSize(t *testing.T) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	must(packer.Write(lsptest.ModuleCode(t)))
	if err := packer.Close(); err != nil || packed.Len() > 3_200_000 {
		t.Errorf("the module is %d bytes gzipped, against a limit of 3.2 MB (%v)", packed.Len(), err)
	}
}

func TestMissingFileCountsOnlyInACompleteSet(t *testing.T) {
	module := lsptest.NewModule(t, "HOME", "/home/me")
	for written, given := range map[string]string{"prompts/a.md": "./prompts/a.md", "~/a.md": "/home/me/a.md"} {
		r := single(fmt.Sprintf("[harness.a]\nharness = \"pi\"\nprompt_file = %q\n", written))
		wantCodes(t, module, r)
		r.Complete = true
		wantCodes(t, module, r, diag.FileUnreadable)
		r.Files[given] = "Tidy up."
		wantCodes(t, module, r)
	}
}

func TestGatewayConfigIsRead(t *testing.T) {
	r := single("[harness.a]\nharness = \"pi\"\n")
	r.Files["pin-lsp.toml"] = "[gateways]\n\"http://localhost:4000\" = \"litellm.yaml\"\n"
	r.Files["litellm.yaml"] = "model_list: ["
	wantCodes(t, lsptest.NewModule(t), r, diag.GatewayUnreadable)
}

func TestIgnore(t *testing.T) {
	module, r := lsptest.NewModule(t), single("[harness.a]\nHarness = \"pi\"\n")
	wantCodes(t, module, r, diag.KeyCase)
	r.Ignore = []diag.Code{diag.KeyCase}
	wantCodes(t, module, r)
}

func TestLimits(t *testing.T) {
	module := lsptest.NewModule(t)
	wantCodes(t, module, single(strings.Repeat("#", files.MaxSize+1)), diag.LimitExceeded)
	wantCodes(t, module, single("a = "+strings.Repeat("[", 100_000)), diag.LimitExceeded)
}

func TestBadInputLeavesTheInstanceWorking(t *testing.T) {
	module := lsptest.NewModule(t)
	const entry = `{"entry":"a","files":{"a":""`
	for input, want := range map[string]string{
		``:                                    "not a request",
		`[1]`:                                 "not a request",
		`{"entry":"a"}`:                       "not one of the files",
		entry + `,"b":"` + "\xff" + `"}}`:     "not UTF-8",
		entry + `,"./a":""}}`:                 "twice",
		entry + `},"scope":"local"}`:          "drop-in",
		entry + `},"ignore":["toml-syntax"]}`: "toml-syntax",
		strings.Repeat(" ", lsp.MaxMessage+1): "64 MiB",
	} {
		if got := validateIn(t, module, []byte(input)); !strings.Contains(got.Error, want) {
			t.Errorf("%.60q: got %+v, want an error with %q", input, got, want)
		}
		wantCodes(t, module, single(sample.Errors(1)), diag.UnknownKey, diag.InvalidValue)
	}
}

func TestExitStartsANewServer(t *testing.T) {
	c := lsptest.Start(t, lsptest.Wasm)
	c.Notify("exit", nil)
	if len(c.Initialize(lsptest.Object{})) == 0 {
		t.Error("the new server has no capabilities")
	}
}

func TestMemoryIsFlat(t *testing.T) {
	module := lsptest.NewModule(t)
	module.Exchange([]byte(initialize))
	sizeAfter := func(first, last int) int {
		for i := first; i < last; i += 2 {
			text := sample.Harness(i)
			wantCodes(t, module, single(text))
			if sent := module.Exchange(didOpen(t, i, text)); len(sent) != 1 {
				t.Fatalf("got %s", sent)
			}
		}
		return module.MemorySize()
	}
	if early, late := sizeAfter(0, 2000), sizeAfter(2000, 12_000); late > early+4<<20 {
		t.Errorf("the memory grew from %d to %d bytes", early, late)
	}
}

func TestCollectorKeepsUpWithKeystrokes(t *testing.T) {
	doc := lsptest.Object{"uri": "untitled:a"}
	keystroke := lsptest.Encode(t, lsptest.Object{"method": "textDocument/didChange", "params": lsptest.Object{
		"textDocument": doc, "contentChanges": []lsptest.Object{{"range": lsptest.Range{}, "text": "\n"}},
	}})
	module := lsptest.NewModule(t)
	module.Exchange([]byte(initialize))
	module.Exchange(didOpen(t, 1, sample.Config(100)))
	for range 300 {
		module.Exchange(keystroke)
	}
	if size := module.MemorySize(); size > 32<<20 {
		t.Errorf("the memory has grown to %d bytes", size)
	}
}

func TestConformanceCasesMatchNative(t *testing.T) {
	module := lsptest.NewModule(t)
	var native instance
	compare := func(export string, nativeExport func(home string) []byte, input []byte) []byte {
		copy(native.reserve(uint32(len(input))), input)
		got, want := module.Call(export, input), nativeExport("")
		if !bytes.Equal(got, want) {
			t.Fatalf("%s\nwasm:   %s\nnative: %s", input, got, want)
		}
		return got
	}
	compare("pin_lsp", native.exchange, []byte(initialize))

	published := 0
	for line := range bytes.Lines(must(os.ReadFile(root + "/testdata/conformance/cases.jsonl"))) {
		r := request{Entry: "harness.toml", Complete: true}
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		got := compare("pin_validate", native.validate, must(json.Marshal(r)))
		if !bytes.HasPrefix(got, []byte(`{"diagnostics":[`)) {
			t.Fatalf("%s: %s", line, got)
		}
		sent := compare("pin_lsp", native.exchange, didOpen(t, 1, r.Files[r.Entry]))
		published += bytes.Count(sent, []byte(`"severity"`))
	}
	if published == 0 {
		t.Error("no case gave a diagnostic")
	}
}

func didOpen(t *testing.T, version int, text string) []byte {
	document := lsptest.Object{"uri": "untitled:a", "version": version, "text": text}
	params := lsptest.Object{"textDocument": document}
	return lsptest.Encode(t, lsptest.Object{"method": "textDocument/didOpen", "params": params})
}

func TestRecordsAreThoseOfTheCommandLine(t *testing.T) {
	r := request{Entry: "harness.toml", Scope: "global", Complete: true, Files: sample.DropIns(1)}
	r.Files["harness.d/again.toml"] = "\uFEFF" + sample.Errors(2)
	disk := lsptest.Connect(t, lsptest.InProcess)
	for name, text := range r.Files {
		disk.Write(name, text)
	}
	command := exec.Command(testbuild.Binary(t), "check", "--format", "json", "--scope", r.Scope, r.Entry)
	command.Dir, command.Env = disk.Dir, lsptest.BareEnvironment(t)
	printed, _ := command.Output() // Findings make it exit with 1.
	var want []finding.Finding
	if err := json.Unmarshal(printed, &want); err != nil || len(want) == 0 {
		t.Fatalf("%v: %s", err, printed)
	}
	got := validateIn(t, lsptest.NewModule(t), must(json.Marshal(r))).Diagnostics
	if !slices.EqualFunc(got, want, func(a, b finding.Finding) bool {
		b.File = filepath.ToSlash(b.File)
		return a.Place == b.Place && a.Code == b.Code && a.Severity == b.Severity
	}) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
