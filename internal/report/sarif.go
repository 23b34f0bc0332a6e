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
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

// sarifLog returns a SARIF 2.1.0 log of one run, with the rules that its results cite.
func sarifLog(findings []finding.Finding, failures []string) object {
	var codes []diag.Code
	rules, results, notifications := []object{}, []object{}, []object{}
	for _, f := range findings {
		if !slices.Contains(codes, f.Code) {
			codes = append(codes, f.Code)
			rules = append(rules, sarifRule(f.Code))
		}
		results = append(results, sarifResult(f, slices.Index(codes, f.Code)))
		if f.Omitted > 0 {
			message := sarifMessage(f.File + ": " + omittedNote(f.Omitted))
			notifications = append(notifications, object{"level": "warning", "message": message})
		}
	}
	for _, failure := range failures {
		notifications = append(notifications, object{"level": "error", "message": sarifMessage(failure)})
	}
	run := object{
		"tool":        object{"driver": object{"name": "pin-lsp", "version": version.String(), "rules": rules}},
		"columnKind":  "unicodeCodePoints",
		"invocations": []object{{"executionSuccessful": len(failures) == 0, "toolExecutionNotifications": notifications}},
		"results":     results,
	}
	return object{"$schema": sarifSchema, "version": "2.1.0", "runs": []object{run}}
}

func sarifResult(f finding.Finding, ruleIndex int) object {
	result := object{
		"ruleId":    f.Code,
		"ruleIndex": ruleIndex,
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
	return result
}

func sarifRule(code diag.Code) object {
	rule := reference.Find(code)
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
