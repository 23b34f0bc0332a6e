package lsp_test

import (
	"os"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

// openPair saves and opens a main file and the drop-in that it needs.
func openPair(c *lsptest.Client) (main, pair *lsptest.Document) {
	c.Write("harness.toml", mainFile)
	c.Write("extra/pair.toml", dropIn)
	return c.Open("harness.toml", mainFile), c.Open("extra/pair.toml", dropIn)
}

func TestUnchangedBufferGoesWithItsFile(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		_, pair := openPair(c)
		missing := shown{"harness.toml": {"unknown-reference"}}
		must(t, os.Remove(c.Path("extra/pair.toml")))
		c.Changed("extra/pair.toml")
		wantShown(t, c, missing)

		// Typing makes it an unsaved file, and undoing that takes it away again.
		pair.SetText("# kept\n" + dropIn)
		wantShown(t, c, shown{})
		pair.SetText(dropIn)
		wantShown(t, c, missing)

		c.Write("extra/pair.toml", dropIn)
		c.Changed("extra/pair.toml")
		wantShown(t, c, shown{})
		equal(t, scopeOf(c, pair), "drop-in")
	})
}

func TestMovedFileIsNoDuplicate(t *testing.T) {
	for from, to := range map[string]string{"extra/pair.toml": "extra/moved.toml", "harness.toml": "main.toml"} {
		c := lsptest.Start(t, lsptest.Stdio)
		openPair(c)
		must(t, os.Rename(c.Path(from), c.Path(to)))
		c.Changed(from, to)
		wantShown(t, c, shown{})
	}
}

func TestBufferGoesWithItsDirectory(t *testing.T) {
	c := lsptest.Start(t, lsptest.Stdio)
	openPair(c)
	must(t, os.RemoveAll(c.Path("extra")))
	c.Changed("extra")
	wantShown(t, c, shown{"harness.toml": {"file-unreadable"}})
}

func TestUnwatchedRemovalShowsAtTheNextEdit(t *testing.T) {
	c := lsptest.Start(t, lsptest.Stdio)
	main, _ := openPair(c)
	must(t, os.Remove(c.Path("extra/pair.toml")))
	main.Replace("\n", "\n\n")
	wantCodes(t, main.Diagnostics(), "unknown-reference")
}

func TestWhichBuffersOutliveTheirFile(t *testing.T) {
	const name, edited = "extra/pair.toml", "# edited\n" + dropIn
	type session struct {
		*lsptest.Client
		doc *lsptest.Document
	}
	for title, test := range map[string]struct {
		act   func(s session)
		stays bool
	}{
		"edited": {func(s session) { s.doc.SetText(edited) }, true},
		"edited and saved": {func(s session) {
			s.doc.SetText(edited)
			s.Write(name, edited)
			s.Notify("textDocument/didSave", s.doc.Params(nil))
		}, false},
		"changed on disk and reloaded": {func(s session) {
			s.Write(name, edited)
			s.Changed(name)
			s.doc.SetText(edited)
		}, false},
		"loaded with other line ends": {func(s session) {
			s.Write(name, "\uFEFF"+strings.ReplaceAll(strings.TrimSpace(dropIn), "\n", "\r\n"))
			s.Open(name, dropIn)
		}, false},
	} {
		t.Run(title, func(t *testing.T) {
			c := lsptest.Start(t, lsptest.Stdio)
			main, pair := openPair(c)
			test.act(session{c, pair})
			must(t, os.Remove(c.Path(name)))
			c.Changed(name)
			equal(t, len(main.Diagnostics()) == 0, test.stays)
		})
	}
}

func TestUnwatchedChangesShowWhileTyping(t *testing.T) {
	c := lsptest.Start(t, lsptest.Stdio)
	main, _ := openPair(c)
	for range 3 {
		must(t, os.Remove(c.Path("extra/pair.toml")))
		main.Replace("\n", "\n\n")
		wantCodes(t, main.Diagnostics(), "unknown-reference")

		c.Write("extra/pair.toml", dropIn)
		main.Replace("\n", "\n\n")
		wantCodes(t, main.Diagnostics())

		c.Write("pin-lsp.toml", "[policy]\nrequired = [\"workdir\"]\n")
		main.Replace("\n", "\n\n")
		wantCodes(t, c.Diagnostics(c.URI("extra/pair.toml")), "policy-required")
		must(t, os.Remove(c.Path("pin-lsp.toml")))
	}
}
