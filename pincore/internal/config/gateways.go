package config

import (
	"errors"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Gateway is an entry of [gateways] in the settings file.
type Gateway struct {
	Node *syntax.Node
	// Config is nil if it could not be read. Failure then says why, unless it is only out of sight.
	Config  *litellm.Config
	Failure *litellm.Failure
}

// LoadGateways reads the LiteLLM configs that the settings file names, and returns them in its order.
func (c *Config) LoadGateways() []*Gateway {
	if c.Settings == nil {
		return nil
	}
	var listed []*Gateway
	loader := &litellm.Loader{Parse: c.ReadYAML}
	byPath := map[string]Gateway{}
	for node := range c.Settings.Tree.Lookup("gateways").Children() {
		if node.Kind != syntax.String || node.Text == "" {
			continue
		}
		loaded, done := byPath[node.Text]
		if !done {
			loaded = c.loadGateway(loader, node.Text)
			byPath[node.Text] = loaded
		}
		loaded.Node = node
		listed = append(listed, &loaded)
		if c.gateways == nil {
			c.gateways = map[string]*Gateway{}
		}
		c.gateways[pin.Gateway(node.Key)] = &loaded
	}
	return listed
}

func (c *Config) loadGateway(loader *litellm.Loader, written string) Gateway {
	if c.ReadYAML == nil {
		c.Skip("The check against the gateways' LiteLLM configs was skipped, since this build cannot read YAML.")
		return Gateway{}
	}
	// A file that is named by its absolute path is not kept with the config.
	read := c.ReadOwn
	if load.IsMachinePath(written) {
		read = c.Read
	}
	loaded, failure := loader.Load(c.Settings.Resolve(written), read)
	if failure != nil && errors.Is(failure.Err, files.ErrUnknowable) {
		c.Skip("The check against a gateway's LiteLLM config was skipped, since that file cannot be seen.")
		return Gateway{}
	}
	return Gateway{Config: loaded, Failure: failure}
}

// HasGateways reports whether the settings file names any gateway's config.
func (c *Config) HasGateways() bool { return c.gateways != nil }

// Gateway returns the entry for a gateway in the spelling of [pin.Gateway], or nil.
func (c *Config) Gateway(name string) *Gateway { return c.gateways[name] }
