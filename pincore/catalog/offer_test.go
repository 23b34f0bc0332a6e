package catalog

import (
	"strings"
	"testing"
)

func modelWith(endpoints string) *Model { return parseModel(row{3: endpoints}, parseEndpoint) }

func TestWhichSlugReachesWhichEndpoint(t *testing.T) {
	for endpoint, answers := range map[string]map[string]Fact{
		"a/fp4": {
			"a": Yes, "a/fp4": Yes, "a/fp": No, "a/fp8": No, "a/flex": No, "b": No, "a/": No,
			"": No,
		},
		"a/fp4/eu":               {"a": Yes, "a/fp4": Yes, "a/eu": No},
		"a/flex":                 {"a": No, "a/flex": Yes, "a/fast": No},
		"a/ultrafast":            {"a": No, "a/ultrafast": Yes, "a/fast": No},
		"a/fp8/flex":             {"a": No, "a/fp8": No, "a/flex": Unknown},
		"a/fast":                 {"a": Unknown, "a/priority": Yes, "a/flex": No},
		"a/fp8/priority":         {"a": Unknown, "a/fp8": Unknown, "a/fast": Unknown, "a/fp4": No},
		"a/turbo":                {"a": Unknown, "a/turbo": Yes, "a/fast": Unknown},
		"a/turbo,,,,,,standard":  {"a": Yes, "a/fast": No},
		"a/batch,,,,,,overnight": {"a": No, "a/batch": Yes},
		"a-turbo,,,,,,,a":        {"a": Yes, "a-turbo": Yes},
	} {
		for slug, want := range answers {
			if got := parseEndpoint(endpoint).ReachedBy(slug); got != want {
				t.Errorf("does %q reach %q? got %v, want %v", slug, endpoint, got, want)
			}
		}
	}
}

func TestProblems(t *testing.T) {
	model := modelWith("a,,y a/zdr,z,n b,f,y c,?  d,,n e/flex,z,y")
	tools, both := Needs{Tools: true}, Needs{Tools: true, ZeroRetention: true}
	for slug, want := range map[string][2]Problem{
		"a": {NoProblem, NoTools}, "b": {NoProblem, KeepsFlagged}, "c": {}, "d": {NoTools, NoZeroRetention},
		"e": {NotServed, NotServed}, "e/flex": {},
	} {
		if got := [2]Problem{model.Problem(slug, tools), model.Problem(slug, both)}; got != want {
			t.Errorf("%s: got %q, want %q", slug, got, want)
		}
	}
	if got := modelWith("").Problem("a", both); got != NoProblem {
		t.Errorf("a model with no known endpoints has the problem %q", got)
	}
}

func TestOffersAreRankedAndSummedUp(t *testing.T) {
	model := modelWith("a/fp4,,y,1/1 a/fp8/us,z,y,3/3 a/fp8/flex,z,y,0/0 b/fp8,z,n,0/1 c d/flex,,y,0/0 e,z,y,2/2")
	describe := func(needs Needs) string {
		var lines []string
		for _, offer := range Embedded().Offers(model, needs) {
			lines = append(lines, offer.Slug+" "+offer.Works.String()+" "+offer.Price.String())
		}
		return strings.Join(lines, ", ")
	}
	want := "a/fp4 yes $1.00 / $1.00, e yes $2.00 / $2.00, a yes $3.00 / $3.00, a/fp8 yes $3.00 / $3.00, " +
		"d/flex yes $0.00 / $0.00, c unknown unknown, b no $0.00 / $1.00"
	if got := describe(Needs{Tools: true}); got != want {
		t.Errorf("got %s", got)
	}
	want = "e yes $2.00 / $2.00, a yes $3.00 / $3.00, b no $0.00 / $1.00, a/fp4 no $1.00 / $1.00, c no unknown, " +
		"d/flex no $0.00 / $0.00"
	if got := describe(Needs{Tools: true, ZeroRetention: true}); got != want {
		t.Errorf("with zero retention, got %s", got)
	}
}
