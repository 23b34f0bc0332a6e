package config

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// The daemon takes its values from a TOML parser, but its list of tables from a scan of the
// raw lines. This file is that scan: it misses some real headers, and finds some that are not.

// scannedLine is a line as the scan reads it.
type scannedLine struct {
	at     diag.Range
	pieces []syntax.Key
	array  bool
}

const asciiSpace = " \t\r\f"

// scanLine reads the line that holds offset, if the scan takes it for a header.
func scanLine(tree *syntax.Tree, offset int) (scannedLine, bool) {
	start := strings.LastIndexByte(tree.Text[:offset], '\n') + 1
	whole := tree.Text[start:tree.LineEnd(offset)]
	line := strings.TrimLeft(whole, asciiSpace)
	start += len(whole) - len(line)

	opener, closer := "[", "]"
	if strings.HasPrefix(line, "[[") {
		opener, closer = "[[", "]]"
	}
	inner, opened := strings.CutPrefix(line, opener)
	inner, rest, closed := strings.Cut(inner, closer)
	rest = strings.TrimLeft(rest, asciiSpace)
	if !opened || !closed || inner == "" || strings.ContainsAny(inner, "[]") || rest != "" && rest[0] != '#' {
		return scannedLine{}, false
	}
	scanned := scannedLine{at: diag.Range{Start: start, End: start + len(inner) + 2*len(opener)}, array: opener == "[["}
	for piece := range strings.SplitSeq(inner, ".") {
		scanned.pieces = append(scanned.pieces, syntax.Key{
			Name: strings.Trim(strings.TrimSpace(piece), `"'`), Range: scanned.at,
		})
	}
	return scanned, true
}

// readsPlainly reports whether the scan is sure to read a real header as TOML does.
func readsPlainly(header *syntax.Header) bool {
	for _, key := range header.Keys {
		if key.Range.End-key.Range.Start != len(key.Name) {
			return false
		}
	}
	return !header.AfterBOM
}

// headerLikeLines finds the lines inside multi-line values that look like headers.
func headerLikeLines(tree *syntax.Tree) []scannedLine {
	var lines []scannedLine
	for _, value := range tree.Multiline {
		for line := tree.NextLine(value.Start); line < value.End; line = tree.NextLine(line) {
			if scanned, ok := scanLine(tree, line); ok {
				lines = append(lines, scanned)
			}
		}
	}
	return lines
}

// writtenPaths holds the dotted path of every header and key. It keeps hashes, since the
// paths themselves can be far longer than the text.
type writtenPaths map[uint64]bool

const fnvOffset, fnvPrime = 14695981039346656037, 1099511628211

func extendPath(hash uint64, key string) uint64 {
	hash = (hash ^ '.') * fnvPrime
	for i := range len(key) {
		hash = (hash ^ uint64(key[i])) * fnvPrime
	}
	return hash
}

func (w writtenPaths) collect(node *syntax.Node, hash uint64) {
	for child := range node.Children() {
		path := hash
		if node.Kind == syntax.Table {
			path = extendPath(hash, child.Key)
			if child.Form == syntax.Literal || child.Form == syntax.Headed {
				w[path] = true
			}
		}
		w.collect(child, path)
	}
}

func (w writtenPaths) has(pieces []syntax.Key) bool {
	hash := uint64(fnvOffset)
	for _, piece := range pieces {
		hash = extendPath(hash, piece.Name)
	}
	return w[hash]
}
