package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// launchers are the programs and shell words that run the command which follows them.
var launchers = []string{
	"sh", "bash", "zsh", "dash", "env", "exec", "nohup", "nice", "time", "timeout", "sudo", "setsid",
	"npx", "bunx", "do", "then", "else",
}

// optionsWithName take the name of a user, a group or a variable, which may be that of an agent: sudo -u pi.
var optionsWithName = []string{"-u", "--user", "-g", "--group", "--unset"}

// commandLineOf returns what a harness of a kind that is no agent runs. A word that a template writes keeps its place.
func commandLineOf(harness *config.Table) []string {
	field := harness.Field("args")
	if harness.Text("harness") == pin.Command {
		field = harness.Field("argv")
	}
	if field == nil {
		return nil
	}
	var words []string
	for item := range field.Node.Children() {
		if item.Kind == syntax.Unknown {
			words = append(words, strings.Trim(harness.TreeOf(field).Slice(item.Range), `"'`))
		} else {
			words = append(words, item.Text)
		}
	}
	return words
}

// RunsModel is true of an agent, and of a command or a shell line that shows that it runs one.
func RunsModel(harness *config.Table) bool {
	switch kind := harness.Text("harness"); {
	case pin.IsAgent(kind):
		return true
	case kind == pin.Command && set("transcripts", "model").holds(harness) != no:
		return true
	}
	return slices.ContainsFunc(programsIn(commandLineOf(harness)), func(program string) bool {
		return slices.ContainsFunc(pin.Kinds(), func(kind pin.Kind) bool {
			return pin.IsAgent(kind.Name) && (program == kind.Program || program == kind.Name)
		})
	})
}

// programsIn names the program that an argument list starts or, if that is a shell line, each program of the line.
func programsIn(arguments []string) []string {
	previous := ""
	for _, argument := range arguments {
		switch {
		case strings.HasPrefix(previous, "-") && strings.HasSuffix(previous, "c"):
			return programsInLine(argument)
		case !precedesProgram(argument) && !slices.Contains(optionsWithName, previous):
			name, _, _ := strings.Cut(path.Base(argument), "@") // npx takes NAME@VERSION.
			return []string{name}
		}
		previous = argument
	}
	return nil
}

func programsInLine(line string) []string {
	endsCommand := func(r rune) bool { return strings.ContainsRune(";&|(\n", r) }
	endsWord := func(r rune) bool { return strings.ContainsRune(" \t\"')", r) }
	var programs []string
	for _, command := range strings.FieldsFunc(line, endsCommand) {
		programs = append(programs, programsIn(strings.FieldsFunc(command, endsWord))...)
	}
	return programs
}

// precedesProgram is true of a launcher, and of its options, numbers and variables.
func precedesProgram(word string) bool {
	return word == "" || strings.IndexByte("-0123456789", word[0]) >= 0 || strings.Contains(word, "=") ||
		slices.Contains(launchers, path.Base(word))
}
