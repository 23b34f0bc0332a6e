package format

import "unicode"

// wide holds the main ranges of characters that take two columns: East Asian scripts and emoji.
// Full tables would add more to the WebAssembly module than the formatter itself.
var wide = &unicode.RangeTable{
	R16: []unicode.Range16{
		{Lo: 0x1100, Hi: 0x115f, Stride: 1},
		{Lo: 0x2e80, Hi: 0xa4cf, Stride: 1},
		{Lo: 0xac00, Hi: 0xd7a3, Stride: 1},
		{Lo: 0xf900, Hi: 0xfaff, Stride: 1},
		{Lo: 0xfe30, Hi: 0xfe6f, Stride: 1},
		{Lo: 0xff01, Hi: 0xff60, Stride: 1},
	},
	R32: []unicode.Range32{{Lo: 0x1f300, Hi: 0x1faff, Stride: 1}, {Lo: 0x20000, Hi: 0x3fffd, Stride: 1}},
}

// advance returns the column that text ends at, if it starts at column.
func advance(column int, text string, tab int) int {
	for _, r := range text {
		switch {
		case r == '\n':
			column = 0
		case r == '\t':
			column += tab - column%tab
		case r <= unicode.MaxASCII:
			column++
		case unicode.Is(wide, r):
			column += 2
		case !unicode.Is(unicode.Mn, r):
			column++
		}
	}
	return column
}
