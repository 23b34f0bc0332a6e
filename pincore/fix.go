package pincore

import (
	"maps"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// maxFixRounds ends the search for fixes that only show once others are made, or past [MaxDiagnostics].
const maxFixRounds = 32

// Fix applies the fixes that have one right answer ([diag.Certain]) to every file of the
// config, and returns the check of the result. It writes nothing: compare the files' Text.
// A config that loads still does.
func Fix(path, text string, options Options) *Config {
	base := options.world(path).Files
	texts := map[string]string{path: text}
	current := Check(path, text, options)
	for range maxFixRounds {
		next, changed := maps.Clone(texts), false
		for _, file := range current.Files {
			if edits := certainEdits(file); edits != nil {
				next[file.Path], changed = diag.Apply(file.Text, edits), true
			}
		}
		if !changed {
			break
		}
		options.Files = files.Overlay{Texts: next, Base: base}
		fixed := Check(path, next[path], options)
		if current.Loads() && !fixed.Loads() || syntaxErrors(fixed) > syntaxErrors(current) {
			break
		}
		current, texts = fixed, next
	}
	return current
}

// certainEdits gathers the certain fixes that do not touch each other. The others wait for the next round.
func certainEdits(file *File) []diag.Edit {
	var edits []diag.Edit
	for _, d := range file.Diagnostics {
		at := slices.IndexFunc(d.Fixes, func(fix diag.Fix) bool { return fix.Confidence == diag.Certain })
		if at < 0 {
			continue
		}
		clashes := slices.ContainsFunc(d.Fixes[at].Edits, func(edit diag.Edit) bool {
			return slices.ContainsFunc(edits, func(taken diag.Edit) bool { return taken.Range.Touches(edit.Range) })
		})
		if !clashes {
			edits = append(edits, d.Fixes[at].Edits...)
		}
	}
	return edits
}

func syntaxErrors(c *Config) (count int) {
	for _, file := range c.loaded.Files {
		count += len(file.Tree.Errors) + file.Tree.Omitted
	}
	return count
}
