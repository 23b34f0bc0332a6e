// Package clients inspects what a pinned client is told besides its pin: flags, variables and settings.
// The list_*.go files say what is harmless, and what is known to outrank a pin. All else is not understood.
package clients

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/programs"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// inspector holds what the harnesses of one check share.
type inspector struct {
	config   *config.Config
	programs *programs.Lines
	surveys  map[surveyKey][]fact
	envFiles map[[2]string]envFile
	siblings map[string]siblings
	// judged counts the facts of all harnesses, and yamlBytes the YAML that was parsed for them.
	judged, yamlBytes int
}

type surveyKey struct {
	client *client
	// what is a path or a text, and shownAs its name in messages.
	what, shownAs string
}

// Inspector returns the inspector of clients for one check.
func Inspector(c *config.Config, lines *programs.Lines) fleet.Inspector {
	in := &inspector{
		config: c, programs: lines,
		surveys: map[surveyKey][]fact{}, envFiles: map[[2]string]envFile{}, siblings: map[string]siblings{},
	}
	return in.inspect
}

func (in *inspector) surveyOnce(known *client, what, shownAs string, read func(*survey)) []fact {
	key := surveyKey{known, what, shownAs}
	facts, isDone := in.surveys[key]
	if !isDone {
		s := &survey{inspector: in, client: known, file: shownAs}
		read(s)
		facts = s.facts
		in.surveys[key] = facts
	}
	return facts
}

// harness is the inspection of one form, as one of the clients that it may be.
type harness struct {
	*inspector
	form fleet.Table
	// kind is the agent that runs, also if a command starts it.
	kind      string
	client    *client
	isCommand bool
	// isGuess says that the harness may as well be any other agent, so that nothing is known to be wrong.
	isGuess bool
	// hasModelFlag says that the client gets its model in a flag, which outranks its default.
	hasModelFlag bool
	found        []fleet.Influence
	// ownJudged counts this harness's facts. With isFull, the rest are left out.
	ownJudged int
	isFull    bool
}

func (in *inspector) inspect(found []fleet.Influence, form fleet.Table) []fleet.Influence {
	if form.Schema() != schema.Harness {
		return found
	}
	h := harness{inspector: in, form: form, found: found}
	h.checkBilling()
	if !form.Pin().Exists() || form.Pin().LacksRoute() {
		return h.found
	}
	if sure := form.Client(); sure.Witness() != "" {
		h.inspectAs(sure)
		return h.found
	}
	for _, known := range form.Clients() {
		h.inspectAs(known)
	}
	if form.Get("harness").Unknown || form.Get("transcripts").Unknown {
		h.isGuess = true
		for _, kind := range pin.Kinds() {
			h.inspectAs(pin.Client{Kind: kind.Name})
		}
	}
	return h.found
}

func (h *harness) inspectAs(as pin.Client) {
	h.kind, h.isCommand = as.Witness(), as.Kind == pin.Command
	h.client, h.hasModelFlag = clientOf(h.kind), !h.isCommand
	if h.client == nil {
		return
	}
	if h.isCommand {
		h.inspectArgv()
	} else {
		h.inspectArgs()
	}
	h.inspectEnvFiles()
	h.inspectWorkdir()
	if h.kind == pin.ClaudeCode {
		servers, _ := h.client.flags.find("--mcp-config")
		for file := range h.form.Get("mcp_config").Strings() {
			h.judgeAll(h.fileFacts(file.Path(), file.Text, servers.inner), "mcp_config", file.Place())
		}
	}
	if h.kind == pin.Crush && !h.isGuess {
		titles := fleet.Influence{Source: "harness", Place: h.form.Place(), Finding: diag.Diagnostic{Message: CrushTitles}}
		h.found = append(h.found, titles)
	}
}

func (h *harness) inspectWorkdir() {
	workdir := h.form.Get("workdir")
	if workdir.Absent && h.projectRoot() != "" {
		h.inspectDirectory(h.projectRoot(), "workdir", h.form.Pin().Place())
	}
	for written := range workdir.Strings() {
		h.inspectDirectory(h.pathFrom(h.projectRoot(), written.Text), "workdir", written.Place())
	}
	if workdir.Unknown {
		h.inspectDirectory("", "workdir", workdir.Place())
	}
}

func (h *harness) inspectDirectory(dir, source string, at fleet.Place) {
	if !h.isFull {
		h.judgeAll(h.directoryFacts(h.client, dir, h.projectRoot()), source, at)
	}
}

// projectRoot is "" for a harness of the global config.
func (h *harness) projectRoot() string {
	if h.form.Scope() != schema.Project {
		return ""
	}
	return h.form.Resolve(".")
}

// workdir is "" unless the directory is surely known.
func (h *harness) workdir() string {
	if !h.form.Get("workdir").IsSettled() {
		return ""
	}
	return h.pathFrom(h.projectRoot(), h.form.Text("workdir"))
}

// pathFrom resolves a path that starts at dir, if it is relative. It is "" if only the running daemon can know it.
func (h *harness) pathFrom(dir, written string) string {
	switch {
	case isDecidedLater(written):
		return ""
	case load.IsMachinePath(written):
		return h.form.Resolve(written)
	case dir == "":
		return ""
	}
	return files.Join(dir, written)
}

// fileFacts reads a JSON file that a flag or a key names.
func (h *harness) fileFacts(full, written string, keys *names) []fact {
	if h.config.Look(full) != nil {
		return []fact{{name: written, subject: written, effect: notRead}}
	}
	return h.surveyOnce(h.client, full, written, func(s *survey) { s.read(full, keys) })
}
