package schema

import (
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

const (
	lower  = "abcdefghijklmnopqrstuvwxyz"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
)

// The checks here never repeat the text in their reasons, since it may be a secret.
func faultIn(text, reason, help string) *grammar.Error {
	return &grammar.Error{End: len(text), Reason: reason, Help: help}
}

func parsesWith[T any](parse func(string) (T, *grammar.Error)) func(string) *grammar.Error {
	return func(text string) *grammar.Error {
		_, fault := parse(text)
		return fault
	}
}

// madeOf reports whether text starts with one of first, and goes on with first and rest.
func madeOf(text, first, rest string) bool {
	for i := range len(text) {
		if strings.IndexByte(first, text[i]) < 0 && (i == 0 || strings.IndexByte(rest, text[i]) < 0) {
			return false
		}
	}
	return text != ""
}

func notBlank(text string) *grammar.Error {
	if strings.TrimSpace(text) == "" {
		return faultIn(text, "it may not be blank", "fill it in or remove it")
	}
	return nil
}

func withoutSpace(text string, isSpace func(rune) bool) *grammar.Error {
	if strings.ContainsFunc(text, isSpace) {
		return faultIn(text, "a model id is one token, with no white space in it", "name exactly one model")
	}
	return nil
}

func oneToken(text string) *grammar.Error { return withoutSpace(text, unicode.IsSpace) }

func noGaps(text string) *grammar.Error {
	return withoutSpace(text, func(r rune) bool { return r == ' ' || r == '\t' || r == '\n' })
}

func servedID(text string) *grammar.Error {
	if text == "" {
		return notBlank(text)
	}
	return noGaps(text)
}

func priceName(text string) *grammar.Error {
	if text == "" {
		return notBlank(text)
	}
	return oneToken(text)
}

func toolName(text string) *grammar.Error {
	if strings.HasPrefix(text, "-") {
		return faultIn(text, "a tool's name may not start with -, or it would be read as a flag", "list only tools here")
	}
	return notBlank(text)
}

func noSlash(text string) *grammar.Error {
	if strings.Contains(text, "/") {
		return faultIn(text, "it may not contain /", "use - instead").Replace(strings.ReplaceAll(text, "/", "-"))
	}
	return nil
}

func sourceName(text string) *grammar.Error {
	if len(text) > 64 || !madeOf(text, lower+upper+digits, "_-") {
		return faultIn(text, "a channel or webhook is named with up to 64 ASCII letters, digits, - and _, "+
			"a letter or digit first", "choose such a name")
	}
	return nil
}

// CheckTrigger checks the form of a trimmed trigger.
func CheckTrigger(text string) *grammar.Error {
	kind, name, _ := strings.Cut(text, ".")
	if kind != "channel" && kind != "webhook" {
		return faultIn(text, "a trigger is written channel.NAME or webhook.NAME",
			"put the kind of source before its name")
	}
	if fault := sourceName(name); fault != nil {
		return faultIn(text, fault.Reason, "name one that is declared")
	}
	return nil
}

func groupName(text string) *grammar.Error {
	if len(text) > 64 || !madeOf(text, lower+digits+"._-", "") {
		return faultIn(text, "a quota group is named with 1 to 64 of a-z, 0-9, dot, - and _", "choose such a name")
	}
	return nil
}

func packageName(text string) *grammar.Error {
	if !madeOf(text, lower, digits+"-") {
		return faultIn(text, "stables and packages are named with a-z, 0-9 and -, a letter first", "choose such a name")
	}
	return nil
}

// Source is a package reference.
type Source struct{ Stable, Package, Commit string }

// ParseSource reads STABLE/PACKAGE@SHA.
func ParseSource(text string) (Source, *grammar.Error) {
	names, commit, _ := strings.Cut(text, "@")
	stable, name, _ := strings.Cut(names, "/")
	switch {
	case packageName(stable) != nil || packageName(name) != nil:
		return Source{}, faultIn(text,
			"a source is STABLE/PACKAGE@SHA, both names made of a-z, 0-9 and -, a letter first",
			"copy it from the installed package")
	case len(commit) != 40 || !madeOf(commit, digits+"abcdef", ""):
		return Source{}, faultIn(text, "a source ends in @ and a full commit hash of 40 lower-case hex digits",
			"a tag, a branch or a short hash will not do")
	}
	return Source{stable, name, commit}, nil
}

var packageSource = parsesWith(ParseSource)

func isVariable(text string) bool { return madeOf(text, lower+upper+"_", digits) }

func variableName(text string) *grammar.Error {
	if !isVariable(text) {
		return faultIn(text, "it must be the name of an environment variable, not its value",
			"write a name such as FORGE_TOKEN")
	}
	return nil
}

// References lists the names of the ${NAME} references in text.
func References(text string) []string {
	var names []string
	for _, part := range strings.Split(text, "${")[1:] {
		if name, _, closed := strings.Cut(part, "}"); closed && isVariable(name) {
			names = append(names, name)
		}
	}
	return names
}

func secretReference(text string) *grammar.Error {
	if names := References(text); len(names) == 1 && text == "${"+names[0]+"}" {
		return nil
	}
	return faultIn(text, "it must be one ${NAME} reference and nothing else",
		"move the secret into env_file, and refer to it by name")
}

// CheckAbsolute refuses a path that the daemon would have to resolve.
func CheckAbsolute(text string) *grammar.Error {
	if !strings.HasPrefix(text, "/") {
		return faultIn(text, "it must be an absolute path, and ~ is not expanded here", "start it with /")
	}
	return nil
}

func traceURL(text string) *grammar.Error {
	open := -1
	for i := range len(text) {
		switch {
		case text[i] == '{':
			open = i
		case text[i] == '}' && open >= 0:
			if text[open:i+1] != "{trace_id}" {
				fault := &grammar.Error{
					Start: open, End: i + 1,
					Reason: "the only placeholder here is {trace_id}",
					Help:   "use that, or percent-encode the braces",
				}
				if !spell.Near(text[open+1:i], "trace_id") {
					fault.OnlyIf = "if it stands for the trace's id"
				}
				return fault.Replace("{trace_id}")
			}
			open = -1
		}
	}
	return nil
}
