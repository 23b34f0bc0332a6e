package grammar

import (
	"strings"
	"testing"
)

func TestLicense(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(", depth) + "MIT" + strings.Repeat(")", depth) }
	wantValid(t, CheckLicense, "MIT", " mit\t", "(MIT OR Apache-2.0)AND(BSD-3-Clause)", "gpl-2.0+", "LicenseRef-a.b",
		"GPL-2.0-only WITH Classpath-exception-2.0 OR MIT", nested(32))
	for _, text := range []string{
		"", " ", "MIT OR", "OR MIT", "(MIT", "MIT)", "()", "MIT WITH", "MIT/X11", "MIT\n", "é", "MIT+", "LicenseRef-",
		"LicenseRef-a+", "licenseref-a", "(MIT) WITH X", "MIT WITH X WITH Y", "MIT WITH (X)", "MIT (X)", nested(33),
	} {
		err := CheckLicense(text)
		if err == nil {
			t.Errorf("%q is accepted", text)
		}
		wantWellFormed(t, text, err)
	}
	wantFaults(t, CheckLicense, []fault{
		{"MIT «or» ISC", "upper case", "MIT OR ISC"},
		{"Apache «2.0»", "cannot stand here", ""},
	})
}
