package lsp

import (
	"fmt"
	"io/fs"

	"github.com/pin-lsp/pin-lsp/pincore"
)

type layoutParams struct {
	// Files maps relative paths to texts.
	Files map[string]string `json:"files"`
}

func (*Server) layout(params *layoutParams) (pincore.Layout, error) {
	for name := range params.Files {
		if !fs.ValidPath(name) {
			return pincore.Layout{}, invalidParams(fmt.Errorf("%q is not a plain relative path", name))
		}
	}
	return pincore.FindLayout(params.Files), nil
}
