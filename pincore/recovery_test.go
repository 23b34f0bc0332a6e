package pincore_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// soundConfig loads with no diagnostic, and its keys lean on each other in many ways.
const soundConfig = `[server]
webhook_listen = "127.0.0.1:8080"

[profile.day]
harnesses = ["pair", "script"]

[channel.builds]
url = "https://ci.example/mcp"

[harness.nightly]
harness = "omp"
prompt = "tidy the docs"
schedule = "0 3 * * *"
triggers = ["channel.builds"]
timeout = "20m"
catch_up = true

[harness.nightly.model_pin]
route = "openrouter"
model = "deepseek/deepseek-v3.2"
providers = [
  "deepinfra",
  "venice",
]
data_policy = "zdr"

[harness.pair]
harness = "claude-code"
model_pin = { route = "anthropic", model = "claude-opus-5-5" }

[harness.script]
harness = "command"
argv = ["./run.sh", "{{model}}"]
transcripts = "crush"
model_pin.route = "litellm"
model_pin.model = "m"
model_pin.attest = "model"
model_pin.gateway_model = "alias"
model_pin.gateway_url = "https://gateway.example"
`

// witness follows a mistake, and must still be reported.
const witness = "\n[harness.witness]\nharness = \"pi\"\nrestart = \"sometimes\"\n"

func checkGlobal(text string) *pincore.Config {
	return fixture{Scope: pincore.Global, Files: map[string]string{"harness.toml": text}}.check()
}

func requireOneSyntaxError(t *testing.T, text string) {
	t.Helper()
	checked := checkGlobal(text + witness)
	if countWhere(checked, isSyntaxError) == 0 {
		return
	}
	messages := messagesOf(checked)
	if len(messages) != 2 || !strings.Contains(messages[1], "sometimes") {
		t.Errorf("want one syntax error and the witness, got %q in:\n%s", messages, changedLine(text))
	}
}

func changedLine(text string) string {
	at := 0
	for at < min(len(text), len(soundConfig)) && text[at] == soundConfig[at] {
		at++
	}
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:at], '\n')+1:], "\n")
	return line
}

func TestTheSoundConfigIsClean(t *testing.T) {
	if messages := messagesOf(checkGlobal(soundConfig)); messages != nil {
		t.Fatal(messages)
	}
}

func TestOneLostCharacterIsOneError(t *testing.T) {
	for at := range len(soundConfig) {
		if strings.ContainsAny(soundConfig[at:at+1], `"=[]{},`) {
			requireOneSyntaxError(t, soundConfig[:at]+soundConfig[at+1:])
		}
	}
}

func TestAHalfTypedLineIsOneError(t *testing.T) {
	for at := range len(soundConfig) {
		line := strings.LastIndexByte(soundConfig[:at], '\n') + 1
		// Half a header's name could be any name, so references to the whole name are rightly unresolved.
		if isHeader := soundConfig[line] == '['; !isHeader && at > line {
			requireOneSyntaxError(t, soundConfig[:at]+soundConfig[at+strings.IndexByte(soundConfig[at:], '\n'):])
		}
	}
}

func TestOneLostOrMisspeltKeyIsAtMostOneError(t *testing.T) {
	for line := range strings.Lines(soundConfig) {
		key, _, assigns := strings.Cut(line, " = ")
		if !assigns || strings.HasSuffix(line, "[\n") {
			continue
		}
		for _, replacement := range []string{"", key + key[len(key)-1:] + line[len(key):]} {
			checked := checkGlobal(strings.Replace(soundConfig, "\n"+line, "\n"+replacement, 1))
			if countWhere(checked, isError) > 1 {
				t.Errorf("%q for %q: %q", replacement, line, messagesOf(checked))
			}
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return "x = " + strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for name, c := range map[string]struct {
		text    string
		refused bool
	}{
		"nesting at the limit":  {nested(128), false},
		"nesting past it":       {nested(129), true},
		"unclosed nesting":      {"x = " + strings.Repeat("{a=", 100_000), true},
		"closers in strings":    {"x = " + strings.Repeat(`["]",`, 1000), true},
		"a deep dotted key":     {strings.Repeat("a.", 1000) + "a = 1", true},
		"a deep header":         {"[" + strings.Repeat("a.", 1000) + "a]", true},
		"size at the limit":     {strings.Repeat("#", files.MaxSize), false},
		"size past it":          {strings.Repeat("#", files.MaxSize+1), true},
		"endless values":        {"x = [" + strings.Repeat("1,", 1_000_001) + "]", true},
		"endless broken lines":  {strings.Repeat("a =\n", 20_000), true},
		"endless duplicate key": {strings.Repeat("a = 1\n", 20_000), true},
	} {
		checked := checkGlobal(c.text)
		refusals := countWhere(checked, func(d diag.Diagnostic) bool { return d.Code == diag.LimitExceeded })
		if (refusals == 1) != c.refused || checked.Loads() == c.refused {
			t.Errorf("%s: %d refusals, loads = %t", name, refusals, checked.Loads())
		}
	}
}

func TestErrorsAreKeptBeforeWarningsAndTheRestCounted(t *testing.T) {
	var text strings.Builder
	for i := range 1500 {
		fmt.Fprintf(&text, "[harness.warned-%d]\nHarness = \"pi\"\n", i)
	}
	for i := range 600 {
		fmt.Fprintf(&text, "[harness.refused-%d]\n", i)
	}
	checked := checkGlobal(text.String())
	if file := checked.Entry; len(file.Diagnostics) != pincore.MaxDiagnostics || file.Omitted != 1100 ||
		countWhere(checked, isError) != 600 {
		t.Errorf("%d kept, %d errors, %d omitted", len(file.Diagnostics), countWhere(checked, isError), file.Omitted)
	}
}

func FuzzCheck(f *testing.F) {
	golden, _ := goldenCases(f)
	for _, c := range golden {
		f.Add(c.Files[c.entryName()])
	}
	f.Add(soundConfig)
	f.Fuzz(func(t *testing.T, text string) {
		for _, scope := range []pincore.Scope{pincore.Global, pincore.Project, pincore.DropIn} {
			requireInBounds(t, fixture{Scope: scope, Files: map[string]string{"harness.toml": text}}.check())
		}
	})
}

func requireInBounds(t *testing.T, checked *pincore.Config) {
	t.Helper()
	checked.Harnesses()
	file := checked.Entry
	for _, d := range file.Diagnostics {
		if d.Range.Start < 0 || d.Range.Start > d.Range.End || d.Range.End > len(file.Text) || d.Message == "" {
			t.Fatalf("%+v in %d bytes", d, len(file.Text))
		}
		if masked := file.Masked(d.Range); len(masked) != d.Range.End-d.Range.Start {
			t.Fatalf("masking %+v gave %q", d.Range, masked)
		}
		for _, fix := range d.Fixes {
			diag.Apply(file.Text, fix.Edits) // It panics on edits that overlap or lie outside.
		}
	}
}
