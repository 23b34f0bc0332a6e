package grammar

import (
	"slices"
	"strings"
	"testing"
)

// firstTemplateError checks as the daemon does: syntax, then paths.
func firstTemplateError(text string) *Error {
	placeholders, errs := ParsePlaceholders(text)
	if len(errs) > 0 {
		return errs[0]
	}
	for _, placeholder := range placeholders {
		if err := placeholder.Check(InArgv); err != nil {
			return err
		}
	}
	return nil
}

func TestParsePlaceholders(t *testing.T) {
	got, errs := ParsePlaceholders("é {{ run.id? }} {{Bad}} {{untrusted\n a.b}} {{model} {{literal_open}}}")
	want := []Placeholder{
		{Start: 3, End: 16, PathStart: 6, PathEnd: 12, Path: "run.id", Optional: true},
		{Start: 25, End: 43, PathStart: 38, PathEnd: 41, Path: "a.b", Untrusted: true},
		{Start: 53, End: 69, PathStart: 55, PathEnd: 67, Path: "literal_open", Literal: true},
	}
	if !slices.Equal(got, want) || len(errs) != 2 {
		t.Errorf("got %+v and %d errors, want %+v and 2", got, len(errs), want)
	}
	if allocations := testing.AllocsPerRun(10, func() { ParsePlaceholders("plain {text} }}") }); allocations > 0 {
		t.Errorf("plain text took %v allocations", allocations)
	}
}

func TestTemplateVerdicts(t *testing.T) {
	wantValid(t, firstTemplateError, "", "x }} {y}", "{{\r\n\trun.date }}}", "{{ literal_open }}{", "{{event.meta.a.b_2?}}")
	for _, path := range PlaceholderPaths {
		if path.IsIn(InArgv) {
			wantValid(t, firstTemplateError, "{{"+path.Name+"}}", "{{"+path.Name+"?}}")
		}
	}
	wantFaults(t, firstTemplateError, []fault{
		{"«{{}}»", "not a placeholder", ""},
		{"«{{run.id ?}}»", "not a placeholder", "{{run.id?}}"},
		{"«{{run.id??}}»", "not a placeholder", "{{run.id?}}"},
		{"«{{\u00a0model}}»", "not a placeholder", "{{model}}"},
		{"«{{ .Run.Date }}»", "not a placeholder", "{{run.date}}"},
		{"«{{literal_open?}}»", "not a placeholder", "{{literal_open}}"},
		{"«{{untrusted?}}»", "not a placeholder", "{{literal_open}}untrusted?}}"},
		{"«{{event.meta.1}}»", "not a placeholder", "{{literal_open}}event.meta.1}}"},
		{"«{{ x | upper }}»", "no filters", "{{literal_open}} x | upper }}"},
		{"«{{{»run.date}}}", "brace", "{ {{run.date}}}"},
		{"a «{{» b", "never closed", "a {{literal_open}} b"},
		{"«{{run.date}» {{model}}", "never closed", "{{run.date}} {{model}}"},
		{"on «{{ run.date»", "never closed", "on {{run.date}}"},
		{"{{«run.dat»?}}", "not a path that", "{{run.date?}}"},
		{"{{«workdir»}}", "not a path that", "{{harness.workdir}}"},
		{"{{«literalopen»}}", "not a path that", "{{literal_open}}"},
		{"{{«run.name»}}", "not a path that", ""},
		{"{{«event.meta»}}", "not a value", ""},
		{"{{«event.title»?}}", "free text", ""},
		{"{{untrusted «event.body»}}", "free text", ""},
		{"«{{untrusted run.id}}»", "untrusted form", "{{run.id}}"},
		{"{{«run.outcome»?}}", "no value in argv", ""},
		{"{{«event.actor»}}", "reserved", ""},
		{"{{«prompt_file»}}", "reserved", ""},
	})
}

func TestTemplateNeeds(t *testing.T) {
	for path, want := range map[string]Need{
		"run.started_at": NeedsNothing, "run.trigger": NeedsFiring, "run.source": NeedsEvent,
		"event.meta.pr.n": NeedsEvent, "model": NeedsModel, "package.dir": NeedsPackage,
	} {
		if got, ok := LookupPlaceholderPath(path); !ok || got.Needs != want || got.Name != path {
			t.Errorf("LookupPlaceholderPath(%q) = %+v, %v; want need %d", path, got, ok, want)
		}
	}
}

func TestHugeInputGetsShortMessages(t *testing.T) {
	checks := []func(string) *Error{
		firstTemplateError, errorOf(ParseSchedule), errorOf(ParseHours), errorOf(ParseDuration),
		errorOf(ParseSize), CheckRate, CheckDayStart,
	}
	for _, unit := range []string{"{{", "{{}}", "a", "1 ", "1d", "TZ=", "é,"} {
		text := strings.Repeat(unit, 50_000)
		for _, check := range checks {
			wantWellFormed(t, text, check(text))
		}
	}
}

func FuzzPlaceholders(f *testing.F) {
	for _, seed := range []string{"{{ run.id? }} {{untrusted a}}", "{{{x}}} {{model} {{literal_open}}", "{{{{{"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		placeholders, errs := ParsePlaceholders(text)
		for _, err := range errs {
			wantWellFormed(t, text, err)
		}
		end, outside := 0, ""
		for _, p := range placeholders {
			if p.Start < end || text[p.PathStart:p.PathEnd] != p.Path || !strings.HasSuffix(text[p.PathEnd:p.End], "}}") {
				t.Fatalf("%q: misplaced %+v", text, p)
			}
			wantWellFormed(t, text, p.Check(InArgv))
			end, outside = p.End, outside+text[end:p.Start]+" "
		}
		if hasOpener := strings.Contains(outside+text[end:], "{{"); hasOpener && len(errs) == 0 {
			t.Errorf("%q: braces were neither parsed nor refused", text)
		}
	})
}
