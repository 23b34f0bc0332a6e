package gotemplate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// reader goes through a template's text once, and builds its blocks.
type reader struct {
	*Template
	tree *syntax.Tree
	// top holds what is outside every block, and open lists the blocks around the text that is being read.
	top  arm
	open []*openBlock

	// earlierMeanings holds those of an earlier version of the template, which spare most calls of the parser.
	earlierMeanings map[string]*meaning
	// declared counts the live declarations of each variable, and assigned all that gave it a value.
	declared, assigned map[string]int
	// ids numbers the distinct conditions and outputs. outcomes holds the conditions that are settled, by id.
	ids       map[string]int
	outcomes  []outcome
	branchIDs map[branchKey]syntax.Branch

	hasBrokenAction bool
	// unmatched holds the errors about else and end, which a broken action may be the cause of.
	unmatched  []diag.Diagnostic
	code, work int
}

func newReader(t *Template, tree, earlier *syntax.Tree) *reader {
	r := &reader{Template: t, tree: tree, declared: map[string]int{"$": 1}, assigned: map[string]int{}}
	if earlier != nil && earlier.Template != nil {
		r.earlierMeanings = earlier.Template.(*Template).meanings
	}
	count := len(r.earlierMeanings)
	t.meanings = make(map[string]*meaning, count)
	r.ids, r.branchIDs = make(map[string]int, count), make(map[branchKey]syntax.Branch, count)
	always := r.idOf(alwaysTrue)
	r.outcomes[always] = isTrue
	return r
}

func (r *reader) read() {
	var directives []diag.Range
	directives, r.delimiters = readDirectives(r.text)
	count := min(strings.Count(r.text, r.delimiters.left), maxActions)
	r.Actions, r.branches = make([]Action, 0, count), slices.Grow(r.branches, count)
	r.top.items = make([]item, 0, count+1)
	for offset := 0; !r.tree.Refused; {
		for len(directives) > 0 && directives[0].Start < offset {
			directives = directives[1:]
		}
		end := len(r.text)
		if len(directives) > 0 {
			end = directives[0].Start
		}
		action := Action{Range: diag.Range{Start: end}}
		switch length := strings.Index(r.text[offset:end], r.delimiters.left); {
		case length >= 0:
			action = r.readAction(offset + length)
		case len(directives) > 0:
			action = Action{Range: directives[0], Kind: Silent}
			r.addTextBefore(action)
		default:
			r.addTextBefore(action)
			r.closeBlocks()
			return
		}
		action.after = r.current().branch
		r.Actions = append(r.Actions, action)
		offset = action.End
	}
}

// addTextBefore adds the literal text from the last action up to the next one.
func (r *reader) addTextBefore(next Action) {
	if at := r.textBetween(r.action(len(r.Actions)-1), next); at.Start < at.End {
		r.add(item{source: at, text: r.tree.Slice(at)})
	}
}

// readAction adds the action at start, and the text before it.
func (r *reader) readAction(start int) Action {
	s := r.scanAction(start, len(r.text))
	if r.tree.Refused {
		return s.Action
	}
	m := r.meaningOf(s)
	if !s.isClosed || m.mistake != "" && strings.Contains(r.tree.Slice(s.Range), "\n") && !r.endsLine(s) {
		s = r.halfTyped(start)
		m = r.meaningOf(s)
	}
	r.addTextBefore(s.Action)

	switch written := r.tree.Slice(s.Range); {
	case m.isPlaceholder && written == "{{"+r.tree.Slice(s.code)+"}}":
		r.reportPlaceholder(s.Range)
		m = meaning{kind: Constant, text: written}
	case !s.isClosed:
		r.reportBroken(&s, "this action is never closed", "end it with "+r.delimiters.right)
	case m.mistake != "":
		r.reportBroken(&s, "this action does not parse: "+m.mistake,
			"correct it, or write "+r.escaped(r.delimiters.left)+" where the text is meant as it stands")
	}
	if s.Broken {
		m = guessMeaning(m, r.tree.Slice(s.code))
	}
	s.Kind = m.kind
	r.apply(s, m)
	return s.Action
}

