package fleet

import (
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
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

// OutsideDropInDirs lists the values of harness_d that lead out of the daemon's directory. The directory of that name
// beside a copy is read, but nothing shows that it is installed there.
func (f *Fleet) OutsideDropInDirs() []Item {
	var found []Item
	for dir := range f.server().Get(load.DropInKey).Strings() {
		if load.IsMachinePath(dir.Text) && !strings.Contains(dir.Text, "/.config/harness/") {
			found = append(found, dir)
		}
	}
	return found
}

func (f *Fleet) server() Table { return Table{f.config.Find(schema.Server, "")} }
