package openrouter_test

import (
	"fmt"
	"net/http"
	"strconv"
	"testing"
)

// paged serves one row at a time, and says in the envelope how to go on.
func paged(envelope func(next, total int) string, rows ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		offset, _ := strconv.Atoi(request.URL.Query().Get("offset"))
		more := ""
		if offset+1 < len(rows) {
			more = ", " + envelope(offset+1, len(rows))
		}
		reply(`{"data": [`+rows[offset]+`]`+more+`}`)(w, request)
	}
}

func TestUpdateFollowsPaging(t *testing.T) {
	for name, envelope := range map[string]func(next, total int) string{
		"link": func(next, _ int) string {
			return fmt.Sprintf(`"links": {"next": "/m?offset=%d&limit=1"}`, next)
		},
		"next":        func(next, _ int) string { return fmt.Sprintf(`"next": "?offset=%d"`, next) },
		"has_more":    func(_, _ int) string { return `"has_more": true` },
		"total_count": func(_, total int) string { return fmt.Sprintf(`"total_count": %d`, total) },
	} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, routes{
				"/providers": paged(envelope, `{"slug": "acme"}`, `{"slug": "bolt"}`, `{"slug": "crane"}`),
				"/models":    paged(envelope, `{"id": "~acme/big-latest"}`, `{"id": "acme/big-1"}`),
			})
			wantText(t, u.catalog(0, "update"), "3 providers, 2 models")
		})
	}
}

func TestPagingStaysOnTheChosenServer(t *testing.T) {
	other := serve(t, routes{"/models": func(http.ResponseWriter, *http.Request) { t.Error("the link was followed") }})
	link := func(next, _ int) string { return fmt.Sprintf(`"links": {"next": "%s/models?offset=%d"}`, other, next) }
	u := newUser(t, routes{"/models": paged(link, `{"id": "~acme/big-latest"}`, `{"id": "acme/big-1"}`)})
	wantText(t, u.catalog(0, "update"), "2 models")
}