// endsLine tells an action of several lines from one that is not closed, and runs on into a later TOML string.
func (r *reader) endsLine(s scanned) bool {
	return r.tree.LineEnd(s.End) == s.End && !strings.Contains(r.tree.Slice(s.code), " = ")
}

func (r *reader) meaningOf(s scanned) meaning {
	if s.isComment {
		return meaning{kind: Silent}
	}
	code := r.codeOf(s)
	m := r.meanings[code]
	if m == nil {
		m = r.earlierMeanings[code]
		if m == nil {
			m = new(understand(code))
		}
		r.meanings[code] = m
	}
	return *m
}

// codeOf is an action's code, with $ for each variable.
func (r *reader) codeOf(s scanned) string {
	if s.variables == nil {
		return r.tree.Slice(s.code)
	}
	var code strings.Builder
	done := s.code.Start
	for _, variable := range s.variables {
		code.WriteString(r.text[done:min(variable.Start+len("$"), s.code.End)])
		done = min(variable.End, s.code.End)
	}
	code.WriteString(r.text[done:s.code.End])
	return code.String()
}

// guessMeaning gives a broken action the part that it was most likely meant to play.
func guessMeaning(m meaning, code string) meaning {
	word, _ := cutWord(code)
	switch {
	case m.kind >= Open:
		return meaning{kind: m.kind, keyword: m.keyword}
	case m.kind == Silent || strings.Contains(code, ":="):
		return meaning{kind: Silent}
	case word == "el" || word == "els":
		return meaning{kind: Else}
	case word == "en":
		return meaning{kind: End}
	}
	return meaning{kind: Output}
}

func (r *reader) reportBroken(s *scanned, message, help string) {
	s.Broken, r.hasBrokenAction = true, true
	r.tree.AddError(diag.Diagnostic{Code: diag.TemplateSyntax, Range: s.Range, Message: message, Help: help})
}

func (r *reader) reportPlaceholder(at diag.Range) {
	escape := diag.Edit{Range: at, Text: r.escaped(r.tree.Slice(at))}
	r.tree.AddError(diag.Diagnostic{
		Code: diag.UnescapedPlaceholder, Range: at,
		Message: "this is one of the daemon's placeholders, but the template reads it as an action, and fails",
		Help:    "write " + syntax.Clip(escape.Text) + ", which renders to the placeholder",
		Fixes:   []diag.Fix{{Title: "Escape the placeholder", Confidence: diag.Certain, Edits: []diag.Edit{escape}}},
	})
}

// spend counts bytes that are read, and refuses the file at a limit. It reports whether the work may go on.
func (r *reader) spend(bytes, offset int) bool {
	r.work += bytes
	at := diag.Range{Start: offset, End: offset}
	switch {
	case len(r.Actions) >= maxActions && offset > 0:
		refuse(r.tree, at, fmt.Sprintf("this passes the limit of %d actions in a template", maxActions))
	case r.code > maxCode:
		refuse(r.tree, at, fmt.Sprintf("the actions hold more than the limit of %d MiB of code", maxCode>>20))
	case r.work > MaxWork:
		RefuseWork(r.tree, at)
	}
	return !r.tree.Refused
}

// RefuseWork refuses a template that is past [MaxWork].
func RefuseWork(tree *syntax.Tree, at diag.Range) {
	const reason = "to read every branch of this template takes more than the limit of %d MiB"
	refuse(tree, at, fmt.Sprintf(reason, MaxWork>>20))
}

func refuse(tree *syntax.Tree, at diag.Range, reason string) {
	tree.Refuse(diag.LimitExceeded, at, reason+", so the file was not checked", "split it into drop-ins")
}
