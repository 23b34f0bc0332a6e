package config

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// PolicyTable returns the [policy] table of the settings file, or nil.
func (c *Config) PolicyTable() *Table { return c.SettingsTable().SubTable(schema.Policy.Name) }

// Policy returns the policy, or nil if there is none. It leaves out the keys that have an error,
// so it may only be called once the values of the settings file have been checked.
func (c *Config) Policy() *policy.Policy {
	c.readPolicy.Do(func() {
		if table := c.PolicyTable(); table != nil {
			c.policy = policyOf(table)
		}
	})
	return c.policy
}

func policyOf(table *Table) *policy.Policy {
	p := &policy.Policy{
		Pinned:     table.Valid("pinned").Value() == true,
		Routes:     table.Valid("routes").List(),
		Models:     table.Valid("models").List(),
		Providers:  table.Valid("providers").List(),
		DataPolicy: table.Text("data_policy"),
		Attest:     table.Text("attest"),
		OnMismatch: table.Text("on_mismatch"),
		Required:   table.Valid("required").List(),
	}
	if exempt := table.Field("exempt"); exempt != nil {
		for entry := range exempt.Node.Children() {
			if reason := strings.TrimSpace(entry.Text); entry.Kind == syntax.String && reason != "" {
				p.Exempt = append(p.Exempt, policy.Exemption{Glob: entry.Key, Reason: reason})
			}
		}
	}
	return p
}

// PolicyOf returns the policy that binds a harness, or nil if there is none or the harness is exempt.
func (c *Config) PolicyOf(harness *Table) *policy.Policy {
	p := c.Policy()
	if p == nil {
		return nil
	}
	if _, isExempt := p.ExemptionOf(harness.Name); isExempt {
		return nil
	}
	return p
}
