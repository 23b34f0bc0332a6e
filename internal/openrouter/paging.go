package openrouter

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"strconv"
)

const (
	maxRows  = 10_000
	maxPages = 1000
)

// listRow is a row with a key, by which a later page is seen to repeat it.
type listRow interface{ key() string }

// fetchList fetches every page of the list at path, and refuses a list that it cannot complete.
func fetchList[T listRow](ctx context.Context, c *client, path string) ([]T, error) {
	var rows []T
	seen := map[string]bool{}
	query, total := "", 0
	for range maxPages {
		var page Reply[[]T]
		if err := c.get(ctx, path, query, &page); err != nil {
			return nil, err
		}
		before := len(rows)
		for _, row := range page.Data {
			if !seen[row.key()] {
				rows = append(rows, row)
			}
		}
		for _, row := range page.Data {
			seen[row.key()] = true
		}
		total = cmp.Or(page.TotalCount, total)
		link := page.nextLink()
		hasMore := link != "" || page.HasMore || len(rows) < total
		switch {
		case len(rows) == 0:
			return nil, fmt.Errorf("the reply from /%s is empty", path)
		case len(rows) > maxRows:
			return nil, fmt.Errorf("/%s has more than %d rows", path, maxRows)
		case !hasMore:
			return rows, nil
		case len(rows) == before && len(rows) < total:
			return nil, fmt.Errorf("the reply from /%s has only %d of %d rows", path, len(rows), total)
		case len(rows) == before:
			return nil, fmt.Errorf("/%s promises more than its %d rows, but its next page adds none", path, len(rows))
		}
		query = nextQuery(link, len(rows))
	}
	return nil, fmt.Errorf("/%s has more than %d pages", path, maxPages)
}

// nextQuery uses only the query of a link to the next page, so that every request goes to the server that the user
// chose. A mirror's links may name the original.
func nextQuery(link string, offset int) string {
	if next, err := url.Parse(link); err == nil && next.RawQuery != "" {
		return next.Query().Encode()
	}
	return "offset=" + strconv.Itoa(offset)
}
