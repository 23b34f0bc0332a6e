package litellm

import (
	"fmt"
	"slices"
	"sync"
)

// Cache keeps the latest load of each config, since many checks name the same one and an editor checks on every
// keystroke. The zero value is empty. It is safe for concurrent use.
type Cache struct{ byPath sync.Map }

// loaded is the result of a load, with all that it rests on.
type loaded struct {
	config        *Config
	failure       *Failure
	reads         []fileRead
	before, after spent
}

type fileRead struct {
	name, text string
	err        error
}

// Load reads the config at name, and the files that it includes. It asks read for each of them even if the cache has it.
func (l *Loader) Load(name string, read func(name string) (string, error)) (*Config, *Failure) {
	hasChanged := func(earlier fileRead) bool {
		text, err := read(earlier.name)
		return text != earlier.text || fmt.Sprint(err) != fmt.Sprint(earlier.err)
	}
	cached, _ := l.Cache.byPath.Load(name)
	result, _ := cached.(*loaded)
	if result == nil || result.before != l.spent || slices.ContainsFunc(result.reads, hasChanged) {
		result = &loaded{before: l.spent}
		result.config, result.failure = l.load(name, func(name string) (string, error) {
			text, err := read(name)
			result.reads = append(result.reads, fileRead{name, text, err})
			return text, err
		})
		result.after = l.spent
		l.Cache.byPath.Store(name, result)
	}
	l.spent = result.after
	return result.config, result.failure
}
