package lsp_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/internal/lsp"
	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
	"github.com/pin-lsp/pin-lsp/internal/workspace"
)

type (
	texts = map[string]string
	shown = map[string][]string
)

const faultyDropIn = dropIn + "bogus = 1\n"

// wantShown checks all that the editor shows, once the server is idle.
func wantShown(t *testing.T, c *lsptest.Client, want shown) {
	t.Helper()
	c.AwaitIdle()
	equal(t, c.Shown(), want)
}

func warnings(c *lsptest.Client) string {
	return fmt.Sprint(lsptest.Drain[struct{ Message string }](c, "window/showMessage"))
}

func TestFolderShowsEveryConfigWithNoFileOpen(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.StartInFolder(t, backend, texts{
			"harness.toml":                mainFile,
			"extra/pair.toml":             faultyDropIn,
			"app/harness.toml":            badRoute(),
			"clean/harness.toml":          pinned,
			"Cargo.toml":                  "[package]\nname = 1\n",
			"node_modules/x/harness.toml": badRoute(),
		})
		want := shown{"extra/pair.toml": {"unknown-key"}, "app/harness.toml": {"invalid-value"}}
		wantShown(t, c, want)
		wantWatched(t, c, relativePattern{c.URI(""), "**/*"})

		doc := c.Open("app/harness.toml", badRoute())
		wantShown(t, c, want)
		doc.SetText(pinned)
		wantShown(t, c, shown{"extra/pair.toml": {"unknown-key"}})
		doc.Close()
		wantShown(t, c, want)
	})
}

func TestFolderStaysCurrent(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.StartInFolder(t, backend, texts{"harness.toml": mainFile, "extra/pair.toml": dropIn})
		c.Write("new/deep/harness.toml", prompted)
		c.Changed("new")
		wantShown(t, c, shown{"new/deep/harness.toml": {"file-unreadable"}})

		must(t, os.Rename(c.Path("new"), c.Path("moved")))
		c.Changed("new", "moved")
		wantShown(t, c, shown{"moved/deep/harness.toml": {"file-unreadable"}})

		c.Write("moved/deep/prompts/job.md", "Tidy up.")
		c.Changed("moved/deep/prompts")
		wantShown(t, c, shown{})

		c.Write("extra/pair.toml", faultyDropIn)
		c.Changed("extra/pair.toml")
		wantShown(t, c, shown{"extra/pair.toml": {"unknown-key"}})

		must(t, os.Remove(c.Path("extra/pair.toml")))
		c.Changed("extra/pair.toml")
		wantShown(t, c, shown{"harness.toml": {"unknown-reference"}})
	})
}

func TestFoldersComeAndGo(t *testing.T) {
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.Connect(t, backend)
		c.Write("a/harness.toml", badRoute())
		c.Write("b/harness.toml", badRoute())
		c.Initialize(object{"rootUri": c.URI("a")})
		wantShown(t, c, shown{"a/harness.toml": {"invalid-value"}})

		event := object{"added": []object{{"uri": c.URI("b")}}, "removed": []object{{"uri": c.URI("a")}}}
		c.Notify("workspace/didChangeWorkspaceFolders", object{"event": event})
		wantShown(t, c, shown{"b/harness.toml": {"invalid-value"}})
	})
}

// As a file of its own, the drop-in would have an error for the channel that it cannot see.
func TestDropInIsNeverShownWithoutItsMainFile(t *testing.T) {
	c := lsptest.StartInFolder(t, lsptest.Stdio, texts{
		"a/job.toml":    "[harness.job]\nharness = \"pi\"\nprompt = \"go\"\ntriggers = [\"channel.ci\"]\n",
		"b/c/main.toml": "[server]\nharness_d = \"../../a\"\n[channel.ci]\nurl = \"https://ci.example\"\n",
	})
	wantPublished(t, c)
	doc := c.Open("a/job.toml", "[harness.job]\nharness = \"pi\"\nprompt = \"go\"\n")
	doc.Replace("prompt", "triggers = [\"channel.ci\"]\nprompt")
	equal(t, scopeOf(c, doc), "drop-in")
	wantCodes(t, doc.Diagnostics())
}

func TestSearchSaysWhenItIsTooDeep(t *testing.T) {
	deepest := strings.Repeat("d/", workspace.MaxDepth)
	c := lsptest.StartInFolder(t, lsptest.Stdio, texts{
		deepest + "harness.toml": badRoute(), deepest + "d/harness.toml": badRoute(),
	})
	wantShown(t, c, shown{deepest + "harness.toml": {"invalid-value"}})
	contains(t, warnings(c), "64 directories deep")
}

// endlessTree has ten directories in every directory.
type endlessTree struct{ host.Directories }

func (endlessTree) ReadDir(string) (_, dirNames []string, _ error) {
	return nil, strings.Split("0123456789", ""), nil
}

func TestSearchSaysWhenItIsTooWide(t *testing.T) {
	c := lsptest.StartInFolder(t, lsptest.Hosted(lsp.Host{Directories: endlessTree{}}), nil)
	contains(t, warnings(c), "20000 directories")
}

