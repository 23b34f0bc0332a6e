package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/reference"
	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/internal/version"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

// sarifPrinter gathers one run of a SARIF 2.1.0 log, with the rules that its results cite.
type sarifPrinter struct {
	codes         []diag.Code
	results       []object
	notifications []object
}

func newSARIFPrinter() *sarifPrinter {
	return &sarifPrinter{results: []object{}, notifications: []object{}}
}

func (p *sarifPrinter) file(c Checked, file *pincore.File, locator *finding.Locator) {
	for _, f := range locator.Findings(file) {
		if !slices.Contains(p.codes, f.Code) {
			p.codes = append(p.codes, f.Code)
		}
		result := object{
			"ruleId":    f.Code,
			"ruleIndex": slices.Index(p.codes, f.Code),
			"level":     level(f.Severity, "note"),
			"message":   sarifMessage(f.Message),
			"locations": []object{{"physicalLocation": sarifPlace(f.Place)}},
		}
		var others []object
		for i, related := range f.Related {
			others = append(others, object{
				"id":               i + 1,
				"message":          sarifMessage(related.Message),
				"physicalLocation": sarifPlace(related.Place),
			})
		}
		if others != nil {
			result["relatedLocations"] = others
		}
		p.results = append(p.results, result)
	}
	if file.Omitted > 0 {
		p.notify("warning", c.Name(file.Path)+": "+omittedNote(file))
	}
}

func (p *sarifPrinter) notify(level, message string) {
	p.notifications = append(p.notifications, object{"level": level, "message": sarifMessage(message)})
}

func (p *sarifPrinter) finish(r *Report) error {
	for _, failure := range r.failures {
		p.notify("error", failure)
	}
	rules := make([]object, len(p.codes))
	for i, code := range p.codes {
		rules[i] = sarifRule(code)
	}
	invocation := object{"executionSuccessful": len(r.failures) == 0, "toolExecutionNotifications": p.notifications}
	return writeJSON(r.out, object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "pin-lsp", "version": version.String(), "rules": rules}},
			"columnKind":  "unicodeCodePoints",
			"invocations": []object{invocation},
			"results":     p.results,
		}},
	})
}

func sarifRule(code diag.Code) object {
	rule, _ := reference.Find(code)
	help := object{"text": doubleBraces.Replace(rule.Text()), "markdown": doubleBraces.Replace(rule.Markdown())}
	return object{
		"id":                   code,
		"shortDescription":     sarifMessage(rule.Summary),
		"fullDescription":      sarifMessage(strings.Join(strings.Fields(rule.Reason), " ")),
		"help":                 help,
		"defaultConfiguration": object{"level": level(code.Severity().String(), "note")},
	}
}

// doubleBraces keeps viewers from taking braces for a placeholder.
var doubleBraces = strings.NewReplacer("{", "{{", "}", "}}")

// sarifMessage also separates "](", which viewers would take for a link.
func sarifMessage(text string) object {
	return object{"text": doubleBraces.Replace(strings.ReplaceAll(inert.Text(text), "](", "] ("))}
}

func sarifPlace(place finding.Place) object {
	return object{
		"artifactLocation": object{"uri": sarifURI(place.File)},
		"region": object{
			"startLine": place.Line, "startColumn": place.Column,
			"endLine": place.EndLine, "endColumn": place.EndColumn,
		},
	}
}

func sarifURI(name string) string {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(name))}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
