// Command genzones writes the names of the time zones that Go ships, one a line.
package main

import (
	"archive/zip"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) != 2 || os.Getenv("GOROOT") == "" {
		log.Fatal("usage, under go generate: genzones OUTPUT")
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
	var names []string
	for _, file := range archive.File {
		// Factory stands for a zone that was never set.
		if file.Name != "Factory" {
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	return os.WriteFile(output, []byte(strings.Join(names, "\n")+"\n"), 0o644)
}
