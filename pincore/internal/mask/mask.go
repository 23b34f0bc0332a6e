// Package mask takes a config's secrets out of what is about to be shown. All that comes before it works on
// unmasked text, so no verdict depends on what looks like a secret.
package mask

import (
	"errors"
	"slices"
	"sort"
	"sync"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/secret"
)

// Masker knows the secrets of a checked config, and of the other files that the check read.
// It looks for them only when there is something to show.
type Masker struct {
	config *config.Config
	// files holds the config's own files and the manifests of its packages, by path.
	files   map[string]file
	secrets func() *secret.Set
	cache   *Cache

	// lock guards the searches of single sections, since a result may be read by several goroutines.
	lock     sync.Mutex
	finder   secret.Finder
	sections map[section]secret.Source
}

type section struct {
	path   string
	number int
}

// findInSection searches one section of a plain file, once.
func (m *Masker) findInSection(f file, number int) secret.Source {
	m.lock.Lock()
	defer m.lock.Unlock()
	found, isSearched := m.sections[section{f.Path, number}]
	if !isSearched {
		found = m.finder.Find(f.Tree, number, number)
		m.sections[section{f.Path, number}] = found
	}
	return found
}

// Cache keeps the secrets of the files that several configs may read, by path. The zero value is empty.
// It is safe for concurrent use.
type Cache struct{ byPath sync.Map }

// searched is a file with its secrets.
type searched struct {
	secret.Source
	set *secret.Set
}

// find returns what search finds, unless the file has been searched with this text.
func (c *Cache) find(path, text string, search func() secret.Source) searched {
	if text == "" {
		return searched{}
	}
	cached, _ := c.byPath.Load(path)
	found, _ := cached.(searched)
	if found.Text != text {
		found.Source = search()
		found.set = secret.NewSet([]secret.Source{found.Source})
		c.byPath.Store(path, found)
	}
	return found
}

// findInOther searches a file that is not one of the config's own.
func (m *Masker) findInOther(path string) *secret.Set {
	text := m.config.TextOf(path)
	// The cache's key differs from that of a settings file, which is searched by its tree.
	return m.cache.find("text:"+path, text, func() secret.Source { return secret.FindInText(text) }).set
}

type file struct {
	*config.File
	whole func() secret.Source
}

// New returns the masker of a config whose check has ended.
func New(c *config.Config, cache *Cache) *Masker {
	m := &Masker{config: c, cache: cache, files: make(map[string]file, len(c.Files))}
	m.sections = map[section]secret.Source{}
	add := func(f *config.File) {
		search := func() secret.Source { return new(secret.Finder).Find(f.Tree, 0, len(f.Tree.Headers)) }
		whole := search
		if f == c.Settings {
			whole = func() secret.Source { return cache.find(f.Path, f.Tree.Text, search).Source }
		}
		m.files[f.Path] = file{f, sync.OnceValue(whole)}
	}
	for _, f := range c.Files {
		add(f)
	}
	for _, p := range c.Packages() {
		if p.Manifest != nil {
			add(p.Manifest)
		}
	}
	m.secrets = sync.OnceValue(m.findAll)
	return m
}

func (m *Masker) findAll() *secret.Set {
	var own []secret.Source
	others := m.findInOthers()
	for _, f := range m.files {
		if f.File == m.config.Settings {
			others = append(others, m.cache.find(f.Path, f.Tree.Text, f.whole).set)
		} else {
			own = append(own, f.whole())
		}
	}
	return secret.NewSet(own, others...)
}

// findInOthers searches each file that the check read besides the config's own.
func (m *Masker) findInOthers() []*secret.Set {
	var others []*secret.Set
	for path := range m.config.Texts() {
		if _, isOwn := m.files[path]; !isOwn {
			others = append(others, m.findInOther(path))
		}
	}
	return others
}

// Value returns a copy of a result with each secret in it replaced by '*'.
func Value[T any](m *Masker, result T) T { return secret.CleanAll(m.secrets(), result) }

// ValueOfAll is [Value] for a result that draws on several configs.
func ValueOfAll[T any](maskers []*Masker, result T) T {
	sets := make([]*secret.Set, len(maskers))
	for i, m := range maskers {
		sets[i] = m.secrets()
	}
	return secret.CleanAll(secret.NewSet(nil, sets...), result)
}

// Error is [Value] for an error.
func (m *Masker) Error(err error) error {
	if err == nil || !m.secrets().IsIn(err.Error()) {
		return Argument(err)
	}
	return Argument(errors.New(Value(m, err.Error())))
}

// Argument hides what looks like a secret in an error that may quote a caller's text, which is in no file.
func Argument(err error) error {
	if err == nil || secret.Find(err.Error()) == nil {
		return err
	}
	return errors.New(secret.Mask(err.Error()))
}

// IsIn reports whether an offer to the user holds a secret, in its title or in the text that it writes.
func (m *Masker) IsIn(title string, edits ...diag.Edit) bool {
	return holds(m.secrets(), title, edits)
}

func holds(secrets *secret.Set, title string, edits []diag.Edit) bool {
	writesSecret := func(edit diag.Edit) bool { return secrets.IsIn(edit.Text) }
	return secrets.IsIn(title) || slices.ContainsFunc(edits, writesSecret)
}

// Text returns a range of a file's text, with its secrets hidden.
func (m *Masker) Text(path string, at diag.Range) string {
	source := m.findAround(m.files[path], at)
	spans := source.Spans
	spans = spans[sort.Search(len(spans), func(i int) bool { return spans[i].End > at.Start }):]
	spans = spans[:sort.Search(len(spans), func(i int) bool { return spans[i].Start >= at.End })]
	return secret.Hide(source.Text[at.Start:at.End], at.Start, spans)
}

// findAround searches the one section that holds a range, if that is enough. In a template, or after a syntax
// error, a secret may run on past a header.
func (m *Masker) findAround(f file, at diag.Range) secret.Source {
	tree := f.Tree
	number := tree.SectionAt(at.Start)
	if f.Template != nil || len(tree.Errors) > 0 || at.End > tree.SectionRange(number).End {
		return f.whole()
	}
	return m.findInSection(f, number)
}

// HasSecrets reports whether [Masker.Text] would hide anything of a file.
func (m *Masker) HasSecrets(path string) bool { return len(m.files[path].whole().Spans) > 0 }
