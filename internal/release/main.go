// Command release assembles dist/ from the programs and bundles that "task package" has built.
// It runs at the root of the repository, and stops at the first failure.
package main

import (
	"crypto/sha256"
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
	check(os.RemoveAll(dist))
	check(os.Mkdir(dist, 0o755))
	version := os.Args[1]
	for _, name := range os.Args[2:] {
		log.SetPrefix("release: " + name + ": ")
		goos, goarch, _ := strings.Cut(name, "/")
		packNative(version, platform{goos, goarch})
	}
	log.SetPrefix("release: web: ")
	packWeb(version)
	log.SetPrefix("release: ")
	writeChecksums()
}

// writeChecksums lists dist in the format that "sha256sum --check" reads.
func writeChecksums() {
	var sums []byte
	for _, entry := range must(os.ReadDir(dist)) {
		data := readFile(dist, entry.Name())
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), entry.Name())
		fmt.Printf("%6.1f MB  %s/%s\n", float64(len(data))/1e6, dist, entry.Name())
	}
	check(os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, plain))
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

func readFile(path ...string) []byte { return must(os.ReadFile(filepath.Join(path...))) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
