package lsp

import (
	"fmt"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// diagnostic stands in for glsp's, whose code is encoded twice over and whose members are pointers.
type diagnostic struct {
	Range    protocol.Range                          `json:"range"`
	Severity protocol.DiagnosticSeverity             `json:"severity"`
	Code     diag.Code                               `json:"code,omitempty"`
	Source   string                                  `json:"source"`
	Message  string                                  `json:"message"`
	Related  []protocol.DiagnosticRelatedInformation `json:"relatedInformation,omitempty"`
}

func (d diagnostic) equal(other diagnostic) bool {
	return d.Range == other.Range && d.Message == other.Message && d.Severity == other.Severity &&
		slices.Equal(d.Related, other.Related)
}

var severities = [...]protocol.DiagnosticSeverity{
	diag.Error:   protocol.DiagnosticSeverityError,
	diag.Warning: protocol.DiagnosticSeverityWarning,
	diag.Info:    protocol.DiagnosticSeverityInformation,
}

func (v view) omittedNote(omitted int) diagnostic {
	const note = "%d more left out: a file shows at most %d findings, errors first"
	return v.diagnostic(diag.Diagnostic{
		Range:    diag.Range{Start: len(v.Text), End: len(v.Text)},
		Severity: diag.Info,
		Message:  fmt.Sprintf(note, omitted, pincore.MaxDiagnostics),
	})
}

func (v view) diagnostic(d diag.Diagnostic) diagnostic {
	converted := diagnostic{
		Range:    v.rangeOf(d.Range),
		Severity: severities[d.Severity],
		Code:     d.Code,
		Source:   serverName,
		Message:  d.Text(),
	}
	if v.server.abilities.relatedInformation {
		converted.Related = convert(d.Related, v.relatedInformation)
	}
	return converted
}

func (v view) relatedInformation(related diag.Related) protocol.DiagnosticRelatedInformation {
	return protocol.DiagnosticRelatedInformation{Location: v.location(related.Location), Message: related.Message}
}
