package policy_test

import (
	"testing"

	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

func TestCompare(t *testing.T) {
	type p = policy.Policy
	list := func(entries ...string) []string { return append([]string{}, entries...) }
	exempt := func(glob, reason string) *p {
		return &p{Exempt: []policy.Exemption{{Glob: glob, Reason: reason}}}
	}
	for name, c := range map[string]struct {
		before, after       *p
		loosened, tightened bool
	}{
		"pinned dropped":       {&p{Pinned: true}, &p{}, true, false},
		"route added":          {&p{Routes: list("anthropic")}, &p{Routes: list("anthropic", "litellm")}, true, false},
		"every route listed":   {&p{}, &p{Routes: list("litellm", "anthropic", "openrouter")}, false, false},
		"no route allowed":     {&p{Routes: list()}, &p{}, true, false},
		"glob widened":         {&p{Models: list("z-ai/glm-*")}, &p{Models: list("z-ai/*")}, true, false},
		"glob replaced":        {&p{Models: list("z-ai/*")}, &p{Models: list("claude-*")}, true, true},
		"covered id added":     {&p{Models: list("z-ai/*")}, &p{Models: list("z-ai/*", "z-ai/glm-5")}, false, false},
		"one letter to many":   {&p{Models: list("glm-?")}, &p{Models: list("glm-*")}, true, true},
		"variant widened":      {&p{Providers: list("baseten/fp8")}, &p{Providers: list("baseten")}, true, false},
		"lower data policy":    {&p{DataPolicy: "zdr"}, &p{DataPolicy: "deny-collection"}, true, false},
		"lowest value written": {&p{}, &p{Attest: "model", OnMismatch: "fail-run"}, false, false},
		"required key dropped": {&p{Required: list("timeout")}, &p{}, true, false},
		"exemption added":      {&p{}, exempt("a", "why"), true, false},
		"exemption widened":    {exempt("a", "why"), exempt("a*", "why"), true, false},
		"reason changed":       {exempt("a", "why"), exempt("a", "other"), false, false},
	} {
		effects := func(before, after *p) (loosened, tightened bool) {
			for _, change := range policy.Compare(before, after) {
				loosened, tightened = loosened || change.Loosened, tightened || change.Tightened
			}
			return loosened, tightened
		}
		if loosened, tightened := effects(c.before, c.after); loosened != c.loosened || tightened != c.tightened {
			t.Errorf("%s: loosened %t, tightened %t", name, loosened, tightened)
		}
		if loosened, tightened := effects(c.after, c.before); loosened != c.tightened || tightened != c.loosened {
			t.Errorf("%s, reversed: loosened %t, tightened %t", name, loosened, tightened)
		}
	}
}
