package openrouter

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

// maxCacheSize is about fifty times the size of a real catalog.
const maxCacheSize = 8 << 20

// cachePath is where Update keeps the catalog.
func cachePath() (string, error) {
	// os.UserCacheDir reads this variable only on some systems.
	directory := os.Getenv("XDG_CACHE_HOME")
	if !filepath.IsAbs(directory) {
		var err error
		directory, err = os.UserCacheDir()
		if err != nil {
			return "", fmt.Errorf("finding the cache directory: %w", err)
		}
	}
	return filepath.Join(directory, "pin-lsp", "catalog.txt"), nil
}

// Choice is the catalog in use, and why.
type Choice struct {
	Catalog *catalog.Catalog
	// Path is the cache's, if it exists, and Skipped says why it is not used.
	Path    string
	Skipped error
}

var last struct {
	sync.Mutex
	file   fs.FileInfo
	choice Choice
}

// Current returns the cached catalog if it is valid and no older than the
// embedded snapshot, and otherwise that snapshot. While the cache stays the
// same, it costs one stat and returns the same pointer.
func Current() *catalog.Catalog { return Choose().Catalog }

// Choose is Current with its reasons.
func Choose() Choice {
	path, _ := cachePath() // With no cache directory, the path is empty and so names no file.
	file, err := os.Stat(path)
	if err != nil {
		return Choice{Catalog: catalog.Embedded()}
	}
	last.Lock()
	defer last.Unlock()
	if last.file == nil || !isUnchanged(file, last.file) {
		cached, err := readCache(path, file)
		last.file, last.choice = file, Choice{Catalog: cached, Path: path}
		if err != nil {
			last.choice = Choice{Catalog: catalog.Embedded(), Path: path, Skipped: err}
		}
	}
	return last.choice
}

func isUnchanged(file, before fs.FileInfo) bool {
	return os.SameFile(file, before) && file.ModTime().Equal(before.ModTime()) && file.Size() == before.Size()
}

func readCache(path string, file fs.FileInfo) (*catalog.Catalog, error) {
	if !file.Mode().IsRegular() || file.Size() > maxCacheSize {
		return nil, fmt.Errorf("not a regular file of at most %d MiB", maxCacheSize>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	cached, err := catalog.ParseCache(string(data))
	if err == nil && cached.Date().Before(catalog.Embedded().Date()) {
		return nil, errors.New("it is older than the built-in catalog")
	}
	return cached, err
}
