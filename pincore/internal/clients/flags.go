package clients

import (
	"slices"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/programs"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// flag is one flag with one value. A word that may be any flag has no name.
type flag struct {
	row
	name, value string
	// The flag and its value are words[start:end].
	start, end int
}

// isFlag tells a flag from a prompt that starts with a dash.
func isFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	startsAsFlag := len(name) > 1 && name[0] == '-' && !unicode.IsDigit(rune(name[1]))
	return startsAsFlag && !strings.ContainsFunc(name, unicode.IsSpace)
}

func isValue(word string) bool { return !isFlag(word) && word != "--" && word != programs.HiddenWords }

// parseFlags finds the flags and the remote commands among a client's arguments. A prompt is left out.
func parseFlags(known *client, words []string) []flag {
	var found []flag
	hasOperand := false
	for i := 0; i < len(words) && words[i] != "--"; i++ {
		switch word := words[i]; {
		case strings.HasPrefix(word, programs.Hidden):
			found = append(found, flag{start: i, end: i + 1})
		case isFlag(word):
			f := parseFlag(known, word)
			f.start = i
			takesNext := f.effect != harmlessSwitch && f.value == "" && !strings.Contains(word, "=")
			if takesNext && i+1 < len(words) && isValue(words[i+1]) {
				i++
				f.value = words[i]
			}
			f.end = i + 1
			found = append(found, f)
		case len(found) > 0 && found[len(found)-1].name == "--mcp-config": // It takes several files.
			found = append(found, flag{found[len(found)-1].row, "--mcp-config", word, i, i + 1})
		case !hasOperand && slices.Contains(known.remoteCommands, word):
			found = append(found, flag{name: word, value: strings.Join(words[i+1:], " "), start: i, end: i + 1})
			hasOperand = true
		default:
			hasOperand = true
		}
	}
	return found
}

// parseFlag reads one word. Of short flags that are joined, as in -ymNAME, only the last can be more than a switch.
func parseFlag(known *client, word string) flag {
	name, value, _ := strings.Cut(word, "=")
	found, isListed := known.flags.find(name)
	if isListed || strings.HasPrefix(word, "--") {
		return flag{row: found, name: name, value: value}
	}
	for i, letter := range name[1:] {
		short := "-" + string(letter)
		if found, _ = known.flags.find(short); found.effect != harmlessSwitch {
			return flag{row: found, name: short, value: strings.TrimPrefix(word[min(i+len(short), len(word)):], "=")}
		}
	}
	return flag{row: found, name: name}
}

func (h *harness) inspectArgs() {
	args := h.form.Get("args")
	if args.IsAbsent() {
		return
	}
	isAllSeen := args.IsWithinKnown()
	for list := range args.Known() {
		words, isOpen := programs.Words(list)
		isAllSeen = isAllSeen && !isOpen
		entries, flags := slices.Collect(list.Entries()), parseFlags(h.client, words)
		for _, f := range flags {
			if !h.admit(1, "args", list.Place()) {
				break
			}
			if (f.effect == namesModel || f.effect == namesProvider) && !h.isGuess {
				h.addModelFlag(f, flags, entries)
			} else {
				h.addFlag(f, "args", entries[f.start].Place())
			}
		}
	}
	if !isAllSeen {
		h.found = append(h.found, programs.Unseen("args", args))
	}
}

// addModelFlag warns even of a flag that agrees with the pin, which supplies the model.
func (h *harness) addModelFlag(f flag, all []flag, entries []fleet.Item) {
	const cost = " (" + pin.NotAppliedYet + ")"
	influence := h.judge(f.fact("args"), "args", entries[f.start].Place())
	d := &influence.Finding
	if influence.Verdict == fleet.Harmless {
		d.Message = f.name + " in args repeats the pin, and would outrank it once the pin changes"
	}
	d.Code, d.Help = diag.PinOverridden, "remove it, since the pin supplies the model"+cost
	// Together, these two name one model.
	partnerName := map[string]string{"--model": "--provider", "--provider": "--model"}[f.name]
	title, words := "Remove "+f.name, entries[f.start:f.end]
	if at := slices.IndexFunc(all[:min(len(all), maxOwnFacts)], named(partnerName)); partnerName != "" && at >= 0 {
		title, words = "Remove --model with --provider", slices.Concat(words, entries[all[at].start:all[at].end])
		if all[at].start < f.start {
			d.Code = ""
		}
	}
	if d.Code != "" {
		d.Fixes = []diag.Fix{{Title: title + cost, Confidence: diag.Preferred, Edits: h.form.Remove(words...)}}
	}
	h.found = append(h.found, influence)
}

