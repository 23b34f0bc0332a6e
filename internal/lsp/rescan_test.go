package lsp_test

import (
	"os"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestRescanSeesWhatTheWatcherMissed(t *testing.T) {
	c := lsptest.StartInFolder(t, lsptest.Stdio, texts{"a/harness.toml": mainFile, "a/extra/pair.toml": dropIn})
	wantAfterRescan := func(want shown) {
		t.Helper()
		c.Notify("pin/rescan", nil)
		wantShown(t, c, want)
	}
	c.Write("a/extra/pair.toml", faultyDropIn)
	c.Write("new/harness.toml", badRoute())
	wantAfterRescan(shown{"a/extra/pair.toml": {"unknown-key"}, "new/harness.toml": {"invalid-value"}})

	c.Open("a/harness.toml", mainFile)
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
