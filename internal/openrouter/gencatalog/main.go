// Command gencatalog builds the embedded catalog from saved API replies.
//
//	go run ./internal/openrouter/gencatalog DIRECTORY YYYY-MM-DD pincore/catalog/snapshot.txt
//
// docs/architecture.md describes the files that the directory must hold.
package main

import (
	"encoding/json"
	"log"
	"os"
	"path/filepath"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/openrouter"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
)

type anthropicRow struct {
	ID        string `json:"id"`
	AliasOf   string `json:"alias_of"`
	EndOfLife string `json:"end_of_life"`
	Successor string `json:"successor"`
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 4 {
		log.Fatal("usage: gencatalog DIRECTORY YYYY-MM-DD OUTPUT")
	}
	directory, day, output := os.Args[1], os.Args[2], os.Args[3]
	date, err := time.Parse(time.DateOnly, day)
	check("the date", err)

	var replies openrouter.Replies
	var rows openrouter.Reply[[]anthropicRow]
	read(directory, "providers.json", &replies.Providers)
	read(directory, "models.json", &replies.Models)
	read(directory, "model-endpoints.json", &replies.Endpoints)
	read(directory, "endpoints-zdr.json", &replies.ZeroRetention)
	read(directory, "anthropic-models.json", &rows)
	anthropic := make([]catalog.AnthropicModel, len(rows.Data))
	for i, row := range rows.Data {
		anthropic[i] = catalog.AnthropicModel{ID: row.ID, AliasOf: row.AliasOf, Successor: row.Successor}
		if row.EndOfLife != "" {
			anthropic[i].EndOfLife, err = time.Parse(time.DateOnly, row.EndOfLife)
			check("end of life of "+row.ID, err)
		}
	}
	text, err := openrouter.Build(replies, anthropic, date)
	check(directory, err)
	check(output, os.WriteFile(output, []byte(text), 0o644))
}

func read(directory, name string, into any) {
	data, err := os.ReadFile(filepath.Join(directory, name))
	check(name, err)
	check(name, json.Unmarshal(data, into))
}

func check(subject string, err error) {
	if err != nil {
		log.Fatalf("%s: %v", subject, err)
	}
}
