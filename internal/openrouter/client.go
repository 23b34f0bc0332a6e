package openrouter

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/pin-lsp/pin-lsp/internal/version"
)

const (
	maxTries      = 5
	firstRetry    = 200 * time.Millisecond
	maxRetryAfter = 60 // seconds
	maxReplySize  = 32 << 20
)

// client makes GET requests to the API. It sends no key; none is needed.
type client struct {
	base *url.URL
	http *http.Client
}

func newClient(baseURL string, timeout time.Duration) (*client, error) {
	base, err := url.Parse(baseURL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, errors.New("the API's address must be an http or https URL")
	}
	transport := &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, MaxIdleConnsPerHost: concurrency,
	}
	return &client{base, &http.Client{Transport: transport, Timeout: timeout}}, nil
}

// statusError is a reply other than 200. It leaves out the server's own words.
type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(s), http.StatusText(int(s)))
}

// get decodes the reply at path, and retries what may be temporary: a broken
// connection, a timeout, 429 and 5xx.
func (c *client) get(ctx context.Context, path, query string, into any) error {
	address := c.base.JoinPath(path)
	if query != "" {
		address.RawQuery = query
	}
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval, waits.Multiplier = firstRetry, 2
	body, err := backoff.Retry(ctx, func() ([]byte, error) { return c.try(ctx, address.String()) },
		backoff.WithBackOff(waits), backoff.WithMaxTries(maxTries))
	if err != nil {
		return fmt.Errorf("fetching /%s: %w", path, err)
	}
	if err := json.Unmarshal(body, into); err != nil {
		return fmt.Errorf("the reply from /%s is not the expected JSON: %w", path, err)
	}
	return nil
}

func (c *client) try(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, backoff.Permanent(err)
	}
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "pin-lsp/"+version.String())
	response, err := c.http.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, refusal(response)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxReplySize+1))
	if len(body) > maxReplySize {
		return nil, backoff.Permanent(fmt.Errorf("the reply is over %d MiB", maxReplySize>>20))
	}
	return body, err
}

// refusal tells backoff whether to try again, and when.
func refusal(response *http.Response) error {
	status := statusError(response.StatusCode)
	if status != http.StatusTooManyRequests && status < http.StatusInternalServerError {
		return backoff.Permanent(status)
	}
	switch seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); {
	case err != nil || seconds < 0:
		return status
	case seconds > maxRetryAfter:
		return backoff.Permanent(fmt.Errorf("%w and asks for a wait of %d s", status, seconds))
	default:
		return fmt.Errorf("%w, %w", status, backoff.RetryAfter(seconds))
	}
}
