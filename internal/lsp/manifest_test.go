package lsp_test

import (
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore"
)

const (
	brokenManifest  = "[package]\nname = \"tidy\"\n\n[harness]\nharness = \"omp\"\nrestart = \"no\"\n"
	foreignManifest = "[package]\nname = \"tidy\"\nedition = \"2024\"\n\n[dependencies]\n"
)

func TestWorkspaceShowsOnlyTheDaemonsManifests(t *testing.T) {
	c := lsptest.StartInFolder(t, lsptest.InProcess, map[string]string{
		"packages/tidy/package.toml": brokenManifest, "rust/package.toml": foreignManifest,
	})
	c.AwaitIdle()
	equal(t, c.Shown(), map[string][]string{"packages/tidy/package.toml": {"unknown-key"}})

	foreign := c.Open("rust/package.toml", foreignManifest)
	wantCodes(t, foreign.Diagnostics())
	equal(t, len(foreign.Complete(len(foreignManifest))), 0)
	equal(t, foreign.Hover(foreign.Find("name")), nil)
}

func TestSourceLinksToItsManifestAndFollowsIt(t *testing.T) {
	const commit = "0123456789abcdef0123456789abcdef01234567"
	const manifest = ".local/state/harness/agents/installed/acme/tidy/" + commit + "/package.toml"
	home := t.TempDir()
	c := lsptest.Connect(t, lsptest.Hosted(lsp.Host{
		Files: host.NewFiles(), Env: pincore.Env{Home: host.Slash(home)}, Now: lsptest.Today,
	}))
	c.Dir = home
	c.Initialize(lsptest.Object{"capabilities": lsptest.Capabilities()})
	c.Write(manifest, brokenManifest)
	config := c.Open("harness.toml", "[harness.job]\nsource = \"acme/tidy@"+commit+"\"\n")
	wantCodes(t, config.Diagnostics(), "package-invalid")
	link := config.Diagnostics()[0].RelatedInformation[0].Location
	equal(t, link.URI, c.URI(manifest))
	equal(t, link.Range.Start, at(5, 0))

	c.Open(manifest, brokenManifest).Replace("restart = \"no\"\n", "")
	wantCodes(t, config.Diagnostics())
}

func TestManifestIsCompletedAndExplained(t *testing.T) {
	const start = "[package]\nname = \"tidy\"\n\n[harness]\n"
	const valid = start + "harness = \"omp\"\n"
	c := lsptest.Start(t, lsptest.InProcess)
	for text, want := range map[string]string{
		start + "harness = \"":                "crush claude-code codex pi omp opencode generic command",
		valid + "prompt = \"tidy\"\n":         "model args argv",
		valid + "[":                           "requests",
		valid + "[[env]]\n":                   "name required secret description",
		valid + "[[env]]\nname = \"A\"\n[":    "env",
		valid + "[defaults]\non_overlap = \"": "skip queue replace",
		valid + "[requests]\nmcp_allow = [\"": "read write",
		valid + "prompt_template = \"{{":      "run.id run.trigger",
	} {
		d := c.Open("packages/tidy/package.toml", text)
		var labels []string
		for _, item := range d.Complete(len(text)) {
			labels = append(labels, item.Label)
		}
		contains(t, strings.Join(labels, " "), want)
		d.Close()
	}
	const rest = "model = 'a/b'\nrestart = 'no'\nargv = ['a', '{{run.id}}']\n[[env]]\nname = 'A'\n"
	d := c.Open("packages/tidy/package.toml", valid+rest)
	for word, want := range map[string]string{
		"model": "cannot have a model pin", "restart": "is not allowed here", "env]": "environment variable",
		"run.id": "The id of this run", "omp": "What runs", "package]": "The package's name",
	} {
		contains(t, d.Hover(d.Find(word)).Contents.Value, want)
	}
}
