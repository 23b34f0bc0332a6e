package openrouter_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

func TestWhichCatalogIsUsed(t *testing.T) {
	u := newUser(t, nil)
	builtIn := "Catalog of " + catalog.Embedded().Date().Format(time.DateOnly) + " (built-in)"
	wantText(t, u.catalog(0), builtIn)
	u.writeCache(version1(t))
	wantText(t, u.catalog(0), "Catalog of 2999-01-01 (cache)", "2 providers")
	for reason, text := range map[string]string{
		"damaged":               version1(t)[:len(version1(t))-5],
		"not a pin-lsp catalog": "",
		`version "2"`:           strings.Replace(version1(t), "catalog 1", "catalog 2", 1),
		"older than":            catalog.Format(catalog.Contents{Date: catalog.Embedded().Date().AddDate(0, 0, -1)}),
		"at most 8 MiB":         strings.Repeat(" ", 8<<20+1),
	} {
		u.writeCache(text)
		wantText(t, u.catalog(0), builtIn, reason)
	}
}

func TestCurrentNoticesChanges(t *testing.T) {
	u := newUser(t, nil)
	t.Setenv("XDG_CACHE_HOME", u.cacheDir)
	if openrouter.Current() != catalog.Embedded() {
		t.Error("with no cache, want the snapshot")
	}
	u.writeCache(version1(t))
	if first := openrouter.Current(); first.Date().Year() != 2999 || openrouter.Current() != first {
		t.Error("want the cache, read once")
	}
	u.catalog(0, "update")
	if _, ok := openrouter.Current().Provider("crane"); !ok {
		t.Error("the update went unnoticed")
	}
	if err := os.Remove(u.cachePath()); err != nil || openrouter.Current() != catalog.Embedded() {
		t.Errorf("with the cache removed (%v), want the snapshot", err)
	}
}

func TestShowModel(t *testing.T) {
	u := newUser(t, nil)
	wantText(t, u.catalog(0, "anthropic/claude-sonnet-4.6"), "On the anthropic route: claude-sonnet-4-6")
	wantText(t, u.catalog(0, "claude-sonnet-4-5"), "Alias of: claude-sonnet-4-5-20250929", "End of life: 2026-11-30")
	wantText(t, u.catalog(0, "openrouter/auto"), "is a router")
	wantText(t, u.catalog(2, "deepseek/deepsek-v3.2"), `did you mean "deepseek/deepseek-v3.2"?`)
	wantText(t, u.catalog(2, "deepseek/deepseek-v3.2:nitro"), `did you mean "deepseek/deepseek-v3.2"?`)
	wantText(t, u.catalog(2, "kimi"), "contain it: moonshotai/kimi-")
	wantText(t, u.catalog(2, "acme/\x1b[2J"), "catalog update")
	wantText(t, u.catalog(2, "--format", "sarif"), "text or json")

	var answer struct {
		Date      string
		Providers []struct {
			Slug          string
			ZeroRetention bool `json:"zero_retention"`
		}
	}
	if err := json.Unmarshal([]byte(u.catalog(0, "deepseek/deepseek-v3.2", "--format", "json")), &answer); err != nil {
		t.Fatal(err)
	}
	zeroRetention := map[string]bool{}
	for _, provider := range answer.Providers {
		zeroRetention[provider.Slug] = provider.ZeroRetention
	}
	if has, serves := zeroRetention["baidu"]; answer.Date == "" || !zeroRetention["deepinfra"] || !serves || has {
		t.Errorf("got %+v", answer)
	}
}
