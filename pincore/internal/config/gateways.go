package config

import (
	"errors"
	"path"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Gateway is an entry of [gateways] in the settings file.
type Gateway struct {
	// Config is nil if it could not be read. Failure then says why, unless it is only out of sight.
	Config  *litellm.Config
	Failure *litellm.Failure
}

// LoadGateways reads the LiteLLM configs that the settings file names, and reports those that cannot be read.
func (c *Config) LoadGateways(cache *litellm.Cache) {
	if c.Settings == nil {
		return
	}
	loader := &litellm.Loader{Parse: c.ReadYAML, Cache: cache}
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
		if loaded.Failure != nil {
			c.reportUnreadable(node, loaded.Failure)
		}
		if c.gateways == nil {
			c.gateways = map[string]*Gateway{}
		}
		c.gateways[pin.Gateway(node.Key)] = &loaded
	}
}

func (c *Config) loadGateway(loader *litellm.Loader, written string) Gateway {
	if c.ReadYAML == nil {
		return Gateway{}
	}
	// A file that is named by its absolute path is not kept with the config.
	read := c.ReadOwn
	if load.IsMachinePath(written) {
		read = c.Read
	}
	loaded, failure := loader.Load(c.Settings.Resolve(written), read)
	if failure != nil && errors.Is(failure.Err, files.ErrUnknowable) {
		return Gateway{}
	}
	return Gateway{Config: loaded, Failure: failure}
}

func (c *Config) reportUnreadable(entry *syntax.Node, failure *litellm.Failure) {
	reason := failure.Reason
	d := diag.Diagnostic{Code: diag.GatewayUnreadable, Range: entry.Range}
	if failure.Err != nil {
		reason = load.Cause(failure.Err)
		d.Help = "correct the path; a relative one starts at the file that names it"
	} else {
		d.Help = "correct that file, or name the one that the gateway runs with"
		d.Related = []diag.Related{{Location: failure.Location, Message: "reading stopped near here"}}
	}
	d.Message = "the LiteLLM config " + phrase.Quote(path.Base(failure.Path)) + " " + reason +
		", so no pin was checked against it"
	c.Settings.Report(d)
	c.Skip("The check against a gateway's LiteLLM config was skipped, since that file could not be read.")
}

// Gateway returns the entry for a gateway in the spelling of [pin.Gateway], or nil.
func (c *Config) Gateway(name string) *Gateway { return c.gateways[name] }
