// Package reference explains each diagnostic code. Its source is the archives in rules/,
// one for each topic, whose examples are run by a test.
//
// An archive starts with the topic's title. Then each code has a section such as "warning never-fires",
// which declares the code and its severity (run go generate ./pincore/diag). It holds a summary line
// and the reason. The files of its examples follow: "fail PATH", "pass PATH" or "both PATH", with a
// file mode after the path where that matters. An example's first file is the one that is checked.
package reference

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"golang.org/x/tools/txtar"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

//go:embed rules/*.txtar
var source embed.FS

// Topic is a group of related rules.
type Topic struct {
	Title string
	Rules []Rule
}

// Rule explains one code.
type Rule struct {
	Code diag.Code
	// Summary is one sentence. Reason is Markdown that also reads well as plain text.
	Summary, Reason  string
	Failing, Passing []File
}

// File is a file of an example. A relative path starts in the directory of the daemon's own config.
type File struct {
	Path, Text string
	// Mode is the file's permissions in octal, where they matter.
	Mode string
}

// Topics returns every rule, by topic.
var Topics = sync.OnceValue(func() []Topic {
	// What is embedded can always be read.
	names, _ := fs.Glob(source, "rules/*")
	parsed := make([]Topic, len(names))
	for i, name := range names {
		data, _ := source.ReadFile(name)
		parsed[i] = parseTopic(txtar.Parse(data))
	}
	return parsed
})

// Find returns the rule of a code. Every code has one, since its rule declares it.
func Find(code diag.Code) Rule {
	for _, topic := range Topics() {
		for _, rule := range topic.Rules {
			if rule.Code == code {
				return rule
			}
		}
	}
	return Rule{}
}

func parseTopic(archive *txtar.Archive) Topic {
	topic := Topic{Title: strings.TrimSpace(string(archive.Comment))}
	for _, section := range archive.Files {
		text := strings.TrimSpace(string(section.Data))
		side, rest, _ := strings.Cut(section.Name, " ")
		if side != "fail" && side != "pass" && side != "both" {
			summary, reason, _ := strings.Cut(text, "\n\n")
			topic.Rules = append(topic.Rules, Rule{Code: diag.Code(rest), Summary: summary, Reason: reason})
			continue
		}
		path, mode, _ := strings.Cut(rest, " ")
		file, rule := File{Path: path, Text: text + "\n", Mode: mode}, &topic.Rules[len(topic.Rules)-1]
		if side != "pass" {
			rule.Failing = append(rule.Failing, file)
		}
		if side != "fail" {
			rule.Passing = append(rule.Passing, file)
		}
	}
	return topic
}
