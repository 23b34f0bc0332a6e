package rules

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// checkPackage reports a `source` whose package is missing or invalid. The daemon validates the whole
// manifest, also the parts that the harness overrides.
func checkPackage(_ *checker, harness *config.Table) {
	p := harness.Package
	if p == nil || errors.Is(p.Err, files.ErrUnknowable) {
		return
	}
	var d diag.Diagnostic
	switch {
	case errors.Is(p.Err, files.ErrTooLarge):
		d.Code, d.Help = diag.LimitExceeded, "shorten "+p.Path
		d.Message = "has a manifest that " + load.Cause(p.Err) + ", so it was not checked"
	case errors.Is(p.Err, config.ErrSuppliesTooMuch):
		d.Code, d.Help = diag.LimitExceeded, "shorten the manifests"
		d.Message = p.Err.Error() + ", so later harnesses were checked without their packages"
	case p.Err != nil:
		d.Code, d.Message = diag.PackageMissing, "is not installed: its manifest "+load.Cause(p.Err)
		d.Help = "install it at this commit, since the daemon fetches nothing; its manifest belongs at " + p.Path
	case p.Manifest.HasErrors():
		d = invalidManifest(p.Manifest)
	default:
		name := p.Manifest.ManifestTable(schema.Package).Field("name")
		if name.Text() == p.Package {
			return
		}
		d.Code, d.Message = diag.PackageInvalid, "has a manifest of another name, "+phrase.Quote(name.Text())
		d.Help = "install it again, or have its author give the package the name of its directory"
		d.Related = []diag.Related{related(p.Manifest, name.Node.Range, "the manifest names it here")}
	}
	d.Range = harness.Field("source").Node.Range
	d.Message = "package " + p.Stable + "/" + p.Package + " " + d.Message
	harness.File.Report(d)
	harness.MarkPackageUncertain()
}

// reportRelation reports a field that breaks a relation. The harness cannot remove what its package supplies.
// It can replace a list with [], but some relations count even that as present.
func reportRelation(r *relation, table *config.Table, field *config.Field, d diag.Diagnostic) {
	if !field.Packaged {
		table.File.Report(d)
		return
	}
	name := field.Key.Name
	d = table.FromPackage(name, d)
	d.Help = "the package's " + name + " cannot be cancelled, so change this table or use another package"
	if r.shape == needs {
		d.Help = cmp.Or(r.help, "add "+r.condition.name) + "; the package's " + name + " cannot be cancelled"
	}
	emptied := config.NewField(field.Key, &syntax.Node{Kind: syntax.Array})
	if field.Node.Kind == syntax.Array && !r.test(emptied) {
		d.Help = "write " + name + " = [], which replaces the package's list"
		d.Fixes = fixes(fix("Set "+name+" = []", diag.Optional, table.Set(name, "[]")...))
	}
	table.File.Report(d)
}

// invalidManifest names a checked manifest's first error, and links each of them.
func invalidManifest(manifest *config.File) diag.Diagnostic {
	d := diag.Diagnostic{
		Code: diag.PackageInvalid,
		Help: "no key of this harness can make up for that, so install a commit in which it is corrected",
	}
	count := 0
	for _, fault := range manifest.Diagnostics {
		if fault.Severity != diag.Error {
			continue
		}
		if fault.Code == diag.LimitExceeded {
			return diag.Diagnostic{
				Code: fault.Code, Message: "has a manifest past a limit: " + fault.Message,
				Related: []diag.Related{related(manifest, fault.Range, "the limit is passed here")},
			}
		}
		count++
		if count == 1 {
			d.Message = "has an invalid manifest: " + fault.Message
		}
		if count <= phrase.MaxListed {
			d.Related = append(d.Related, related(manifest, fault.Range, fault.Text()))
		}
	}
	if count > 1 {
		d.Message += fmt.Sprintf(" (and %d more)", count-1+manifest.Omitted)
	}
	return d
}
