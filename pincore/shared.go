package pincore

import (
	"cmp"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/compliance"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/litellm"
	"github.com/pin-lsp/pin-lsp/pincore/internal/load"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
)

// Shared lets checks parse and check a settings file or a gateway's config once, however many configs have it.
// It notices when such a file changes. The checks must have the same Env, Ignore and Catalog.
// The zero value is ready, and it is safe for concurrent use.
type Shared struct {
	mutex sync.Mutex
	// settings holds the latest check of each settings file by itself, by path.
	settings map[string]*config.Config
	gateways litellm.Cache
	secrets  mask.Cache
}

func (s *Shared) checkSettings(path, text string, world load.World) *config.Config {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	checked := s.settings[path]
	isCurrent := checked != nil && checked.Entry.Tree.Text == text && checked.Now.YearDay() == world.Now.YearDay()
	if !isCurrent {
		checked, _ = examineSettings(path, text, world)
		checked.Entry.Finish()
		if s.settings == nil {
			s.settings = map[string]*config.Config{}
		}
		s.settings[path] = checked
	}
	return checked
}

// examineSettings checks a settings file by itself. It reads no other file: each config reads the gateways' configs.
func examineSettings(path, text string, world load.World) (*config.Config, *fleet.Fleet) {
	world.SettingsPath, world.Files, world.ReadYAML = path, files.Unknowable, nil
	bound := config.Load(path, text, world, nil)
	frozen, _ := examine(bound, &litellm.Cache{})
	return bound, frozen
}

// ExemptionUse finds the exemptions that none of the configs with one settings file needs. It keeps only the first of
// them in memory. The zero value has no config.
type ExemptionUse struct {
	first *Config
	use   compliance.Use
}

// Add takes in a config.
func (e *ExemptionUse) Add(c *Config) {
	if c.Policy() != nil && c.Policy().Exempt != nil {
		e.first = cmp.Or(e.first, c)
		e.use.Add(c.fleet)
	}
}

// Unused returns the settings file with only its warnings of unused exemptions, or nil if it has none.
func (e *ExemptionUse) Unused() *File {
	if e.first == nil {
		return nil
	}
	unused := e.use.Unused(e.first.Policy())
	if len(unused) == 0 {
		return nil
	}
	settings := e.first.Settings()
	bound, frozen := examineSettings(settings.Path, settings.Text, e.first.loaded.World)
	bound.Entry.Diagnostics, bound.Entry.Omitted = nil, 0
	compliance.WarnOfUnused(frozen, fleet.FindingsOf(bound), unused)
	return finish(bound, &mask.Cache{}).Entry
}
