//go:build editors

// These tests run real editors and agents with the set-ups in docs/editors.md, exactly as written there.
package editors_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

const (
	openingExample = "../testdata/examples/opening/harness.toml"
	// These are in the repository that [addDotfiles] writes.
	templateMain   = "dotfiles/dot_config/private_harness/harness.toml.tmpl"
	templateDropIn = "dotfiles/dot_config/private_harness/exact_harness.d/private_fixer.toml.tmpl"
	otherTemplate  = "dotfiles/dot_config/starship.toml.tmpl"

	misspeltSettings = "[policy]\npined = true\n"
	misspeltManifest = "[package]\nname = \"demo\"\nversion = \"1.0.0\"\n[harness]\nharness = \"pi\"\nargz = []\n"
)

// addDotfiles puts the chezmoi example into a home directory, as a repository.
func addDotfiles(t *testing.T, home string) {
	t.Helper()
	root := filepath.Join(home, "dotfiles")
	copyErr := os.CopyFS(root, os.DirFS("../testdata/examples/chezmoi"))
	if err := errors.Join(copyErr, os.Mkdir(filepath.Join(root, ".git"), 0o755)); err != nil {
		t.Fatal(err)
	}
}

// documented returns the first code block under a heading of docs/editors.md.
func documented(t *testing.T, heading string) string {
	t.Helper()
	_, section, _ := strings.Cut(read(t, "../docs/editors.md"), "\n## "+heading+"\n")
	parts := strings.SplitN(section, "```", 3)
	if len(parts) < 3 {
		t.Fatalf("docs/editors.md has no code block under %q", heading)
	}
	_, code, _ := strings.Cut(parts[1], "\n")
	return code
}

// newHome returns a home directory that holds the files, and an environment that has nothing
// but that home and a PATH with pin-lsp on it.
func newHome(t *testing.T, files map[string]string) (home string, env []string) {
	t.Helper()
	home = t.TempDir()
	writeFiles(t, home, files)
	path := filepath.Dir(testbuild.Binary(t)) + string(os.PathListSeparator) + os.Getenv("PATH")
	return home, []string{"HOME=" + home, "PATH=" + path, "LANG=C.UTF-8"}
}

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
