package clients

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/jsonc"

	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/programs"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

const (
	// maxSettings is the largest settings file, and maxFrontMatter the largest head of an agent's file, in bytes.
	maxSettings    = 1 << 20
	maxFrontMatter = 16 << 10
	// maxYAML bounds all the YAML of one check, since it is slow to parse.
	maxYAML = 1 << 20
	// maxExpansion is how many times larger aliases may make a YAML text.
	maxExpansion = 10
	// maxFacts bounds what each harness is told of one file or directory.
	maxFacts = 500
)

// fact is a flag, a variable or a setting that is not harmless for every pin.
type fact struct {
	// name is what a policy's reviewed calls it, and subject what a message does.
	name, subject string
	effect        effect
	// value is never shown. For what is unreadable, reason follows the subject.
	value, reason string
	// provider is set if it concerns only the route of that name.
	provider string
	reading  *programs.Reading
}

// survey collects the facts of one file or directory. They hold for any pin, so harnesses can share them.
type survey struct {
	*inspector
	client *client
	facts  []fact
	// file is the place that is being read, as messages name it. With isOneName, it is also the name of its facts.
	file      string
	isOneName bool
	provider  string
}

func (s *survey) add(f fact) {
	switch {
	case len(s.facts) < maxFacts:
		s.facts = append(s.facts, f)
	case len(s.facts) == maxFacts:
		reason := fmt.Sprintf("is past the limit of %d settings that bear on a pin", maxFacts)
		s.facts = append(s.facts, fact{subject: s.file, effect: unreadable, reason: reason})
	}
}

// refuse records why the file was not read.
func (s *survey) refuse(reason string) {
	s.add(fact{name: s.file, subject: s.file, effect: unreadable, reason: reason})
}

func (s *survey) setting(key string, effect effect, value string) fact {
	f := fact{name: key, subject: phrase.Quote(key) + " in " + s.file, effect: effect, value: value, provider: s.provider}
	if s.isOneName {
		f.name = s.file
	}
	return f
}

func (s *survey) addSetting(key string, effect effect, value string) {
	if !isIdle(key, effect, value) {
		s.add(s.setting(key, effect, value))
	}
}

// isIdle reports whether a value switches its setting off.
func isIdle(key string, effect effect, value string) bool {
	switch effect {
	case namesModel:
		return value == "" || value == "inherit"
	case loadsCode:
		return value == "false"
	}
	// opencode's share uploads each session only if it is "auto".
	return key == "share" && (value == "manual" || value == "disabled") || key == "autoshare" && value == "false"
}

func (s *survey) addPrograms(key string, words []string) {
	if reading := s.programs.Read(words); len(reading.Uses) > 0 || reading.Err != nil {
		f := s.setting(key, runsPrograms, "")
		f.reading = reading
		s.add(f)
	}
}

func (s *survey) variables(values map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		s.variable(name, values[name])
	}
}

func (s *survey) assignments(written []string) {
	for _, assignment := range written {
		name, value, _ := strings.Cut(assignment, "=")
		s.variable(name, value)
	}
}

func (s *survey) variable(name, value string) {
	known, isListed := s.client.variables.find(name)
	if !isListed {
		known, isListed = sharedVariables().find(name)
	}
	isMemoryLimit := name == "NODE_OPTIONS" && strings.Trim(value, "0123456789") == "--max-old-space-size="
	switch {
	case !isListed || known.effect == harmless || value == "" || isMemoryLimit || isIdle(name, known.effect, value):
	case known.effect == holdsJSON:
		s.inside(name+" in "+s.file, func() { s.json(value, known.inner) })
	default:
		s.add(fact{name: name, subject: syntax.Clip(name) + " in " + s.file, effect: known.effect, value: value})
	}
}

// inside reads a place that the present one leads to.
func (s *survey) inside(file string, read func()) {
	outer := s.file
	s.file = file
	read()
	s.file = outer
}

// text reads a settings file, in the format that its name tells.
func (s *survey) text(name, text string, keys *names) {
	text = strings.TrimPrefix(text, syntax.BOM)
	switch extension := path.Ext(name); {
	case extension == ".md":
		s.frontMatter(text, keys)
	case len(text) > maxSettings:
		s.refuse("is over the limit of 1 MiB for a client's settings")
	case extension == ".env":
		// Unlike the daemon, a client may end a line at a lone CR.
		lines := strings.ReplaceAll(text, "\r", "\n")
		values, _ := grammar.ParseEnv(lines) // It fails only past the limit above.
		s.variables(values)
	case keys == nil:
		s.crushrc(text)
	case extension == ".yml" || extension == ".yaml":
		s.yaml(text, keys)
	default:
		s.json(text, keys)
	}
}

func (s *survey) json(text string, keys *names) {
	plain := string(jsonc.ToJSON([]byte(text)))
	if strings.TrimSpace(plain) == "" {
		return
	}
	tree, root := syntax.ParseJSON(plain)
	if tree.Refused || root.Kind != syntax.Table {
		s.refuse("is not a JSON object, or is nested too deeply")
		return
	}
	s.entries("", fromJSON(root), keys)
}

func (s *survey) yaml(text string, keys *names) {
	if s.config.ReadYAML == nil {
		s.add(fact{name: s.file, subject: s.file, effect: notRead})
		return
	}
	if s.yamlBytes += len(text); s.yamlBytes > maxYAML {
		s.refuse("is past the limit of 1 MiB for all the clients' YAML and front matter")
		return
	}
	root, fault := s.config.ReadYAML(text)
	if fault != nil && s.isOneName {
		root, fault = s.config.ReadYAML(withoutProse(text))
	}
	if left := maxExpansion * (len(text) + 1); fault != nil || !fits(root, &left, 0) {
		s.refuse("is not one valid YAML document, or is too large with its aliases expanded")
		return
	}
	s.entries("", root, keys)
}

// frontMatter reads the YAML between two lines of --- at the start of a Markdown file.
func (s *survey) frontMatter(text string, keys *names) {
	rest, hasHead := strings.CutPrefix(strings.TrimLeft(text, " \t\r\n"), "---")
	head, _, isClosed := strings.Cut(rest, "\n---")
	if !hasHead || !isClosed {
		return
	}
	if len(head) > maxFrontMatter {
		s.refuse("is over the limit of 16 KiB of front matter")
		return
	}
	s.isOneName = true
	s.yaml(head, keys)
	s.isOneName = false
}

// withoutProse drops the lines that people write without quotes. Clients accept them, though YAML does not.
func withoutProse(head string) string {
	var kept strings.Builder
	for line := range strings.Lines(head) {
		if !strings.HasPrefix(line, "description:") && !strings.HasPrefix(line, "argument-hint:") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
