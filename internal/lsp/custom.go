package lsp

import (
	"fmt"
	"path"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/version"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

type documentParams struct {
	TextDocument protocol.TextDocumentIdentifier `json:"textDocument"`
}

var ownerships = [...]string{pincore.Ours: "ours", pincore.Undecided: "undecided", pincore.Foreign: "foreign"}

func (v view) status(*documentParams) object {
	catalog := v.server.currentCatalog()
	status := object{
		"scope":        v.Scope,
		"scopeReason":  v.ScopeReason,
		"ownership":    ownerships[v.Ownership],
		"hasSecrets":   v.HasSecrets(),
		"catalogDate":  catalog.Date().Format(time.DateOnly),
		"catalogStale": catalog.Stale(v.server.now()),
		"skipped":      append([]string{}, v.config.Skipped()...),
		"version":      version.String(),
	}
	if dir := v.config.DropInDir(); files.IsAbs(dir) {
		status["dropInDirectory"] = v.uriOf(dir)
	}
	return status
}

func (*Server) routes(*noParams) (object, error) {
	kinds := convert(pin.Kinds(), func(kind pin.Kind) object {
		client := pin.Client{Kind: kind.Name}
		cells := convert(pin.Routes[:], func(route string) object {
			return object{"offered": client.Offers(route), "evidence": client.Evidence(route)}
		})
		return object{"name": kind.Name, "cells": cells}
	})
	return object{"routes": pin.Routes, "kinds": kinds}, nil
}

type declareScopeParams struct {
	documentParams
	Scope string `json:"scope"`
}

func (s *Server) declareScope(params *declareScopeParams) (any, error) {
	scope, err := pincore.ParseScope(params.Scope)
	if err != nil {
		return nil, invalidParams(err)
	}
	v, ok := s.anyView(params.TextDocument.URI)
	if !ok {
		return nil, notOpen(params.TextDocument.URI)
	}
	if told := s.scopeGlobOf(v.root, v.Path); told.scope != "" && told.scope != scope {
		return nil, fmt.Errorf("the scopes setting makes this file %s, by the glob %q, and wins over a comment; "+
			"change that setting", told.scope, told.glob)
	}
	if v.Scope == pincore.DropIn && v.config.HasMain && scope != pincore.DropIn {
		return nil, fmt.Errorf("this file is in the harness_d of %s, so the daemon reads it as a drop-in, "+
			"whatever a comment says; move it out of that directory first", path.Base(v.config.Files[0].Path))
	}
	return v.workspaceEdit(v.DeclareScope(scope)), nil
}
