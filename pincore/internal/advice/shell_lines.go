package advice

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/suggest"
)

var shellOperators = []string{"&&", "||", "|", ">", ">>", "2>&1"}

// checkShellLine warns of a command line that was written for a shell. The daemon runs none.
func checkShellLine(a *adviser, _ fleet.Table, line fleet.Item) {
	words := slices.Collect(line.Entries())
	if len(words) == 0 {
		return
	}
	program := words[0]
	if !suggest.IsCommandLine(program.Text) {
		a.checkShellOperators(line.KeyName(), words)
		return
	}
	meant := suggest.ReadingsOf(program.Text, len(words) > 1)[0]
	a.Add(program.Place(), diag.Diagnostic{
		Code: diag.ShellLine,
		Message: "the first element of " + line.KeyName() + " is a whole command line, " +
			"but no shell reads it, so the daemon would look for a program of that name",
		Help:  `give each word a string of its own, or run it as ["/bin/sh", "-c", "…"]`,
		Fixes: fixes("Have it "+meant.How, meant.Confidence, program.Replace(meant.Elements())),
	})
}

// checkShellOperators finds a line that was split into words, as in ["make", "&&", "make", "test"].
func (a *adviser) checkShellOperators(key string, words []fleet.Item) {
	// These hand their arguments to a shell, or take such signs themselves. So may an option, as its value.
	if slices.Contains([]string{"ssh", "watch", "test", "expr", "tr"}, path.Base(words[0].Text)) {
		return
	}
	for i, word := range words[1:] {
		mayBeValue := strings.HasPrefix(words[i].Text, "-") && len(word.Text) == 1
		if !mayBeValue && slices.Contains(shellOperators, word.Text) {
			a.Add(word.Place(), diag.Diagnostic{
				Code:    diag.ShellLine,
				Message: "no shell reads " + key + ", so " + word.Text + " is only an argument to the program",
				Help:    `run the whole line as ["/bin/sh", "-c", "…"], or put it in a script`,
			})
			return
		}
	}
}
