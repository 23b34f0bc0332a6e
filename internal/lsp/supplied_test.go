package lsp_test

import (
	"slices"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/lsp/lsptest"
)

func TestCompleteFolderIsTheDisk(t *testing.T) {
	lsptest.Each(t, func(t *testing.T, backend lsptest.Backend) {
		const folder = "memory:///work/harness/"
		c := lsptest.Start(t, backend)
		all := []object{
			{"uri": folder + "harness.toml", "text": "[server]\nharness_d = \"extra\"\n" + prompted},
			{"uri": folder + "retired.toml", "text": dropIn},
			{"uri": folder + "pin-lsp.toml", "text": "[gateways]\n\"http://localhost:4000\" = \"litellm.yaml\"\n"},
		}
		supply := func(directories []string, more ...object) {
			c.Notify("pin/folder", object{
				"uri": folder, "complete": true, "files": slices.Concat(all, more), "directories": directories,
			})
			c.AwaitIdle()
		}
		supply(nil)
		equal(t, len(c.Diagnostics(folder+"harness.toml")), 2)
		wantCodes(t, c.Diagnostics(folder+"pin-lsp.toml"), "gateway-unreadable")

		prompt := object{"uri": folder + "prompts/job.md"}
		supply([]string{folder + "extra"}, prompt, object{"uri": folder + "litellm.yaml", "text": "model_list: []"})
		wantShown(t, c, shown{})

		supply([]string{folder + "extra"}, prompt, object{"uri": folder + "litellm.yaml", "base64": "IyDpCg=="})
		contains(t, c.Diagnostics(folder + "pin-lsp.toml")[0].Message, "UTF-8")

		type listed struct {
			Main            string
			DropIns, Inputs []string
		}
		configs := lsptest.Ask[struct{ Configs []listed }](c, "pin/configs", nil).Configs
		equal(t, []string{configs[0].Main, configs[1].Main}, []string{folder + "harness.toml", folder + "retired.toml"})
		equal(t, configs[0].DropIns, []string{})
		equal(t, slices.Contains(configs[0].Inputs, folder+"litellm.yaml"), true)
	})
}

func TestInputIsUnknowableUntilCalledAbsent(t *testing.T) {
	const folder = "memory:///work/"
	c := lsptest.Start(t, lsptest.InProcess)
	all := []object{
		{"uri": folder + "harness.toml", "text": dropIn},
		{"uri": folder + "pin-lsp.toml", "text": "[gateways]\n\"http://localhost:4000\" = \"litellm.yaml\"\n"},
	}
	c.Notify("pin/folder", object{"uri": folder, "files": all})
	c.AwaitIdle()
	wantShown(t, c, shown{})

	c.Notify("pin/folder", object{"uri": folder, "files": all, "absent": []string{folder + "litellm.yaml"}})
	c.AwaitIdle()
	wantCodes(t, c.Diagnostics(folder+"pin-lsp.toml"), "gateway-unreadable")
}

func TestOpenGatewayConfigIsReadAsItIsTyped(t *testing.T) {
	const folder = "memory:///work/"
	c := lsptest.Start(t, lsptest.InProcess)
	c.OpenURI(folder+"harness.toml", dropIn)
	c.OpenURI(folder+"pin-lsp.toml", "[gateways]\n\"http://localhost:4000\" = \"litellm.yaml\"\n")
	gateway := c.OpenURI(folder+"litellm.yaml", "model_list: []\n")
	c.AwaitIdle()
	wantShown(t, c, shown{})

	gateway.SetText("model_list: [\n")
	c.AwaitIdle()
	wantCodes(t, c.Diagnostics(folder+"pin-lsp.toml"), "gateway-unreadable")
}
