package syntax

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// An empty result means that the mistake has several readings, so that no fix may be preferred.
func TestPreferredFixesKeepTheMeaning(t *testing.T) {
	for text, want := range map[string]string{
		`a = C:\new\temp`:       `a = 'C:\new\temp'`,
		`a = C:\it's\new`:       `a = "C:\\it's\\new"`,
		`a = say "hi" twice`:    `a = 'say "hi" twice'`,
		`a = http://x/#top # b`: `a = "http://x/#top" # b`,
		`a = words"`:            `a = "words"`,
		`a = fix issue #12`:     ``,
		`a = word,`:             ``,
		`a = word // why`:       ``,
		`a = null`:              ``,
		`a = [run fast]`:        ``,
		`a = ture`:              `a = true`,
		`a = tree`:              `a = "tree"`,
		`a = untrue`:            `a = "untrue"`,
		`a = “don’t # stop”`:    `a = "don’t # stop"`,
		`a = [“b”, "“c”"]`:      `a = ["b", "“c”"]`,
		`a = “C:\new”`:          ``,
		`a = "C:\new\dir"`:      `a = 'C:\new\dir'`,
		`a = "\d+"`:             `a = '\d+'`,
		`a = "one\ntwo \d"`:     ``,
		`a = "C:\new\"`:         `a = 'C:\new\'`,
		`a = "C:\new`:           ``,
		`a = "word'`:            `a = "word"`,
		`a = "say 'hi'`:         `a = "say 'hi'"`,
		"a = [\n\"b,\n]":        "a = [\n\"b\",\n]",
		`a = ['it''s']`:         ``,
		`a = ["b" "c"]`:         `a = ["b", "c"]`,
		`/* why */ a = 1`:       ``,
		`/usr/bin/run`:          ``,
		`export A = "b"`:        ``,
		`max turns = 1`:         `max_turns = 1`,
		`[a.b # why`:            `[a.b] # why`,
		`[a.b]]`:                `[a.b]`,
		`a.b]`:                  `[a.b]`,
		`[a.b}`:                 `[a.b]`,
		`[a].b`:                 ``,
		"[[a.b]\n":              "[[a.b]]\n",
	} {
		mistakes := Parse(text).Errors
		if len(mistakes) != 1 {
			t.Errorf("%s: %d errors", text, len(mistakes))
			continue
		}
		got := ""
		for _, fix := range mistakes[0].Fixes {
			if fix.Confidence >= diag.Preferred {
				got = diag.Apply(text, fix.Edits)
			}
		}
		if got != want {
			t.Errorf("%s: the preferred fix gives %q, want %q", text, got, want)
		}
	}
}

// Between double quotes, the \n of a path would be a line break.
func TestHelpNamesQuotesThatKeepTheText(t *testing.T) {
	for text, want := range map[string]string{
		`a = word`:           `put it between " and "`,
		`a = C:\new\temp`:    `put it between ' and '`,
		`a = C:\new"`:        `put it between ' and '`,
		`a = say "hi" twice`: `put it between ' and '`,
		`a = C:\it's\new`:    `put it between " and ", with a \ before each \ and " in it`,
		`a = words"`:         `add the opening "`,
	} {
		if got := Parse(text).Errors[0].Help; got != want {
			t.Errorf("%s: the help is %q, want %q", text, got, want)
		}
	}
}

func TestRemovalLeavesNoHeaderDirectlyAfterAByteOrderMark(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\n[b]\n":       "\n[b]\n",
		"a = 1\r\n  [b]\r\n": "\r\n  [b]\r\n",
		"a = 1\nb = 2\n":     "b = 2\n",
		"a = 1\n\n[b]\n":     "\n[b]\n",
	} {
		tree := Parse(BOM + text)
		if got := diag.Apply(tree.Text, tree.Remove(tree.Lookup("a"))); got != BOM+want {
			t.Errorf("%q became %q", text, got)
		}
	}
}
