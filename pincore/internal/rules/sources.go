package rules

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

func checkChannel(c *checker, channel *config.Table) {
	if url := channel.Valid("url"); url != nil && channel.DuplicateOf == nil {
		c.checkEndpoint(channel, schema.Endpoint(url.Text()))
	}
	// Keys that differ in letter case all count.
	for _, field := range channel.Fields {
		if field.Key.Type == schema.StringMap && field.State == config.Valid {
			for header := range field.Node.Children() {
				c.checkHeader(channel, header)
			}
		}
	}
}

func (c *checker) checkEndpoint(channel *config.Table, endpoint string) {
	// A template may declare one channel in several branches.
	isRival := func(other *config.Table) bool { return other.Name != channel.Name && channel.IsBeside(other) }
	at := slices.IndexFunc(c.endpoints[endpoint], isRival)
	if at < 0 {
		if len(c.endpoints[endpoint]) < config.MaxAlternatives {
			c.endpoints[endpoint] = append(c.endpoints[endpoint], channel)
		}
		return
	}
	first, second := c.endpoints[endpoint][at], channel
	// Variants are checked after all tables, so they can come out of order.
	fileOrder := slices.Index(c.Files, first.File) - slices.Index(c.Files, second.File)
	if cmp.Or(fileOrder, first.Node.Start-second.Node.Start) > 0 {
		first, second = second, first
	}
	url := second.Field("url")
	reportField(second, url, diag.Diagnostic{
		Code: diag.KeyConflict, Range: url.Node.Range,
		Message: first.Title() + " already listens to this endpoint, and an endpoint takes one channel, enabled or not",
		Help:    "let the harnesses share that channel",
		Related: []diag.Related{related(first.File, first.Field("url").Node.Range, "the same endpoint")},
	})
}

func (c *checker) checkHeader(channel *config.Table, header *syntax.Node) {
	if strings.TrimSpace(header.Key) == "" {
		channel.File.Report(diag.Diagnostic{
			Code: diag.InvalidName, Range: header.KeyRange,
			Message: "a header's name may not be blank",
			Help:    "name it or remove it",
		})
	}
	isCredential := secret.IsCredentialName(header.Key) && secret.IsLiteral(header.Text) ||
		secret.HoldsCredential(header.Text)
	if isCredential {
		channel.File.Report(diag.Diagnostic{
			Code: diag.LiteralCredential, Range: header.Range,
			Message: "the header " + phrase.Quote(header.Key) +
				" holds a literal credential, which anyone who can read this file can use",
			Help: "define it in env_file, and write ${NAME} here, with the braces",
		})
	}
	for _, name := range schema.References(header.Text) {
		if lacks(channel.Field("env_file")) {
			channel.File.Report(diag.Diagnostic{
				Code: diag.KeyNeeds, Range: header.Range,
				Message: "${" + syntax.Clip(name) +
					"} needs env_file: references are looked up there, never in the environment",
				Help:  "add env_file",
				Fixes: additions(channel, []string{"env_file"}),
			})
			markAskedFor(channel, "env_file")
		}
		c.resolve(channel, header, name)
	}
}

func checkWebhookSecret(c *checker, webhook *config.Table, field *config.Field) {
	name := schema.References(field.Text())[0]
	value, resolved := c.resolve(webhook, field.Node, name)
	d := diag.Diagnostic{Code: diag.InvalidSecret, Range: field.Node.Range, Help: "correct it in env_file"}
	switch {
	case !resolved:
		return
	case value == "":
		d.Message = syntax.Clip(name) + " is empty, and a webhook's secret may not be"
	case webhook.Text("verify") == schema.StandardWebhooks && !isStandardSecret(value):
		d.Message = syntax.Clip(name) + " is not a standard-webhooks secret, " +
			"which is whsec_ and then 24 to 64 bytes in padded base64"
	default:
		return
	}
	reportInvalid(webhook, field, d)
}

func isStandardSecret(value string) bool {
	encoded, prefixed := strings.CutPrefix(value, "whsec_")
	key, err := base64.StdEncoding.DecodeString(encoded)
	return prefixed && err == nil && len(key) >= 24 && len(key) <= 64
}

var listens = set("webhook_listen")

// checkListener warns once, on the first webhook, where none can be served.
func checkListener(c *checker) {
	server := c.Find(schema.Server, "")
	if c.Files[0].Scope != schema.Global || c.UncertainNames[schema.Server.Name] || listens.holds(server) != no {
		return
	}
	for _, webhook := range c.All(schema.Webhook) {
		enabled := webhook.Field("enabled")
		mayBeOff := enabled != nil && (enabled.State != config.Valid || !isSet(enabled))
		if webhook.Faulty || mayBeOff {
			continue
		}
		d := diag.Diagnostic{
			Code: diag.WebhookUnserved, Range: webhook.Anchor(),
			Message: webhook.Title() + " is never served, since nothing listens for webhooks",
			Help:    "set webhook_listen in [server] of the global file",
		}
		address := schema.Server.Key("webhook_listen").Example
		var edits []diag.Edit
		if file := webhook.File; server != nil && server.File == file {
			edits = server.Set("webhook_listen", address)
		} else if file.Scope == schema.Global && file.Tree.Lookup(schema.Server.Name) == nil {
			edits = append(edits, file.Tree.AppendSection(schema.Server.Header, "webhook_listen = "+address))
		}
		d.Fixes = fixes(fix("Listen on "+address, diag.Optional, edits...))
		webhook.File.Report(d)
		return
	}
}

func checkNotifyCommand(_ *checker, notify *config.Table, command *config.Field) {
	program := command.Node.First
	if fault := schema.CheckAbsolute(program.Text); fault != nil {
		reportInvalid(notify, command, grammarFault(notify, command, program, fault))
	}
}
