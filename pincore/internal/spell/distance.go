package spell

import "bytes"

// pattern is a word prepared for measuring its distance to others.
type pattern struct {
	word []byte
	// places has, for each byte, a bit for each position of it in word.
	places [256]uint64
}

func newPattern(word []byte) *pattern {
	p := &pattern{word: word}
	for i, b := range word[:min(len(word), maxFuzzy)] {
		p.places[b] |= 1 << i
	}
	return p
}

// distance counts the insertions, deletions, substitutions and swaps of
// neighbours that lead to other, by Hyyrö's bit-vector algorithm: each word
// below holds one column of the usual table, as differences between cells.
func (p *pattern) distance(other []byte) int {
	if len(p.word) > maxFuzzy {
		if bytes.Equal(p.word, other) {
			return 0
		}
		return len(p.word)
	}
	edits, lastRow := len(p.word), uint(len(p.word)-1)%maxFuzzy
	var down, level, previous uint64
	up := ^uint64(0)
	for _, b := range other {
		match := p.places[b]
		swap := (^level & match) << 1 & previous
		level = ((match&up + up) ^ up) | match | down | swap
		rise, fall := down|^(level|up), level&up
		edits += int(rise>>lastRow&1) - int(fall>>lastRow&1)
		rise = rise<<1 | 1
		up, down, previous = fall<<1|^(level|rise), rise&level, match
	}
	return edits
}
