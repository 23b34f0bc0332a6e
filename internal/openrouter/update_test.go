package openrouter_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

func TestUpdate(t *testing.T) {
	u := newUser(t, nil)
	wantText(t, u.catalog(0, "update"), "(cache)", "3 providers, 2 models")
	wantText(t, u.catalog(0, "acme/big-1-20260101"), "Context: 8192", "Tool calling: yes", "End of life: 2098-12-31",
		"acme Acme - - standard $0.20 / $1.50 4k yes yes",
		"bolt Bolt [2J AI SE - standard $0.20 / $1.50 4k yes no",
		"crane Crane JP - standard $0.20 / $1.50 4k yes no",
		"crane/flex Crane JP - flex $0.20 / $1.50 4k yes yes")
	wantText(t, u.catalog(0, "claude-sonnet-4-6"), "on the anthropic route")
}

func TestUpdateOfAForwardedID(t *testing.T) {
	u := newUser(t, routes{bigEndpoints: endpoints("acme/big-2", endpoint("acme/big-2", "Bolt", "bolt"))})
	u.catalog(0, "update")
	wantText(t, u.catalog(0, big), "bolt Bolt")
}

func TestUpdateTakesTheFlagOverTheVariable(t *testing.T) {
	u := newUser(t, routes{"/providers": status(http.StatusForbidden, "")})
	wantText(t, u.catalog(0, "update", "--url", serve(t, nil)+"/"), "(cache)")
	wantText(t, u.catalog(2, "update", "--url", "/api/v1"), "http or https")
	wantText(t, u.catalog(2, "update", "--timeout", "0"), "above zero")
}

func hang(_ http.ResponseWriter, request *http.Request) { <-request.Context().Done() }

func cutShort(w http.ResponseWriter, request *http.Request) {
	w.Header().Set("Content-Length", "1000")
	reply(`{"data": `)(w, request)
}

func TestUpdateRetries(t *testing.T) {
	for name, failure := range map[string]http.HandlerFunc{
		"429": status(http.StatusTooManyRequests, "0"), "503": status(http.StatusServiceUnavailable, ""),
		"timeout": hang, "cut short": cutShort,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var failed atomic.Bool
			u := newUser(t, routes{bigEndpoints: func(w http.ResponseWriter, request *http.Request) {
				if failed.Swap(true) {
					healthyAPI()[bigEndpoints](w, request)
				} else {
					failure(w, request)
				}
			}})
			u.catalog(0, "update", "--timeout", "1s")
			wantText(t, u.catalog(0, "acme/big-1"), "crane/flex")
		})
	}
}

func TestFailedUpdateKeepsTheCache(t *testing.T) {
	for want, changes := range map[string]routes{
		"answered 500":             {bigEndpoints: status(http.StatusInternalServerError, "0")},
		"answered 404":             {bigEndpoints: status(http.StatusNotFound, "")},
		"answered 401":             {"/models": status(http.StatusUnauthorized, "")},
		"a wait of 3600 s":         {"/models": status(http.StatusTooManyRequests, "3600")},
		"not the expected JSON":    {"/models": reply("<html>\x1b[2J")},
		"/providers is empty":      {"/providers": reply(`{"data": []}`)},
		"/endpoints/zdr is empty":  {"/endpoints/zdr": reply(`{"error": {"code": 500}}`)},
		"only 1 of 400 rows":       {"/models": reply(`{"data": [{"id": "acme/big-1"}], "total_count": 400}`)},
		"no list of endpoints":     {bigEndpoints: reply(`{}`)},
		"list no endpoints":        {bigEndpoints: endpoints("acme/big-1")},
		"list no providers":        {"/providers": reply(`{"data": [{"renamed": "acme"}]}`)},
		"list no models":           {"/models": reply(`{"data": [{"renamed": "acme/big-1"}]}`)},
		"list no zero-retention":   {"/endpoints/zdr": reply(`{"data": [{"renamed": "acme/big-1"}]}`)},
		"more than 10000 rows":     {"/models": reply(`{"data": [` + strings.Repeat("{},", 10_000) + `{}]}`)},
		"promises more than its 1": {"/models": reply(`{"data": [{"id": "acme/big-1"}], "has_more": true}`)},
		"next page adds none": {
			"/providers": reply(`{"data": [{"slug": "acme"}], "links": {"next": "?offset=1"}}`),
		},
		"only a part":      {bigEndpoints: reply(`{"data": {"endpoints": []}, "has_more": true}`)},
		"/providers lacks": {"/providers": reply(`{"data": [{"slug": "bolt", "name": "Bolt"}]}`)},
		"/models lacks": {"/endpoints/zdr": reply(list(
			endpoint(big, "Acme", "acme"), endpoint("a/1", "Acme", "acme"), endpoint("a/2", "Acme", "acme")))},
		"no endpoints for 3 of 4": {
			"/models": reply(list(`{"id": "acme/big-1"}`, `{"id": "a/1"}`, `{"id": "a/2"}`,
				`{"id": "a/3"}`)),
			"/models/a/{name}/endpoints": endpoints(""),
		},
		"over 32 MiB": {"/models": reply(strings.Repeat(" ", 33<<20))},
	} {
		t.Run(want, func(t *testing.T) {
			u := newUser(t, changes)
			u.writeCache(version1(t))
			wantText(t, u.catalog(2, "update"), "not updated", want)
			left, _ := os.ReadDir(filepath.Dir(u.cachePath()))
			if len(left) != 1 || readFile(t, u.cachePath()) != version1(t) {
				t.Errorf("the cache changed; its directory holds %v", left)
			}
		})
	}
}

func TestUpdateOfManyModels(t *testing.T) {
	rows := []string{`{"id": "acme/big-1"}`, `{"id": "gone/since-listed"}`}
	for i := range 98 {
		rows = append(rows, fmt.Sprintf(`{"id": "many/m-%d"}`, i))
	}
	var mu sync.Mutex
	var active, peak int
	count := func(change int) int {
		mu.Lock()
		defer mu.Unlock()
		active += change
		peak = max(peak, active)
		return peak
	}
	u := newUser(t, routes{
		"/models": reply(list(rows...)),
		"/models/many/{name}/endpoints": func(w http.ResponseWriter, request *http.Request) {
			count(1)
			time.Sleep(5 * time.Millisecond) // so that requests overlap
			count(-1)
			id := "many/" + request.PathValue("name")
			endpoints(id, endpoint(id, "Acme", "acme"))(w, request)
		},
	})
	wantText(t, u.catalog(0, "update"), "100 models")
	wantText(t, u.catalog(0, "gone/since-listed"), "No provider is known")
	if most := count(0); most > 8 {
		t.Errorf("%d requests ran at once", most)
	}
}
