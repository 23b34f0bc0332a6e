package main

import (
	"encoding/binary"
	"errors"
	"os"
	"strings"
	"syscall"
	"testing"
)

// aclForOneUser is the attribute that lets the owner write a file, user 1234 read it, and nobody else in.
func aclForOneUser() []byte {
	const version, noID = 2, ^uint32(0)
	acl := binary.LittleEndian.AppendUint32(nil, version)
	for _, entry := range []struct {
		Tag, Permissions uint16
		ID               uint32
	}{{0x01, 6, noID}, {0x02, 4, 1234}, {0x04, 0, noID}, {0x10, 4, noID}, {0x20, 0, noID}} {
		acl, _ = binary.Append(acl, binary.LittleEndian, entry)
	}
	return acl
}

func attribute(path, name string) string {
	value := make([]byte, 256)
	size, _ := syscall.Getxattr(path, name, value)
	return string(value[:max(size, 0)])
}

func TestFixKeepsAttributes(t *testing.T) {
	const acl = "system.posix_acl_access"
	for _, c := range []struct {
		on, name string
		value    []byte
	}{
		{"harness.toml", acl, aclForOneUser()},
		{"harness.toml", "user.origin", []byte("dotfiles")},
		{".", "system.posix_acl_default", aclForOneUser()},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorkspace(t, map[string]string{"harness.toml": unpinned("omp", `WorkDir = "/srv"`)})
			err := syscall.Setxattr(w.path(c.on), c.name, c.value, 0)
			if errors.Is(err, syscall.ENOTSUP) {
				t.Skip(err)
			}
			w.must(err)
			file := w.path("harness.toml")
			before := attribute(file, acl) + attribute(file, c.name)
			got := w.run("check", "--fix")
			after := attribute(file, acl) + attribute(file, c.name)
			if after != before || !strings.Contains(w.read("harness.toml"), "workdir") {
				t.Errorf("the attributes went from %q to %q: %+v", before, after, got)
			}
		})
	}
}

func TestFixKeepsLinksAndMode(t *testing.T) {
	for name, link := range map[string]func(string, string) error{"hard": os.Link, "symbolic": os.Symlink} {
		// The fix makes the text shorter.
		config := onOpenRouter(deepseek, `providers = ["deepinfra", "deepinfra"]`)
		w := newWorkspace(t, map[string]string{"dotfiles/real.toml": config})
		w.must(os.Chmod(w.path("dotfiles/real.toml"), 0o640))
		w.must(link(w.path("dotfiles/real.toml"), w.path("harness.toml")))
		w.run("check", "--fix")
		first, err := os.Stat(w.path("dotfiles/real.toml"))
		w.must(err)
		second, err := os.Stat(w.path("harness.toml"))
		w.must(err)
		text := w.read("dotfiles/real.toml")
		if !os.SameFile(first, second) || first.Mode() != 0o640 || text != onOpenRouter(deepseek, deepinfra) {
			t.Errorf("%s link: the file has mode %v, and holds:\n%s", name, first.Mode(), text)
		}
	}
}

func TestForgeFormatsNameTheRealFileAndEscapeBraces(t *testing.T) {
	config := lines("[harness.job]", `harness = "omp"`, `"{{run.id}}" = 1`)
	w := newWorkspace(t, map[string]string{"dotfiles/real.toml": config})
	w.must(os.Symlink("dotfiles/real.toml", w.path("harness.toml")))
	for format, wanted := range map[string][]string{
		"sarif":  {`"uri": "dotfiles/real.toml"`, "{{{{run.id}}}}"},
		"github": {"file=dotfiles/real.toml,", "{{run.id}}"},
	} {
		got := w.run("check", "--format", format, "harness.toml").stdout
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %s:\n%s", format, want, got)
			}
		}
	}
}
