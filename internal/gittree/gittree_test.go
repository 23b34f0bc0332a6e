package gittree_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/gittree"
	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func TestRevisionHasEveryKindOfFile(t *testing.T) {
	dir := host.RealPath(t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	write := func(name, text string) {
		must(os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		must(os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	committed := []string{"litellm.yaml", "bot.env", ".claude/settings.json", ".chezmoitemplates/pin"}
	write(".gitignore", "local.*\n")
	for _, name := range committed {
		write(name, "old")
	}
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "--message", "start"}} {
		git := exec.Command("git", append([]string{"-c", "user.name=a", "-c", "user.email=a@example.com"}, args...)...)
		git.Dir, git.Env = dir, []string{"GIT_CONFIG_NOSYSTEM=1", "HOME=" + dir}
		must(git.Run())
	}
	for _, name := range append(committed, "added.env", "local.env", "local.toml") {
		write(name, "new")
	}
	tree, err := gittree.Open(dir, "HEAD")
	must(err)
	defer tree.Close()

	want := map[string]string{"local.env": "new", "added.env": "", "local.toml": ""}
	for _, name := range committed {
		want[name] = "old"
	}
	for name, wanted := range want {
		if text, err := tree.Read(dir + "/" + name); text != wanted || files.IsAbsent(err) != (wanted == "") {
			t.Errorf("%s: got %q, %v", name, text, err)
		}
	}
	if names, _ := files.Subdirectories(tree, dir); !slices.Contains(names, ".claude") {
		t.Errorf("the subdirectories are %q", names)
	}
}
