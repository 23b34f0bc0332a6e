package gotemplate

import (
	"hash/maphash"
	"strconv"
	"strings"
)

// Outline says on what each piece of a template depends, so that two versions can be compared by their text.
// It never works out what an action does.
type Outline struct {
	*Template
	// steps has one entry for each of the Actions.
	steps []Step
	// givers lists, for a variable or a define, the steps that give it a value.
	givers map[string][]int
}

// Step is an action, or a whole define.
type Step struct {
	Action
	// Text has the same spacing however the action is written. It is "" for a comment.
	Text string
	// Parts holds the names of the defines and files that it may include.
	Parts []string
	// Basis is a digest of the code, of the conditions around it, and of its place among the assignments that it needs.
	Basis string

	// keyword is the first word.
	keyword string
	// uses and gives hold variables, names of defines, and anyData.
	uses, gives []string
	// within is the step that starts the arm around this one or, for an else, the arm before it. It is -1 for none.
	within int
	// jumps holds the break and continue steps of a range.
	jumps []int
	// The text that follows lies in the arm that this step starts, at this depth, and under this condition.
	arm, depth int
	condition  string
}

var digestSeed = maphash.MakeSeed()

// Digest returns a short text that is the same for the same parts, within one run of the program.
func Digest(parts ...string) string {
	var hash maphash.Hash
	hash.SetSeed(digestSeed)
	for _, part := range parts {
		maphash.WriteComparable(&hash, part)
	}
	return strconv.FormatUint(hash.Sum64(), 36)
}

// outliner goes through the actions once.
type outliner struct {
	*Outline
	open []scope
	// versions counts how often each variable has changed, and jumped stands for the jumps so far in the open loops.
	versions map[string]int
	jumped   string
}

// scope is an open block, or the whole template.
type scope struct {
	// start and arm are steps, and loop is the start of the nearest range. Each is -1 for none.
	start, arm, loop int
	condition        string
	jumpedBefore     string
	assigned         []string
}

// Outline reads the actions again.
func (t *Template) Outline() *Outline {
	o := outliner{
		Outline:  &Outline{Template: t, steps: make([]Step, len(t.Actions)), givers: map[string][]int{}},
		open:     []scope{{start: -1, arm: -1, loop: -1}},
		versions: map[string]int{},
	}
	for i := range t.Actions {
		o.add(i)
	}
	return o.Outline
}

func (o *outliner) innermost() *scope { return &o.open[len(o.open)-1] }

func (o *outliner) add(i int) {
	step, around := &o.steps[i], o.innermost()
	*step = o.stepOf(o.Actions[i])
	step.within = around.arm
	parts := []string{step.Text, around.condition, o.jumped}
	for _, name := range step.uses {
		parts = append(parts, strconv.Itoa(o.versions[name]))
	}
	step.Basis = Digest(parts...)

	switch {
	case step.Kind == Open:
		inner := scope{start: i, arm: i, loop: around.loop, condition: step.Basis, jumpedBefore: o.jumped}
		if step.keyword == "range" {
			inner.loop = i
		}
		o.open = append(o.open, inner)
	case step.Kind == Else && around.start >= 0:
		o.endArm()
		around.arm, around.condition = i, step.Basis
	case step.Kind == End && around.start >= 0:
		o.endArm()
		o.endBlock(i)
	case step.isJump() && around.loop >= 0:
		o.steps[around.loop].jumps = append(o.steps[around.loop].jumps, i)
		o.jumped = step.Basis
	}
	around = o.innermost()
	for _, name := range step.gives {
		o.givers[name] = append(o.givers[name], i)
		o.versions[name]++
		around.assigned = append(around.assigned, name)
	}
	step.arm, step.depth, step.condition = around.arm, len(o.open)-1, around.condition+o.jumped
}

// endArm counts the end of a variable's scope as a change of it.
func (o *outliner) endArm() {
	for _, name := range o.innermost().assigned {
		o.versions[name]++
	}
	o.innermost().assigned = nil
}

func (o *outliner) endBlock(end int) {
	closed := *o.innermost()
	o.open = o.open[:len(o.open)-1]
	switch start := &o.steps[closed.start]; start.keyword {
	case "range":
		o.jumped = closed.jumpedBefore
	case "define":
		start.End = o.steps[end].End
		start.Text = withPlainLineEnds(o.text[start.Start:start.End])
	}
}

func withPlainLineEnds(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
