package lsp

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report/auditpage"
	"github.com/pin-lsp/pin-lsp/internal/version"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func (s *Server) audit(params *documentParams) (any, error) {
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	record := pincore.Audit(v.config.Config)
	record.Version = version.String()
	// The record is handed to others, so it names files from the config's own directory.
	dir := files.Dir(v.config.Files[0].Path)
	for i, harness := range record.Harnesses {
		record.Harnesses[i].Path = strings.TrimPrefix(harness.Path, dir+"/")
	}
	return object{"record": record, "markdown": auditpage.Markdown(record)}, nil
}
