package main

import "testing"

func TestNearbySegmentsAreJoined(t *testing.T) {
	const (
		memory = "\x05\x03\x01\x00\x01"
		at64   = "\x00\x41\xc0\x00\x0b"
		at68   = "\x00\x41\xc4\x00\x0b"
		at4096 = "\x00\x41\x80\x20\x0b"
		split  = magic + memory + "\x0b\x17\x03" + at4096 + "\x01z" + at64 + "\x02ab" + at68 + "\x01c"
		joined = magic + memory + "\x0b\x13\x02" + at64 + "\x05ab\x00\x00c" + at4096 + "\x01z"
	)
	for _, module := range []string{split, joined} {
		if got, err := joinData([]byte(module)); err != nil || string(got) != joined {
			t.Errorf("got %q, %v\nwant %q", got, err, joined)
		}
	}
	refused := []string{"", "#!/bin/sh", split[:len(split)-1], magic + "\x0c\x01\x00", magic + "\x0b\x03\x01\x01\x00"}
	for _, module := range refused {
		if _, err := joinData([]byte(module)); err == nil {
			t.Errorf("%q was taken", module)
		}
	}
}
