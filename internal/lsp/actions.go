package lsp

import (
	"errors"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/editor"
)

const codeActionKindAddPin = protocol.CodeActionKindRefactorRewrite + ".add-pin"

// codeAction differs from glsp's in holding our [diagnostic].
type codeAction struct {
	Title       string                  `json:"title"`
	Kind        protocol.CodeActionKind `json:"kind"`
	Diagnostics []diagnostic            `json:"diagnostics,omitempty"`
	IsPreferred bool                    `json:"isPreferred"`
	Edit        *workspaceEdit          `json:"edit,omitempty"`
	Disabled    *disabledReason         `json:"disabled,omitempty"`
}

type disabledReason struct {
	Reason string `json:"reason"`
}

func (v view) codeActions(params *protocol.CodeActionParams) any {
	selected, only := v.span(params.Range), params.Context.Only
	actions := []codeAction{}
	if wants(only, protocol.CodeActionKindQuickFix) {
		_, doc := v.server.document(params.TextDocument.URI)
		for _, part := range v.merged(v.root.MembersOf(doc)) {
			actions = append(actions, part.quickFixes(selected, params.Context.Diagnostics)...)
		}
	}
	for _, action := range v.Actions(selected) {
		if !wants(only, rewriteKind(action)) {
			continue
		}
		if rewrite := v.rewrite(params, action); rewrite.Disabled == nil || v.server.abilities.disabledActions {
			actions = append(actions, rewrite)
		}
	}
	if v.server.abilities.disabledActions && slices.Contains(only, codeActionKindAddPin) {
		if reason := v.WhyNoPin(selected); reason != "" {
			refusal := codeAction{Title: "Add a model pin", Kind: codeActionKindAddPin, Disabled: &disabledReason{reason}}
			actions = append(actions, refusal)
		}
	}
	// It costs further checks, so it is not among the actions that follow the cursor.
	if len(only) > 0 && wants(only, codeActionKindFixAll) {
		actions = append(actions, v.fixAll()...)
	}
	switch {
	case v.server.abilities.actionLiterals:
		return actions
	case v.server.abilities.appliesEdits:
		return convert(actions, v.command)
	}
	return []protocol.Command{}
}

func rewriteKind(action editor.Action) protocol.CodeActionKind {
	return protocol.CodeActionKindRefactorRewrite + "." + action.ID
}

// rewrite converts an action. One on the whole config is worked out again, from the files' current text.
func (v view) rewrite(params *protocol.CodeActionParams, action editor.Action) codeAction {
	converted := codeAction{Title: action.Title, Kind: rewriteKind(action)}
	if action.Edits != nil {
		converted.Edit = v.workspaceEdit(action.Edits)
		return converted
	}
	edit, err := v.server.editConfig(params.TextDocument.URI, func(current view) (map[string][]diag.Edit, error) {
		actions := current.Actions(current.span(params.Range))
		at := slices.IndexFunc(actions, func(other editor.Action) bool { return other.ID == action.ID })
		switch {
		case at < 0:
			return nil, errors.New("the config has changed")
		case actions[at].Refusal != "":
			return nil, errors.New(actions[at].Refusal)
		}
		converted.Title = actions[at].Title
		return actions[at].ConfigEdits, nil
	})
	converted.Edit = edit
	if err != nil {
		converted.Disabled = &disabledReason{err.Error()}
	}
	return converted
}

// wants reports whether kind is one of only, or lies below one. An empty list wants all.
func wants(only []protocol.CodeActionKind, kind protocol.CodeActionKind) bool {
	for _, wanted := range only {
		if wanted == protocol.CodeActionKindEmpty || strings.HasPrefix(kind+".", wanted+".") {
			return true
		}
	}
	return len(only) == 0
}

// quickFixes lists the fixes of the diagnostics that touch the selection, and of those that
// the client names: some name all on the cursor's line.
func (v view) quickFixes(selected diag.Range, named []protocol.Diagnostic) []codeAction {
	namedRanges := make(map[diag.Range]bool, len(named))
	for _, d := range named {
		namedRanges[v.span(d.Range)] = true
	}
	actions := []codeAction{}
	for i := range v.Diagnostics {
		d := &v.Diagnostics[i]
		if len(d.Fixes) == 0 || !d.Range.Touches(selected) && !namedRanges[d.Range] {
			continue
		}
		fixed := []diagnostic{v.diagnostic(*d)}
		for _, fix := range d.Fixes {
			actions = append(actions, codeAction{
				Title:       fix.Title,
				Kind:        protocol.CodeActionKindQuickFix,
				Diagnostics: fixed,
				IsPreferred: fix.Confidence != diag.Optional,
				Edit:        v.workspaceEdit(fix.Edits),
			})
		}
	}
	return actions
}
