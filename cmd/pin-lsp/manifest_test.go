package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Each row is what follows the kind in an installed manifest, and the code of the one error, if any.
func TestInstalledManifests(t *testing.T) {
	rows := map[string]diag.Code{
		"model = 5":                                         "",
		`model = ["${M}"]`:                                  diag.PackageInvalid,
		"mcp_config = true":                                 "",
		`Quiet = true`:                                      diag.PackageInvalid,
		"prompt = 'a'\nquiet = true":                        "",
		`args = ["$HOME"]`:                                  "",
		`skill_paths = ["a/../b", "."]`:                     "",
		`skill_paths = ["a/../.."]`:                         diag.PackageInvalid,
		`prompt_file = "~x.md"`:                             diag.PackageInvalid,
		`prompt_file = ""`:                                  "",
		"prompt = 'a'\nmax_turns = -1":                      diag.InvalidValue,
		"[requests]\nskill_paths = []":                      diag.PackageInvalid,
		"[requests]\nmcp_allow = [' read']":                 diag.PackageInvalid,
		"[[env]]\nname = 'a'":                               diag.PackageInvalid,
		"[[env]]\nname = 'A'\nexample = ''":                 diag.PackageInvalid,
		"[defaults]\nschedule = '@daily '":                  diag.PackageInvalid,
		"[defaults]\nschedule = ' @daily'":                  diag.PackageInvalid,
		"[defaults]\nschedule = ' 0 9 * * *'":               "",
		"[defaults]\nschedule = ''":                         diag.PackageInvalid,
		"[defaults]\nschedule = '0 0 30 2 *'":               "",
		"[defaults]\ntimeout = ' 1h'":                       diag.PackageInvalid,
		"[defaults]\ntimeout = '-1h'":                       diag.PackageInvalid,
		"[defaults]\non_overlap = 'skip '":                  diag.PackageInvalid,
		"[defaults]\noperating_hours = ' '":                 diag.PackageInvalid,
		"[defaults]\nrestart_delay = -1":                    diag.PackageInvalid,
		"[defaults]\nworkdir = '${HOME}'":                   diag.PackageInvalid,
		"[defaults]\ntriggers = ' , '":                      diag.PackageInvalid,
		"[defaults]\ntriggers = 'channel.a, channel.a'":     diag.PackageInvalid,
		"[defaults]\ntriggers = ['channel.a,channel.b']":    diag.PackageInvalid,
		"[defaults]\ntriggers = ['channel.a', 'channel.a']": diag.PackageInvalid,
		"prompt = ":                          diag.PackageInvalid,
		"args = " + strings.Repeat("[", 200): diag.LimitExceeded,
		strings.Repeat("#", files.MaxSize):   diag.LimitExceeded,
	}
	const commit = "0123456789abcdef0123456789abcdef01234567"
	texts, config := map[string]string{}, ""
	var bodies []string
	for body := range rows {
		name := fmt.Sprint("p", len(bodies))
		manifest := ".local/state/harness/agents/installed/acme/" + name + "/" + commit + "/package.toml"
		texts[manifest] = "[package]\nname = '" + name + "'\n[harness]\nharness = 'claude-code'\n" + body
		config += "[harness." + name + "]\nsource = 'acme/" + name + "@" + commit + "'\n"
		bodies = append(bodies, body)
	}
	texts["main.toml"] = config
	_, found := newWorkspace(t, texts).findings("main.toml")
	got := make([]diag.Code, len(bodies))
	for _, finding := range found {
		got[(finding.Line-1)/2] += finding.Code
	}
	for i, body := range bodies {
		if got[i] != rows[body] {
			t.Errorf("%.60q gives %q, want %q", body, got[i], rows[body])
		}
	}
}

func TestALongPackagedListInManyHarnessesIsRefusedOnce(t *testing.T) {
	const commit = "0123456789abcdef0123456789abcdef01234567"
	manifest := "[package]\nname = 'big'\n[harness]\nharness = 'pi'\nargs = ['" + strings.Repeat("a ", 500_000) + "']"
	var config strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&config, "[harness.h%d]\nsource = 'acme/big@%s'\n", i, commit)
	}
	_, found := newWorkspace(t, map[string]string{
		"main.toml": config.String(),
		".local/state/harness/agents/installed/acme/big/" + commit + "/package.toml": manifest,
	}).findings("main.toml")
	if len(found) != 1 || found[0].Code != diag.LimitExceeded {
		t.Errorf("found %+v", found)
	}
}
