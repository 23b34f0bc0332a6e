// Command gencatalog builds the embedded catalog from saved API replies.
//
//	go run ./internal/openrouter/gencatalog DIRECTORY YYYY-MM-DD pincore/catalog/snapshot.txt
//
// docs/catalog.md describes the files that the directory must hold.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: gencatalog DIRECTORY YYYY-MM-DD OUTPUT")
	}
	if err := generate(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		log.Fatal(err)
	}
}

type anthropicRow struct {
	ID        string `json:"id"`
	AliasOf   string `json:"alias_of"`
	EndOfLife string `json:"end_of_life"`
	Successor string `json:"successor"`
}

func generate(directory, day, output string) error {
	var replies openrouter.Replies
	var rows openrouter.Reply[[]anthropicRow]
	date, err := time.Parse(time.DateOnly, day)
	if err := errors.Join(err,
		read(directory, "providers.json", &replies.Providers),
		read(directory, "models.json", &replies.Models),
		read(directory, "model-endpoints.json", &replies.Endpoints),
		read(directory, "endpoints-zdr.json", &replies.ZeroRetention),
		read(directory, "anthropic-models.json", &rows),
	); err != nil {
		return err
	}
	anthropic := make([]catalog.AnthropicModel, len(rows.Data))
	for i, row := range rows.Data {
		anthropic[i] = catalog.AnthropicModel{ID: row.ID, AliasOf: row.AliasOf, Successor: row.Successor}
		if row.EndOfLife == "" {
			continue
		}
		anthropic[i].EndOfLife, err = time.Parse(time.DateOnly, row.EndOfLife)
		if err != nil {
			return fmt.Errorf("end of life of %s: %w", row.ID, err)
		}
	}
	text, err := openrouter.Build(replies, anthropic, date)
	if err != nil {
		return err
	}
	return os.WriteFile(output, []byte(text), 0o644)
}

func read(directory, name string, into any) error {
	data, err := os.ReadFile(filepath.Join(directory, name))
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}
