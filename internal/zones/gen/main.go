// Command gen writes the table of package zones, from the time zone database that Go ships.
package main

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/zones"
)

// lastYear is later than any change that the database lists by its date.
const lastYear = 2090

func main() {
	if len(os.Args) != 2 || os.Getenv("GOROOT") == "" {
		log.Fatal("usage, under go generate: gen OUTPUT")
	}
	if err := write(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func write(output string) error {
	archive, err := zip.OpenReader(filepath.Join(os.Getenv("GOROOT"), "lib", "time", "zoneinfo.zip"))
	if err != nil {
		return fmt.Errorf("reading Go's zones: %w", err)
	}
	defer func() { _ = archive.Close() }()
	var lines []string
	for _, file := range archive.File {
		data, err := fs.ReadFile(archive, file.Name)
		if err != nil {
			return err
		}
		rule, err := ruleOf(data)
		if err != nil {
			return fmt.Errorf("%s: %w", file.Name, err)
		}
		lines = append(lines, file.Name+" "+rule+"\n")
	}
	slices.Sort(lines)
	return os.WriteFile(output, []byte(strings.Join(lines, "")), 0o644)
}

// ruleOf takes the TZ string from the last line of a TZif file, and adds the periods that differ from it.
func ruleOf(file []byte) (string, error) {
	text := strings.TrimSuffix(string(file), "\n")
	yearly := text[strings.LastIndexByte(text, '\n')+1:]
	full, err := time.LoadLocationFromTZData("", file)
	if err != nil {
		return "", err
	}
	simple, err := zones.Rule(yearly).Location("")
	if err != nil {
		return "", err
	}
	var periods []string
	needed, previous, differed := 0, "", false
	for at := time.Unix(zones.Since, 0); at.Year() <= lastYear; at = nextChange(at, full, simple) {
		name, offset := at.In(full).Zone()
		simpleName, simpleOffset := at.In(simple).Zone()
		differs := name != simpleName || offset != simpleOffset
		if current := fmt.Sprintf("%d,%s", offset, name); current != previous || differed && !differs {
			periods = append(periods, fmt.Sprintf("%d,%s", at.Unix(), current))
			previous = current
		}
		if differed && !differs {
			needed = len(periods)
		}
		differed = differs
	}
	return strings.Join(append(periods[:needed], yearly), " "), nil
}

// nextChange returns the next time at which either zone changes, and at the latest a month later.
func nextChange(at time.Time, a, b *time.Location) time.Time {
	next := at.AddDate(0, 1, 0)
	for _, zone := range []*time.Location{a, b} {
		if _, end := at.In(zone).ZoneBounds(); end.After(at) && end.Before(next) {
			next = end
		}
	}
	return next
}
