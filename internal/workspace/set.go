package workspace

import "slices"

// Config is a pointer to a type that embeds a [Layout].
type Config interface {
	comparable
	layout() *Layout
}

// Member is a file as a part of one config.
type Member[C Config] struct {
	Config C
	// Index is the file's place in the config's [OwnFiles].
	Index int
}

// IsMain reports whether the file is the config's main file.
func (m Member[C]) IsMain() bool { return m.Index == 0 && m.Config.layout().HasMain }

// IsPart reports whether the file is one of the config's drop-ins, or its settings file.
func (m Member[C]) IsPart() bool { return m.Index >= m.Config.layout().firstPart }

// IsSettings reports whether the file is the config's settings file.
func (m Member[C]) IsSettings() bool {
	l := m.Config.layout()
	return l.hasSettings && m.Index == len(l.RealPaths)-1
}

// Covers reports whether the file, at a [Links.Location], needs no check of its own. A main file that was only
// reached from a drop-in does need one. So the order in which files are met makes no difference.
func (m Member[C]) Covers(location string) bool {
	l := m.Config.layout()
	return m.IsPart() || m.Index == l.entry && location == l.location
}

// Set holds configs, and finds them by their files. A file may be in several. The zero value is empty.
type Set[C Config] struct {
	configs []C
	// removed holds those that are yet to be taken out of configs.
	removed map[C]bool
	members map[string][]Member[C]
}

// Configs lists the configs in the order in which they were added. The list must not be changed.
func (s *Set[C]) Configs() []C {
	if len(s.removed) > 0 {
		s.configs = slices.DeleteFunc(s.configs, func(config C) bool { return s.removed[config] })
		clear(s.removed)
	}
	return s.configs
}

// Members lists the file at a real path in each config that has it. The list must not be changed.
func (s *Set[C]) Members(realPath string) []Member[C] { return s.members[realPath] }

// Covers reports whether the file with a real path and a location needs no check of its own.
func (s *Set[C]) Covers(realPath, location string) bool {
	return slices.ContainsFunc(s.members[realPath], func(m Member[C]) bool { return m.Covers(location) })
}

// Add adds a config. It returns the others that it makes needless, such as a drop-in that was checked alone.
func (s *Set[C]) Add(config C) (needless []C) {
	if s.members == nil {
		s.members, s.removed = map[string][]Member[C]{}, map[C]bool{}
	}
	s.configs = append(s.configs, config)
	var startInside []C
	for i, realPath := range config.layout().RealPaths {
		added := Member[C]{config, i}
		others := s.members[realPath]
		// Many configs may share a settings file. A check of that file alone gave way to the first of them.
		if added.IsSettings() && len(others) > 1 {
			others = nil
		}
		for _, other := range others {
			startsHere := other.Config != config && other.Index == other.Config.layout().entry
			if startsHere && added.IsPart() && !slices.Contains(startInside, other.Config) {
				startInside = append(startInside, other.Config)
			}
		}
		s.members[realPath] = append(s.members[realPath], added)
	}
	return slices.DeleteFunc(startInside, func(other C) bool { return !s.replaces(config, other) })
}

// replaces reports whether a config has all the drop-ins of another, and lacks no main file that the other has.
func (s *Set[C]) replaces(config, other C) bool {
	if other.layout().HasMain && !config.layout().HasMain {
		return false
	}
	isInConfig := func(m Member[C]) bool { return m.Config == config }
	for i, realPath := range other.layout().RealPaths {
		m := Member[C]{other, i}
		if m.IsPart() && !m.IsSettings() && !slices.ContainsFunc(s.members[realPath], isInConfig) {
			return false
		}
	}
	return true
}

// Remove removes configs.
func (s *Set[C]) Remove(configs ...C) {
	touched := map[string]bool{}
	for _, config := range configs {
		s.removed[config] = true
		for _, realPath := range config.layout().RealPaths {
			touched[realPath] = true
		}
	}
	for realPath := range touched {
		s.members[realPath] = slices.DeleteFunc(s.members[realPath], func(m Member[C]) bool { return s.removed[m.Config] })
		if len(s.members[realPath]) == 0 {
			delete(s.members, realPath)
		}
	}
}
