package lsp_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

// startLinked starts the binary with Dir as the target of its ~/.config/harness.
func startLinked(t *testing.T) *lsptest.Client {
	var process *lsptest.Process
	c := lsptest.Connect(t, lsptest.Backend{Start: func(tb testing.TB) lsptest.Transport {
		process = lsptest.StartProcess(tb)
		return process.Exchange
	}})
	must(t, os.Mkdir(filepath.Join(process.Home, ".config"), 0o700))
	symlink(t, c.Dir, filepath.Join(process.Home, ".config", "harness"))
	c.Write("harness.toml", mainFile+"bogus = 1\n")
	c.Write("extra/pair.toml", faultyDropIn)
	c.Write("extra/job.toml", badRoute())
	return c
}

func TestLinkedFolderShowsEachFindingOnce(t *testing.T) {
	all := shown{
		"harness.toml": {"unknown-key"}, "extra/pair.toml": {"unknown-key"}, "extra/job.toml": {"invalid-value"},
	}
	for _, order := range [][]string{{"harness.toml", "extra/pair.toml"}, {"extra/pair.toml", "harness.toml"}} {
		for _, isWorkspace := range []bool{true, false} {
			c := startLinked(t)
			params := object{"capabilities": lsptest.Capabilities()}
			if isWorkspace {
				params["rootUri"] = c.URI("")
			}
			c.Initialize(params)
			for _, name := range slices.Concat(order, order) {
				text, err := os.ReadFile(c.Path(name))
				must(t, err)
				c.Open(name, string(text)).Replace("\n", "\n\n")
				wantShown(t, c, all)
			}
		}
	}
}

func TestFileAndItsLinkShowOnce(t *testing.T) {
	c := lsptest.StartInFolder(t, lsptest.Stdio, texts{"real/config.toml": badRoute()})
	symlink(t, "real/config.toml", c.Path("harness.toml"))
	c.Changed("harness.toml")
	wantShown(t, c, shown{"real/config.toml": {"invalid-value"}})

	doc := c.Open("harness.toml", badRoute())
	wantShown(t, c, shown{"harness.toml": {"invalid-value"}})
	doc.Close()
	wantShown(t, c, shown{"real/config.toml": {"invalid-value"}})
}

func TestDropInThatIsReadTwiceIsADuplicate(t *testing.T) {
	c := lsptest.Start(t, lsptest.Stdio)
	c.Write("extra/a.toml", dropIn)
	symlink(t, "a.toml", c.Path("extra/b.toml"))
	main := c.Open("harness.toml", mainFile)
	wantShown(t, c, shown{"extra/a.toml": {"duplicate-name"}})
	wantCodes(t, c.Open("extra/a.toml", dropIn).Diagnostics(), "duplicate-name")
	wantRenameRefused(t, c, main, "twice")
}
