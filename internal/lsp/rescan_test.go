package lsp_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

func TestRescanSeesWhatTheWatcherMissed(t *testing.T) {
	const global = "# pin-lsp: scope=global\n" + mainFile
	c := lsptest.StartInFolder(t, lsptest.Stdio, texts{"a/harness.toml": global, "a/extra/pair.toml": dropIn})
	wantAfterRescan := func(want shown) {
		t.Helper()
		c.Notify("pin/rescan", nil)
		wantShown(t, c, want)
	}
	c.Write("a/extra/pair.toml", faultyDropIn)
	c.Write("new/harness.toml", badRoute())
	wantAfterRescan(shown{"a/extra/pair.toml": {"unknown-key"}, "new/harness.toml": {"invalid-value"}})

	c.Open("a/harness.toml", global)
	must(t, os.Rename(c.Path("a"), c.Path("b")))
	must(t, os.RemoveAll(c.Path("new")))
	wantAfterRescan(shown{"b/extra/pair.toml": {"unknown-key"}})

	must(t, os.Rename(c.Path("b"), c.Path("a")))
	must(t, os.Remove(c.Path("a/extra/pair.toml")))
	wantAfterRescan(shown{"a/harness.toml": {"unknown-reference"}})

	c.Received = nil
	wantAfterRescan(shown{"a/harness.toml": {"unknown-reference"}})
	wantPublished(t, c)
}

func TestUnopenedFilesFollowANewCatalog(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the cache lies elsewhere")
	}
	process := lsptest.StartProcess(t)
	backend := lsptest.Backend{Start: func(testing.TB) lsptest.Transport { return process.Exchange }}
	c := lsptest.StartInFolder(t, backend, texts{"harness.toml": pinned})
	wantShown(t, c, shown{})

	empty := catalog.Format(catalog.Contents{Date: catalog.Embedded().Date().AddDate(0, 0, 1)})
	cache := filepath.Join(process.Home, ".cache", "pin-lsp")
	must(t, os.MkdirAll(cache, 0o700))
	must(t, os.WriteFile(filepath.Join(cache, "catalog.txt"), []byte(empty), 0o600))
	// The client sends nothing.
	contains(t, string(process.Next()), "model-unknown")
}
