package report

import (
	"flag"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func TestExcerptFitsAndPointsAtTheMark(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	pieces := []string{
		"a", " ", "\t", "語", "e\u0301", "🙂", "👩‍💻", "\x1b", "\xff", "##[", strings.Repeat("x", 150),
	}
	join := func(each []string) string { return strings.Join(each, "") }
	filler := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 60), join)
	rapid.Check(t, func(t *rapid.T) {
		before, marked := filler.Draw(t, "before"), "@"+filler.Draw(t, "marked")
		line := before + marked + filler.Draw(t, "after")
		room := rapid.IntRange(leastRoom, defaultWidth).Draw(t, "room")
		slice := func(r diag.Range) string { return line[r.Start:r.End] }

		mark := diag.Range{Start: len(before), End: len(before) + len(marked)}
		s, _ := excerpt(slice, diag.Range{End: len(line)}, mark, room)
		lead, _, shown := strings.Cut(s.text, "@")
		width := uniseg.StringWidth(s.text)
		if !shown || width > room || uniseg.StringWidth(lead) != s.indent || s.indent+s.length > width {
			t.Fatalf("%+v in %d columns", s, room)
		}
		whole := visible(line)
		if uniseg.StringWidth(whole) <= room && (s.text != whole || s.length != uniseg.StringWidth(visible(marked))) {
			t.Fatalf("%+v does not show all of a line that fits", s)
		}
	})
}
