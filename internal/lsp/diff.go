package lsp

import (
	"errors"
	"fmt"
	"path"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

type diffParams struct {
	documentParams
	Before earlierConfig `json:"before"`
}

// earlierConfig has no paths, since harness_d may have changed.
type earlierConfig struct {
	Main    string `json:"main"`
	DropIns []struct {
		Name string `json:"name"`
		Text string `json:"text"`
	} `json:"dropIns"`
	Settings *string `json:"settings"`
	// Files holds any others, such as a gateway's config.
	Files []suppliedFile `json:"files"`
}

type pinChange struct {
	pincore.Difference
	// Location is nil for what is only in the earlier config.
	Location *protocol.Location `json:"location,omitempty"`
}

func (s *Server) diff(params *diffParams) (any, error) {
	v, err := s.configView(params.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	before := s.checkEarlier(v, params.Before)
	differences, err := pincore.Compare(before, v.config.Config)
	if err != nil {
		return nil, withSide(err, before)
	}
	changes := convert(differences, func(d pincore.Difference) pinChange {
		if d.InOld {
			return pinChange{Difference: d}
		}
		return pinChange{d, new(v.location(d.At))}
	})
	return object{"changes": changes}, nil
}

// checkEarlier checks the texts as if they lay where the main file is now.
func (s *Server) checkEarlier(v view, earlier earlierConfig) *pincore.Config {
	mainPath, texts := v.config.Files[0].Path, map[string]string{}
	options := s.checkOptions(s.host.Env)
	options.Files, options.NoMachineFiles = files.Overlay{Texts: texts, Base: files.Empty}, true
	options.Scopes = func(name string) pincore.Scope { return s.scopeGlobOf(v.root, name).scope }
	for _, file := range earlier.Files {
		if text := file.text(); text != nil {
			texts[locate(file.URI).path] = *text
		}
	}
	if earlier.Settings != nil {
		texts[files.Join(files.Dir(mainPath), pincore.SettingsName)] = *earlier.Settings
	}
	checked := pincore.Check(mainPath, earlier.Main, options)
	dir := checked.DropInDir()
	if dir == "" || len(earlier.DropIns) == 0 {
		return checked
	}
	for _, dropIn := range earlier.DropIns {
		texts[files.Join(dir, path.Base(dropIn.Name))] = dropIn.Text
	}
	return pincore.Check(mainPath, earlier.Main, options)
}

// withSide says so if the fault is in the earlier config, where the user cannot see it.
func withSide(err error, before *pincore.Config) error {
	unreadable, is := errors.AsType[*pincore.UnreadableError](err)
	if is && unreadable.Config == before {
		return fmt.Errorf("the earlier text cannot be compared: %w", err)
	}
	return err
}
