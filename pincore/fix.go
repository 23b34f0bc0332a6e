package pincore

import (
	"maps"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
)

// maxFixRounds ends the search for fixes that only show once others are made.
const maxFixRounds = 8

// Fix applies the fixes that have one right answer ([diag.Certain]) to every file of the
// config, and returns the check of the result. It writes nothing: compare the files' Text.
// A config that loads still does.
func Fix(path, text string, options Options) *Config { return fix(path, text, options.world(path)) }

// Fixed is [Fix] for the text and options that c was checked with.
func (c *Config) Fixed() *Config { return fix(c.Entry.Path, c.Entry.Text, c.loaded.World) }

func fix(path, text string, world load.World) *Config {
	world.Fixing = true
	base, texts := world.Files, map[string]string{path: text}
	current := judge(config.Load(path, text, world, nil))
	if current.Entry.Kind == ManifestFile && current.Entry.Ownership == Foreign {
		return current
	}
	for range maxFixRounds {
		next, changed := maps.Clone(texts), false
		for _, file := range current.Files {
			if edits := compatibleEdits(file.loaded); edits != nil {
				next[file.Path], changed = diag.Apply(file.Text, edits), true
			}
		}
		if !changed {
			break
		}
		world.Files = files.Overlay{Texts: next, Base: base}
		fixed := judge(config.Load(path, next[path], world, nil))
		if current.Loads() && !fixed.Loads() || syntaxErrors(fixed) > syntaxErrors(current) {
			break
		}
		current, texts = fixed, next
	}
	return current
}

// compatibleEdits gathers the certain fixes that do not overlap. The others wait for the next round.
func compatibleEdits(file *config.File) []diag.Edit {
	if file.CertainFixes == nil {
		return nil
	}
	var edits []diag.Edit
	taken := make([]bool, len(file.Tree.Text)+1)
	bytesOf := func(edit diag.Edit) []bool { return taken[edit.Range.Start:max(edit.Range.End, edit.Range.Start+1)] }
	for _, fix := range file.CertainFixes {
		if slices.ContainsFunc(fix.Edits, func(edit diag.Edit) bool { return slices.Contains(bytesOf(edit), true) }) {
			continue
		}
		for _, edit := range fix.Edits {
			span := bytesOf(edit)
			for i := range span {
				span[i] = true
			}
		}
		edits = append(edits, fix.Edits...)
	}
	return edits
}

func syntaxErrors(c *Config) (count int) {
	for _, file := range c.loaded.Files {
		count += len(file.Tree.Errors) + file.Tree.Omitted
	}
	return count
}
