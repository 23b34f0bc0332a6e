package lsp

import (
	"github.com/pin-lsp/pin-lsp/internal/report/auditpage"
	"github.com/pin-lsp/pin-lsp/internal/version"
	"github.com/pin-lsp/pin-lsp/pincore"
)

func (s *Server) audit(params *documentParams) (any, error) {
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	record := pincore.Audit(v.config.Config)
	record.Version = version.String()
	return object{"record": record, "markdown": auditpage.Markdown(record)}, nil
}
