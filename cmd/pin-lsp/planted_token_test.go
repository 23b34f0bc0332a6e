package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/internal/report/auditpage"
	"github.com/pin-lsp/pin-lsp/internal/yamlreader"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/format"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// subject is a file in which tokens are planted, among the other files of its config.
type subject struct {
	// entry is the file that commands are given, and file is the one with the token.
	entry, file string
	texts       map[string]string
}

// subjects has each file of the examples by itself, and then each other kind of file.
func subjects(t *testing.T) []subject {
	t.Helper()
	var all []subject
	err := filepath.WalkDir("../../testdata/examples", func(path string, _ fs.DirEntry, err error) error {
		if _, extension, isTOML := strings.Cut(filepath.Base(path), ".toml"); isTOML && err == nil {
			text, err := os.ReadFile(path)
			name := "harness.toml" + extension
			all = append(all, subject{name, name, map[string]string{name: string(text)}})
			return err
		}
		return err
	})
	if err != nil || all == nil {
		t.Fatal("the examples are missing: ", err)
	}
	fleet := map[string]string{
		"harness.toml": gatewayPin + lines("[harness.try]", `harness = "pi"`),
		"pin-lsp.toml": `newer_keys = ["harness.queue"]` + "\n" + gatewaySettings + lines("[policy]", "pinned = true",
			`models = ["z-ai/glm-5.3"]`, `providers = ["z-ai"]`, "[policy.exempt]", `"t*" = "no data"`),
		gatewayFile: goodGateway + "router_settings:\n  fallbacks: [{tidy: [other]}]\n",
	}
	for name := range fleet {
		all = append(all, subject{"harness.toml", name, fleet})
	}
	manifest := lines("[package]", `name = "tidy"`, `license = "MIT"`, "[harness]", `harness = "omp"`,
		`args = ["-v"]`, `prompt_file = "a.md"`, "[[env]]", `name = "FORGE"`, "[defaults]", `triggers = "channel.ci"`)
	return append(all, subject{"package.toml", "package.toml", map[string]string{"package.toml": manifest}})
}

// with gives the subject's file another text.
func (s subject) with(text string) input {
	texts := map[string]string{}
	for name, text := range s.texts {
		texts["/"+name] = text
	}
	texts["/"+s.file] = text
	options := pincore.Options{
		Files: files.Overlay{Texts: texts, Base: files.Unknowable}, Now: lsptest.Today(), ReadYAML: yamlreader.Read,
	}
	if strings.HasPrefix(s.entry, "harness") {
		options.Scope = pincore.Global
	}
	return input{name: s.entry, path: "/" + s.entry, text: texts["/"+s.entry], options: options}
}

// printedOutput is all that the commands print about a config, in every format. A refusal is output too.
func printedOutput(original report.Checked, in input) string {
	var out strings.Builder
	note := func(err error) { fmt.Fprintln(&out, err) }
	checked := in.check()
	for _, format := range reportFormats {
		findings := report.New(&out, format, report.Style{})
		findings.Add(checked, diag.Info)
		note(findings.Close())
	}
	call := pin.Call{Model: "acme/other", Provider: "Other"}
	for _, format := range []string{report.Text, report.JSON} {
		note(report.Harnesses(&out, format, checked, checked.Harnesses(), report.Style{}))
		for _, harness := range checked.Harnesses() {
			verdict, err := harness.Judge(call)
			if err == nil {
				err = report.Verdict(&out, format, harness, call, verdict, report.Style{})
			}
			note(err)
		}
	}
	record := pincore.Audit(checked.Config)
	for _, format := range []string{report.Markdown, report.JSON} {
		note(report.Print(&out, format, record, func() string { return auditpage.Markdown(record) }))
	}
	entries, err := checked.GatewayEntries("")
	note(err)
	note(report.ModelList(&out, entries))

	comparison := report.Comparison{Before: original, After: checked}
	comparison.Differences, err = pincore.Compare(original.Config, checked.Config)
	note(err)
	for _, format := range []string{report.Text, report.Markdown, report.GitHub, report.JSON} {
		note(report.Differences(&out, &out, format, []report.Comparison{comparison}, report.Style{}))
	}
	printEdits(&out, in, checked)
	return out.String()
}

