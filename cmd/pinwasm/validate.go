package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/yamlreader"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

type request struct {
	Entry    string            `json:"entry"`
	Files    map[string]string `json:"files"`
	Scope    string            `json:"scope"`
	Complete bool              `json:"complete"`
	Ignore   []diag.Code       `json:"ignore"`
}

// validate answers one request with its diagnostics, or with why it could not be checked.
func validate(input []byte, env pincore.Env) (reply []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			reply = refusal(fmt.Errorf("internal error: %v", cause))
		}
	}()
	config, err := check(input, env)
	if err != nil {
		return refusal(err)
	}
	return encode("diagnostics", finding.All(config, func(name string) string { return name }))
}

func check(input []byte, env pincore.Env) (*pincore.Config, error) {
	// The JSON decoder would replace such bytes, and pass a file that the daemon refuses.
	if !utf8.Valid(input) {
		return nil, errors.New("the input is not UTF-8")
	}
	var r request
	if err := json.Unmarshal(input, &r); err != nil {
		return nil, fmt.Errorf("the input is not a request: %w", err)
	}
	overlay, err := r.overlay()
	if err != nil {
		return nil, err
	}
	entry := path.Clean(r.Entry)
	text, given := overlay.Texts[entry]
	if !given {
		return nil, fmt.Errorf("the entry %q is not one of the files", r.Entry)
	}
	options := pincore.Options{Files: overlay, Env: env, Ignore: r.Ignore, Now: time.Now(), ReadYAML: yamlreader.Read}
	if r.Scope != "" {
		options.Scope, err = pincore.ParseScope(r.Scope)
		if err != nil {
			return nil, err
		}
	}
	for _, code := range r.Ignore {
		if err := code.Ignorable(); err != nil {
			return nil, fmt.Errorf("ignore: %q %w", code, err)
		}
	}
	return pincore.Check(entry, text, options), nil
}

func (r request) overlay() (files.Overlay, error) {
	overlay := files.Overlay{Texts: make(map[string]string, len(r.Files)), Base: files.Unknowable}
	if r.Complete {
		overlay.Base = files.Empty
	}
	for _, name := range slices.Sorted(maps.Keys(r.Files)) {
		clean := path.Clean(name)
		if _, taken := overlay.Texts[clean]; taken {
			return overlay, fmt.Errorf("the file %q is given twice", clean)
		}
		overlay.Texts[clean] = r.Files[name]
	}
	return overlay, nil
}

func refusal(err error) []byte { return encode("error", err.Error()) }

func encode(member string, value any) []byte {
	encoded, _ := finding.Marshal(map[string]any{member: value}, "") // Findings and strings always encode.
	return []byte(encoded)
}
