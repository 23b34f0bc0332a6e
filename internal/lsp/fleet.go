package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
)

type timetable struct {
	pincore.Timetable
	Rows []timetableRow `json:"rows"`
}

type timetableRow struct {
	pincore.TimetableRow
	protocol.Location
}

func (s *Server) timetable(params *documentParams) (any, error) {
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	week := v.config.Timetable(s.now())
	rows := convert(week.Rows, func(row pincore.TimetableRow) timetableRow {
		return timetableRow{row, v.location(row.Header)}
	})
	return timetable{week, rows}, nil
}
