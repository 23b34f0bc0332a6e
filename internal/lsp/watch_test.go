package lsp_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

type relativePattern struct{ BaseURI, Pattern string }

type registration[Pattern any] struct {
	Registrations []struct {
		ID              string
		RegisterOptions struct {
			Watchers []struct{ GlobPattern Pattern }
		}
	}
}

// wantWatched checks that the latest registration has the patterns, and returns its id.
func wantWatched[Pattern comparable](t *testing.T, c *lsptest.Client, want ...Pattern) string {
	t.Helper()
	sent := lsptest.Drain[registration[Pattern]](c, "client/registerCapability")
	if len(sent) == 0 {
		t.Fatal("nothing was registered")
	}
	latest := sent[len(sent)-1].Registrations[0]
	for _, pattern := range want {
		if !slices.Contains(latest.RegisterOptions.Watchers, struct{ GlobPattern Pattern }{pattern}) {
			t.Fatalf("%v is not in %v", pattern, latest.RegisterOptions.Watchers)
		}
	}
	return latest.ID
}

func TestInputsAreWatched(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		entriesOf := func(dir string) relativePattern { return relativePattern{c.URI(dir), "*"} }
		c.Write("outside/pair.toml", dropIn)
		c.Write("secrets/job.env", "A=b\n")
		text := strings.Replace(mainFile, `"extra"`, strconv.Quote(filepath.ToSlash(c.Path("outside"))), 1)
		doc := c.Open("work/main.toml", text+prompted+"env_file = \"../secrets/job.env\"\n")
		wantCodes(t, doc.Diagnostics(), "file-unreadable")
		wantWatched(t, c, entriesOf("outside"), entriesOf("secrets"), entriesOf(""))

		doc.Replace("\n", "\n\n")
		equal(t, len(c.Received), 1)

		c.Write("work/prompts/job.md", "Tidy up.")
		c.Changed("work")
		wantCodes(t, doc.Diagnostics())
		id := wantWatched(t, c, entriesOf("work/prompts"))

		doc.Close()
		dropped := lsptest.Drain[struct{ Unregisterations []struct{ ID string } }](c, "client/unregisterCapability")
		equal(t, dropped[0].Unregisterations[0].ID, id)
	})
}

func TestWatchersSuitTheClient(t *testing.T) {
	open := func(t *testing.T, backend lsptest.Backend, watching object) *lsptest.Client {
		c := lsptest.Connect(t, backend)
		c.Initialize(object{"capabilities": object{"workspace": object{"didChangeWatchedFiles": watching}}})
		c.Write("[a]/extra/pair.toml", dropIn)
		c.Open("[a]/harness.toml", mainFile)
		return c
	}
	c := open(t, lsptest.InProcess, object{"dynamicRegistration": true})
	wantWatched(t, c, host.Slash(c.Dir)+"/?a?/extra/*")
	equal(t, len(open(t, lsptest.InProcess, nil).Received), 1)
	t.Run(lsptest.Wasm.Name, func(t *testing.T) {
		equal(t, len(open(t, lsptest.Wasm, object{"dynamicRegistration": true}).Received), 1)
	})
}

func TestFilesComeAndGo(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Write("extra/job.toml", badRoute())
		main, job := c.Open("harness.toml", mainFile), c.URI("extra/job.toml")
		wantCodes(t, main.Diagnostics(), "unknown-reference")
		wantCodes(t, c.Diagnostics(job), "invalid-value")

		c.Write("extra/pair.toml", dropIn)
		c.Received = nil
		c.Changed("unrelated/x.toml")
		wantPublished(t, c)
		c.Changed("extra/pair.toml")
		wantPublished(t, c, main.URI)
		wantCodes(t, main.Diagnostics())

		c.Write("extra/job.toml", pinned)
		c.Notify("textDocument/didSave", main.Params(nil))
		wantCodes(t, c.Diagnostics(job))

		c.Write("extra/job.toml", badRoute())
		c.Changed("extra/job.toml")
		must(t, os.RemoveAll(c.Path("extra")))
		c.Changed("extra")
		wantCodes(t, c.Diagnostics(job))
		if len(main.Diagnostics()) == 0 {
			t.Error("the main file is clean without its drop-ins")
		}
	})
}

func TestLinksThatLoopOrDangle(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Write("extra/pair.toml", dropIn)
		links := map[string]string{"prompts": "prompts", "extra/loop.toml": "loop.toml", "extra/gone.toml": "nothing"}
		for link, target := range links {
			symlink(t, target, c.Path(link))
		}
		c.Open("harness.toml", mainFile+prompted)
		var unreadable []lsptest.Diagnostic
		for _, p := range c.Publications() {
			unreadable = append(unreadable, p.Diagnostics...)
		}
		wantCodes(t, unreadable, "file-unreadable", "file-unreadable", "file-unreadable")
	})
}
