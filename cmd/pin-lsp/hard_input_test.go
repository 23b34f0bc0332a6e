package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func TestAConfigOverALimitIsNeverClean(t *testing.T) {
	oversized := unpinned("omp") + strings.Repeat("# padding\n", files.MaxSize/10)
	for name, texts := range map[string]map[string]string{
		"size":         {"harness.toml": oversized},
		"drop-in size": {"harness.toml": "[server]\nharness_d = \"d\"\n", "d/big.toml": oversized},
		"nesting":      {"harness.toml": unpinned("omp", "args = "+strings.Repeat("[", 100_000))},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkspace(t, texts)
			for _, args := range [][]string{{"harness.toml"}, {"."}, {"--fix"}} {
				status, found := w.findings(append(args, "--scope", "global")...)
				if status != 1 || len(found) != 1 || found[0].Code != diag.LimitExceeded {
					t.Errorf("%v: exit status %d with %+v", args, status, found)
				}
			}
			if w.read("harness.toml") != texts["harness.toml"] {
				t.Error("--fix changed the file")
			}
		})
	}
	w := newWorkspace(t, map[string]string{"harness.d/a.toml": "", "harness.d/big.toml": oversized})
	if got := w.run("check", "."); got.status != 1 || !strings.Contains(got.stdout, "8 MiB") {
		t.Errorf("a drop-in with no main file: %+v", got)
	}
	if got := w.pipe(oversized, "check", "-"); got.status != 1 || !strings.Contains(got.stdout, "8 MiB") {
		t.Errorf("standard input: %+v", got)
	}
	if got := w.pipe(oversized, "check", "--fix", "-"); got.status != 2 || got.stdout != "" {
		t.Errorf("--fix passed on %d bytes of a text that it had cut, with exit status %d", len(got.stdout), got.status)
	}
}

func TestEveryFormatCountsWhatItLeavesOut(t *testing.T) {
	const surplus = 4321
	var config strings.Builder
	for i := range pincore.MaxDiagnostics + surplus {
		fmt.Fprintf(&config, "[harness.h%x]\nharness = \"nothing\"\n", i)
	}
	w := newWorkspace(t, map[string]string{"harness.toml": config.String()})
	counted := regexp.MustCompile(fmt.Sprintf(`%d more findings|"omitted": %[1]d`, surplus))
	for _, format := range reportFormats {
		if got := w.run("check", "--format", format); got.status != 1 || !counted.MatchString(got.stdout) {
			t.Errorf("%s: exit status %d, ending in %q", format, got.status, got.stdout[max(len(got.stdout)-300, 0):])
		}
	}
	if _, found := w.findings(); len(found) != pincore.MaxDiagnostics {
		t.Errorf("%d findings", len(found))
	}
}

// everyOutput runs each command that shows something of harness.toml, in each of its formats.
func everyOutput(w workspace, harness string) map[string]string {
	commands := [][]string{{"check", "--diff"}, {"check", "."}}
	for _, format := range reportFormats {
		commands = append(commands, []string{"check", "--format", format})
	}
	for _, format := range []string{"text", "json"} {
		call := []string{"--harness", harness, "--served-model", harness, "--served-provider", harness}
		simulate := append([]string{"simulate", "--format", format}, call...)
		commands = append(commands, []string{"describe", "--format", format}, simulate)
	}
	outputs := map[string]string{}
	for _, args := range commands {
		got := w.run(args...)
		if got.status < 0 || got.stdout+got.stderr == "" {
			w.Errorf("%q: %+v", args, got)
		}
		outputs[strings.Join(args[:min(len(args), 3)], " ")] = got.stdout + got.stderr
	}
	return outputs
}

func TestNoOutputShowsASecret(t *testing.T) {
	const secret = "Zq7hunter2Zq7hunter2"
	gateway := `gateway_url = "https://me:` + secret + `@gateway.example"`
	config := pinned("omp", viaGateway, gateway, `providers = ["DeepInfra"]`) + lines(
		"[channel.ci]", `url = "https://me:`+secret+`@ci.example"`,
		`Headers = { Authorization = "Bearer `+secret+`" }`,
		"[webhook.push]", `verify = "github"`, `secret = "`+secret+`"`,
		"[model_api]", `api_key = "`+secret, `enabeld = true # was https://me:`+secret+`@old.example`)
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeffsecret = \"" + secret + "\"\n")) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for _, text := range []string{config, strings.ReplaceAll(config, "\n", "\r\n"), string(wide)} {
		w := newWorkspace(t, map[string]string{"harness.toml": text})
		for command, output := range everyOutput(w, "job") {
			if strings.Contains(strings.ReplaceAll(output, `\u0000`, ""), "hunter2") {
				t.Errorf("%s shows a secret:\n%s", command, output)
			}
		}
	}
}

// assertInert fails if output could drive a terminal, or holds a CI command that is not one of our annotations.
func assertInert(t *testing.T, command, output string) {
	t.Helper()
	annotation := regexp.MustCompile(`^::(error|warning|notice) file=[^:,]+,line=\d+,[^:]*title=[a-z-]+::`)
	for line := range strings.SplitSeq(output, "\n") {
		ours := strings.HasSuffix(command, "github") && annotation.MatchString(line)
		if strings.ContainsAny(line, "\x1b\a\r\u009b\u202e\u2028") || strings.Contains(line, "##[") ||
			strings.HasPrefix(strings.TrimSpace(line), "::") && !ours {
			t.Errorf("%s prints %q", command, line)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const (
		raw     = "\u009b31m \u202e \u2028 ##[error]x"
		escaped = `\u001b[2J\u0007\r\n::error::forged ` + raw
		name    = "::warning::\u009b\u202e"
	)
	config := lines(`[harness."`+name+`"]`, `harness = "omp"`, `description = "`+escaped+`"`,
		`prompt = """`, `::error::forged"""`, `WorkDir = "/srv" # `+raw,
		`model_pin = { route = "openrouter", model = "acme/\u001b`+"\u202e"+`", providers = ["deepinfra"] }`,
		"[harness.second]", `harness = "`+escaped+`"`, `"`+escaped+`" = 1`, "raw = \x1b[2J\a")
	for command, output := range everyOutput(newWorkspace(t, map[string]string{"harness.toml": config}), name) {
		assertInert(t, command, output)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	clean := "# jobs\n" +
		pinned("crush", `route = "openrouter"`, deepseek, `providers = ["DeepInfra"]`, "allow_fallbacks = true")
	want := newWorkspace(t, map[string]string{"harness.toml": clean}).run("check")
	for name, save := range map[string]func(string) string{
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"byte-order mark":  func(text string) string { return "\ufeff" + text },
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	} {
		w := newWorkspace(t, map[string]string{"harness.toml": save(clean)})
		if got := w.run("check"); got != want || got.status != 1 {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
		w.run("check", "--fix")
		fixed := strings.Replace(clean, "DeepInfra", "deepinfra", 1)
		accepted := []string{save(fixed), save(strings.Replace(fixed, "true", "false", 1))}
		if got := w.read("harness.toml"); !slices.Contains(accepted, got) {
			t.Errorf("%s: --fix wrote %q", name, got)
		}
	}
}
