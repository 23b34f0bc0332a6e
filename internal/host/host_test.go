package host_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pin-lsp/pin-lsp/internal/host"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, name, text string, modified time.Time) {
	t.Helper()
	must(t, os.WriteFile(name, []byte(text), 0o600))
	must(t, os.Chtimes(name, modified, modified))
}

func TestReadSeesEveryChange(t *testing.T) {
	name, disk := filepath.Join(t.TempDir(), "a.toml"), host.NewFiles()
	expect := func(want string) {
		t.Helper()
		if got, err := disk.Read(host.Slash(name)); got != want || err != nil {
			t.Errorf("read %q, %v; want %q", got, err, want)
		}
	}
	old := time.Unix(1e9, 0)
	write(t, name, "one", old)
	expect("one")
	write(t, name, "two", old.Add(time.Second))
	expect("two")
	write(t, name+".new", "six", old.Add(time.Second))
	must(t, os.Rename(name+".new", name))
	expect("six")

	// Two writes within one step of the file system's clock.
	now := time.Now().Add(time.Second)
	write(t, name, "ten", now)
	expect("ten")
	write(t, name, "two", now)
	expect("two")

	must(t, os.Remove(name))
	if _, err := disk.Read(host.Slash(name)); !errors.Is(err, fs.ErrNotExist) || strings.Contains(err.Error(), "a.toml") {
		t.Errorf("a removed file gives %v", err)
	}
}

func TestReadRefusesWhatIsNotASmallFile(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "full"), strings.Repeat("x", files.MaxSize), time.Now())
	write(t, filepath.Join(dir, "over"), strings.Repeat("x", files.MaxSize+1), time.Now())
	for name, want := range map[string]error{"full": nil, "over": files.ErrTooLarge, ".": files.ErrDirectory} {
		if _, err := host.NewFiles().Read(host.Slash(filepath.Join(dir, name))); !errors.Is(err, want) {
			t.Errorf("%s gives %v, want %v", name, err, want)
		}
	}
}

func TestListAndSameFollowTheirContracts(t *testing.T) {
	dir, disk := host.Slash(t.TempDir()), host.NewFiles()
	must(t, os.Mkdir(dir+"/sub", 0o700))
	write(t, dir+"/b", "", time.Now())
	if err := os.Symlink("sub", dir+"/a"); err != nil {
		t.Skip(err)
	}
	if names, err := disk.List(dir); !slices.Equal(names, []string{"a", "b"}) {
		t.Errorf("listed %q, %v", names, err)
	}
	if !disk.Same(dir+"/a", dir+"/sub") || disk.Same(dir+"/a", dir+"/b") || disk.Same(dir+"/x", dir+"/y") {
		t.Error("Same should hold for the link and its target alone")
	}
}

func TestRewriteLeavesAChangedFileAlone(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "harness.toml")
	write(t, name, "saved meanwhile", time.Now())
	changes := []host.Change{{Path: name, Old: "as checked", New: "fixed"}}
	if err := host.RewriteAll(t.Context(), changes); !errors.Is(err, host.ErrChanged) {
		t.Errorf("got %v", err)
	}
	text, _ := host.ReadFile(name)
	if left, _ := os.ReadDir(dir); text != "saved meanwhile" || len(left) != 1 {
		t.Errorf("the file holds %q, and its directory %v", text, left)
	}
}

func TestRewriteAllWritesAllOrNone(t *testing.T) {
	dir := t.TempDir()
	first, second := filepath.Join(dir, "a.toml"), filepath.Join(dir, "b.toml")
	write(t, first, "old", time.Now())
	write(t, second, "old", time.Now())
	for name, last := range map[string]host.Change{
		"refused at the start": {Path: second, Old: "other", New: "new"},
		// The first write changes the file, so this one fails only when its turn comes.
		"refused halfway": {Path: first, Old: "old", New: "newer"},
	} {
		err := host.RewriteAll(t.Context(), []host.Change{{Path: first, Old: "old", New: "new"}, last})
		text, _ := host.ReadFile(first)
		left, _ := os.ReadDir(dir)
		if !errors.Is(err, host.ErrChanged) || text != "old" || len(left) != 2 {
			t.Errorf("%s: got %v; the file holds %q, and its directory %v", name, err, text, left)
		}
	}
}
