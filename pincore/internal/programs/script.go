package programs

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/pin-lsp/pin-lsp/pincore/shallow"
)

const (
	// maxScript is the longest shell text that is read, in bytes.
	maxScript = 64 << 10
	// maxTreeDepth bounds the walk. A chain such as `a && b && c` gets deeper with each link.
	maxTreeDepth = 500
	// maxRemembered is the longest value that is put in place of its variable.
	maxRemembered = 256
)

// The reasons why a shell text is not read. Each follows the name of the text.
var (
	errTooLong  = errors.New("is over the limit of 64 KiB of shell text")
	errTooDeep  = errors.New("is nested too deeply to be read")
	errNotShell = errors.New("is not valid for a shell")
)

// Script is all that a shell text may do, whichever of its branches run.
type Script struct {
	// Commands holds the words of each simple command, without quotes. What is known only at run time starts with $.
	Commands [][]string
	// Assignments are written as NAME=value.
	Assignments []string
	// inputs are the here-documents and here-strings.
	inputs []string
	// values holds what each variable was last given.
	values map[string]string
}

// ParseScript reads a text for Bash, or for sh.
func ParseScript(text string) (*Script, error) {
	if len(text) > maxScript {
		return nil, errTooLong
	}
	input := shallow.NewReader(text)
	file, err := syntax.NewParser().Parse(input, "")
	if input.TooDeep {
		return nil, errTooDeep
	} else if err != nil {
		return nil, errNotShell // The parser's message may quote a secret.
	}
	script, depth := &Script{values: map[string]string{}}, 0
	syntax.Walk(file, func(node syntax.Node) bool {
		switch {
		case node == nil:
			depth--
		case depth == maxTreeDepth:
			err = errTooDeep
			return false
		default:
			depth++
			script.add(node)
		}
		return true
	})
	return script, err
}

func (s *Script) add(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.CallExpr:
		var words []string
		for _, word := range node.Args {
			words = append(words, s.text(word))
		}
		if words != nil {
			s.Commands = append(s.Commands, words)
		}
	case *syntax.Assign:
		if node.Name != nil && node.Value != nil {
			value := s.text(node.Value)
			s.Assignments = append(s.Assignments, node.Name.Value+"="+value)
			s.remember(node.Name.Value, value)
		} else if node.Name != nil && node.Array != nil && len(node.Array.Elems) > 0 {
			s.remember(node.Name.Value, s.text(node.Array.Elems[0].Value))
		}
	case *syntax.WordIter:
		for _, item := range node.Items {
			if value := s.text(item); agentNamed(value) != "" {
				s.remember(node.Name.Value, value)
			}
		}
	case *syntax.Redirect:
		if node.Hdoc != nil {
			s.inputs = append(s.inputs, s.text(node.Hdoc))
		} else if node.Op == syntax.WordHdoc {
			s.inputs = append(s.inputs, s.text(node.Word))
		}
	}
}

func (s *Script) remember(name, value string) {
	if len(value) <= maxRemembered {
		s.values[name] = value
	}
}

func (s *Script) text(word *syntax.Word) string {
	if word == nil {
		return ""
	}
	var text strings.Builder
	s.write(&text, word.Parts)
	return text.String()
}

// unescape removes the backslashes that only stop an alias, or join two words.
var unescape = strings.NewReplacer(`\\`, `\`, `\`, "")

func (s *Script) write(text *strings.Builder, parts []syntax.WordPart) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape.Replace(part.Value))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			s.write(text, part.Parts)
		case *syntax.ParamExp:
			text.WriteString(s.variable(part))
		case *syntax.CmdSubst:
			text.WriteString(s.output(part))
		default:
			text.WriteString("$")
		}
	}
}

// variable returns the value that the script itself gives a variable, or else its default or its name.
func (s *Script) variable(use *syntax.ParamExp) string {
	if use.Param == nil {
		return "$"
	}
	if value, isKnown := s.values[use.Param.Value]; isKnown {
		return value
	}
	if use.Exp != nil && use.Exp.Word != nil && use.Exp.Word.Lit() != "" {
		return "$/" + use.Exp.Word.Lit()
	}
	return "$" + use.Param.Value
}

// output knows that $(which NAME) is a path that ends in NAME.
func (s *Script) output(use *syntax.CmdSubst) string {
	if len(use.Stmts) == 0 {
		return "$"
	}
	call, isCall := use.Stmts[0].Cmd.(*syntax.CallExpr)
	if !isCall || len(call.Args) < 2 || !slices.Contains(pathFinders, call.Args[0].Lit()) {
		return "$"
	}
	return "$/" + call.Args[len(call.Args)-1].Lit()
}
