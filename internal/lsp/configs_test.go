package lsp_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func scopeOf(c *lsptest.Client, doc *lsptest.Document) string {
	return lsptest.Ask[struct{ Scope string }](c, "pin/status", doc.Params(nil)).Scope
}

func TestOpenFilesAreOneConfig(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		main := c.Open("harness.toml", mainFile)
		extra := c.Open("extra/pair.toml", dropIn)
		wantCodes(t, main.Diagnostics())

		c.Received = nil
		main.SetText(mainFile + dropIn)
		wantPublished(t, c, main.URI, extra.URI)
		wantCodes(t, extra.Diagnostics(), "duplicate-name")
		first := extra.Diagnostics()[0].RelatedInformation[0].Location
		equal(t, first.URI, main.URI)
		contains(t, main.Slice(first.Range), "pair")

		main.Replace("[server]", "\n[server]")
		wantPublished(t, c, main.URI, extra.URI)
		equal(t, extra.Diagnostics()[0].RelatedInformation[0].Location.Range.Start.Line, first.Range.Start.Line+1)

		main.Replace("claude-code", "pi")
		wantPublished(t, c, main.URI)
		extra.Replace("pair", "other")
		wantPublished(t, c, extra.URI)
		wantCodes(t, extra.Diagnostics())
	})
}

func TestDropInRefreshesItsMainFile(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Write("extra/pair.toml", dropIn)
		main, extra := c.Open("harness.toml", mainFile), c.Open("extra/pair.toml", dropIn)

		c.Received = nil
		extra.Replace("pair", "solo")
		wantPublished(t, c, extra.URI, main.URI)
		wantCodes(t, main.Diagnostics(), "unknown-reference")

		extra.Close()
		wantCodes(t, main.Diagnostics())
	})
}

func TestChangedDirectoryRehomesDropIns(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		a, b := c.Open("deep/a/x.toml", dropIn), c.Open("deep/b/x.toml", dropIn)
		scopes := func() []string { return []string{scopeOf(c, a), scopeOf(c, b)} }

		main := c.Open("main.toml", "[server]\nharness_d = \"deep/a\"\n")
		equal(t, scopes(), []string{"drop-in", "global"})
		main.Replace("deep/a", "deep/b")
		equal(t, scopes(), []string{"global", "drop-in"})
		b.Replace("pair", "solo")
		equal(t, scopes(), []string{"global", "drop-in"})
		main.Close()
		equal(t, scopes(), []string{"global", "global"})
	})
}

func TestUnopenedFilesArePublished(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Write("harness.toml", mainFile)
		c.Write("extra/pair.toml", dropIn)
		c.Write("extra/bad.toml", "\uFEFFbogus = 1\n")
		bad := c.URI("extra/bad.toml")

		extra := c.Open("extra/pair.toml", dropIn)
		wantPublished(t, c, extra.URI, bad)
		equal(t, len(c.Diagnostics(bad)), 1)
		onDisk := c.Diagnostics(bad)

		// An editor drops the byte-order mark when it opens the file.
		opened := c.Open("extra/bad.toml", "bogus = 1\n")
		equal(t, opened.Diagnostics(), onDisk)
		opened.SetText("")
		wantCodes(t, c.Diagnostics(bad))
		opened.Close()
		equal(t, c.Diagnostics(bad), onDisk)

		main := c.Open("harness.toml", mainFile)
		extra.Close()
		equal(t, c.Diagnostics(bad), onDisk)
		main.Close()
		wantCodes(t, c.Diagnostics(bad))
	})
}

func TestUnsavedPromptFileCounts(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		doc := c.Open("harness.toml", prompted)
		wantCodes(t, doc.Diagnostics(), "file-unreadable")
		prompt := c.Open("prompts/job.md", "Tidy up.")
		wantCodes(t, doc.Diagnostics())
		prompt.Close()
		wantCodes(t, doc.Diagnostics(), "file-unreadable")
	})
}

