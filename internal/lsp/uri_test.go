package lsp_test

import (
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func TestUnopenedFilesKeepTheClientsSpelling(t *testing.T) {
	for _, c := range []struct{ opened, dropInDir, onDisk, want string }{
		{"file:///a%20b/%c3%a9/main.toml", "x y", "/a b/é/x y", "file:///a%20b/%c3%a9/x%20y"},
		{"file:///a b/é/main.toml", "../d", "/a b/d", "file:///a b/d"},
		{"file:///100%/main.toml", "d#?", "/100%/d#?", "file:///100%/d%23%3F"},
		{"file:/a/main.toml", "/ab", "/ab", "file:/ab"},
		{"FILE://localhost/a/main.toml", "d", "/a/d", "FILE://localhost/a/d"},
		{"file:///c%3A/Users/me/main.toml", "d", "C:/Users/me/d", "file:///c%3A/Users/me/d"},
		{"file:///c%3A/Users/me/main.toml", "C:/d", "C:/d", "file:///c%3A/d"},
		{"file:///C:/main.toml", "D:/d", "D:/d", "file:///D:/d"},
		{"file://nas/share/main.toml", "d", "//nas/share/d", "file://nas/share/d"},
		{"file://wsl$/Ubuntu/a/main.toml", "/etc/d", "//wsl$/Ubuntu/etc/d", "file://wsl$/Ubuntu/etc/d"},
		{"file://nas/share/main.toml", `\\nas\other\d`, "//nas/other/d", "file://nas/other/d"},
		{"file://nas/share/main.toml", "~/d", "C:/me/d", "file:///C:/me/d"},
		{"untitled:Untitled-1", "/etc/d", "/etc/d", "file:///etc/d"},
	} {
		t.Run(c.opened, func(t *testing.T) {
			machine := lsp.Host{Files: oneDropIn{files.Empty, c.onDisk}, Env: pincore.Env{Home: "C:/me"}}
			client := lsptest.Start(t, lsptest.Hosted(machine))
			client.OpenURI(c.opened, "[server]\nharness_d = "+strconv.Quote(c.dropInDir))
			wantPublished(t, client, c.opened, c.want+"/bad.toml")
		})
	}
}

func TestAnotherServerIsOutOfSight(t *testing.T) {
	for _, opened := range []string{"file:///C:/main.toml", "file://nas/share/main.toml"} {
		c := lsptest.Start(t, lsptest.Hosted(lsp.Host{Files: oneDropIn{files.Empty, "//other/share/d"}}))
		doc := c.OpenURI(opened, "[server]\nharness_d = '//other/share/d'\n")
		wantPublished(t, c, opened)
		contains(t, string(c.Request("pin/status", doc.Params(nil)).Result), "out of sight")
	}
}

// oneDropIn is a disk with a faulty drop-in in dir, which may be a path of any system.
type oneDropIn struct {
	files.System
	dir string
}

func (d oneDropIn) List(dir string) ([]string, error) {
	if dir == d.dir {
		return []string{"bad.toml"}, nil
	}
	return d.System.List(dir)
}

func (d oneDropIn) Read(name string) (string, error) {
	if name == d.dir+"/bad.toml" {
		return badRoute(), nil
	}
	return d.System.Read(name)
}

func TestOpenFilesMeetUnderAnyScheme(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		for _, dirs := range [][2]string{
			{"file:///c%3A/no%20such", "file:///C:/no such"},
			{"vscode-remote://ssh-remote%2Bbox/srv", "vscode-remote://ssh-remote%2bbox/srv"},
			{"vscode-vfs://github/me/dotfiles", "vscode-vfs://github/me/dot%66iles"},
		} {
			main := c.OpenURI(dirs[0]+"/harness.toml", mainFile+dropIn)
			extra := c.OpenURI(dirs[1]+"/extra/pair.toml", dropIn)
			wantCodes(t, extra.Diagnostics(), "duplicate-name")
			equal(t, extra.Diagnostics()[0].RelatedInformation[0].Location.URI, main.URI)
		}
	})
}

func TestOnlyFileURIsSeeTheDisk(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Start(t, backend)
		local := c.Open("harness.toml", prompted)
		older := c.OpenURI(strings.Replace(local.URI, "file:", "git:", 1)+"?HEAD", prompted)
		wantCodes(t, older.Diagnostics())
		older.Close()
		wantCodes(t, local.Diagnostics(), "file-unreadable")

		for _, uri := range []string{"untitled:Untitled-1", "file://"} {
			untitled := c.OpenURI(uri, prompted)
			wantCodes(t, untitled.Diagnostics())
			untitled.Replace("prompts", filepath.ToSlash(c.Dir))
			wantCodes(t, untitled.Diagnostics(), "file-unreadable")
		}
	})
}

func TestOpeningUnderAnotherSpellingMovesTheDiagnostics(t *testing.T) {
	c := lsptest.Start(t, lsptest.InProcess)
	c.Write("extra/a+b.toml", badRoute())
	c.Open("harness.toml", mainFile+dropIn)
	guessed := c.URI("extra/a+b.toml")
	wantCodes(t, c.Diagnostics(guessed), "invalid-value")

	wantCodes(t, c.OpenURI(c.URI("extra")+"/a%2Bb.toml", badRoute()).Diagnostics(), "invalid-value")
	wantCodes(t, c.Diagnostics(guessed))
}

// Linux reads "//tmp/name/file" as "/tmp/name/file", so the first two directories can stand for a share.
func TestAbsolutePathsStayOnTheirShare(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this needs a share")
	}
	c := lsptest.Start(t, lsptest.Stdio)
	c.Write("elsewhere/pair.toml", faultyDropIn)
	c.Write("prompts/job.md", "Tidy up.")
	onShare := func(name string) string { return "file:/" + c.Path(name) }
	fromShare := strings.TrimPrefix("/"+c.Path("elsewhere"), files.Share("/"+c.Dir))

	main := c.OpenURI(onShare("harness.toml"), strings.Replace(mainFile, "extra", fromShare, 1)+prompted)
	wantCodes(t, main.Diagnostics())
	wantCodes(t, c.OpenURI(onShare("elsewhere/pair.toml"), faultyDropIn).Diagnostics(), "unknown-key")
	equal(t, main.Definition(main.Find("pair")).URI, onShare("elsewhere/pair.toml"))
}
