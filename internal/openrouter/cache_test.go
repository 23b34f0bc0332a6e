package openrouter_test

import (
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
		`version "3"`:           strings.Replace(version1(t), "catalog 1", "catalog 3", 1),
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

func TestVersion1ClaimsOnlyWhatItHolds(t *testing.T) {
	u := newUser(t, nil)
	u.writeCache(version1(t))
	wantText(t, u.catalog(0, big), "Tool calling: unknown", "An earlier release stored it",
		"bolt/fp4 Bolt AI SE - standard unknown unknown unknown yes (caveat unknown)",
		"bolt/fp8 Bolt AI SE - standard unknown unknown unknown unconfirmed")
	wantText(t, u.catalog(0, big, "--zdr", "--provider", "bolt/fp8"), "No provider matches", "1 more may match")
	wantText(t, u.catalog(0, "claude-old-1"), "End of life: 2026-06-30")
}
