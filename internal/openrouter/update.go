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
	maxModels   = 10_000
	// One model in this many may vanish between being listed and being fetched.
	vanishedShare = 50
)

// Options says where and how Update fetches.
type Options struct {
	BaseURL string
	// Timeout bounds each request.
	Timeout time.Duration
	// Progress is told, one call at a time, how many models have been fetched.
	Progress func(done, total int)
}

// Update fetches a new catalog and replaces the cache with it. After any
// failure the cache is as it was.
func Update(ctx context.Context, options Options) error {
	api, err := newClient(options.BaseURL, options.Timeout)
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
	if replies.Endpoints, err = api.fetchEndpoints(ctx, replies.Models.Data, options.Progress); err != nil {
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
	if err := fetchList(ctx, c, "providers", &replies.Providers); err != nil {
		return replies, err
	}
	if err := fetchList(ctx, c, "models", &replies.Models); err != nil {
		return replies, err
	}
	if len(replies.Models.Data) > maxModels {
		return replies, fmt.Errorf("/models lists more than %d models", maxModels)
	}
	// An id becomes part of a URL.
	replies.Models.Data = slices.DeleteFunc(replies.Models.Data, func(model ModelRow) bool {
		return !catalog.IsID(model.ID) || strings.Contains(model.ID, "..")
	})
	err = fetchList(ctx, c, "endpoints/zdr", &replies.ZeroRetention)
	return replies, err
}

func fetchList[T any](ctx context.Context, c *client, path string, list *Reply[[]T]) error {
	switch err := c.get(ctx, path, list); {
	case err != nil:
		return err
	case len(list.Data) == 0:
		return fmt.Errorf("the reply from /%s is empty", path)
	case len(list.Data) < list.TotalCount:
		return fmt.Errorf("the reply from /%s has only %d of %d rows", path, len(list.Data), list.TotalCount)
	}
	return nil
}

func (c *client) fetchEndpoints(ctx context.Context, models []ModelRow, progress func(done, total int)) (map[string]Reply[ModelRow], error) {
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
			err := c.get(ctx, path, &reply)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case errors.Is(err, statusError(http.StatusNotFound)) && vanished < len(models)/vanishedShare:
				vanished++
			case err != nil:
				return err
			case reply.Data.Endpoints == nil:
				return fmt.Errorf("the reply from /%s has no list of endpoints", path)
			}
			replies[model.ID] = reply
			done++
			progress(done, len(models))
			return nil
		})
	}
	return replies, group.Wait()
}
