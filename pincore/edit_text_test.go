package pincore_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore"
)

func TestARemovedLineTakesItsComment(t *testing.T) {
	const header, next = "[harness.a] # a\n# above\n", "quiet = true # stays\n"
	remove := pincore.Change{Key: "args", Value: "x", Operation: pincore.RemoveItems}
	for _, c := range []struct {
		before  string
		changes []pincore.Change
		after   string
	}{
		{"workdir = '/' # gone\n", []pincore.Change{assign("workdir", nil)}, ""},
		{"args = [\n  # gone\n  'x', # gone\n] # gone\n", []pincore.Change{assign("args", nil)}, ""},
		{"args = [\n  'x', # gone\n  'y', # y\n]\n", []pincore.Change{remove}, "args = [\n  'y', # y\n]\n"},
		{"args = ['x', 'y'] # both\n", []pincore.Change{remove}, "args = ['y'] # both\n"},
		{
			"workdir = '/' # gone\n# timeout = '1m'\nmodel = 'm' # gone\n",
			[]pincore.Change{assign("workdir", nil), assign("model", nil)},
			"# timeout = '1m'\n",
		},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			save := strings.NewReplacer("\n", newline).Replace
			if got := changed(t, save(header+c.before+next), c.changes...); got != save(header+c.after+next) {
				t.Errorf("%q became %q", c.before, got)
			}
		}
	}
}

func TestAMultilineStringStaysOne(t *testing.T) {
	// In this table, ¶ is a line break.
	for _, c := range []struct{ before, value, after string }{
		{`"""¶Say "hi".¶Then stop.¶"""`, `Say "hi"!¶Then stop.¶`, `"""¶Say "hi"!¶Then stop.¶"""`},
		{`"""¶one \¶  two"""`, "one twos", `"""¶one \¶  twos"""`},
		{`'''¶C:\a¶'''`, `C:\a\b¶more¶`, `'''¶C:\a\b¶more¶'''`},
		{`'''¶a¶'''`, `a''' \ """¶`, `"""¶a''' \\ ""\"¶"""`},
		{`"""a"""`, "¶a", `"""¶¶a"""`},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			save := func(value string) string {
				return strings.ReplaceAll("[harness.a]¶prompt = "+value+"¶", "¶", newline)
			}
			got := changed(t, save(c.before), assign("prompt", strings.ReplaceAll(c.value, "¶", "\n")))
			if got != save(c.after) {
				t.Errorf("%q became %q", c.before, got)
			}
		}
	}
}

func TestAnyTextReadsBackFromAMultilineString(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	pieces := []string{`"`, `"`, "'", `\`, "\n", "n", " ", "é", "\t", "\x01", "\r."}
	for _, literal := range []string{`"""a"""`, `'''a'''`, `"""\u00e9"""`} {
		for range 300 {
			var value strings.Builder
			for range random.IntN(8) {
				value.WriteString(pieces[random.IntN(len(pieces))])
			}
			after := changed(t, "[harness.a]\nprompt = "+literal+"\n", assign("prompt", value.String()))
			if got := checkGlobal(after).Value("a", "prompt"); got != value.String() {
				t.Fatalf("%q reads back as %q from %q", value.String(), got, after)
			}
		}
	}
}