func named(name string) func(flag) bool { return func(f flag) bool { return f.name == name } }

func (f flag) fact(source string) fact {
	if f.name == "" || strings.Contains(f.name, programs.Hidden) {
		const reason = "is hidden by a template, and may be any flag"
		return fact{subject: "a word in " + source, effect: unreadable, reason: reason}
	}
	return fact{name: f.name, subject: syntax.Clip(f.name) + " in " + source, effect: f.effect, value: f.value}
}

func (h *harness) addFlag(f flag, source string, at fleet.Place) {
	isInline := strings.HasPrefix(strings.TrimSpace(f.value), "{")
	switch {
	case f.effect == harmless || f.effect == harmlessSwitch:
	case f.effect == changesDirectory:
		h.inspectDirectory(h.pathFrom(h.workdir(), f.value), source, at)
	case f.effect == holdsJSON && strings.Contains(f.value, programs.Hidden):
		hidden := f.fact(source)
		hidden.effect, hidden.reason = unreadable, "has a value that a template hides"
		h.judgeAll([]fact{hidden}, source, at)
	case f.effect == holdsJSON && isInline && !strings.HasPrefix(f.value, "{{"):
		h.judgeAll(h.surveyOnce(h.client, f.value, f.name, func(s *survey) { s.json(f.value, f.inner) }), source, at)
	case f.effect == holdsJSON:
		h.judgeAll(h.fileFacts(h.pathFrom(h.workdir(), f.value), f.value, f.inner), source, at)
	default:
		h.judgeAll([]fact{f.fact(source)}, source, at)
	}
}

// inspectArgv reads what a command gives the client whose transcripts it writes.
func (h *harness) inspectArgv() {
	for list := range h.form.Get("argv").Known() {
		words, _ := programs.Words(list)
		reading := h.programs.Read(words)
		flags := h.flagsIn(reading, words)
		h.hasModelFlag = slices.ContainsFunc(flags, named("--model"))
		for _, f := range flags {
			if h.admit(1, "argv", list.Place()) {
				h.addFlag(f, "argv", programs.PlaceOf(list, f.name))
			}
		}
		s := survey{inspector: h.inspector, client: h.client, file: "argv"}
		s.assignments(reading.Assignments)
		h.judgeAll(s.facts, "argv", list.Place())
	}
}

func (h *harness) flagsIn(reading *programs.Reading, words []string) []flag {
	var flags []flag
	isNamed := false
	for _, use := range reading.Uses {
		if use.Agent == h.kind {
			flags, isNamed = append(flags, parseFlags(h.client, use.Arguments)...), true
		}
	}
	if isNamed {
		return flags
	}
	// A script has flags of its own, but very likely hands on those that choose a model.
	return slices.DeleteFunc(parseFlags(h.client, words), func(f flag) bool {
		return f.effect != namesModel && f.effect != namesProvider || !strings.HasPrefix(f.name, "--")
	})
}

// ModelInArgs returns the value of the flag, in args or a command's argv, that chooses a harness's main model. The
// entries are those of that flag and of any --provider. Both results are empty if there is no such flag.
func ModelInArgs(form fleet.Table) (model string, entries []fleet.Item) {
	key, known := "args", clientOf(form.Text("harness"))
	if form.Text("harness") == pin.Command {
		key, known = "argv", &client{flags: listOf(is(namesModel, "--model"))}
	}
	list, isSure := form.Get(key).Sure()
	if !isSure || known == nil {
		return "", nil
	}
	words, _ := programs.Words(list)
	all := slices.Collect(list.Entries())
	for _, f := range parseFlags(known, words) {
		isMain := f.effect == namesModel && (f.name == "--model" || f.name == "-m")
		if isMain {
			model = f.value
		}
		if isMain || f.effect == namesProvider {
			entries = append(entries, all[f.start:f.end]...)
		}
	}
	// A placeholder such as {{model}} names no model itself.
	if model == "" || strings.Contains(model, "{{") {
		return "", nil
	}
	return model, entries
}