func TestBuffersWinThroughLinks(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		c.Write("dotfiles/pair.toml", dropIn+"bogus = 1\n")
		symlink(t, "dotfiles", c.Path("extra"))
		main := c.Open("harness.toml", mainFile)
		wantCodes(t, c.Diagnostics(c.URI("extra/pair.toml")), "unknown-key")

		linked := c.Open("dotfiles/pair.toml", dropIn)
		wantCodes(t, c.Diagnostics(c.URI("extra/pair.toml")))
		linked.Replace("pair", "solo")
		wantCodes(t, main.Diagnostics(), "unknown-reference")
		main.SetText(strings.Replace(mainFile, "pair", "solo", 1) + linked.Text)
		wantCodes(t, linked.Diagnostics(), "duplicate-name")
		linked.Close()
		wantCodes(t, c.Diagnostics(c.URI("extra/pair.toml")), "unknown-key")
	})
}

type listLog struct {
	files.System
	listed []string
}

func (l *listLog) List(dir string) ([]string, error) {
	l.listed = append(l.listed, dir)
	return l.System.List(dir)
}

func TestAnEditChecksItsOwnConfigOnce(t *testing.T) {
	disk := &listLog{System: files.Empty}
	c := lsptest.Start(t, lsptest.Hosted(lsp.Host{Files: disk}))
	var docs []*lsptest.Document
	for _, dir := range []string{"other/", "own/"} {
		docs = []*lsptest.Document{
			c.Open(dir+"extra/a.toml", dropIn), c.Open(dir+"harness.toml", mainFile), c.Open(dir+"extra/b.toml", pinned),
		}
	}
	for _, doc := range docs {
		disk.listed = nil
		doc.Replace("\n", "\n\n")
		doc.Hover(1)
		doc.Complete(1)
		equal(t, disk.listed, []string{host.Slash(c.Path("own/extra"))})
	}
}

// Whatever the order of opening, editing and closing, the editor ends up showing what a
// fresh session would.
func TestHistoryLeavesNoTrace(t *testing.T) {
	texts := map[string][]string{
		"harness.toml":    {mainFile, mainFile + dropIn, strings.Replace(mainFile, "extra", "more", 1), badRoute(), ""},
		"extra/a.toml":    {dropIn, badRoute(), "", "[package]"},
		"extra/b.toml":    {dropIn, pinned, "[server]"},
		"more/c.toml":     {dropIn, prompted, "[profile.x]"},
		"apart/else.toml": {badRoute(), "[package]"},
	}
	names := slices.Sorted(maps.Keys(texts))
	random := rand.New(rand.NewPCG(5, 6))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	for range 40 {
		c := lsptest.Start(t, lsptest.InProcess)
		open := map[string]*lsptest.Document{}
		var history []string
		for range 25 {
			name := pick(names)
			text := pick(texts[name])
			switch doc, step := open[name], random.IntN(4); {
			case step == 0:
				history = append(history, "write "+name+"\n"+text)
				c.Write(name, text)
				c.Changed(name)
			case doc == nil:
				history = append(history, "open "+name+"\n"+text)
				open[name] = c.Open(name, text)
			case step == 1:
				history = append(history, "close "+name)
				doc.Close()
				delete(open, name)
			default:
				history = append(history, "edit "+name+"\n"+text)
				doc.SetText(text)
			}
			fresh := lsptest.Start(t, lsptest.InProcess)
			for _, name := range slices.Sorted(maps.Keys(open)) {
				fresh.OpenURI(c.URI(name), open[name].Text)
			}
			for _, name := range names {
				got, want := c.Diagnostics(c.URI(name)), fresh.Diagnostics(c.URI(name))
				same := func(a, b lsptest.Diagnostic) bool { return a.Message == b.Message && a.Range == b.Range }
				if !slices.EqualFunc(got, want, same) {
					t.Fatalf("%s shows %+v, want %+v, after\n%s", name, got, want, strings.Join(history, "\n"))
				}
			}
		}
	}
}
