package grammar

import (
	"strings"
	"testing"
	"unicode/utf8"
)

// fault describes a refusal: marked is the input with the offending bytes
// between « and », and fixed is the input after the fix, if there is one.
type fault struct{ marked, reason, fixed string }

func errorOf[T any](parse func(string) (T, *Error)) func(string) *Error {
	return func(text string) *Error {
		_, err := parse(text)
		return err
	}
}

func applyFix(text string, err *Error) string {
	if !err.HasReplacement {
		return ""
	}
	return text[:err.Start] + err.Replacement + text[err.End:]
}

func wantValid(t *testing.T, check func(string) *Error, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if err := check(text); err != nil {
			t.Errorf("%q was refused: %s", text, err.Reason)
		}
	}
}

func wantFaults(t *testing.T, check func(string) *Error, faults []fault) {
	t.Helper()
	for _, want := range faults {
		text := strings.NewReplacer("«", "", "»", "").Replace(want.marked)
		err := check(text)
		if err == nil {
			t.Errorf("%q was accepted", text)
			continue
		}
		wantWellFormed(t, text, err)
		marked := text[:err.Start] + "«" + text[err.Start:err.End] + "»" + text[err.End:]
		if marked != want.marked || !strings.Contains(err.Reason, want.reason) || applyFix(text, err) != want.fixed {
			t.Errorf("got %q, want %q", fault{marked, err.Reason, applyFix(text, err)}, want)
		}
		if err.HasReplacement {
			wantValid(t, check, applyFix(text, err))
		}
	}
}

// wantWellFormed holds for every error on every input.
func wantWellFormed(t *testing.T, text string, err *Error) {
	t.Helper()
	if err == nil {
		return
	}
	if err.Start < 0 || err.Start > err.End || err.End > len(text) {
		t.Fatalf("%q: span %d-%d is out of bounds", text, err.Start, err.End)
	}
	if utf8.ValidString(text) && !utf8.ValidString(text[err.Start:err.End]) {
		t.Errorf("%q: span %d-%d splits a character", text, err.Start, err.End)
	}
	message := err.Reason + err.Help
	if err.Reason == "" || err.Help == "" || len(message) > 1500 || strings.ContainsAny(message, "\n\r\x1b") {
		t.Errorf("%q: bad message %q / %q", text, err.Reason, err.Help)
	}
}
