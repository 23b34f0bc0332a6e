package fleet

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// modelAPIHost is the inspector of [model_api], to which the daemon itself sends text.
func modelAPIHost(found []Influence, form Table) []Influence {
	if form.Schema() != schema.ModelAPI {
		return found
	}
	url := form.Get("base_url")
	for known := range url.Known() {
		host := pin.Host(known.Text)
		found = append(found, Influence{Source: "[model_api]", Value: host, Host: host, Place: known.Place()})
	}
	if url.Unknown {
		unknown := Influence{Source: "[model_api]", Verdict: NotUnderstood, Place: url.Place()}
		unknown.Finding = diag.Diagnostic{Message: "the base_url of [model_api] is not known", Help: "write it out"}
		found = append(found, unknown)
	}
	return found
}
