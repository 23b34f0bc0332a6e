package gotemplate

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// stepBefore returns the last action before offset. If there is none, it returns one outside every block.
func (o *Outline) stepBefore(offset int) Step {
	if count := o.countBefore(offset); count > 0 {
		return o.steps[count-1]
	}
	return Step{arm: -1}
}

// Condition stands for all that must hold for the text at offset to be rendered. It is "" if that is nothing.
func (o *Outline) Condition(offset int) string { return o.stepBefore(offset).condition }

// Basis stands for a range: where two versions have the same one, the same data gives the same text there.
func (o *Outline) Basis(at diag.Range) string { return Digest(o.Words(at)...) }

// Words has the basis of each action in a range that writes or assigns, and each word of literal text with its condition.
func (o *Outline) Words(at diag.Range) []string {
	var words []string
	addText := func(end int) {
		condition := o.Condition(at.Start)
		for word := range strings.FieldsSeq(o.text[at.Start:max(at.Start, end)]) {
			words = append(words, condition, word)
		}
	}
	for _, i := range o.appendStepsIn(nil, at) {
		addText(o.Actions[i].Start)
		if step := &o.steps[i]; step.Kind < Open && step.Text != "" {
			words = append(words, step.Basis)
		}
		at.Start = min(o.Actions[i].End, at.End)
	}
	addText(at.End)
	return words
}

// Blocks lists the actions that start with the word block. Another file may define their text anew.
func (o *Outline) Blocks() []diag.Range {
	var found []diag.Range
	for _, step := range o.steps {
		if step.keyword == "block" {
			found = append(found, step.Range)
		}
	}
	return found
}

// TextOutsideBlock lists the pieces of literal text in a range that lie after the arm in which the range starts.
func (o *Outline) TextOutsideBlock(at diag.Range) []diag.Range {
	var pieces []diag.Range
	depth, isOutside := o.stepBefore(at.Start).depth, false
	for i := o.countBefore(at.Start); i < len(o.Actions) && o.Actions[i].Start < at.End; i++ {
		step := &o.steps[i]
		if step.keyword == "define" {
			i = o.countBefore(step.End) - 1
		}
		isOutside = isOutside || step.depth < depth || step.Kind == Else && step.depth == depth
		piece := diag.Range{Start: step.End, End: min(at.End, o.action(i+1).Start)}
		if isOutside && piece.Start < piece.End {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// Bearing lists in text order the steps on which some ranges depend: those in them, the blocks around them, and
// whatever gives a value to a name that those use. Steps within a define are part of that one.
func (o *Outline) Bearing(ranges []diag.Range) []Step {
	var pending []int
	for _, at := range WithoutOverlap(ranges) {
		pending = append(pending, o.stepBefore(at.Start).arm)
		pending = o.appendStepsIn(pending, at)
	}
	bears, isFollowed := make([]bool, len(o.steps)), map[string]bool{}
	for len(pending) > 0 {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if i < 0 || bears[i] {
			continue
		}
		bears[i] = true
		step := &o.steps[i]
		pending = append(append(pending, step.within), step.jumps...)
		if step.keyword == "define" {
			pending = o.appendStepsIn(pending, step.Range)
		}
		for _, name := range step.uses {
			if !isFollowed[name] {
				isFollowed[name] = true
				pending = append(pending, o.givers[name]...)
			}
		}
	}
	var found []Step
	for i, step := range o.steps {
		last := len(found) - 1
		switch {
		case !bears[i] || step.Kind == End || step.Kind == Constant || step.Text == "" || step.Text == "else":
		case last >= 0 && step.Start < found[last].End:
			found[last].Parts = append(found[last].Parts, step.Parts...)
		default:
			found = append(found, step)
		}
	}
	return found
}

func (o *Outline) appendStepsIn(steps []int, at diag.Range) []int {
	for i := o.countBefore(at.Start); i < len(o.Actions) && o.Actions[i].Start < at.End; i++ {
		steps = append(steps, i)
	}
	return steps
}

// UnknownLines lists the actions that stand alone on a line, if the template may write any keys and tables.
func (t *Template) UnknownLines() []diag.Range {
	if t == nil || !t.MayAddTables {
		return nil
	}
	var lines []diag.Range
	for _, action := range t.Actions {
		if action.Kind == Output && t.standsAlone(action) {
			lines = append(lines, action.Range)
		}
	}
	return lines
}
