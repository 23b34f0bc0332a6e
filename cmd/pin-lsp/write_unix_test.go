//go:build unix

package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// untidy has something to change for each command that writes.
const untidy = "[harness.job]\nharness='pi'\nWorkDir='/srv'\n"

func writingCommands(path string) [][]string {
	return [][]string{{"set", path, "description=x"}, {"check", "--fix", path}, {"fmt", path}}
}

func TestWritesStayInsideTheNamedTree(t *testing.T) {
	for title, test := range map[string]struct{ dropIns, link, target string }{
		"a path upwards":     {dropIns: "../elsewhere"},
		"an absolute path":   {dropIns: "~/elsewhere"},
		"a linked directory": {"harness.d", "repo/harness.d", "../elsewhere"},
		"a linked file":      {"linked", "repo/linked/a.toml", "../../elsewhere/a.toml"},
	} {
		for _, args := range append(writingCommands("repo"), writingCommands("repo/harness.toml")[:2]...) {
			main := lines("[server]", `harness_d = "`+test.dropIns+`"`, "[harness.own]", `harness = "pi"`)
			w := newWorkspace(t, map[string]string{
				"repo/harness.toml": main, "repo/linked/notes.txt": "", "elsewhere/a.toml": untidy,
			})
			if test.link != "" {
				w.must(os.Symlink(test.target, w.path(test.link)))
			}
			got := w.run(args...)
			isWhole := args[0] != "set" || got.status == 2 && w.read("repo/harness.toml") == main
			if w.read("elsewhere/a.toml") != untidy || !strings.Contains(got.stdout+got.stderr, "a.toml") || !isWhole {
				t.Errorf("%s, %v: %+v", title, args, got)
			}
			if args[0] == "check" && !regexp.MustCompile("elsewhere(, outside| were read)").MatchString(got.stdout) {
				t.Errorf("%s: check does not say what it read: %+v", title, got)
			}
		}
	}
}

func TestInstalledConfigIsChangedWhenItIsNamed(t *testing.T) {
	const main = ".config/harness/harness.toml"
	for _, args := range [][]string{{"set", main, "description=x"}, {"check", "--fix", main}, {"fmt"}} {
		w := newWorkspace(t, map[string]string{main: lines("[server]", `harness_d = "~/agents"`), "agents/a.toml": untidy})
		if got := w.run(args...); got.status != 0 || w.read("agents/a.toml") == untidy {
			t.Errorf("%v: %+v", args, got)
		}
	}
}

func TestEveryWriteNamesItsFiles(t *testing.T) {
	commands := writingCommands(".")
	for _, format := range reportFormats {
		commands = append(commands, []string{"check", "--fix", "--format", format, "."})
	}
	for _, args := range commands {
		w := newWorkspace(t, map[string]string{"harness.toml": lines("[server]", `harness_d = "d"`), "d/a.toml": untidy})
		if got := w.run(args...); !strings.Contains(got.stdout+got.stderr, "d/a.toml") || w.read("d/a.toml") == untidy {
			t.Errorf("%v: %+v", args, got)
		}
	}
}

func TestAnEditOfACopyLeavesTheInstalledFilesAlone(t *testing.T) {
	const copied, installed = "repo/harness/harness.toml", ".config/harness/harness.d/a.toml"
	main := lines("[server]", `harness_d = "~/.config/harness/harness.d"`, "[harness.own]", `harness = "pi"`)
	for _, args := range slices.Concat(writingCommands("repo"), writingCommands(copied)[:2]) {
		w := newWorkspace(t, map[string]string{copied: main, installed: untidy, "repo/.git/HEAD": ""})
		got := w.run(args...)
		isWhole := args[0] != "set" || got.status == 2 && w.read(copied) == main
		isNamed := strings.Contains(got.stdout+got.stderr, ".config/harness/harness.d")
		if w.read(installed) != untidy || !isNamed || !isWhole {
			t.Errorf("%v: %+v", args, got)
		}
	}
}
