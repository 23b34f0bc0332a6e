package grammar

import "testing"

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{
		"0": 0, "4096": 4096, "12b": 12, "64k": 64 << 10, "2 MB": 2 << 20, "3Gi": 3 << 30, "1\u00a0tIb": 1 << 40,
		"8388607T": 8388607 << 40,
	} {
		if got, err := ParseSize(text); got != want || err != nil {
			t.Errorf("ParseSize(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	wantFaults(t, errorOf(ParseSize), []fault{
		{"«»", "empty", ""},
		{"«+1»", "start with a digit", ""},
		{"«-1»", "start with a digit", ""},
		{"«1.5G»", "fractions", "1536MiB"},
		{"«0.3k»", "fractions", ""},
		{"1«PiB»", "unit", ""},
		{"1«ib»", "unit", ""},
		{"1«bb»", "unit", ""},
		{"1«kbb»", "unit", ""},
		{"1«e+06»", "unit", ""},
		{"«8388608T»", "too large", ""},
	})
}

func TestParseBodySize(t *testing.T) {
	for text, want := range map[string]int64{
		"1B": 1, "009B": 9, "256 KiB": 256 << 10, "25MiB": 25 << 20, "26214400B": 25 << 20,
	} {
		if got, err := ParseBodySize(text); got != want || err != nil {
			t.Errorf("ParseBodySize(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	wantFaults(t, errorOf(ParseBodySize), []fault{
		{"1«MB»", "exactly", "1MiB"},
		{"8 «kib»", "exactly", "8 KiB"},
		{"«2048»", "no unit", "2048B"},
		{"«0.5MiB»", "fractions", "512KiB"},
		{"«1.5GiB»", "out of range", ""},
		{"«0B»", "out of range", ""},
		{"«1GiB»", "out of range", ""},
		{"«26214401B»", "out of range", ""},
		{"«17592186044417MiB»", "out of range", ""},
	})
}

func FuzzSize(f *testing.F) {
	for _, seed := range []string{"512 KiB", "1.5G", "3tb", "1MB", "1d 5 min", "10/min"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		size, err := ParseSize(text)
		if body, bodyErr := ParseBodySize(text); size < 0 || bodyErr == nil && (err != nil || body != size) {
			t.Errorf("%q is %d as a size and %d as a body size", text, size, body)
		}
		for _, check := range []func(string) *Error{
			errorOf(ParseSize), errorOf(ParseBodySize), errorOf(ParseDuration), CheckRate,
		} {
			err := check(text)
			wantWellFormed(t, text, err)
			if err != nil && err.HasReplacement {
				wantValid(t, check, applyFix(text, err))
			}
		}
	})
}
