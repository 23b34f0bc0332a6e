package lsp

import (
	"errors"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// applyCommand carries a code action for a client that takes only commands.
const applyCommand = "pin-lsp.applyEdit"

type applyArgument struct {
	TextDocument documentVersion `json:"textDocument"`
	Edit         *workspaceEdit  `json:"edit"`
}

func (v view) command(action codeAction) protocol.Command {
	argument := applyArgument{v.documentVersion(), action.Edit}
	return protocol.Command{Title: action.Title, Command: applyCommand, Arguments: []any{argument}}
}

type commandParams struct {
	Command   string          `json:"command"`
	Arguments []applyArgument `json:"arguments"`
}

func (s *Server) executeCommand(params *commandParams) (any, error) {
	if params.Command != applyCommand || len(params.Arguments) != 1 || params.Arguments[0].Edit == nil {
		return nil, invalidParams(errors.New("the only command is " + applyCommand + ", as a code action gives it"))
	}
	argument := params.Arguments[0]
	_, doc := s.document(argument.TextDocument.URI)
	version := argument.TextDocument.Version
	if doc == nil || version == nil || *version != doc.Version {
		return nil, errors.New("the file has changed since this action was offered; ask for it again")
	}
	s.client.request(protocol.ServerWorkspaceApplyEdit, object{"edit": argument.Edit})
	return nil, nil
}
