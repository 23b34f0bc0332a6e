package workspace

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Found is a config that [Search.Find] has found.
type Found struct {
	Layout
	// Path is that of the file to check it through.
	Path string
	Kind pincore.Kind

	// scope is the one to tell that check, or "".
	scope pincore.Scope
	// checked is the result by which the search knew the file. It is nil if that would take too much memory.
	checked *pincore.Config
}

// Search finds the configs below a directory in one go.
type Search struct {
	Directories Directories
	Options     pincore.Options
	// Read reads a file that may be a config.
	Read func(name string) (string, error)
	// Fail is told of each directory that cannot be searched, and each harness.toml that cannot be read.
	Fail func(name string, err error)
}

// searchRun is the state of one [Search.Find].
type searchRun struct {
	Search
	links   *Links
	configs Set[*Found]
	foreign []string
	// keptBytes is the size of the files in the results that are kept.
	keptBytes int
}

// Find returns the configs below root, shallowest first, and the harness.toml files that are another tool's.
// A settings file is listed only if it belongs to none of the configs.
func (s Search) Find(root string) (configs []*Found, foreign []string) {
	f := &searchRun{Search: s, links: NewLinks(s.Directories)}
	for walk := NewWalk(s.Directories, root, "."); !walk.Done(); {
		dir, candidates, err := walk.Next()
		if err != nil {
			s.Fail(dir, err)
		}
		for _, name := range candidates {
			if !f.isCovered(name) {
				f.consider(name)
			}
		}
	}
	return f.configs.Configs(), slices.DeleteFunc(f.foreign, f.isCovered)
}

// Check returns the check of a config that [Search.Find] has found.
func (s Search) Check(found *Found) (*pincore.Config, error) {
	if found.checked != nil {
		return found.checked, nil
	}
	text, err := s.Read(found.Path)
	if err != nil {
		return nil, err
	}
	return pincore.Check(found.Path, text, s.OptionsOf(found)), nil
}

// OptionsOf returns those with which a found config is checked.
func (s Search) OptionsOf(found *Found) pincore.Options {
	s.Options.Scope = found.scope
	return s.Options
}

func (f *searchRun) isCovered(name string) bool {
	return f.configs.Covers(f.links.RealPath(name), f.links.Location(name))
}

func (f *searchRun) consider(name string) {
	text, err := f.Read(name)
	if err != nil {
		if pincore.HasMainName(name) {
			f.Fail(name, err)
		}
		return
	}
	options := f.Options
	options.Scope = "" // Telling the scope would claim any file.
	checked := pincore.Check(name, text, options)
	if !IsConfig(checked.Entry) {
		if pincore.HasMainName(name) && !checked.Entry.Off {
			f.foreign = append(f.foreign, name)
		}
		return
	}
	if f.isLeftOutByMain(checked) {
		return
	}
	if f.Options.Scope != "" && checked.Entry.Scope != pincore.DropIn {
		options = f.Options
		checked = pincore.Check(name, text, options)
	}
	found := &Found{NewLayout(checked, f.links), name, checked.Entry.Kind, options.Scope, f.keep(checked)}
	f.configs.Remove(f.configs.Add(found)...)
}

// isLeftOutByMain reports whether a file lies among the drop-ins of a config that is checked already. That
// check has said why it did not read the file, as when it is too large.
func (f *searchRun) isLeftOutByMain(checked *pincore.Config) bool {
	dir := checked.DropInDir()
	isDropIn := dir != "" && f.links.RealPath(dir) == f.links.RealPath(files.Dir(checked.Entry.Path))
	return isDropIn && f.isCovered(checked.Files[0].Path)
}

// keep returns a result to hold on to, so that its config is not checked twice. Once the earlier ones are large,
// it returns nil.
func (f *searchRun) keep(checked *pincore.Config) *pincore.Config {
	const mostBytes, bytesPerFile = 2 << 20, 1 << 10
	if f.keptBytes > mostBytes {
		return nil
	}
	for _, file := range checked.ConfigFiles() {
		f.keptBytes += len(file.Text) + bytesPerFile
	}
	return checked
}
