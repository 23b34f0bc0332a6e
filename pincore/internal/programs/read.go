// Package programs says what a command line may run: an agent, a program that runs nothing else, or one that is
// not read. Any word of an unknown program may be what it runs, so a wrapper need not be known.
package programs

import (
	"errors"
	"slices"
	"strings"
	"unicode"
)

const (
	// Hidden stands in a word for what a template writes.
	Hidden = "\uFFFC"
	// HiddenWords is an entry of a list in whose place a template may write several.
	HiddenWords = Hidden + Hidden
)

const (
	// maxLevels is how often a shell text may hold another, as `ssh host "sh -c '…'"` does twice.
	maxLevels = 8
	// maxText bounds the shell text of one command line, with all that is nested in it.
	maxText = 4 * maxScript
	// maxUses is the most programs and hosts in one command line.
	maxUses = 200
)

var errTooMany = errors.New("is over the limit of 200 programs")

// Kind says what is known of a [Use].
type Kind uint8

const (
	// Unread is a program that may run anything.
	Unread Kind = iota
	// Agent is a word that names an agent.
	Agent
	// HiddenProgram is a word that a template writes, where a program may stand.
	HiddenProgram
	// ModelHost is the URL of a model's API.
	ModelHost
)

// Use is one thing that a command line runs or calls.
type Use struct {
	Kind Kind
	// Name is the word as it is written, or the host. For a hidden argument, it is the program that takes it.
	Name string
	// Agent is an agent's usual name, and Arguments are the words after it.
	Agent     string
	Arguments []string
}

// Reading is all that a command line may do. Programs that run nothing else are left out.
type Reading struct {
	Uses []Use
	// Assignments holds each NAME=value that it may add to a program's environment.
	Assignments []string
	// Err says why some of it was not read. Its text follows the line's name.
	Err error
}

type reader struct {
	Reading
	level, spent int
	// isGuess is set inside an argument that may be a shell line, or only a sentence.
	isGuess bool
	// passed are the arguments that "$@" stands for.
	passed []string
}

func (r *reader) add(use Use) {
	isRepeat := func(other Use) bool { return other.Kind == use.Kind && other.Name == use.Name }
	switch {
	case use.Kind == Unread && r.isGuess:
	case use.Kind != Agent && slices.ContainsFunc(r.Uses, isRepeat):
	case len(r.Uses) == maxUses:
		r.Err = errTooMany
	default:
		r.Uses = append(r.Uses, use)
	}
}

func (r *reader) command(words []string) {
	if len(words) == 0 || r.Err != nil {
		return
	}
	if len(words) > 1 && words[0] == "exec" && !strings.HasPrefix(words[1], "-") {
		words = words[1:]
	}
	program, arguments := words[0], words[1:]
	name := baseName(program)
	agent := agentNamed(program)
	if agent == "" && !r.isGuess {
		agent = agentNamed(strings.ToLower(program)) // The file systems of macOS and Windows ignore case.
	}
	switch {
	case agent != "":
		r.add(Use{Kind: Agent, Name: program, Agent: agent, Arguments: arguments})
	case strings.Contains(name, Hidden):
		r.add(Use{Kind: HiddenProgram, Name: program})
	case slices.Contains(shells, name) && r.shell(program, arguments):
	case name == "command" && len(arguments) > 0 && strings.EqualFold(arguments[0], "-v"):
	case slices.Contains(plain, name) && isInstalled(program):
		if slices.Contains(fetchers, name) {
			r.urls(arguments)
		}
	case strings.ContainsAny(program, " \t\n"):
		// A variable holds a whole line, or a line was written where one program belongs.
		r.add(Use{Kind: Unread, Name: program})
		r.arguments(program, words)
	default:
		r.add(Use{Kind: Unread, Name: program})
		if isInstalled(program) {
			arguments = runnable(name, arguments)
		}
		r.arguments(program, arguments)
	}
}

