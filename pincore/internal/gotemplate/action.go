package gotemplate

import (
	"slices"
	"strconv"
	"strings"
	"text/template/parse"

	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
)

// meaning is what the code of an action says, wherever it stands.
type meaning struct {
	kind Kind
	// keyword is if, with, range, define or block, also after an else.
	keyword string
	// text is what a Constant writes, or the condition of a block, or the pipeline of an Output.
	text string
	// negated says that the block is entered when its condition is false.
	negated bool
	isHome  bool
	form    form
	// leaves says that the action skips the rest of a loop's body.
	leaves bool
	// fails says that the action ends the rendering, so that no file is written.
	fails bool
	// isPlaceholder says that the code, between two pairs of braces, is one of the daemon's placeholders.
	isPlaceholder bool
	// mistake says why the code does not parse.
	mistake string
}

// alwaysTrue is the text of a condition that is a constant. A false one is this, negated.
const alwaysTrue = "true"

var blockKeywords = []string{"if", "with", "range", "define", "block"}

// cutWord returns the first word of code, and the rest.
func cutWord(code string) (word, rest string) {
	code = strings.TrimLeft(code, space)
	rest = strings.TrimLeftFunc(code, isWordRune)
	return code[:len(code)-len(rest)], rest
}

// understand parses the code of one action, in the least text that makes it a whole template.
// Every variable in code must be written as $, since the parser sees no earlier action.
func understand(code string) meaning {
	m := meaning{isPlaceholder: grammar.IsPlaceholder("{{" + code + "}}")}
	before, after := "", ""
	switch word, rest := cutWord(code); {
	case slices.Contains(blockKeywords, word):
		m.kind, m.keyword, after = Open, word, "{{end}}"
	case word == "else":
		m.kind, before, after = Else, "{{if 0}}", "{{end}}"
		m.keyword, _ = cutWord(rest)
		if m.keyword == "with" {
			before = "{{with 0}}"
		}
	case word == "end":
		m.kind, before = End, "{{if 0}}"
	case word == "break", word == "continue":
		m.kind, before, after = Silent, "{{range 0}}", "{{end}}"
		m.leaves = true
	case word == "template":
		m.form = wholePart
	}
	tree := parse.New("")
	tree.Mode = parse.SkipFuncCheck
	_, err := tree.Parse(before+"{{"+code+"}}"+after, "", "", map[string]*parse.Tree{})
	if err != nil {
		m.mistake = reasonOf(err)
		return m
	}
	if len(tree.Root.Nodes) == 0 {
		return m
	}
	node := tree.Root.Nodes[0]
	if m.kind == Else && m.keyword != "" {
		node = branchNode(node).ElseList.Nodes[0]
	}
	if block := branchNode(node); block != nil && (m.keyword == "if" || m.keyword == "with") {
		m.text, m.negated = conditionOf(block.Pipe)
	}
	if action, ok := node.(*parse.ActionNode); ok {
		m.readOutput(action.Pipe)
	}
	return m
}

// reasonOf leaves out the position, and any text that the parser quotes, which may be a secret.
func reasonOf(err error) string {
	const prefix = len("template: :")
	_, reason, _ := strings.Cut(err.Error()[prefix:], ": ")
	if strings.HasPrefix(reason, "unexpected ") {
		if place := strings.LastIndex(reason, " in "); place >= 0 && !strings.ContainsAny(reason[place:], "\"'`") {
			return "it has unexpected text"
		}
	}
	if quoted := strings.IndexAny(reason, "\"'`:"); quoted >= 0 {
		reason = reason[:quoted]
	}
	return strings.TrimSpace(reason)
}

func branchNode(node parse.Node) *parse.BranchNode {
	switch node := node.(type) {
	case *parse.IfNode:
		return &node.BranchNode
	case *parse.WithNode:
		return &node.BranchNode
	}
	return nil
}

// conditionOf writes a pipeline in one form, so that `not .a` and `ne .a 1` are seen as the opposites
// of `.a` and `eq .a 1`.
func conditionOf(pipe *parse.PipeNode) (text string, negated bool) {
	if len(pipe.Cmds) != 1 {
		return pipe.String(), false
	}
	arguments := pipe.Cmds[0].Args
	for len(arguments) == 2 && isFunction(arguments[0], "not") {
		arguments, negated = arguments[1:], !negated
	}
	switch first := arguments[0].(type) {
	case *parse.PipeNode:
		if len(arguments) == 1 {
			text, inverted := conditionOf(first)
			return text, negated != inverted
		}
	case *parse.BoolNode:
		return alwaysTrue, negated == first.True
	case *parse.StringNode:
		return alwaysTrue, negated == (first.Text != "")
	case *parse.NumberNode:
		return alwaysTrue, negated == (first.Float64 != 0)
	}
	words := make([]string, len(arguments))
	for i, argument := range arguments {
		words[i] = argument.String()
		if _, isPipe := argument.(*parse.PipeNode); isPipe {
			words[i] = "(" + words[i] + ")"
		}
	}
	if len(words) == 3 && words[0] == "ne" {
		words[0], negated = "eq", !negated
	}
	return strings.Join(words, " "), negated
}

func isFunction(node parse.Node, names ...string) bool {
	identifier, ok := node.(*parse.IdentifierNode)
	return ok && slices.Contains(names, identifier.Ident)
}

func (m *meaning) readOutput(pipe *parse.PipeNode) {
	if len(pipe.Decl) > 0 {
		m.kind = Silent
		return
	}
	m.text = pipe.String()
	m.isHome = strings.TrimPrefix(m.text, "$") == ".chezmoi.homeDir"
	m.form = formOf(pipe.Cmds[len(pipe.Cmds)-1])
	last := pipe.Cmds[len(pipe.Cmds)-1].Args[0]
	m.fails = isFunction(last, "fail")
	if isFunction(last, "warnf", "debugf") {
		m.kind = Silent
	}
	if len(pipe.Cmds) != 1 || len(pipe.Cmds[0].Args) != 1 {
		return
	}
	switch constant := pipe.Cmds[0].Args[0].(type) {
	case *parse.StringNode:
		m.kind, m.text = Constant, constant.Text
	case *parse.BoolNode:
		m.kind = Constant
	case *parse.NumberNode:
		if constant.IsInt && constant.Text == strconv.FormatInt(constant.Int64, 10) {
			m.kind = Constant
		}
	}
}

// escaped is the action that writes text.
func (t *Template) escaped(text string) string {
	return t.delimiters.left + " " + strconv.Quote(text) + " " + t.delimiters.right
}
