package advice

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// The rules here warn of options that load on any agent, but do not reach this one.

// droppedKeys has the keys of a harness that the daemon does not pass on to each agent.
var droppedKeys = map[string][]string{
	pin.ClaudeCode: {"quiet"},
	pin.Crush:      {"max_turns"},
	"codex":        {"max_turns", "quiet"},
	"opencode":     {"max_turns", "quiet"},
	"pi":           {"max_turns", "quiet", "auto_accept"},
	"omp":          {"max_turns", "quiet", "auto_accept"},
}

func checkDroppedKey(a *adviser, harness fleet.Table, item fleet.Item) {
	kind, key := harness.Text("harness"), item.KeyName()
	// No value of quiet has an effect, so the user of a package that sets it could do nothing about it.
	if !slices.Contains(droppedKeys[kind], key) || item.IsPackaged() && key == "quiet" {
		return
	}
	d := diag.Diagnostic{
		Code:    diag.DroppedKey,
		Message: "the daemon does not pass " + key + " to " + kind + ", so it has no effect",
		Help:    "remove it",
		Fixes:   fixes("Remove "+key, diag.Preferred, item.Remove()),
	}
	switch key {
	case "auto_accept":
		if !item.IsTrue() {
			return
		}
	case "max_turns":
		if item.Int() == 0 {
			return
		}
		d.Message = "the daemon passes max_turns only to claude-code, so it does not cap a run of " + kind
		d.Help = "remove it; a run with a schedule or triggers can be capped with timeout"
		if kind == pin.Crush {
			d.Code = diag.CrushMaxTurns
		}
	}
	a.Add(item.KeyPlace(), d)
}

func checkAllowedTools(a *adviser, harness fleet.Table, tools fleet.Item) {
	accept, _ := harness.Get("auto_accept").Sure()
	if !accept.IsTrue() || tools.IsEmptyList() {
		return
	}
	d := diag.Diagnostic{
		Code:    diag.ToolsUnrestricted,
		Message: "allowed_tools restricts nothing, because auto_accept = true approves every tool",
		Help:    "remove auto_accept to allow only these tools, or remove allowed_tools",
	}
	if !accept.IsPackaged() {
		d.Fixes = fixes("Remove auto_accept (other tools are then refused)", diag.Optional, accept.Remove())
	}
	if tools.IsPackaged() {
		a.Add(accept.KeyPlace(), d)
		return
	}
	d.Fixes = append(d.Fixes, fixes("Remove allowed_tools", diag.Optional, tools.Remove())...)
	a.Add(tools.KeyPlace(), d)
}
