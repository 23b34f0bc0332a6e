package fleet

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
)

// Silencer is a comment that keeps something from being checked.
type Silencer struct {
	// Code is what it ignores. It is "" if the comment turns off all checks of its file.
	Code  diag.Code
	Place Place
}

// Silencers lists the comments of the config's files that keep something from being checked.
func (f *Fleet) Silencers() []Silencer {
	var found []Silencer
	for _, file := range f.config.Files {
		for _, directive := range file.Directives {
			at := Place{Range: directive.At, file: file}
			switch directive.Verb {
			case load.OffVerb:
				found = append(found, Silencer{Place: at})
			case load.IgnoreVerb:
				for _, word := range directive.Arguments {
					found = append(found, Silencer{diag.Code(word), at})
				}
			}
		}
	}
	return found
}
