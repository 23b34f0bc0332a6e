package clients

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// effect is what a flag, a variable or a settings key does with its value.
type effect uint8

const (
	unknown effect = iota
	harmless
	// harmlessSwitch is a harmless flag that needs no value.
	harmlessSwitch
	// namesModel chooses the model of some calls, and namesProvider their provider.
	namesModel
	namesProvider
	// namesDefaultModel chooses the model unless a flag does.
	namesDefaultModel
	// outranks takes calls past the pin, whatever its value is.
	outranks
	// movesSettings makes the client read settings from another place.
	movesSettings
	switchesCloud
	setsBaseURL
	// loadsCode adds plugins, which may bring their own models and providers.
	loadsCode
	// otherCredential belongs to a provider, and changes no route.
	otherCredential

	// The rest lead to more: a shell line, a URL, a server's command or URL, further keys, JSON, or a directory.
	runsLine
	sendsToURL
	startsServer
	holdsKeys
	// holdsProvider has keys that count only for the route of its name.
	holdsProvider
	holdsVariables
	holdsJSON
	changesDirectory

	// notRead, unreadable and runsPrograms are no name's effect, but what was found behind one.
	notRead
	unreadable
	runsPrograms
)

// row gives an effect to the names in its list, which are parted by white space. One * in a name stands for any text.
type row struct {
	effect effect
	list   string
	// inner has the keys of the value, if the effect leads to keys.
	inner *names
}

// names is all that is known of one kind of name. An exact name wins, and then the first pattern.
type names struct {
	exact    map[string]*row
	patterns []pattern
}

type pattern struct {
	prefix, suffix string
	row            *row
}

func listOf(rows ...row) *names {
	n := &names{exact: map[string]*row{}}
	for i := range rows {
		for name := range strings.FieldsSeq(rows[i].list) {
			if prefix, suffix, isPattern := strings.Cut(name, "*"); isPattern {
				n.patterns = append(n.patterns, pattern{prefix, suffix, &rows[i]})
			} else {
				n.exact[name] = &rows[i]
			}
		}
	}
	return n
}

func is(effect effect, list string) row { return row{effect: effect, list: list} }

// section is a row of keys that hold further keys.
func section(list string, rows ...row) row { return row{holdsKeys, list, listOf(rows...)} }

// find returns the zero row, whose effect is unknown, for a name that is not listed.
func (n *names) find(name string) (found row, isListed bool) {
	if exact := n.exact[name]; exact != nil {
		return *exact, true
	}
	for _, p := range n.patterns {
		if strings.HasPrefix(name, p.prefix) && strings.HasSuffix(name, p.suffix) {
			return *p.row, true
		}
	}
	return row{}, false
}

// client is what is known of one agent, from its own help, documentation and source.
type client struct {
	flags, variables *names
	// remoteCommands are the subcommands that hand the work to another process or machine.
	remoteCommands []string
	sources        []source
	// needsRoute says that it takes what precedes a model's first / for the provider.
	needsRoute bool
}

// source is a file, or a directory of files, that a client reads from its working directory.
type source struct {
	// name ends in / for a directory. Of its Markdown files, the front matter is read.
	name string
	// keys is nil for a script, an env file and a directory of plugins.
	keys *names
	// searchesUp says that it is also read from the directories above, up to the repository's root.
	searchesUp bool
}

// clientOf returns nil for a kind that is no agent.
func clientOf(kind string) *client {
	if known := clients[kind]; known != nil {
		return known()
	}
	return nil
}

var clients = map[string]func() *client{
	pin.ClaudeCode: claudeCode, pin.Crush: crush, "opencode": opencode, "pi": pi, "omp": omp, "codex": codex,
}
