package rules

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// The daemon runs a program with its arguments, and no shell. People write a line for a shell all the same.

// lineKind is what a text that stands for a program was meant as.
type lineKind uint8

const (
	// oneProgram is a program's name or path.
	oneProgram lineKind = iota
	// pathOrWords has spaces, and is more likely a path than a program with arguments: /opt/My App/run.
	pathOrWords
	// plainWords is a program and arguments that a shell would only split.
	plainWords
	// shellScript needs a shell: it has quotes, operators, variables or patterns.
	shellScript
)

var (
	shellOperators = []string{"&&", "||", "|", ">", ">>", "2>&1"}
	shellBuiltins  = []string{"cd", "export", "source", ".", "exec", "set", "unset", "umask", "ulimit", "eval"}
)

// commandWords splits a line at white space, but not inside a placeholder.
func commandWords(line string) []string {
	placeholders, _ := grammar.ParseTemplate(line)
	var joined strings.Builder
	done := 0
	for _, placeholder := range placeholders {
		joined.WriteString(line[done:placeholder.Start])
		joined.WriteString(strings.Join(strings.Fields(line[placeholder.Start:placeholder.End]), ""))
		done = placeholder.End
	}
	return strings.Fields(joined.String() + line[done:])
}

func kindOfLine(line string) lineKind {
	if !strings.ContainsAny(line, " \t\n|;>&") {
		return oneProgram
	}
	words := commandWords(line)
	switch {
	case len(words) == 0, len(words) == 1 && !strings.ContainsAny(line, "|;>") && !strings.Contains(line, "&&"):
		return oneProgram
	case mayBeOnePath(words):
		return pathOrWords
	case needsShell(line, words):
		return shellScript
	}
	return plainWords
}

func mayBeOnePath(words []string) bool {
	first, last := strings.ReplaceAll(words[0], `\`, "/"), words[len(words)-1]
	isWholeProgram := path.Ext(first) != "" || strings.HasSuffix(path.Dir(first), "bin")
	startsArgument := func(word string) bool {
		return strings.IndexAny(word, `-/~.${"'`) == 0 || strings.ContainsAny(word, "|;<>=") || word == "&&"
	}
	return len(words) > 1 && strings.Contains(first, "/") && !strings.ContainsAny(first, `="'`) && !isWholeProgram &&
		strings.ContainsAny(last, `/\.`) && !slices.ContainsFunc(words[1:], startsArgument)
}

func needsShell(line string, words []string) bool {
	isExpanded := func(word string) bool {
		return strings.IndexAny(word, "~#!") == 0 || strings.ContainsAny(strings.ReplaceAll(word, "?}}", ""), "*?[") ||
			strings.Contains(word, "{") && strings.Contains(word, ",")
	}
	return strings.ContainsAny(strings.TrimSpace(line), "\"'`\\$|&;<>()\n") || strings.Contains(words[0], "=") ||
		slices.Contains(shellBuiltins, words[0]) || slices.ContainsFunc(words, isExpanded)
}

// inShell is the command line that has a shell run the script. An absolute path suits every key.
func inShell(script string) []string { return []string{"/bin/sh", "-c", script} }

// checkShellLine warns of a command line that was written for a shell.
func checkShellLine(_ *checker, table *config.Table, field *config.Field) {
	program, tree := field.Node.First, table.TreeOf(field)
	if program == nil {
		return
	}
	kind := kindOfLine(program.Text)
	if kind < plainWords {
		checkShellOperators(table, field)
		return
	}
	d := diag.Diagnostic{
		Code: diag.ShellLine, Range: program.Range,
		Message: "the first element of " + field.Key.Name + " is a whole command line, " +
			"but no shell reads it, so the daemon would look for a program of that name",
		Help: `give each word a string of its own, or run it as ["/bin/sh", "-c", "…"]`,
	}
	replace := func(title string, confidence diag.Confidence, words []string) []diag.Fix {
		list := syntax.QuoteList(words)
		return fixes(fix(title, confidence, tree.Replace(program, list[1:len(list)-1])...))
	}
	if kind == plainWords {
		d.Fixes = replace("Split it into words", diag.Preferred, commandWords(program.Text))
	} else if program.Next == nil {
		d.Fixes = replace("Run it with /bin/sh", scriptConfidence(program.Text), inShell(program.Text))
	}
	reportField(table, field, d)
}

// scriptConfidence is low for a script with placeholders, since the shell would split and expand their values.
func scriptConfidence(script string) diag.Confidence {
	if strings.Contains(script, "{{") {
		return diag.Optional
	}
	return diag.Preferred
}

// checkShellOperators finds a line that was split into words, as in ["make", "&&", "make", "test"].
func checkShellOperators(table *config.Table, field *config.Field) {
	previous := ""
	for item, word := range field.Strings() {
		// These hand their arguments to a shell, or take such signs themselves. So may an option, as its value.
		if previous == "" && slices.Contains([]string{"ssh", "watch", "test", "expr", "tr"}, path.Base(word)) {
			return
		}
		mayBeValue := strings.HasPrefix(previous, "-") && len(word) == 1
		if previous != "" && !mayBeValue && slices.Contains(shellOperators, word) {
			reportField(table, field, diag.Diagnostic{
				Code: diag.ShellLine, Range: item.Range,
				Message: "no shell reads " + field.Key.Name + ", so " + word + " is only an argument to the program",
				Help:    `run the whole line as ["/bin/sh", "-c", "…"], or put it in a script`,
			})
			return
		}
		previous = word
	}
}
