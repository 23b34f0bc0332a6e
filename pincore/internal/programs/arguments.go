package programs

import (
	"slices"
	"strings"
	"unicode"
)

// arguments reads the words after a program that may run any of them.
func (r *reader) arguments(program string, words []string) {
	name := baseName(program)
	wantsName := slices.Contains(nameFirst, name)
	// isFirst holds while only names, numbers and variables have come, so that a wrapper's program is next.
	isFirst := true
	for i := 0; i < len(words) && r.Err == nil; i++ {
		word := words[i]
		key, value, hasValue := strings.Cut(word, "=")
		hasValue = hasValue && !strings.ContainsFunc(key, unicode.IsSpace) && !strings.HasPrefix(value, "=")
		switch {
		case takesName(name, words[i:]):
			i++
			continue
		case wantsName && !strings.HasPrefix(word, "-") && !hasValue:
			wantsName = false
			continue
		case isFirst && hasOwnOptions(word):
			name, wantsName = word, slices.Contains(nameFirst, word)
			continue
		case isFirst && takesData(word) && word != "test":
			// A wrapper runs a program that takes data: sudo pkill claude.
			r.urls(words[i+1:])
			i = len(words) - len(runnable(word, words[i+1:])) - 1
			isFirst = false
			continue
		case hasValue && !strings.Contains(key, "/"):
			if !strings.HasPrefix(key, "-") {
				r.Assignments = append(r.Assignments, word)
			}
			if !slices.Contains(nameOptions, key) && !isNameVariable(key) && value != Hidden {
				r.argument(program, value, nil)
			}
			continue
		}
		if r.argument(program, word, words[i+1:]) {
			return
		}
		isFirst = isFirst && strings.IndexAny(word, "0123456789") == 0
	}
}

// isNameVariable reports whether a variable holds a user or a place, as PGUSER does.
func isNameVariable(name string) bool {
	endsName := func(end string) bool { return strings.HasSuffix(name, end) }
	return slices.ContainsFunc([]string{"USER", "NAME", "HOST", "HOME", "DIR"}, endsName)
}

// argument reads one word, and reports whether it names an agent, which takes the rest.
func (r *reader) argument(program, word string, rest []string) bool {
	if strings.ContainsAny(word, " \t\n;|&(`") && !isURL(word) {
		wasGuess := r.isGuess
		r.isGuess = true
		r.script(word) // It need not be for a shell.
		r.isGuess = wasGuess
		return false
	}
	if agent := agentNamed(word); agent != "" {
		r.add(Use{Kind: Agent, Name: word, Agent: agent, Arguments: rest})
		return true
	}
	if mayHideAgent(word) {
		r.add(Use{Kind: HiddenProgram, Name: program})
	}
	r.urls([]string{word})
	return false
}

func isURL(word string) bool {
	scheme, _, isURL := strings.Cut(word, "://")
	return isURL && !strings.ContainsAny(scheme, ";|&(`") && !strings.ContainsAny(word, " \n")
}
