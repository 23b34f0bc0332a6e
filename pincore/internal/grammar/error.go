// Package grammar parses the small languages inside a config's strings:
// durations, sizes, rates, schedules, operating hours and placeholders. Each
// parser accepts exactly what the daemon does, and expects trimmed text.
package grammar

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// maxFixable is the longest text that is searched for a fix.
const maxFixable = 128

const ifMeant = "if that was meant"

// Error says where and why a text was refused.
type Error struct {
	// Start and End are the offending bytes of the text.
	Start, End int
	// Reason says what is wrong, and Help what to do.
	Reason, Help string
	// Replacement, if HasReplacement, should take the place of those bytes.
	Replacement    string
	HasReplacement bool
	// OnlyIf, if set, says when Replacement is right, as in "if minutes were meant". The user must then confirm it.
	OnlyIf string
	// Choices are replacements that differ in meaning, so that only the user can pick one.
	Choices []Choice
}

// Choice is one of several texts that may have been meant.
type Choice struct{ Text, Meaning string }

// offer records a choice.
func (e *Error) offer(text, meaning string) *Error {
	e.Choices = append(e.Choices, Choice{text, meaning})
	return e
}

// Replace records the fix.
func (e *Error) Replace(text string) *Error {
	e.Replacement, e.HasReplacement = text, true
	return e
}

// onlyIf records that the fix rests on an assumption.
func (e *Error) onlyIf(assumption string) *Error {
	e.OnlyIf = assumption
	return e
}

// suggest records the fix and makes it the help.
func (e *Error) suggest(text string) *Error {
	e.Help = "write " + quote(text)
	return e.Replace(text)
}

// guess is suggest for a fix that was found by similarity.
func (e *Error) guess(text string) *Error {
	e.Help = "did you mean " + quote(text) + "?"
	return e.Replace(text)
}

// guessAt is guess, and trusts the fix only if the text is one typo away.
func (e *Error) guessAt(written, meant string) {
	if !spell.IsTypo(written, meant) {
		e.onlyIf(ifMeant)
	}
	e.guess(meant)
}

// quote shows a user's text in a message, clipped if it is long.
func quote(text string) string {
	const maxRunes = 48
	if start := fmt.Sprintf("%.*s", maxRunes, text); start != text {
		text = start + "…"
	}
	return strconv.Quote(text)
}

// widenFix widens a fix that would only uncover the next fault, as in
// "Monday-Friday", to one that leaves the whole text valid, if there is one.
func widenFix[T any](text string, first *Error, parse func(string) (T, *Error)) *Error {
	if first == nil || len(text) > maxFixable {
		return first
	}
	const maxSteps = 8
	fixed, head, tail := text, len(text), len(text)
	assumption := ""
	for step, err := 1, first; step <= maxSteps && err.HasReplacement; step++ {
		head, tail = min(head, err.Start), min(tail, len(fixed)-err.End)
		assumption = cmp.Or(assumption, err.OnlyIf)
		fixed = fixed[:err.Start] + err.Replacement + fixed[err.End:]
		_, err = parse(fixed)
		if err != nil {
			continue
		}
		if step > 1 {
			first.Start, first.End = head, len(text)-tail
			first.suggest(fixed[head : len(fixed)-tail]).onlyIf(assumption)
		}
		break
	}
	return first
}