// printEdits prints what check --diff, fmt --diff and set --diff do.
func printEdits(out io.Writer, in input, checked report.Checked) {
	note := func(err error) { fmt.Fprintln(out, err) }
	fixed := checked.Fixed()
	for _, file := range checked.Files {
		if after := fixed.File(file.Path); after != nil {
			note(report.Diff(out, "fixed", file, after, report.Style{}))
		}
		formatted, err := format.Text(file.Path, file.Text)
		note(err)
		after := pincore.Check(file.Path, formatted, pincore.Options{Scope: file.Scope}).Entry
		note(report.Diff(out, "formatted", file, after, report.Style{}))
	}
	result, err := pincore.Set(in.path, in.text, in.options, pincore.Selection{},
		pincore.Change{Key: "harness", Value: "crush"},
		pincore.Change{Key: "model_pin.providers", Value: "z-ai", Operation: pincore.AddItems})
	note(err)
	if err == nil {
		note(report.Diff(out, "set", result.Before.Entry, result.After.Entry, report.Style{}))
		note(report.GroupedFindings(out, report.Checked{Config: result.After, Name: in.nameOf}, diag.Info, report.Style{}))
		note(report.SetSummary(out, result, 1, true, report.Style{}))
	}
}

// editorOutput is all that the server tells an editor about a document, with the cursor at offset.
func editorOutput(c *lsptest.Client, document *lsptest.Document, offset int) string {
	var out strings.Builder
	whole := lsptest.Object{"range": document.Range(0, len(document.Text)), "context": lsptest.Object{}}
	for method, params := range map[string]any{
		"textDocument/hover":          document.At(offset, nil),
		"textDocument/completion":     document.At(offset, nil),
		"textDocument/codeAction":     document.Params(whole),
		"textDocument/inlayHint":      document.Params(whole),
		"textDocument/documentSymbol": document.Params(nil),
		"textDocument/documentLink":   document.Params(nil),
		"workspace/symbol":            lsptest.Object{"query": ""},
		"pin/providers":               document.At(offset, nil),
		"pin/timetable":               document.Params(nil),
		"pin/describe":                document.Params(nil),
	} {
		reply := c.Request(method, params)
		fmt.Fprintln(&out, method, string(reply.Result), reply.Error)
	}
	for _, publication := range lsptest.Drain[json.RawMessage](c, "textDocument/publishDiagnostics") {
		fmt.Fprintln(&out, string(publication))
	}
	return out.String()
}

// plantings lists ways to put a token in the place of a string, a word, a comment or the end of a line.
func plantings(old, token string) []string {
	switch old[0] {
	case '"':
		return []string{token, `"` + token, `"` + token + `"`, old[:len(old)-1] + " " + token + `"`}
	case '#':
		return []string{old + " " + token}
	case '\n':
		return []string{" # " + token + old, old + token + old}
	}
	return []string{token}
}

func TestARandomTokenIsShownNowhere(t *testing.T) {
	t.Parallel()
	// Each fault makes a rule quote the file, or gives --diff something to print.
	otherFaults := []string{
		"[harness.\"a.b\"]\nharness = \"pi\"\n",
		"[harness.other]\nharness = \"pi\"\nWorkDir = \"/srv\"\n",
		"[profile.all]\nharnesses = [\"nobody\"]\nautostart = yes\n",
	}
	positions := regexp.MustCompile(`"[^"\n]*"|#.*|[\w-]+|\n`)
	for _, s := range subjects(t) {
		random := rand.New(rand.NewPCG(1, 2))
		example := s.texts[s.file]
		original := s.with(example).check()
		c := lsptest.Start(t, lsptest.InProcess)
		for name, text := range s.texts {
			c.Write(name, text)
		}
		c.Open(s.entry, s.texts[s.entry])
		document := c.Open(s.file, example)
		for _, at := range positions.FindAllStringIndex(example, -1) {
			token, body := randomToken(random)
			for _, planted := range plantings(example[at[0]:at[1]], token) {
				text := example[:at[0]] + planted + example[at[1]:]
				if s.file != gatewayFile && random.IntN(2) == 0 {
					text += otherFaults[random.IntN(len(otherFaults))]
				}
				document.SetText(text)
				output := printedOutput(original, s.with(text)) + editorOutput(c, document, strings.Index(text, body)+1)
				if shows(output, body) {
					t.Fatalf("%s\nshows its token in:\n%s", text, output)
				}
			}
		}
	}
}
