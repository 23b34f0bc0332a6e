package secret

import "testing"

func FuzzFind(f *testing.F) {
	for _, seed := range []string{
		`url = "https://me:pw@x.example/?key=a"`, `secret = """a"""`, `"--token", "a"`, `curl -u a:b`, `Authorization: Bearer a1`,
		`X-Key = ["${A}b"]`, `forge_token_env = "a-b"`, `sk-aaaaaaaaaaaaaaaaaaaa`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		done := 0
		for _, span := range Find(text) {
			if span.Start < done || span.End <= span.Start || span.End > len(text) {
				t.Fatalf("%+v follows %d in %d bytes", span, done, len(text))
			}
			done = span.End
		}
		if masked := MaskURL(text); len(masked) != len(text) {
			t.Fatalf("masking gave %q", masked)
		}
	})
}