func TestScopesGlobFromTheFolder(t *testing.T) {
	c := lsptest.StartInFolder(t, lsptest.Stdio, nil)
	top, nested := c.Open("a/one.toml", dropIn), c.Open("b/a/two.toml", dropIn)
	configure(c, object{"scopes": object{"./a/*.toml": "project"}})
	equal(t, []string{scopeOf(c, top), scopeOf(c, nested)}, []string{"project", "global"})
	wantError(t, c.Request("pin/declareScope", top.Params(object{"scope": "global"})), -32803, "./a/*.toml")

	c = lsptest.Start(t, lsptest.Stdio)
	configure(c, object{"scopes": object{"./a/*.toml": "project"}})
	equal(t, scopeOf(c, c.Open("a/one.toml", dropIn)), "project")
}

func TestClientSuppliesAFolder(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		const folder = "vscode-vfs://github/me/dotfiles"
		c := lsptest.Start(t, backend)
		supply := func(all texts) {
			var files []object
			for name, text := range all {
				files = append(files, object{"uri": folder + "/" + name, "text": text})
			}
			c.Notify("pin/folder", object{"uri": folder, "files": files})
		}
		main := "# pin-lsp: scope=global\n" + mainFile
		supply(texts{"harness.toml": main + prompted, "extra/pair.toml": faultyDropIn})
		wantShown(t, c, shown{folder + "/extra/pair.toml": {"unknown-key"}})

		doc := c.OpenURI(folder+"/extra/pair.toml", faultyDropIn)
		equal(t, len(lsptest.Ask[lsptest.WorkspaceEdit](c, "textDocument/rename", renamePair(doc)).Changes), 2)

		supply(texts{"harness.toml": main, "extra/job.toml": pinned})
		wantShown(t, c, shown{folder + "/harness.toml": {"unknown-reference"}})
	})
}

// Whatever happened in a folder, the editor ends up showing what a fresh session would.
func TestFolderHistoryLeavesNoTrace(t *testing.T) {
	choices := map[string][]string{
		"harness.toml":    {mainFile, mainFile + dropIn, strings.Replace(mainFile, "extra", "more", 1), badRoute(), ""},
		"extra/a.toml":    {dropIn, badRoute(), "", "[package]"},
		"extra/b.toml":    {dropIn, pinned, "[server]"},
		"more/c.toml":     {dropIn, prompted, "[profile.x]"},
		"apart/else.toml": {badRoute(), "[package]", "[server]\nharness_d = \"../last\"\n"},
		"last/d.toml":     {faultyDropIn, "[server]"},
	}
	names := slices.Sorted(maps.Keys(choices))
	random := rand.New(rand.NewPCG(7, 8))
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	for range 40 {
		c := lsptest.StartInFolder(t, lsptest.InProcess, nil)
		open := map[string]*lsptest.Document{}
		var history []string
		for range 25 {
			name := pick(names)
			text := pick(choices[name])
			var action string
			switch doc, step := open[name], random.IntN(5); {
			case step <= 1:
				action = "write"
				c.Write(name, text)
				c.Changed(name)
			case step == 2 && doc == nil:
				action = "remove"
				must(t, os.RemoveAll(c.Path(name)))
				c.Changed(name)
			case doc == nil:
				action = "open"
				open[name] = c.Open(name, text)
			case step == 2:
				action = "close"
				doc.Close()
				delete(open, name)
			default:
				action = "edit"
				doc.SetText(text)
			}
			history = append(history, fmt.Sprintf("%s %s %q", action, name, text))

			fresh := lsptest.Connect(t, lsptest.InProcess)
			fresh.Dir = c.Dir
			fresh.Initialize(object{"rootUri": c.URI("")})
			for _, name := range slices.Sorted(maps.Keys(open)) {
				fresh.Open(name, open[name].Text)
			}
			if !reflect.DeepEqual(c.Shown(), fresh.Shown()) {
				t.Fatalf("got %v, want %v, after\n%s", c.Shown(), fresh.Shown(), strings.Join(history, "\n"))
			}
		}
	}
}

func TestSettingsFileServesEveryConfigInTheFolder(t *testing.T) {
	const policy, exempt = "[policy]\npinned = true\n", "[policy.exempt]\n\"pair\" = \"a trial\"\n"
	lsptest.EachWithDisk(t, func(t *testing.T, backend lsptest.Backend) {
		c := lsptest.StartInFolder(t, backend, texts{"a/harness.toml": pinned, "b/harness.toml": dropIn})
		breach := shown{"b/harness.toml": {"policy-unpinned"}}
		c.Write("pin-lsp.toml", policy)
		c.Changed("pin-lsp.toml")
		wantShown(t, c, breach)

		// One config is enough to use an exemption.
		settings := c.Open("pin-lsp.toml", policy)
		settings.SetText(policy + exempt)
		wantShown(t, c, shown{})
		b := c.Open("b/harness.toml", dropIn)
		b.SetText(pinned)
		wantShown(t, c, shown{"pin-lsp.toml": {"exemption-unused"}})
		b.Close()
		wantShown(t, c, shown{})
		settings.Close()
		wantShown(t, c, breach)

		must(t, os.Remove(c.Path("pin-lsp.toml")))
		c.Changed("pin-lsp.toml")
		wantShown(t, c, shown{})
	})
}
