package pin

import "slices"

// Evidence is what a client's transcripts record about a served call.
type Evidence uint8

// The depths of evidence, weakest first.
const (
	NoEvidence Evidence = iota
	ModelOnly
	ModelAndProvider
)

func (e Evidence) String() string { return [...]string{"none", "model", "model+provider"}[e] }

// MarshalText writes the evidence as [Evidence.String] does.
func (e Evidence) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// Routes lists the routes, in the order of [Kind.Evidence].
var Routes = [...]string{OpenRouter, Anthropic, LiteLLM}

// The kinds that rules name.
const (
	Crush      = "crush"
	ClaudeCode = "claude-code"
	Generic    = "generic"
	Command    = "command"
)

// Kind is a value of a harness's `harness` key, and a row of the route and evidence table.
type Kind struct {
	Name string
	// Evidence has a cell for each of [Routes]. An agent offers the routes it has evidence on.
	Evidence [len(Routes)]Evidence
	// Program is the executable of an agent, which takes a prompt and writes transcripts.
	// It is empty for the kinds that run something else.
	Program string
	Doc     string
}

// Kinds returns a copy of the route and evidence table. Rules, hovers, completion and the docs all read it.
func Kinds() []Kind { return slices.Clone(kinds) }

var kinds = []Kind{
	{Crush, [...]Evidence{ModelOnly, NoEvidence, ModelOnly}, "crush", "The Crush agent."},
	{ClaudeCode, [...]Evidence{NoEvidence, ModelAndProvider, ModelOnly}, "claude", "The Claude Code agent."},
	{"codex", [...]Evidence{NoEvidence, NoEvidence, NoEvidence}, "codex", "The Codex agent."},
	{"pi", [...]Evidence{ModelAndProvider, NoEvidence, ModelOnly}, "pi", "The pi agent."},
	{"omp", [...]Evidence{ModelAndProvider, NoEvidence, ModelOnly}, "omp", "The omp agent."},
	{"opencode", [...]Evidence{ModelOnly, NoEvidence, ModelOnly}, "opencode", "The OpenCode agent."},
	{Name: Generic, Doc: "Runs sh with args. It takes no prompt and no pin."},
	{Name: Command, Doc: "Runs argv without a shell. Its pin is only attested, through transcripts."},
}

// IsAgent reports whether a kind is that of an agent.
func IsAgent(kind string) bool {
	return slices.ContainsFunc(kinds, func(k Kind) bool { return k.Name == kind && k.Program != "" })
}

// Client is what a pin is set on: a kind and, for a command, the agent whose transcripts it writes.
type Client struct{ Kind, Transcripts string }

// Witness is the kind whose transcripts record this client's calls.
func (c Client) Witness() string {
	if c.Kind == Command {
		return c.Transcripts
	}
	return c.Kind
}

// Evidence is what the client can show for a call served on route.
func (c Client) Evidence(route string) Evidence {
	if column := slices.Index(Routes[:], route); column >= 0 {
		for i := range kinds {
			if kinds[i].Name == c.Witness() {
				return kinds[i].Evidence[column]
			}
		}
	}
	return NoEvidence
}

// Offers reports whether a pin on route loads for this client. A command does its own
// routing, so it takes every route.
func (c Client) Offers(route string) bool {
	return c.Kind == Command || c.Evidence(route) != NoEvidence
}

// Routes lists the routes that the client offers.
func (c Client) Routes() []string {
	return slices.DeleteFunc(slices.Clone(Routes[:]), func(route string) bool { return !c.Offers(route) })
}

// AgentsWith lists the agents that have at least the given evidence on route.
func AgentsWith(least Evidence, route string) []string {
	var names []string
	for _, kind := range kinds {
		if kind.Program != "" && (Client{Kind: kind.Name}).Evidence(route) >= least {
			names = append(names, kind.Name)
		}
	}
	return names
}
