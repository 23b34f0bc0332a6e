package grammar

import (
	"slices"
	"strings"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
)

// Need is what a harness must have for a required placeholder to get a value.
type Need uint8

// The needs of the paths.
const (
	NeedsNothing Need = iota
	NeedsFiring       // a schedule or triggers
	NeedsEvent        // triggers and no schedule
	NeedsModel        // the model key or a pin
	NeedsPackage      // source
)

// Places is a set of the places in which a placeholder can stand. Each takes its own paths.
type Places uint8

// The places.
const (
	InArgv Places = 1 << iota
	InPrompt
	InPreRun
	InPostRun
	InWorkdir
)

const (
	inRun      = InArgv | InPrompt
	inHooks    = InPreRun | InPostRun
	everywhere = inRun | inHooks | InWorkdir
)

// String lists the places as a message or a page names them.
func (p Places) String() string {
	var names []string
	for i, name := range [...]string{"argv", "prompt templates", "pre_run", "post_run", "workdir"} {
		if p&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// PlaceholderPath is a value that a placeholder can name.
type PlaceholderPath struct {
	Name, Doc string
	Needs     Need
	Places    Places
}

// IsIn reports whether the daemon takes the path in the place.
func (p PlaceholderPath) IsIn(place Places) bool { return p.Places&place != 0 }

const metaPrefix = "event.meta."

// PlaceholderPaths lists the allowed paths, apart from those below "event.meta.".
var PlaceholderPaths = []PlaceholderPath{
	{"harness.name", "The name of this harness.", NeedsNothing, everywhere},
	{"harness.workdir", "The directory that this harness runs in.", NeedsNothing, inRun | inHooks},
	{"model", "The model, from the `model` key or the pin.", NeedsModel, everywhere},
	{"run.date", "The date on which the run started.", NeedsNothing, everywhere},
	{"run.started_at", "The time at which the run started.", NeedsNothing, everywhere},
	{"run.id", "The id of this run.", NeedsFiring, everywhere},
	{"run.trigger", "What fired this run.", NeedsFiring, everywhere},
	{"run.source", "The channel or webhook that fired this run.", NeedsEvent, everywhere},
	{"run.datadir", "The directory for this run's own data.", NeedsNothing, inHooks},
	{"run.outcome", "How the run ended.", NeedsNothing, InPostRun},
	{"run.exit_code", "The exit code of the run.", NeedsNothing, InPostRun},
	{"event.file", "The path of the file that holds the whole event.", NeedsEvent, inRun},
	{"event.id", "The id of the event.", NeedsEvent, inRun},
	{"event.kind", "The kind of source that the event came from.", NeedsEvent, inRun},
	{"event.source", "The channel or webhook that delivered the event.", NeedsEvent, inRun},
	{"event.received_at", "The time at which the event arrived.", NeedsEvent, inRun},
	{"event.name", "The name that the sender gave the event.", NeedsEvent, inRun},
	{"event.action", "The action that the event reports.", NeedsEvent, inRun},
	{"event.repo", "The repository that the event is about.", NeedsEvent, inRun},
	{"event.number", "The number of the issue or pull request that the event is about.", NeedsEvent, inRun},
	{"event.url", "The address of what the event is about.", NeedsEvent, inRun},
	{"event.sha", "The commit that the event is about.", NeedsEvent, inRun},
	{"package.dir", "The directory of the package that `source` names.", NeedsPackage, everywhere},
}

// LookupPlaceholderPath describes an allowed path, those below "event.meta." included.
func LookupPlaceholderPath(path string) (PlaceholderPath, bool) {
	if strings.HasPrefix(path, metaPrefix) && isPath(path) {
		return PlaceholderPath{path, "A field of the event's metadata.", NeedsEvent, inRun}, true
	}
	i := slices.IndexFunc(PlaceholderPaths, func(known PlaceholderPath) bool { return known.Name == path })
	if i < 0 {
		return PlaceholderPath{}, false
	}
	return PlaceholderPaths[i], true
}

// Check refuses a placeholder that parses but that the daemon does not fill in the place.
func (p Placeholder) Check(place Places) *Error {
	const eventFileHelp = "pass {{event.file}} and let the program read it from there"
	path := span{p.Path, p.PathStart}
	declared, allowed := LookupPlaceholderPath(p.Path)
	if place&inRun == 0 && strings.HasPrefix(p.Path, "event.") {
		const help = "use it in argv or a prompt template; here {{run.source}} names the channel or webhook"
		return path.fail(help, "%s takes no event path, not even event.file", place)
	}
	switch p.Path {
	case "event.title", "event.body", "event.comment", "event.ref", "event.content":
		return path.fail(eventFileHelp, "%s is free text from the sender, which no placeholder may name", p.Path)
	case "event.actor":
		return path.fail(eventFileHelp, "%s is reserved", p.Path)
	case "prompt", "prompt_file":
		return path.fail("write the text or the file's path itself", "%s is reserved", p.Path)
	case "event.meta":
		return path.fail("name a field below it, such as {{event.meta.label}}", "event.meta is not a value itself")
	}
	switch {
	case allowed && !declared.IsIn(place):
		return path.fail("it can be used in "+declared.Places.String(), "%s has no value in %s", p.Path, place)
	case p.Untrusted && allowed:
		err := &Error{Start: p.Start, End: p.End, Reason: "the daemon refuses the untrusted form everywhere"}
		return err.suggest("{{" + p.Path + "}}").onlyIf("if the value can be trusted")
	case allowed || p.Literal:
		return nil
	}
	const help = "write a path such as harness.name, run.date or run.id, or " + escapeHelp
	err := path.fail(help, "%s is not a path that a placeholder can name", path)
	if meant, ok := nearestPlaceholderPath(p.Path, place); ok && (meant != literalOpen || !p.Optional) {
		err.guess(meant)
		if strings.Contains(p.Path, ".") && !spell.Near(p.Path, meant) {
			err.onlyIf(ifMeant) // Only the last word is alike, as in user.id and run.id.
		}
	}
	return err
}

var placeholderPathIndex = sync.OnceValue(func() *spell.Index {
	names := make([]string, len(PlaceholderPaths))
	for i, known := range PlaceholderPaths {
		names[i] = known.Name
	}
	return spell.NewIndex(append(names, literalOpen))
})

// nearestPlaceholderPath also finds "run.date" for "date", if only one path ends so.
func nearestPlaceholderPath(path string, place Places) (string, bool) {
	leaf := func(path string) string { return afterLast(path, '.') }
	// The shared "run." or "event." would make unrelated paths look alike.
	isLikely := func(name string) bool {
		known, isPath := LookupPlaceholderPath(name)
		hasNearLeaf := !strings.Contains(path, ".") || spell.Near(leaf(path), leaf(name))
		return hasNearLeaf && (!isPath || known.IsIn(place))
	}
	if meant, ok := placeholderPathIndex().Nearest(path, isLikely); ok {
		return meant, true
	}
	meant, matches := "", 0
	for _, known := range PlaceholderPaths {
		if leaf(known.Name) == leaf(path) && known.IsIn(place) {
			meant, matches = known.Name, matches+1
		}
	}
	return meant, matches == 1
}
