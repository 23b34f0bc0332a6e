package litellm

import (
	"fmt"
	"path"
	"slices"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

// The limits on all the files that one [Loader] reads.
const (
	maxFiles   = 100
	maxBytes   = 2 << 20
	overLimits = "takes the gateways' configs over the limit of 100 files or 2 MiB"
)

// Failure says which file could not be read, and why.
type Failure struct {
	diag.Location
	// Err is the error from reading the file. If it is nil, Reason follows the file's name.
	Err    error
	Reason string
}

// Loader reads the configs of all gateways, which share its limits.
type Loader struct {
	Parse gateway.Reader
	Cache *Cache

	spent
}

// spent is how much of the limits is used up.
type spent struct{ files, bytes int }

func (l *Loader) load(name string, read func(name string) (string, error)) (*Config, *Failure) {
	root, failure := l.readFile(name, read)
	if failure != nil {
		return nil, failure
	}
	c := newConfig(name)
	if failure := c.addFile(root); failure != nil {
		return nil, failure
	}
	include := root.Child("include")
	if include.Scalar() != "" || include.Mapping() != nil {
		c.common.add(concern(include, StopsGateway, "is not a list"))
		c.common.IsUnsure = true
	}
	seen := map[string]bool{name: true}
	queue := include.Texts()
	for i := 0; i < len(queue); i++ {
		included := queue[i]
		if !path.IsAbs(included) {
			included = files.Join(files.Dir(name), included)
		}
		if seen[included] {
			continue
		}
		seen[included] = true
		file, failure := l.readFile(included, read)
		isNested := i >= len(include.Sequence())
		if isNested && failure != nil && failure.Err != nil {
			continue // Another release may look for it beside the file that names it.
		}
		if failure == nil {
			failure = c.addFile(file)
		}
		if failure != nil {
			return nil, failure
		}
		if nested := file.Child("include"); !nested.IsEmpty() {
			c.common.doubt(nested, "is in an included file, and LiteLLM's releases read those in different orders")
			queue = append(queue, nested.Texts()...)
		}
	}
	if len(seen) <= len(queue) {
		c.common.doubt(include, "names a file twice")
	}
	c.readSettings()
	return c, nil
}

func (l *Loader) readFile(name string, read func(name string) (string, error)) (Key, *Failure) {
	start := diag.Location{Path: name}
	l.files++
	if l.files > maxFiles {
		return Key{}, &Failure{Location: start, Reason: overLimits}
	}
	text, err := read(name)
	if err != nil {
		return Key{}, &Failure{Location: start, Err: err}
	}
	if l.bytes+len(text) > maxBytes {
		return Key{}, &Failure{Location: start, Reason: overLimits}
	}
	l.bytes += len(text)
	root, fault := l.Parse(text)
	switch {
	case fault != nil:
		return Key{}, &Failure{Location: diag.Location{Path: name, Range: fault.Range}, Reason: fault.Reason}
	case root.Scalar() != "" || root.Sequence() != nil:
		return Key{}, &Failure{Location: start, Reason: "is not a mapping with keys such as model_list"}
	}
	return Key{At: start, Node: root}, nil
}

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
