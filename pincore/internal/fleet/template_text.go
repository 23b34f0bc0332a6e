package fleet

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// This file finds the text of a template that the values of the fleet do not account for.

// ClientKeys choose the client of a harness. SetupKeys choose what else it runs, and with which settings.
var (
	ClientKeys = []string{"harness", "transcripts"}
	SetupKeys  = []string{
		"source", "model", "args", "argv", "pre_run", "post_run", "health_cmd", "env_file", "mcp_config",
	}
)

// isQuiet reports whether a key has no bearing on where data goes, whichever table it is in.
func isQuiet(key string) bool {
	key = strings.ToLower(key)
	return !slices.Contains(ClientKeys, key) && !slices.Contains(SetupKeys, key) && schema.Pin.Key(key) == nil &&
		!slices.Contains([]string{"", schema.Pin.Name, load.DropInKey, "workdir", "base_url", "command"}, key)
}

type templateText struct {
	file    *config.File
	outline *gotemplate.Outline
	// quiet holds the comments, and the statements of quiet keys, in text order.
	quiet []diag.Range
}

func newTemplateText(file *config.File, outline *gotemplate.Outline) *templateText {
	t := &templateText{file: file, outline: outline, quiet: slices.Clone(file.Tree.Comments)}
	file.Tree.Root.Walk(func(node *syntax.Node) bool {
		if node.Form == syntax.Literal && node.Parent != file.Tree.Root && isQuiet(node.Key) && !holdsLoudKey(node) {
			t.quiet = append(t.quiet, node.Statement())
		}
		return node.Form != syntax.Literal
	})
	t.quiet = gotemplate.WithoutOverlap(t.quiet)
	return t
}

func holdsLoudKey(node *syntax.Node) bool {
	found := false
	node.Walk(func(inner *syntax.Node) bool {
		found = found || inner.Parent.Kind == syntax.Table && !isQuiet(inner.Key)
		return true
	})
	return found
}

// withoutQuiet returns the pieces of a range that are not quiet, and not blank.
func (t *templateText) withoutQuiet(at diag.Range) []diag.Range {
	var pieces []diag.Range
	add := func(start, end int) {
		if start < end && strings.TrimSpace(t.file.Tree.Text[start:end]) != "" {
			pieces = append(pieces, diag.Range{Start: start, End: end})
		}
	}
	first := sort.Search(len(t.quiet), func(i int) bool { return t.quiet[i].End > at.Start })
	for _, quiet := range t.quiet[first:] {
		if quiet.Start >= at.End {
			break
		}
		add(at.Start, quiet.Start)
		at.Start = quiet.End
	}
	add(at.Start, at.End)
	return pieces
}

// basis stands for all in a range that is not quiet.
func (t *templateText) basis(at diag.Range) string {
	var words []string
	for _, piece := range t.withoutQuiet(at) {
		words = append(words, t.outline.Words(piece)...)
	}
	return gotemplate.Digest(words...)
}

// openPlaces lists the actions that may write whole lines.
func (t *templateText) openPlaces() []diag.Range {
	isQuiet := func(at diag.Range) bool { return t.withoutQuiet(at) == nil }
	return gotemplate.WithoutOverlap(append(slices.DeleteFunc(t.outline.UnknownLines(), isQuiet), t.outline.Blocks()...))
}

// surroundings stands for the text on which an open place may act. What it writes goes into the table before it,
// or into a comment that a trim mark joins to it. It may also write a header for the statements after it.
func (t *templateText) surroundings(at diag.Range, limit int) string {
	tree := t.file.Tree
	next := sort.Search(len(tree.Headers), func(i int) bool { return tree.Headers[i].Range.Start > at.Start })
	header := ""
	if next > 0 {
		header = t.basis(tree.Headers[next-1].Range)
	}
	if next < len(tree.Headers) {
		limit = min(limit, tree.Headers[next].Range.Start)
	}
	action, _ := t.outline.ActionAt(at.Start + 1)
	before := strings.TrimSpace(tree.Text[:at.Start])
	joinsComment := action.TrimsBefore && strings.Contains(before[strings.LastIndexByte(before, '\n')+1:], "#")
	return gotemplate.Digest(header, strconv.FormatBool(joinsComment), t.basis(diag.Range{Start: at.End, End: limit}))
}

// tangle finds text whose table depends on the template: it lies after the end of the block that holds the header
// before it, or under a header that is not understood.
func (t *templateText) tangle() (at diag.Range, found bool) {
	headers := t.file.Tree.Headers
	for i, header := range headers {
		section := diag.Range{Start: header.Range.Start, End: len(t.file.Tree.Text)}
		if i+1 < len(headers) {
			section.End = headers[i+1].Range.Start
		}
		if t.outline.HasAction(header.Range) && !t.isPlain(header) {
			return header.Range, true
		}
		for _, piece := range t.outline.TextOutsideBlock(section) {
			if loud := t.withoutQuiet(piece); loud != nil {
				return loud[0], true
			}
		}
	}
	return diag.Range{}, t.outline.MayAddTables && t.outline.UnknownLines() == nil
}

// isPlain reports whether a header with actions declares a known table, with no block in its name.
func (t *templateText) isPlain(header syntax.Header) bool {
	return !t.outline.HasBlock(header.Range) && t.file.TableOf(header.Table) != nil
}