// isInstalled tells a system's program from a script of the same name, such as ./test.
func isInstalled(program string) bool {
	dir := program[:strings.LastIndexByte(program, '/')+1]
	return slices.Contains([]string{"", "/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/"}, dir)
}

// shell reads a shell's script, or the name of its file. It reports false if it finds neither.
func (r *reader) shell(program string, arguments []string) bool {
	hasScript := false
	for i, word := range arguments {
		isOption := strings.IndexAny(word, "-+") == 0
		isOptionName := i > 0 && strings.IndexAny(arguments[i-1], "-+") == 0 &&
			strings.HasSuffix(strings.ToLower(arguments[i-1]), "o")
		switch {
		case isOption:
			hasScript = hasScript || !strings.HasPrefix(word, "--") && strings.Contains(word, "c")
		case isOptionName:
		case !hasScript:
			r.add(Use{Kind: Unread, Name: word})
			r.arguments(word, arguments[i:])
			return true
		default:
			// The word after the script is its $0.
			r.passed = arguments[min(i+2, len(arguments)):]
			if !r.script(word) {
				r.Err = errNotShell
			}
			if strings.Contains(word, "$") {
				r.arguments(program, arguments[i+1:])
			}
			return true
		}
	}
	return false
}

// script reads a shell text. It reports false for a text that is not for a shell, and records any other error.
func (r *reader) script(text string) (isShell bool) {
	script, err := ParseScript(text)
	switch r.spent += len(text); {
	case r.spent > maxText:
		r.Err = errTooLong
	case r.level == maxLevels:
		r.Err = errTooDeep
	case errors.Is(err, errNotShell):
		r.code(text)
		return false
	case err != nil:
		r.Err = err
	default:
		r.commands(script)
	}
	return true
}

func (r *reader) commands(script *Script) {
	r.level++
	r.Assignments = append(r.Assignments, script.Assignments...)
	for _, assignment := range script.Assignments {
		// Such as GIT_EDITOR='claude -p'. A value of one word is more often a directory or a name.
		if _, value, _ := strings.Cut(assignment, "="); r.Err == nil && strings.Contains(value, " -") {
			r.argument("sh", value, nil)
		}
	}
	for _, words := range script.Commands {
		if at := slices.Index(words, "$@"); at >= 0 {
			r.spent += len(r.passed)
			words = slices.Concat(words[:at], r.passed, words[at+1:])
		}
		if r.spent > maxText {
			r.Err = errTooLong
			break
		}
		r.command(words)
	}
	if slices.ContainsFunc(script.Commands, runsInput) {
		r.inputs(script)
	}
	r.level--
}

func runsInput(words []string) bool {
	name := baseName(words[len(words)-1])
	return slices.Contains(inputRunners, baseName(words[0])) || slices.Contains(shells, name) || name == "-s"
}

// inputs reads what a script may pipe into a shell.
func (r *reader) inputs(script *Script) {
	r.arguments("sh", script.inputs)
	for _, words := range script.Commands {
		if slices.Contains(printers, words[0]) {
			r.arguments("sh", words[1:])
		}
	}
}

// code looks for agents in a text in another language, as in python -c.
func (r *reader) code(text string) {
	words := strings.FieldsFunc(text, func(c rune) bool {
		return unicode.IsSpace(c) || strings.ContainsRune("\"'`()[]{},;&|<>", c)
	})
	for _, word := range words {
		if agent := agentNamed(word); agent != "" && !slices.Contains(everydayWords, word) {
			r.add(Use{Kind: Agent, Name: word, Agent: agent})
		} else if mayHideAgent(word) {
			r.add(Use{Kind: HiddenProgram, Name: word})
		}
	}
	r.urls(words)
}

func (r *reader) urls(words []string) {
	for _, word := range words {
		if host := modelHost(strings.TrimPrefix(word, "--url=")); host != "" {
			r.add(Use{Kind: ModelHost, Name: host})
		}
	}
}
