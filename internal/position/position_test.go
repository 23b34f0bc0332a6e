package position

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestPosition(t *testing.T) {
	const text = "a😀é\r\nb\rc\n\xffz"
	for _, c := range []struct{ offset, line, utf16, points int }{
		{-5, 0, 0, 0},
		{1, 0, 1, 1},
		{3, 0, 1, 1}, // inside the emoji
		{5, 0, 3, 2},
		{7, 0, 4, 3},
		{8, 0, 4, 3}, // between CR and LF
		{9, 1, 0, 0},
		{11, 2, 0, 0},
		{14, 3, 1, 1},
		{99, 3, 2, 2},
	} {
		for unit, want := range map[Unit]int{UTF16: c.utf16, CodePoints: c.points} {
			if line, column := NewIndex(text).Position(c.offset, unit); line != c.line || column != want {
				t.Errorf("offset %d, unit %d: got %d:%d, want %d:%d", c.offset, unit, line, column, c.line, want)
			}
		}
	}
}

func TestOffset(t *testing.T) {
	index := NewIndex("a😀b\r\nc")
	for _, c := range []struct{ line, column, want int }{
		{0, 1, 1},
		{0, 2, 1}, // inside the surrogate pair
		{0, 3, 5},
		{0, 99, 6},
		{1, 0, 8},
		{7, 0, 9},
		{-1, -1, 0},
	} {
		if got := index.Offset(c.line, c.column, UTF16); got != c.want {
			t.Errorf("%d:%d: got %d, want %d", c.line, c.column, got, c.want)
		}
	}
}

func TestByteOrderMark(t *testing.T) {
	const text = "\uFEFFab"
	if _, column := NewIndex(text).Position(4, UTF16); column != 2 {
		t.Errorf("in a buffer: column %d, want 2", column)
	}
	if _, column := NewFileIndex(text).Position(4, UTF16); column != 1 {
		t.Errorf("in a file: column %d, want 1", column)
	}
}

func TestEditedIndexEqualsFreshIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "bc", "\n", "\r", "\r\n", "😀", "日", "\x80"}
	index := NewIndex("")
	for range 20_000 {
		var inserted strings.Builder
		for range random.IntN(4) {
			inserted.WriteString(pieces[random.IntN(len(pieces))])
		}
		size := len(index.Text())
		start := random.IntN(size + 1)
		index.Replace(start, min(size, start+random.IntN(9)), inserted.String())

		text := index.Text()
		if want := NewIndex(text).starts; !slices.Equal(index.starts, want) {
			t.Fatalf("%q: starts %v, want %v", text, index.starts, want)
		}
		for range 3 {
			offset := random.IntN(len(text) + 1)
			line, column := index.Position(offset, UTF16)
			if wantLine, want := NewIndex(text).Position(offset, UTF16); line != wantLine || column != want {
				t.Fatalf("%q at %d: got %d:%d, want %d:%d", text, offset, line, column, wantLine, want)
			}
			if back := index.Offset(line, column, UTF16); back > offset || back <= offset-4 {
				t.Fatalf("%q: offset %d came back as %d", text, offset, back)
			}
		}
	}
}
