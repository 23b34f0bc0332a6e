// Command release assembles dist/ from the programs and bundles that "task package" has built.
// It runs at the root of the repository.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const dist = "dist"

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal("usage: release VERSION GOOS/GOARCH...")
	}
	if err := release(os.Args[1], os.Args[2:]); err != nil {
		log.Fatal("release: ", err)
	}
}

func release(version string, platforms []string) error {
	if err := errors.Join(os.RemoveAll(dist), os.Mkdir(dist, 0o755)); err != nil {
		return err
	}
	for _, name := range platforms {
		goos, goarch, _ := strings.Cut(name, "/")
		if err := packNative(version, platform{goos, goarch}); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := packWeb(version); err != nil {
		return fmt.Errorf("web: %w", err)
	}
	return writeChecksums()
}

// writeChecksums lists dist in the format that "sha256sum --check" reads.
func writeChecksums() error {
	entries, err := os.ReadDir(dist)
	if err != nil {
		return err
	}
	var sums []byte
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dist, entry.Name()))
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), entry.Name())
		fmt.Printf("%6.1f MB  %s/%s\n", float64(len(data))/1e6, dist, entry.Name())
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o644)
}

// output runs a command and returns what it prints; an error carries its standard error.
func output(command *exec.Cmd) ([]byte, error) {
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", command, err, &stderr)
	}
	return stdout, nil
}
