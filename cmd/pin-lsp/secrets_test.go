package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/report"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// randomToken has one of the forms that API tokens take.
func randomToken(random *rand.Rand) (token, body string) {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	letters := make([]byte, 32+random.IntN(90))
	for i := range letters {
		letters[i] = alphabet[random.IntN(len(alphabet))]
	}
	return []string{"", "acme_", "zz-live-", "AQ."}[random.IntN(4)] + string(letters), string(letters)
}

// shows reports whether output holds any twelve characters of a secret, in any case.
func shows(output, secret string) bool {
	const length = 12
	output, secret = strings.ToLower(output), strings.ToLower(secret)
	for start := 0; start+length <= len(secret); start += length / 2 {
		if strings.Contains(output, secret[start:start+length]) {
			return true
		}
	}
	return false
}

// printedOutput is all that check, check --diff, describe and diff print for a text, in every format.
func printedOutput(t *testing.T, name, original, text string) string {
	t.Helper()
	options := pincore.Options{Scope: pincore.Global, Now: lsptest.Today()}
	checked := input{name: name, path: "/" + name, text: text, options: options}.check()
	var out strings.Builder
	must := workspace{TB: t}.must
	for _, format := range reportFormats {
		findings := report.New(&out, format, report.Style{})
		findings.Add(checked, diag.Info)
		must(findings.Close())
	}
	for _, format := range []string{report.Text, report.JSON} {
		must(report.Harnesses(&out, format, checked, report.Style{}))
	}
	fixed := pincore.Fix(checked.Entry.Path, text, options)
	must(report.Diff(&out, "harness.toml", checked.Entry, fixed.Entry, report.Style{}))

	comparison := report.Comparison{Before: input{name: name, path: "/" + name, text: original}.check(), After: checked}
	differences, err := pincore.Compare(comparison.Before.Config, checked.Config)
	fmt.Fprintln(&out, err)
	comparison.Differences = differences
	for _, format := range []string{report.Text, report.Markdown, report.GitHub, report.JSON} {
		must(report.Differences(&out, &out, format, []report.Comparison{comparison}, report.Style{}))
	}
	return out.String()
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

func exampleFiles(t *testing.T) []string {
	t.Helper()
	var found []string
	err := filepath.WalkDir("../../testdata/examples", func(name string, _ fs.DirEntry, err error) error {
		if strings.Contains(filepath.Base(name), ".toml") {
			found = append(found, name)
		}
		return err
	})
	if err != nil || found == nil {
		t.Fatal("the examples are missing: ", err)
	}
	return found
}

func TestARandomTokenIsShownNowhere(t *testing.T) {
	// Each fault makes a rule quote the file, or gives --diff something to print.
	otherFaults := []string{
		"[harness.\"a.b\"]\nharness = \"pi\"\n",
		"[harness.other]\nharness = \"pi\"\nWorkDir = \"/srv\"\n",
		"[profile.all]\nharnesses = [\"nobody\"]\nautostart = yes\n",
	}
	// A position is a string, a word, a comment's sign or the end of a line.
	positions := regexp.MustCompile(`"[^"\n]*"|#.*|[\w-]+|\n`)
	random := rand.New(rand.NewPCG(1, 2))
	for _, file := range exampleFiles(t) {
		name := "harness.toml"
		if filepath.Ext(file) == ".tmpl" {
			name += ".tmpl"
		}
		c := lsptest.Start(t, lsptest.InProcess)
		document := c.Open(name, "")
		content, err := os.ReadFile(file)
		workspace{TB: t}.must(err)
		example := string(content)
		for _, at := range positions.FindAllStringIndex(example, -1) {
			token, body := randomToken(random)
			old := example[at[0]:at[1]]
			plantings := []string{token}
			switch old[0] {
			case '"':
				plantings = []string{token, `"` + token, `"` + token + `"`, old[:len(old)-1] + " " + token + `"`}
			case '#':
				plantings = []string{old + " " + token}
			case '\n':
				plantings = []string{" # " + token + old, old + token + old}
			}
			for _, planted := range plantings {
				text := example[:at[0]] + planted + example[at[1]:]
				if random.IntN(2) == 0 {
					text += otherFaults[random.IntN(len(otherFaults))]
				}
				document.SetText(text)
				output := printedOutput(t, name, example, text)
				output += editorOutput(c, document, strings.Index(text, body)+1)
				if shows(output, body) {
					t.Fatalf("%s\nshows its token in:\n%s", text, output)
				}
			}
		}
	}
}

func TestSecretsAreKnownByTheirPlace(t *testing.T) {
	const secret = "correcthorsebattery"
	for _, config := range []string{
		lines(`[harness."a.b"]`, "[webhook.push]", `secrt = "@@"`,
			"[channel.ci]", `headers = { Authorization = "Bearer @@" }`),
		unpinned("command", `argv = ["curl", "-u", "bob:@@", 1]`),
		unpinned("omp", `Description = "-----BEGIN PRIVATE KEY-----\n@@\n-----END PRIVATE KEY-----"`),
		unpinned("omp", `Description = "https://hooks.chat.example/services/T0/B0/X@@"`),
		unpinned("omp", `Description = "https://store.example/a?sig=@@"`),
		unpinned("omp", `passphrase = "@@"`, `pwd = "@@"`, `api_keys = ["@@"]`, `SECRET_KEY_BASE = "@@"`),
		unpinned("omp", `WorkDir = "/srv" # password: @@`),
		lines("[channel.ci]", `Headers = { X-Team = "@@" }`),
	} {
		w := newWorkspace(t, map[string]string{"harness.toml": strings.ReplaceAll(config, "@@", secret)})
		got := w.run("check")
		if shows(got.stdout, secret) || !strings.Contains(got.stdout, "*****") {
			t.Errorf("%s\ngives:\n%s", config, got.stdout)
		}
	}
}

func TestAKeyInProvidersIsNotRepeatedByASuggestion(t *testing.T) {
	_, key := randomToken(rand.New(rand.NewPCG(3, 4)))
	w := newWorkspace(t, map[string]string{"harness.toml": onOpenRouter(deepseek, `providers = ["gsk_`+key+`"]`)})
	for command, output := range everyOutput(w, "job") {
		if shows(output, key) {
			t.Errorf("%s shows the key:\n%s", command, output)
		}
	}
}
