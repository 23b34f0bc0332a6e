package lsp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/workspace/session"
	"github.com/pin-lsp/pin-lsp/internal/zones"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

type settings struct {
	// scopes has the longest glob first.
	scopes  []scopeGlob
	ignore  []diag.Code
	noFiles bool
}

type scopeGlob struct {
	glob  string
	scope pincore.Scope
}

type settingsState struct {
	settings
	// initial comes from initializationOptions, and applies to each key that later settings leave out.
	initial settings
	// awaited is the id of the latest workspace/configuration request.
	awaited string
	// complaint is the last fault reported, which is not repeated.
	complaint string
}

type writtenSettings struct {
	Scopes     map[string]string `json:"scopes"`
	Ignore     []diag.Code       `json:"ignore"`
	CheckFiles *bool             `json:"checkFiles"`
	TimeZone   string            `json:"timeZone"`
}

// scopeGlobOf returns the setting that gives a path its scope, or the zero value.
func (s *Server) scopeGlobOf(r *root, path string) scopeGlob {
	for _, told := range s.settings.scopes {
		if globMatches(told.glob, r.Folders(), path) {
			return told
		}
	}
	return scopeGlob{}
}

// globMatches matches at any depth, unless the glob starts with "/", or with "./" for a workspace folder.
func globMatches(glob string, folders []session.Folder, path string) bool {
	glob, isAnchored := strings.CutPrefix(glob, "./")
	if isAnchored && len(folders) > 0 {
		return slices.ContainsFunc(folders, func(f session.Folder) bool {
			relative, isInside := f.Relative(path)
			return isInside && doublestar.MatchUnvalidated(glob, relative)
		})
	}
	if !strings.HasPrefix(glob, "/") && !strings.HasPrefix(glob, "**") {
		glob = "**/" + glob
	}
	return doublestar.MatchUnvalidated(glob, path)
}

// with returns the settings with the written keys replaced, leaving out the entries at fault.
func (s settings) with(written writtenSettings) (_ settings, faults []string) {
	if written.CheckFiles != nil {
		s.noFiles = !*written.CheckFiles
	}
	if written.Ignore != nil {
		s.ignore = slices.DeleteFunc(written.Ignore, func(code diag.Code) bool {
			err := code.Ignorable()
			if err != nil {
				faults = append(faults, fmt.Sprintf("ignore: %q %v", code, err))
			}
			return err != nil
		})
	}
	if written.Scopes != nil {
		s.scopes = nil
	}
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, glob := range slices.SortedStableFunc(maps.Keys(written.Scopes), longestFirst) {
		scope, err := pincore.ParseScope(written.Scopes[glob])
		if !doublestar.ValidatePattern(glob) {
			err = errors.New("it is not a valid glob")
		}
		if err != nil {
			faults = append(faults, fmt.Sprintf("scopes: %q: %v", glob, err))
			continue
		}
		s.scopes = append(s.scopes, scopeGlob{glob, scope})
	}
	return s, faults
}

// readSettings lays data over the initial settings, and tells the user what it cannot use.
func (s *Server) readSettings(data rawJSON) (_ settings, timeZone string) {
	var written writtenSettings
	err := json.Unmarshal(data, &written)
	read, faults := s.settings.initial.with(written)
	// An empty table reaches us from Lua as an empty array.
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && string(data) != "[]" {
		setting := cmp.Or(mistyped.Field, serverName)
		faults = append(faults, fmt.Sprintf("%s: a JSON %s is of the wrong type", setting, mistyped.Value))
	}
	complaint := strings.Join(faults, "; ")
	if complaint != "" && complaint != s.settings.complaint {
		s.warn("some settings are not used: " + complaint)
	}
	s.settings.complaint = complaint
	return read, written.TimeZone
}

func (s *Server) initializeSettings(options rawJSON) {
	if options.isAbsent() {
		return
	}
	read, timeZone := s.readSettings(options)
	s.settings.initial, s.settings.settings = read, read
	if timeZone != "" {
		zone, err := zones.Load(timeZone)
		if err != nil {
			s.warn(fmt.Sprintf("timeZone: %q is not a known zone", timeZone))
		}
		s.zone = zone
	}
}

func (s *Server) applySettings(data rawJSON) {
	if data.isAbsent() {
		return
	}
	old := s.settings.settings
	read, _ := s.readSettings(data)
	if read.noFiles != old.noFiles || !slices.Equal(read.ignore, old.ignore) || !slices.Equal(read.scopes, old.scopes) {
		s.settings.settings = read
		s.invalidateAll()
	}
}

func (s *Server) pullSettings() {
	if s.abilities.givesSettings {
		params := object{"items": []any{object{"section": serverName}}}
		s.settings.awaited = s.client.request(protocol.ServerWorkspaceConfiguration, params)
	}
}

func (s *Server) receiveSettings(response *incoming) {
	var sections []rawJSON
	err := json.Unmarshal(response.Result, &sections)
	if string(response.ID) == s.settings.awaited && err == nil && len(sections) > 0 {
		s.applySettings(sections[0])
	}
}

type configurationParams struct {
	Settings rawJSON `json:"settings"`
}

func (s *Server) didChangeConfiguration(params *configurationParams) error {
	var sections map[string]rawJSON
	err := json.Unmarshal(params.Settings, &sections)
	if err == nil && !sections[serverName].isAbsent() {
		// An answer still on its way is older than these.
		s.settings.awaited = ""
		s.applySettings(sections[serverName])
	} else {
		s.pullSettings()
	}
	return nil
}
