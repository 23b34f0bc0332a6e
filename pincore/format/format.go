// Package format lays out a TOML file in one way, with no options. It changes only white space:
// indentation, the spaces between tokens, runs of blank lines and the final newline.
package format

import (
	"fmt"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/gotemplate"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// SyntaxError says that a text was not formatted, because it cannot be read. It quotes none of the text.
type SyntaxError struct {
	// Line counts from 1.
	Line int
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d has a syntax error", e.Line) }

// Text returns the formatted text of the file at path. See [Edits].
func Text(path, text string) (string, error) {
	edits, err := Edits(path, text)
	return diag.Apply(text, edits), err
}

// Edits returns the edits that format the text, in text order. The path only tells a template from plain TOML.
// The error is a [*SyntaxError], or else says why the text was left alone.
func Edits(path, text string) ([]diag.Edit, error) {
	if !chezmoi.IsTemplate(path) {
		return layOut(syntax.Parse(text), nil)
	}
	tree, read := gotemplate.Parse(text, syntax.Options{})
	found, err := layOut(tree, newTemplate(tree, read.Actions))
	if len(found) == 0 {
		return nil, err
	}
	// Actions can join any two pieces of text, so the result is read again to be sure of it.
	after, readAfter := gotemplate.Parse(diag.Apply(text, found), syntax.Options{})
	more, err := layOut(after, newTemplate(after, readAfter.Actions))
	if err != nil || more != nil || !sameValues(tree.Root, after.Root) {
		return nil, errRendering
	}
	return found, nil
}

func layOut(tree *syntax.Tree, t *template) ([]diag.Edit, error) {
	if len(tree.Errors) > 0 {
		return nil, refusal(tree.Text, tree.Errors[0])
	}
	// TOML has no CR without an LF, but beside an action one is not reported.
	if before, _, found := strings.Cut(strings.ReplaceAll(tree.Text, "\r\n", "\n"), "\r"); found {
		return nil, &SyntaxError{Line: 1 + strings.Count(before, "\n")}
	}
	tokens := t.tokens(tree)
	// The nodes of a large file take much memory, and are no longer needed.
	tree = syntax.NewTree(tree.Text)
	lines := splitLines(tree, tokens, t)
	align(tree.Text, lines)
	return edits(tree, lines), nil
}

func refusal(text string, first diag.Diagnostic) error {
	line := 1 + strings.Count(text[:first.Range.Start], "\n")
	switch {
	case len(text) > files.MaxSize:
		return fmt.Errorf("the file %w", files.ErrTooLarge)
	case first.Code == diag.LimitExceeded:
		return fmt.Errorf("line %d takes the file over a limit on nesting or size", line)
	}
	return &SyntaxError{Line: line}
}

// edits replaces each run of white space that differs from the wanted one.
func edits(tree *syntax.Tree, lines []line) []diag.Edit {
	var found []diag.Edit
	done := len(tree.Text) - len(strings.TrimPrefix(tree.Text, syntax.BOM))
	replaceUpTo := func(end int, wanted string) {
		space := diag.Range{Start: done, End: end}
		if tree.Slice(space) != wanted {
			found = append(found, diag.Edit{Range: space, Text: wanted})
		}
	}
	lineBreak := ""
	for i, l := range lines {
		before := lineBreak
		// The daemon misses a header on the line of a byte-order mark, so no header may move up to there.
		if i > 0 || (l.isHeader || l.startsWithAction) && done > 0 {
			before += l.blankAbove
		}
		for j, token := range l.tokens {
			replaceUpTo(token.Start, before+l.spaces[j])
			before, done = "", token.End
		}
		lineBreak = l.lineBreak
	}
	replaceUpTo(len(tree.Text), lineBreak)
	return found
}
