//go:build editors

package editors_test

import (
	"context"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

func TestNeovim(t *testing.T) {
	opening := read(t, openingExample)
	const attestError = `ERROR pin-attest-evidence: attest      = "full"`
	for _, test := range []struct {
		name, steps, want string
	}{
		{
			name: "the pasted opening example has one error until attest is changed",
			steps: `open("harness.toml")
				vim.api.nvim_paste(table.concat(vim.fn.readfile("clipboard"), "\n"), true, -1)
				report()
				vim.cmd([[%s/"full"/"model"/]])
				report()`,
			want: "1 found\n" + attestError + "\n0 found\n",
		},
		{
			name:  "a drop-in is checked in a directory of any name",
			steps: `open("fleet/agents/implementer.toml") report()`,
			want:  "1 found\n" + attestError + "\n",
		},
		{
			name:  "other tools' files are left alone",
			steps: `open("Cargo.toml") report() open("other/harness.toml") report()`,
			want:  "0 found\n0 found\n",
		},
		{
			name: "a chezmoi repository is clean until a key in a drop-in is misspelt",
			steps: `open("` + templateMain + `") report()
				open("` + templateDropIn + `") report()
				io.write(#vim.diagnostic.get(), " in all\n")
				vim.cmd("%s/timeout/timeuot/")
				report()`,
			want: "0 found\n0 found\n0 in all\n1 found\nERROR unknown-key: timeuot\n",
		},
		{
			name: "another tool's template keeps its file type, and the repository's problems show",
			steps: `local dropIn = "` + templateDropIn + `"
				vim.fn.writefile({ "[harness.late]", 'harness = "pi"', "enabeld = true" }, dropIn)
				open("` + otherTemplate + `") report()
				vim.wait(patience, function() return #vim.diagnostic.get() > 0 end)
				io.write(vim.bo.filetype, ", ", #vim.diagnostic.get(), " in all\n")`,
			want: "0 found\ntemplate, 1 in all\n",
		},
		{
			name:  "the settings file is checked",
			steps: `open("team/pin-lsp.toml") report()`,
			want:  "1 found\nERROR unknown-key: pined\n",
		},
		{
			name:  "a package's manifest is checked",
			steps: `open("demo/package.toml") report()`,
			want:  "1 found\nERROR unknown-key: argz\n",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			home, env := newHome(t, map[string]string{
				".config/nvim/init.lua":         documented(t, "Neovim"),
				"steps.lua":                     read(t, "testdata/neovim.lua") + test.steps,
				"clipboard":                     opening,
				"fleet/harness.toml":            "[server]\nharness_d = \"agents\"\n",
				"fleet/agents/implementer.toml": opening,
				"Cargo.toml":                    "[package]\nname = \"demo\"\n",
				"other/harness.toml":            "[harness]\nthreads = 4\n",
				"team/pin-lsp.toml":             misspeltSettings,
				"demo/package.toml":             misspeltManifest,
			})
			addDotfiles(t, home)
			runNeovim(t, home, env, test.want)
		})
	}
}

func TestNeovimKeepsAnIDThatIsTypedInFull(t *testing.T) {
	known := catalog.Embedded()
	ids := slices.DeleteFunc(slices.Clone(known.ModelIDs()), func(id string) bool { return !known.Pinnable(id) })
	names := []string{"openai/gpt-5", "openai/gpt-5.4", "z-ai/glm-5.3"}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(ids))[:12] {
		names = append(names, ids[i])
	}
	home, env := newHome(t, map[string]string{
		".config/nvim/init.lua": documented(t, "Neovim"),
		"steps.lua":             read(t, "testdata/neovim_typing.lua"),
		"names":                 strings.Join(names, "\n"),
		"harness.toml":          "[harness.job]\nharness = 'omp'\n[harness.job.model_pin]\nroute = 'openrouter'\n\n",
	})
	runNeovim(t, home, env, `model = "`+strings.Join(names, "\"\nmodel = \"")+"\"\n")
}

// runNeovim runs steps.lua, and compares what it prints.
func runNeovim(t *testing.T, home string, env []string, want string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var messages strings.Builder
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "-n", "-c", "luafile steps.lua", "-c", "qall!")
	nvim.Dir, nvim.Env, nvim.Stderr = home, env, &messages
	got, err := nvim.Output()
	if err != nil || string(got) != want {
		t.Errorf("got:\n%swant:\n%serror: %v\n%s", got, want, err, &messages)
	}
}
