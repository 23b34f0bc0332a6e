package main

import (
	"errors"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

var update = flag.Bool("update", false, "rewrite the golden output in testdata/script")

// TestScripts runs the built binary through testdata/script. Each script has an empty home at $WORK/home.
func TestScripts(t *testing.T) {
	binary := testbuild.Binary(t)
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, homeAt(filepath.Join(env.WorkDir, "home"))...)
			env.Setenv("PATH", filepath.Dir(binary)+string(os.PathListSeparator)+env.Getenv("PATH"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": expectStatus, "unescape": unescape, "undate": undate,
		},
	})
}

func homeAt(dir string) []string {
	return []string{"HOME=" + dir, "USERPROFILE=" + dir, "XDG_CACHE_HOME=" + filepath.Join(dir, ".cache")}
}

// expectStatus is "status N PROGRAM ARG...": exec, with the exact exit status.
func expectStatus(script *testscript.TestScript, _ bool, args []string) {
	if got := exitStatus(script.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
		script.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// unescape is "unescape FILE...": it turns Go's escapes, such as \r, into what an archive cannot show.
func unescape(script *testscript.TestScript, _ bool, names []string) {
	for _, name := range names {
		text, err := strconv.Unquote(`"` + strings.NewReplacer(`"`, `\"`, "\n", `\n`).Replace(script.ReadFile(name)) + `"`)
		script.Check(err)
		script.Check(os.WriteFile(script.MkAbs(name), []byte(text), 0o600))
	}
}

// undate is "undate FILE": it replaces each date, since the binary reads the real clock.
func undate(script *testscript.TestScript, _ bool, args []string) {
	text := regexp.MustCompile(`(\w{3} )?`+anyDate).ReplaceAllString(script.ReadFile(args[0]), "DATE")
	script.Check(os.WriteFile(script.MkAbs(args[0]), []byte(text), 0o600))
}
