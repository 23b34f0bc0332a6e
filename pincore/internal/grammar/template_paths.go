package grammar

import (
	"slices"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// Need is what a harness must have for a required placeholder to get a value.
type Need uint8

// The needs of template paths.
const (
	NeedsNothing Need = iota
	NeedsFiring       // a schedule or triggers
	NeedsEvent        // triggers and no schedule
	NeedsModel        // the model key or a pin; checked only in argv
	NeedsPackage      // source; checked only in argv
)

// TemplatePath is a value that a placeholder can name.
type TemplatePath struct {
	Name, Doc string
	Needs     Need
}

const metaPrefix = "event.meta."

// TemplatePaths lists the allowed paths, apart from those below "event.meta.".
var TemplatePaths = []TemplatePath{
	{"harness.name", "The name of this harness.", NeedsNothing},
	{"harness.workdir", "The directory that this harness runs in.", NeedsNothing},
	{"model", "The model, from the `model` key or the pin.", NeedsModel},
	{"run.date", "The date on which the run started.", NeedsNothing},
	{"run.started_at", "The time at which the run started.", NeedsNothing},
	{"run.id", "The id of this run.", NeedsFiring},
	{"run.trigger", "What fired this run.", NeedsFiring},
	{"run.source", "The channel or webhook that fired this run.", NeedsEvent},
	{"event.file", "The path of the file that holds the whole event.", NeedsEvent},
	{"event.id", "The id of the event.", NeedsEvent},
	{"event.kind", "The kind of source that the event came from.", NeedsEvent},
	{"event.source", "The channel or webhook that delivered the event.", NeedsEvent},
	{"event.received_at", "The time at which the event arrived.", NeedsEvent},
	{"event.name", "The name that the sender gave the event.", NeedsEvent},
	{"event.action", "The action that the event reports.", NeedsEvent},
	{"event.repo", "The repository that the event is about.", NeedsEvent},
	{"event.number", "The number of the issue or pull request that the event is about.", NeedsEvent},
	{"event.url", "The address of what the event is about.", NeedsEvent},
	{"event.sha", "The commit that the event is about.", NeedsEvent},
	{"package.dir", "The directory of the package that `source` names.", NeedsPackage},
}

// LookupTemplatePath describes an allowed path, those below "event.meta." included.
func LookupTemplatePath(path string) (TemplatePath, bool) {
	if strings.HasPrefix(path, metaPrefix) && isPath(path) {
		return TemplatePath{path, "A field of the event's metadata.", NeedsEvent}, true
	}
	i := slices.IndexFunc(TemplatePaths, func(known TemplatePath) bool { return known.Name == path })
	if i < 0 {
		return TemplatePath{}, false
	}
	return TemplatePaths[i], true
}

// Check refuses a placeholder that parses but that the daemon does not fill.
func (p Placeholder) Check() *Error {
	const eventFileHelp = "pass {{event.file}} and let the program read it from there"
	path := span{p.Path, p.PathStart}
	_, allowed := LookupTemplatePath(p.Path)
	switch p.Path {
	case "event.title", "event.body", "event.comment", "event.ref", "event.content":
		return path.fail(eventFileHelp, "%s is free text from the sender, which no template may hold", p.Path)
	case "event.actor":
		return path.fail(eventFileHelp, "%s is reserved", p.Path)
	case "prompt", "prompt_file":
		return path.fail("write the text or the file's path itself", "%s is reserved", p.Path)
	case "event.meta":
		return path.fail("name a field below it, such as {{event.meta.label}}", "event.meta is not a value itself")
	}
	switch {
	case p.Untrusted && allowed:
		err := &Error{Start: p.Start, End: p.End, Reason: "the daemon refuses the untrusted form everywhere"}
		return err.suggest("{{" + p.Path + "}}")
	case allowed || p.Literal:
		return nil
	}
	const help = "write a path such as harness.name, run.date or event.file, or " + escapeHelp
	err := path.fail(help, "%s is not a template path", path)
	if meant, ok := nearestTemplatePath(p.Path); ok && (meant != literalOpen || !p.Optional) {
		err.guess(meant)
	}
	return err
}

var templatePathIndex = sync.OnceValue(func() *spell.Index {
	names := make([]string, len(TemplatePaths))
	for i, known := range TemplatePaths {
		names[i] = known.Name
	}
	return spell.NewIndex(append(names, literalOpen))
})

// nearestTemplatePath also finds "run.date" for "date", if only one path ends so.
func nearestTemplatePath(path string) (string, bool) {
	leaf := func(path string) string { return afterLast(path, '.') }
	// The shared "run." or "event." would make unrelated paths look alike.
	hasNearLeaf := func(known string) bool { return !strings.Contains(path, ".") || spell.Near(leaf(path), leaf(known)) }
	if meant, ok := templatePathIndex().Nearest(path, hasNearLeaf); ok {
		return meant, true
	}
	meant, matches := "", 0
	for _, known := range TemplatePaths {
		if leaf(known.Name) == leaf(path) {
			meant, matches = known.Name, matches+1
		}
	}
	return meant, matches == 1
}
