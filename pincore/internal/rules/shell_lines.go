package rules

import (
	"path"
	"slices"
	"strings"
	"unicode"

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
	placeholders, _ := grammar.ParsePlaceholders(line)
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

// startsWithProgram reports whether a line's first word is surely all of the program, and not the start of a path.
func startsWithProgram(words []string) bool {
	first := strings.ReplaceAll(words[0], `\`, "/")
	isScript := strings.ContainsFunc(path.Ext(first), unicode.IsLetter) && path.Ext(first) != path.Base(first)
	return !strings.Contains(first, "/") || strings.ContainsAny(first, `="'`) || isScript ||
		strings.HasSuffix(path.Dir(first), "bin") || len(words) > 1 && strings.HasPrefix(words[1], "--")
}

func mayBeOnePath(words []string) bool {
	startsArgument := func(word string) bool {
		return strings.IndexAny(word, `-/~.${"'`) == 0 || strings.ContainsAny(word, "|;<>=") || word == "&&"
	}
	return len(words) > 1 && !startsWithProgram(words) && strings.ContainsAny(words[len(words)-1], `/\.`) &&
		!slices.ContainsFunc(words[1:], startsArgument)
}

func needsShell(line string, words []string) bool {
	isExpanded := func(word string) bool {
		return strings.IndexAny(word, "~#!") == 0 || strings.ContainsAny(strings.ReplaceAll(word, "?}}", ""), "*?[") ||
			strings.Contains(word, "{") && strings.Contains(word, ",")
	}
	return strings.ContainsAny(strings.TrimSpace(line), "\"'`\\$|&;<>()\n") || strings.Contains(words[0], "=") ||
		slices.Contains(shellBuiltins, words[0]) || slices.ContainsFunc(words, isExpanded)
}

// reading is one command line that a text may stand for.
type reading struct {
	words      []string
	how        string
	confidence diag.Confidence
}

// readingsOf turns a text into command lines, the most likely first. With hasArguments, more elements follow them.
func readingsOf(line string, hasArguments bool) []reading {
	words, whole := commandWords(line), reading{[]string{line}, "as one program", diag.Preferred}
	var meant reading
	switch kindOfLine(line) {
	case oneProgram:
		return []reading{whole}
	case pathOrWords:
		if needsShell(line, words) {
			return []reading{whole}
		}
		return []reading{whole, {words, "split into words", diag.Optional}}
	case plainWords:
		meant = reading{words, "split into words", diag.Preferred}
	case shellScript:
		// A shell would split and expand the values of placeholders. An absolute path suits every key.
		meant = reading{[]string{"/bin/sh", "-c", line}, "run by /bin/sh", preferredIf(!hasBraces(line))}
		if hasArguments {
			// The element after the script is its $0. Which part of the script takes the others is a guess.
			meant.words = []string{"/bin/sh", "-c", line + ` "$@"`, "sh"}
			meant.confidence = diag.Optional
		}
	}
	if startsWithProgram(words) {
		return []reading{meant}
	}
	meant.confidence, whole.confidence = diag.Optional, diag.Optional
	return []reading{meant, whole}
}

// elements writes the reading as the inside of a TOML array.
func (r reading) elements() string {
	list := syntax.QuoteList(r.words)
	return list[1 : len(list)-1]
}

func hasBraces(text string) bool { return strings.Contains(text, "{{") }

// checkShellLine warns of a command line that was written for a shell.
func checkShellLine(_ *checker, table *config.Table, field *config.Field) {
	program, tree := field.Node.First, table.TreeOf(field)
	if program == nil {
		return
	}
	if kindOfLine(program.Text) < plainWords {
		checkShellOperators(table, field)
		return
	}
	d := diag.Diagnostic{
		Code: diag.ShellLine, Range: program.Range,
		Message: "the first element of " + field.Key.Name + " is a whole command line, " +
			"but no shell reads it, so the daemon would look for a program of that name",
		Help: `give each word a string of its own, or run it as ["/bin/sh", "-c", "…"]`,
	}
	meant := readingsOf(program.Text, program.Next != nil)[0]
	d.Fixes = fixes(fix("Have it "+meant.how, meant.confidence, tree.Replace(program, meant.elements())...))
	reportField(table, field, d)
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
