package secret

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// secretKeys are the keys whose values are secrets, also when the key is misspelt. No table has a password,
// but people write one all the same.
var secretKeys = spell.NewIndex(append(schema.SecretKeyNames(), "password"))

const headersKey = "headers"

// Finder looks for the secrets of parsed files, one section at a time. To those of [Find] it adds what only
// a tree shows: values by the key above them, and text behind escapes. It is not safe for concurrent use.
type Finder struct {
	// These remember what was worked out about names, which a config repeats many times.
	names       names
	isSecretKey map[string]bool

	// spans holds what has been found so far in tree.
	tree  *syntax.Tree
	spans []diag.Range
}

// Find returns the sections from first to last, with their secrets. [syntax.Tree.SectionAt] numbers the sections.
func (f *Finder) Find(tree *syntax.Tree, first, last int) Source {
	if f.isSecretKey == nil {
		f.names, f.isSecretKey = names{}, map[string]bool{}
	}
	within := diag.Range{Start: tree.SectionRange(first).Start, End: tree.SectionRange(last).End}
	f.tree, f.spans = tree, nil
	for _, span := range find(tree.Slice(within), f.names) {
		f.spans = append(f.spans, span.Shifted(within.Start))
	}
	if first == 0 {
		f.walk(tree.Root, false)
	}
	// Each section is walked from its header, since a broken or repeated one is not below the root.
	for _, header := range tree.Headers[max(first-1, 0):last] {
		f.walk(header.Table, namesHeaders(tree.Slice(header.Range)))
	}
	return Source{tree.Text, within, merge(withoutCode(tree, merge(f.spans)))}
}

// withoutCode takes the code of a template's actions out of the spans. It says where a secret is, and is none.
func withoutCode(tree *syntax.Tree, spans []diag.Range) []diag.Range {
	if tree.Template == nil {
		return spans
	}
	var kept []diag.Range
	for _, span := range spans {
		if !tree.Template.HasAction(span) {
			kept = append(kept, span)
			continue
		}
		for _, text := range tree.Template.WithoutCode(span) {
			written := strings.Trim(tree.Slice(text), `"'`)
			if !tree.Template.HasAction(text) {
				written += "{{}}" // A short label beside an action gives nothing away.
			}
			if IsLiteral(written) {
				kept = append(kept, text)
			}
		}
		// A token is known by its look, also in code.
		start := span.Start
		for word := range strings.SplitSeq(tree.Slice(span), " ") {
			for _, token := range Find(word) {
				kept = append(kept, token.Shifted(start))
			}
			start += len(word) + len(" ")
		}
	}
	return kept
}

// namesHeaders reports whether a table's header, which may be broken, is that of HTTP headers.
func namesHeaders(line string) bool {
	line, _, _ = strings.Cut(line, "#")
	first, _, _ := strings.Cut(strings.TrimLeft(line, "[ \t"), ".")
	last := strings.Trim(line[strings.LastIndexByte(line, '.')+1:], "[] \t\"'")
	isHarnessName := first == "harness" && strings.Count(line, ".") == 1
	return last != "" && toLower(last[0]) == 'h' && !isHarnessName && spell.Resembles(last, headersKey)
}

// walk visits the statements of a section, or the contents of a value. With allSecret, every literal is one.
func (f *Finder) walk(parent *syntax.Node, allSecret bool) {
	for node := range parent.Children() {
		if node.Form >= syntax.Headed {
			continue
		}
		isSecret := allSecret || f.holdsSecret(node)
		switch node.Kind {
		case syntax.Table, syntax.Array:
			f.walk(node, isSecret)
		case syntax.String:
			f.addString(node, isSecret)
		case syntax.Broken:
			if isSecret {
				f.addBroken(node)
			}
		case syntax.Integer, syntax.Float, syntax.Unknown:
			if isSecret && IsLiteral(strings.Trim(f.tree.Slice(node.Range), `"'`)) {
				f.spans = append(f.spans, node.Range)
			}
		}
	}
}

func (f *Finder) holdsSecret(node *syntax.Node) bool {
	if strings.EqualFold(node.Key, "key") {
		// In [[server.key]] it is an SSH public key.
		isServerKey := node.Parent.Parent != nil && node.Parent.Parent.Kind == syntax.Array
		return node.Kind == syntax.String && !isServerKey && !isSSHKeyType(node.Text)
	}
	if node.Key == "value" || node.Key == "default" || node.Key == "example" {
		// In a package's [[env]], these would hold the value of a variable.
		entries := node.Parent.Parent
		return entries != nil && entries.Kind == syntax.Array && entries.Key == "env"
	}
	isSecret, known := f.isSecretKey[node.Key]
	if !known {
		isSecret = node.Key != "" && (IsCredentialName(node.Key) || secretKeys.Lookalike(node.Key) != "")
		f.isSecretKey[node.Key] = isSecret
	}
	return isSecret
}

func (f *Finder) addString(node *syntax.Node, isSecret bool) {
	hasEscapes := len(node.Text) < node.Range.End-node.Range.Start-len(`""`)
	if strings.HasSuffix(node.Key, "url") && strings.Contains(node.Text, "@") {
		// All of it is one URL, however malformed.
		password := Password(node.Text)
		f.spans = append(f.spans, f.tree.Locate(node).Range(password.Start, password.End))
	}
	switch {
	case isSecret && IsLiteral(node.Text) && !isMediaType(node):
		f.spans = append(f.spans, f.tree.Locate(node).Range(0, len(node.Text)))
	case hasEscapes:
		locator := f.tree.Locate(node)
		for _, span := range Find(node.Text) {
			f.spans = append(f.spans, locator.Range(span.Start, span.End))
		}
	}
}

func isMediaType(header *syntax.Node) bool {
	isNamedSo := strings.EqualFold(header.Key, "accept") || strings.EqualFold(header.Key, "content-type")
	return isNamedSo && strings.Contains(header.Text, "/")
}

func (f *Finder) addBroken(node *syntax.Node) {
	// A line with no key has an empty KeyRange at the start of the file.
	afterKey := max(node.Start, node.KeyRange.End)
	value := strings.TrimLeft(f.tree.Text[afterKey:node.Range.End], " \t=:")
	if IsLiteral(strings.Trim(value, `"'`)) {
		f.spans = append(f.spans, diag.Range{Start: node.Range.End - len(value), End: node.Range.End})
	}
}
