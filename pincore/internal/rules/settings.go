package rules

import (
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// checkSettings checks the values of the settings file and reads its policy, before any fix has to keep to that.
func checkSettings(c *checker) {
	if !slices.Contains(c.FilesToCheck(), c.Settings) {
		return
	}
	c.walk(c.Settings.Tables, []step{onAny(checkFields)})
	if table := c.PolicyTable(); table != nil {
		c.Policy = policyOf(table)
	}
}

// policyOf leaves out the keys that have an error.
func policyOf(table *config.Table) *policy.Policy {
	p := &policy.Policy{
		Routes:     table.Valid("routes").List(),
		Models:     table.Valid("models").List(),
		Providers:  table.Valid("providers").List(),
		DataPolicy: table.Text("data_policy"),
		Attest:     table.Text("attest"),
		OnMismatch: table.Text("on_mismatch"),
		Required:   table.Valid("required").List(),
		Hosts:      table.Valid("hosts").List(),
		Reviewed:   table.Valid("reviewed").List(),
	}
	p.Pinned = p.LimitsPins()
	if pinned := table.Valid("pinned"); pinned != nil {
		p.Pinned = isSet(pinned)
	}
	if gateways := table.Owner.Valid("gateways"); gateways != nil {
		for entry := range gateways.Node.Children() {
			p.Gateways = append(p.Gateways, entry.Key)
		}
	}
	if exempt := table.Valid("exempt"); exempt != nil {
		for entry := range exempt.Node.Children() {
			if exemption, isValid := checkExemption(table.File, entry); isValid {
				p.Exempt = append(p.Exempt, exemption)
			}
		}
	}
	return p
}

// checkExemption reads an entry of [policy.exempt]. One with any error exempts nothing.
func checkExemption(file *config.File, entry *syntax.Node) (exemption policy.Exemption, isValid bool) {
	exemption.Glob = entry.Key
	if fault := schema.CheckGlob(entry.Key); fault != nil {
		file.Report(diag.Diagnostic{
			Code: diag.InvalidName, Range: entry.KeyRange,
			Message: "invalid exemption " + phrase.Quote(entry.Key) + ": " + fault.Reason, Help: fault.Help,
		})
		return exemption, false
	}
	if entry.Kind == syntax.String {
		exemption.Reason = strings.TrimSpace(entry.Text)
		if exemption.Reason == "" {
			file.Report(diag.Diagnostic{
				Code: diag.InvalidValue, Range: entry.Range,
				Message: "the exemption " + phrase.Quote(entry.Key) + " has no reason, so it exempts nothing",
				Help:    "say why the policy does not apply to these harnesses",
			})
		}
		return exemption, exemption.Reason != ""
	}
	table := file.TableOf(entry)
	isRefused := func(field *config.Field) bool { return field.State != config.Valid }
	if table == nil || table.Unknown != nil || slices.ContainsFunc(table.Fields, isRefused) {
		return exemption, false
	}
	exemption.Reason, exemption.Rules = table.Text("reason"), table.Valid("rules").List()
	if until := table.Valid("until"); until != nil {
		exemption.Until = until.Node.Text
	}
	return exemption, exemption.Reason != ""
}

func checkDate(table *config.Table, field *config.Field) {
	if _, err := time.Parse(time.DateOnly, field.Node.Text); err != nil {
		reportInvalid(table, field, diag.Diagnostic{
			Code: diag.InvalidValue, Range: field.Node.Range,
			Message: field.Key.Name + " must be a day, with no time",
			Help:    "write it as " + field.Key.Example,
		})
	}
}
