//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/testbuild"
)

// codeBlock matches a fenced block of a page, with its language and its text.
var codeBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```\n")

// shell runs a command of the manual, with the built binary on the PATH.
func (w workspace) shell(script string) (output string, status int) {
	command := exec.Command("sh", "-c", script)
	command.Dir = w.dir
	command.Env = append(homeAt(w.TempDir()),
		"PATH="+filepath.Dir(testbuild.Binary(w))+string(os.PathListSeparator)+os.Getenv("PATH"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=a", "GIT_COMMITTER_NAME=a", "EMAIL=a@example.com")
	printed, err := command.CombinedOutput()
	return string(printed), exitStatus(err)
}

// replay runs the commands of a console block, and returns the block with what they print now.
// A command that fails must be followed by "echo $?".
func (w workspace) replay(block string) string {
	var replayed strings.Builder
	status := 0
	for _, command := range regexp.MustCompile(`(?m)^\$ ((?:.*\\\n)*.*)\n`).FindAllStringSubmatch(block, -1) {
		if status != 0 && command[1] != "echo $?" {
			break
		}
		var output string
		output, status = w.shell(fmt.Sprintf("(exit %d); %s", status, command[1]))
		replayed.WriteString(command[0] + output)
	}
	if status != 0 {
		w.Errorf("exit status %d after:\n%s", status, &replayed)
	}
	return replayed.String()
}

func TestTheStartPage(t *testing.T) { followPage(t, "../../docs/start.md") }

func TestTheFleetPage(t *testing.T) { followPage(t, "../../docs/fleet.md") }

func TestTheAuditPage(t *testing.T) { followPage(t, "../../docs/audit.md") }

// quotedFile matches a quotation below a comment that names the file which it shows.
var quotedFile = regexp.MustCompile(`(?m)^(<!-- shows (\S+) -->\n\n)(>.*\n)*`)

// origin matches what differs between two audit records of the same files.
var origin = regexp.MustCompile("Made on " + anyDate + " by pin-lsp `.*?`, from commit `[0-9a-f]{40}`")

// quote returns a file that the commands wrote, as a page quotes it.
func (w workspace) quote(name string) string {
	const sameOrigin = "Made on 2027-01-05 by pin-lsp `1.0.0`, from commit `4b825dc642cb6eb9a060e54bf8d69288fbee4904`"
	var quoted strings.Builder
	for line := range strings.Lines(origin.ReplaceAllString(w.read(name), sameOrigin)) {
		quoted.WriteString(strings.TrimSpace("> "+line) + "\n")
	}
	return quoted.String()
}

// followPage does what a page of the manual shows. A TOML or YAML block is a file, named by its first line.
func followPage(t *testing.T, page string) {
	t.Helper()
	w := newWorkspace(t, nil)
	written, err := os.ReadFile(page)
	w.must(err)
	replayed := codeBlock.ReplaceAllStringFunc(string(written), func(block string) string {
		parts := codeBlock.FindStringSubmatch(block)
		switch language, text := parts[1], parts[2]; language {
		case "toml", "yaml":
			name, _, _ := strings.Cut(strings.TrimPrefix(text, "# "), "\n")
			w.change(map[string]string{name: text})
		case "console":
			return "```console\n" + w.replay(text) + "```\n"
		}
		return block
	})
	replayed = quotedFile.ReplaceAllStringFunc(replayed, func(quotation string) string {
		parts := quotedFile.FindStringSubmatch(quotation)
		return parts[1] + w.quote(parts[2])
	})
	if *update {
		w.must(os.WriteFile(page, []byte(replayed), 0o600))
	} else if replayed != string(written) {
		t.Errorf("the page is out of date; with -update it would read:\n%s", replayed)
	}
}
