package suggest

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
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

var shellBuiltins = []string{"cd", "export", "source", ".", "exec", "set", "unset", "umask", "ulimit", "eval"}

// CommandWords splits a line at white space, but not inside a placeholder.
func CommandWords(line string) []string {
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
	words := CommandWords(line)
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

// Reading is one command line that a text may stand for.
type Reading struct {
	Words      []string
	How        string
	Confidence diag.Confidence
}

// ReadingsOf turns a text into command lines, the most likely first. With hasArguments, more elements follow them.
func ReadingsOf(line string, hasArguments bool) []Reading {
	words, whole := CommandWords(line), Reading{[]string{line}, "as one program", diag.Preferred}
	var meant Reading
	switch kindOfLine(line) {
	case oneProgram:
		return []Reading{whole}
	case pathOrWords:
		if needsShell(line, words) {
			return []Reading{whole}
		}
		return []Reading{whole, {words, "split into words", diag.Optional}}
	case plainWords:
		meant = Reading{words, "split into words", diag.Preferred}
	case shellScript:
		// A shell would split and expand the values of placeholders. An absolute path suits every key.
		meant = Reading{[]string{"/bin/sh", "-c", line}, "run by /bin/sh", PreferredIf(!HasBraces(line))}
		if hasArguments {
			// The element after the script is its $0. Which part of the script takes the others is a guess.
			meant.Words = []string{"/bin/sh", "-c", line + ` "$@"`, "sh"}
			meant.Confidence = diag.Optional
		}
	}
	if startsWithProgram(words) {
		return []Reading{meant}
	}
	meant.Confidence, whole.Confidence = diag.Optional, diag.Optional
	return []Reading{meant, whole}
}

// Elements writes the reading as the inside of a TOML array.
func (r Reading) Elements() string {
	list := syntax.QuoteList(r.Words)
	return list[1 : len(list)-1]
}

// HasBraces reports whether a text may hold a placeholder.
func HasBraces(text string) bool { return strings.Contains(text, "{{") }

// IsCommandLine reports whether a text that stands for a program is more likely a program with its arguments.
func IsCommandLine(text string) bool { return kindOfLine(text) >= plainWords }
