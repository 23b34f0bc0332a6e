package main

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

func TestAdviceWithNoPin(t *testing.T) {
	testAdvice(t, map[string]advice{
		"a retired model": {
			config: unpinned("claude-code", `model = "claude-3-opus-20240229"`),
			code:   diag.ModelRetired, says: "reached its end of life", fixes: []string{`model = "claude-opus-4-8"`},
		},
		"a misspelt model behind openrouter/": {
			config: unpinned("crush", `model = "openrouter/anthropic/claude-sonnet-4-6"`),
			code:   diag.ModelMisspelt, fixes: []string{`"openrouter/anthropic/claude-sonnet-4.6"`}, preferred: true,
		},
		"an alias":              {config: unpinned("claude-code", `model = "opusplan"`)},
		"another endpoint's id": {config: unpinned("claude-code", `model = "claude-sonnet-4.6"`)},
		"a step past its range": {
			config: unpinned("pi", `schedule = "*/90 * * * *"`),
			code:   diag.ScheduleStep, says: "at minute 0 of every hour", fixes: []string{`"@every 90m"`},
		},
		"a step past half its range": {
			config: unpinned("pi", `schedule = "*/45 * * * *"`),
			code:   diag.ScheduleStep, says: "at minutes 0 and 45", fixes: []string{`"@every 45m"`},
		},
		"a small uneven step": {config: unpinned("pi", `schedule = "*/7 * * * *"`)},
		"escapes in a path": {
			config: unpinned("pi", `workdir = "C:\tools\new"`),
			code:   diag.PathEscape, says: "a tab and a line break", fixes: []string{`'C:\tools\new'`}, preferred: true,
		},
		"doubled backslashes": {config: unpinned("pi", `workdir = "C:\\tools\\new"`)},
	})
}
