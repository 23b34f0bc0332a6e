package programs

import (
	"errors"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// maxFound bounds the influences of all the command lines of one config.
const maxFound = 100_000

var tooMuch = &Reading{Err: errors.New("is past the limit of 100,000 programs in a config")}

// Lines holds the command lines of one check, so that each is read once.
type Lines struct {
	readings map[string]*Reading
	found    int
}

// NewLines starts a check.
func NewLines() *Lines { return &Lines{readings: map[string]*Reading{}} }

// Read reads a program and its arguments, which no shell sees. The result is shared.
func (all *Lines) Read(words []string) *Reading {
	if all.found > maxFound {
		return tooMuch
	}
	key := strings.Join(words, "\x00")
	if all.readings[key] == nil {
		var r reader
		r.command(words)
		all.readings[key] = &r.Reading
	}
	all.found += len(all.readings[key].Uses)
	return all.readings[key]
}

// Line returns the words that run a line for a shell.
func Line(line string) []string { return []string{"sh", "-c", line} }

// Inspect is the [fleet.Inspector] of the keys that run something.
func (all *Lines) Inspect(found []fleet.Influence, form fleet.Table) []fleet.Influence {
	switch form.Schema() {
	case schema.Notify:
		found = all.inspect(found, form, "command")
	case schema.Harness:
		for _, key := range [...]string{"argv", "pre_run", "post_run", "health_cmd"} {
			found = all.inspect(found, form, key)
		}
		if !form.Get("args").IsAbsent() && slices.Contains(form.Get("harness").Texts(), pin.Generic) {
			found = all.inspect(found, form, "args")
		}
	}
	return found
}

func (all *Lines) inspect(found []fleet.Influence, form fleet.Table, key string) []fleet.Influence {
	value := form.Get(key)
	if value.IsAbsent() {
		return found
	}
	source, isAllSeen := key, value.IsWithinKnown()
	if form.Schema() == schema.Notify {
		source = "[notify]"
	}
	add := func(written fleet.Item, words []string) {
		for _, influence := range all.Read(words).Influences(source, ownAgent(form, key)) {
			influence.Source, influence.Place = source, PlaceOf(written, influence.Name)
			found = append(found, influence)
		}
	}
	for known := range value.Known() {
		words, isOpen := Words(known)
		isAllSeen = isAllSeen && !isOpen
		switch key {
		case "health_cmd":
			words = Line(known.Text)
		case "args":
			words = slices.Insert(words, 0, "sh")
		}
		add(known, words)
	}
	if line, isPartial := value.Partial(); isPartial && key == "health_cmd" {
		add(line, Line(withoutActions(line.Text)))
	} else if !isAllSeen {
		found = append(found, Unseen(source, value))
	}
	return found
}

// ownAgent is the agent whose calls the harness's own pin is about, if it has or needs one.
func ownAgent(form fleet.Table, key string) string {
	if key != "argv" {
		return ""
	}
	return form.Text("transcripts")
}

// Unseen is the influence of a value that a template or a package hides.
func Unseen(source string, value fleet.Value) fleet.Influence {
	unseen := fleet.Influence{Source: source, Verdict: fleet.NotUnderstood, Place: value.Place()}
	unseen.Finding = diag.Diagnostic{Message: "what " + source + " holds is hidden", Help: "write it out"}
	if value.Unread {
		unseen.Verdict = fleet.NotRead
		unseen.Finding = diag.Diagnostic{Message: "what " + source + " may hold was not read"}
	}
	return unseen
}

// PlaceOf is the first entry of a list that holds a word, or else the whole value.
func PlaceOf(list fleet.Item, word string) fleet.Place {
	const maxSearched = 200
	searched := 0
	for entry := range list.Entries() {
		if searched++; word == "" || searched > maxSearched {
			break
		}
		if strings.Contains(entry.Text, word) {
			return entry.Place()
		}
	}
	return list.Place()
}

// Influences says what the line does, with no Source or Place. Messages call the line subject.
// To run ownAgent is harmless.
func (r *Reading) Influences(subject, ownAgent string) []fleet.Influence {
	var found []fleet.Influence
	for _, use := range r.Uses {
		name := strings.ReplaceAll(use.Name, Hidden, "{{…}}")
		influence, d := fleet.Influence{Name: name}, diag.Diagnostic{}
		switch use.Kind {
		case Unread:
			influence.Verdict = fleet.NotRead
			d.Message = subject + " runs " + phrase.Quote(name) + ", which is not read"
		case Agent:
			if use.Agent == ownAgent {
				continue
			}
			influence.Verdict = fleet.Unpinned
			d.Message = subject + " names the agent " + phrase.Quote(name) + ", which then runs without a pin"
			d.Help = "run it as a pinned harness of its own"
		case HiddenProgram:
			influence.Verdict = fleet.NotUnderstood
			d.Message, d.Help = "a template hides a word in "+subject+" that may be a program", "write it out"
			if strings.Contains(use.Name, Hidden) {
				influence.Name = ""
			}
		case ModelHost:
			influence = fleet.Influence{Verdict: fleet.NotRead, Host: name, Value: name}
			d.Message = subject + " calls the model API at " + phrase.Quote(name) + " itself"
		}
		influence.Finding = d
		found = append(found, influence)
	}
	if r.Err != nil {
		d := diag.Diagnostic{Message: subject + " " + r.Err.Error(), Help: "correct it, or put it in a script"}
		found = append(found, fleet.Influence{Verdict: fleet.NotUnderstood, Finding: d})
	}
	return found
}
