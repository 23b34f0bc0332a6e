package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

type timetable struct {
	pincore.Timetable
	Rows []timetableRow `json:"rows"`
}

type timetableRow struct {
	pincore.TimetableRow
	protocol.Location
	Name string `json:"name"`
}

func (s *Server) timetable(params *documentParams) (any, error) {
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	week := v.config.Timetable(s.now())
	rows := convert(week.Rows, func(row pincore.TimetableRow) timetableRow {
		header := v.location(diag.Location{Path: row.Harness.Path, Range: row.Harness.Header})
		return timetableRow{row, header, row.Harness.Name}
	})
	return timetable{week, rows}, nil
}
