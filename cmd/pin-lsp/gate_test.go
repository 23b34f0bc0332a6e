package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// gateCase is a repository, perhaps a change to it, and the command that must then fail.
type gateCase struct {
	Name, Want string
	// A null text in Then removes the file.
	Files, Then map[string]string
}

func TestTheGateStopsWhatItMustAndNothingElse(t *testing.T) {
	t.Parallel()
	lines, err := os.ReadFile("../../testdata/conformance/gate.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(lines)) {
		var c gateCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			w := newRepository(t, c.Files)
			runCheck := func() outcome { return w.run("check", "--no-files", "--strict", ".") }
			if c.Then != nil {
				if committed := runCheck(); committed.status != 0 {
					t.Fatalf("the committed state does not pass: %+v", committed)
				}
				w.change(c.Then)
			}
			check, diff := runCheck(), w.run("diff", "--base", "HEAD", ".")
			agrees := map[string]bool{
				"check":   check.status == 1,
				"diff":    diff.status == 1,
				"either":  check.status == 1 || diff.status == 1,
				"neither": check.status == 0 && diff.status == 0,
			}
			if !agrees[c.Want] {
				t.Errorf("%s should fail\ncheck: %+v\ndiff: %+v", c.Want, check, diff)
			}
		})
	}
}
