package openrouter

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/natefinch/atomic"
	"golang.org/x/sync/errgroup"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

// DefaultURL is the address of OpenRouter's API.
const DefaultURL = "https://openrouter.ai/api/v1"

const (
	concurrency = 8
	// One model in this many may vanish between being listed and being fetched.
	vanishedShare = 50
)

// Update fetches a new catalog and replaces the cache with it. After any
// failure the cache is as it was. The timeout bounds each request, and progress
// is told, one call at a time, how many models have been fetched.
func Update(ctx context.Context, baseURL string, timeout time.Duration, progress func(done, total int)) error {
	api, err := newClient(baseURL, timeout)
	if err != nil {
		return err
	}
	path, err := cachePath()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	replies, err := api.fetchLists(ctx)
	if err != nil {
		return err
	}
	replies.Endpoints, err = api.fetchEndpoints(ctx, replies.Models.Data, progress)
	if err != nil {
		return err
	}
	// Whatever the clock says, what was just fetched is not older than the snapshot.
	embedded := catalog.Embedded()
	date := slices.MaxFunc([]time.Time{time.Now(), embedded.Date()}, time.Time.Compare)
	// Anthropic's API needs a key, so its ids come from the snapshot.
	text, err := Build(replies, embedded.AnthropicModels(), date)
	if err != nil {
		return err
	}
	if len(text) > maxCacheSize {
		return fmt.Errorf("the new catalog is over %d MiB", maxCacheSize>>20)
	}
	return atomic.WriteFile(path, strings.NewReader(text))
}

func (c *client) fetchLists(ctx context.Context) (replies Replies, err error) {
	replies.Providers.Data, err = fetchList[ProviderRow](ctx, c, "providers")
	if err != nil {
		return replies, err
	}
	models, err := fetchList[ModelRow](ctx, c, "models")
	if err != nil {
		return replies, err
	}
	// An id becomes part of a URL.
	replies.Models.Data = slices.DeleteFunc(models, func(model ModelRow) bool {
		return !catalog.IsID(model.ID) || strings.Contains(model.ID, "..")
	})
	replies.ZeroRetention.Data, err = fetchList[EndpointRow](ctx, c, "endpoints/zdr")
	return replies, err
}

func (c *client) fetchEndpoints(
	ctx context.Context, models []ModelRow, progress func(done, total int),
) (map[string]Reply[ModelRow], error) {
	var (
		mu             sync.Mutex
		done, vanished int
		replies        = map[string]Reply[ModelRow]{}
	)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	progress(0, len(models))
	for _, model := range models {
		group.Go(func() error {
			path := "models/" + model.ID + "/endpoints"
			var reply Reply[ModelRow]
			err := c.get(ctx, path, "", &reply)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case errors.Is(err, statusError(http.StatusNotFound)) && vanished < len(models)/vanishedShare:
				vanished++
			case err != nil:
				return err
			case reply.Data.Endpoints == nil:
				return fmt.Errorf("the reply from /%s has no list of endpoints", path)
			case reply.HasMore || reply.nextLink() != "" || len(reply.Data.Endpoints) < reply.TotalCount:
				return fmt.Errorf("the reply from /%s has only a part of the endpoints", path)
			}
			// The reply may name another model, since OpenRouter forwards some old ids.
			replies[model.ID] = reply
			done++
			progress(done, len(models))
			return nil
		})
	}
	return replies, group.Wait()
}
