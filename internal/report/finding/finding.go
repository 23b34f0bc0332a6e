// Package finding is the JSON form of diagnostics, shared by the command line and the wasm module.
package finding

import (
	"encoding/json"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/position"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Place is a span of a file. Lines and columns start at 1, columns count code points,
// and the end is the first position after the span.
type Place struct {
	File      string `json:"file"`
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"end_line"`
	EndColumn int    `json:"end_column"`
}

// Finding is one record of `check --format json`.
type Finding struct {
	Place
	Severity string    `json:"severity"`
	Code     diag.Code `json:"code"`
	Message  string    `json:"message"`
	Related  []Related `json:"related,omitempty"`
	Fixes    []Fix     `json:"fixes,omitempty"`
	// Omitted, on the last finding of a file, counts the file's findings that were left out.
	Omitted int `json:"omitted,omitempty"`
}

// Related is another place that has a part in a finding.
type Related struct {
	Place
	Message string `json:"message"`
}

// Fix names a way to fix a finding. The edits are left out, since they could hold a secret.
type Fix struct {
	Title string `json:"title"`
	// Automatic is set if `check --fix` applies it.
	Automatic bool `json:"automatic"`
}

// All returns the findings of every file of config, never nil. name turns a path into what is shown.
func All(config *pincore.Config, name func(path string) string) []Finding {
	findings := []Finding{}
	locator := NewLocator(config, name)
	for _, file := range config.Files {
		findings = append(findings, locator.Findings(file)...)
	}
	return findings
}

// Marshal encodes value compactly, or with indent, in a form that is safe to print.
func Marshal(value any, indent string) (string, error) {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return inert.JSON(strings.TrimSuffix(encoded.String(), "\n")), err
}

// Locator turns the byte ranges of a config into places. It indexes a file only when asked about it.
type Locator struct {
	config  *pincore.Config
	name    func(path string) string
	indexes map[string]*position.Index
}

// NewLocator returns a locator that shows each path as name(path).
func NewLocator(config *pincore.Config, name func(path string) string) *Locator {
	return &Locator{config: config, name: name, indexes: map[string]*position.Index{}}
}

// Index returns the line index of the file at path, which is empty if the check did not read it.
func (l *Locator) Index(path string) *position.Index {
	index, held := l.indexes[path]
	if !held {
		text := l.config.LinkedText(path)
		if file := l.config.File(path); file != nil {
			text = file.Text
		}
		index = position.NewFileIndex(text)
		l.indexes[path] = index
	}
	return index
}

// Place locates a range of the file at path.
func (l *Locator) Place(path string, r diag.Range) Place {
	index := l.Index(path)
	line, column := index.Position(r.Start, position.CodePoints)
	endLine, endColumn := index.Position(r.End, position.CodePoints)
	return Place{l.name(path), line + 1, column + 1, endLine + 1, endColumn + 1}
}

// Findings returns the findings of one file.
func (l *Locator) Findings(file *pincore.File) []Finding {
	findings := make([]Finding, len(file.Diagnostics))
	for i, d := range file.Diagnostics {
		f := Finding{Place: l.Place(file.Path, d.Range), Severity: d.Severity.String(), Code: d.Code, Message: d.Text()}
		for _, related := range d.Related {
			f.Related = append(f.Related, Related{l.Place(related.Path, related.Range), related.Message})
		}
		for _, fix := range d.Fixes {
			f.Fixes = append(f.Fixes, Fix{fix.Title, fix.Confidence == diag.Certain})
		}
		if i == len(findings)-1 {
			f.Omitted = file.Omitted
		}
		findings[i] = f
	}
	return findings
}
