package pincore

import (
	"maps"
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/edit"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
)

// maxFixRounds ends the search for fixes that only show once others are made.
const maxFixRounds = 8

// Fix applies the fixes that have one right answer ([diag.Certain]) to every file of the
// config, and returns the check of the result. It writes nothing: compare the files' Text.
// A config that loads still does.
func Fix(path, text string, options Options) *Config { return fix(path, text, options.world(path)) }

// Fixed is [Fix] for the text and options that c was checked with.
func (c *Config) Fixed() *Config {
	isCertain := func(d diag.Diagnostic) bool { return len(d.Fixes) > 0 && d.Fixes[0].Confidence == diag.Certain }
	mayHaveFix := func(file *File) bool { return file.Omitted > 0 || slices.ContainsFunc(file.Diagnostics, isCertain) }
	if !slices.ContainsFunc(c.Files, mayHaveFix) {
		return c
	}
	return fix(c.Entry.Path, c.Entry.Text, c.loaded.World)
}

func fix(path, text string, world load.World) *Config {
	world.Fixing = true
	base, texts := world.Files, map[string]string{path: text}
	current := judge(config.Load(path, text, world, nil), nil)
	if current.Entry.Kind == ManifestFile && current.Entry.Ownership == Foreign {
		return current
	}
	for range maxFixRounds {
		repeatsSecret := func(fix diag.Fix) bool { return current.masker.IsIn(fix.Title, fix.Edits...) }
		fixes := edit.Fix(current.loaded, repeatsSecret)
		if len(fixes) == 0 {
			break
		}
		texts = maps.Clone(texts)
		maps.Copy(texts, fixes)
		world.Files = files.Overlay{Texts: texts, Base: base}
		fixed := judge(config.Load(path, texts[path], world, nil), nil)
		if current.Loads() && !fixed.Loads() || edit.AddsSyntaxErrors(current.loaded, fixed.loaded) {
			break
		}
		current = fixed
	}
	return current
}
