package inert_test

import (
	"encoding/json"
	"testing"

	"github.com/pin-lsp/pin-lsp/internal/report/inert"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"[harness.校正] a::b 👩‍💻":   "[harness.校正] a::b 👩‍💻",
		"\x1b[2J\u009b\x7f":       `\u001b[2J\u009b\u007f`,
		"a\r\n\tb\u2028":          `a\u000d\u000a\u0009b\u2028`,
		"\u202eevil\u2066\u200b":  `\u202eevil\u2066\u200b`,
		"caf\xe9":                 `caf\xe9`,
		"  ::error::x":            `  \u003a:error::x`,
		"a ##[error] ##vso[task]": `a ##\u005berror] ##vso\u005btask]`,
	} {
		if got := inert.Text(text); got != want || inert.Text(got) != got {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestJSONKeepsItsValue(t *testing.T) {
	const value = "\\\u202e \u009b\x7f\n##[error]"
	encoded, err := json.MarshalIndent([]string{value}, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	safe := inert.JSON(string(encoded))
	var decoded []string
	if err := json.Unmarshal([]byte(safe), &decoded); err != nil || decoded[0] != value || safe == string(encoded) {
		t.Errorf("%s decodes to %q, %v", safe, decoded, err)
	}
}
