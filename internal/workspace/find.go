package workspace

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Search finds the configs below a directory in one go.
type Search struct {
	Directories Directories
	Options     pincore.Options
	// Read reads a file that may be a config.
	Read func(name string) (string, error)
	// Fail is told of each directory that cannot be searched, and each harness.toml that cannot be read.
	Fail func(name string, err error)

	links   *Links
	configs Set[*found]
	foreign []string
	// keptBytes is the size of the files in the results that are kept.
	keptBytes int
}

// found is a config, with the file and the options to check it through.
type found struct {
	Layout
	path    string
	options pincore.Options
	// checked is the result by which the search knew the file. It is nil if that would take too much memory.
	checked *pincore.Config
}

// Find visits the configs below root, shallowest first, and returns the harness.toml files that are another tool's.
// A settings file is visited only if it belongs to none of the configs.
func (s Search) Find(root string, visit func(*pincore.Config, pincore.Options)) (foreign []string) {
	s.links = NewLinks(s.Directories)
	for walk := NewWalk(s.Directories, root, "."); !walk.Done(); {
		dir, candidates, err := walk.Next()
		if err != nil {
			s.Fail(dir, err)
		}
		for _, name := range candidates {
			if !s.isCovered(name) {
				s.consider(name)
			}
		}
	}
	for _, f := range s.configs.Configs() {
		if f.checked != nil {
			visit(f.checked, f.options)
		} else if text, err := s.Read(f.path); err != nil {
			s.Fail(f.path, err)
		} else {
			visit(pincore.Check(f.path, text, f.options), f.options)
		}
	}
	return slices.DeleteFunc(s.foreign, s.isCovered)
}

func (s *Search) isCovered(name string) bool {
	return s.configs.Covers(s.links.RealPath(name), s.links.Location(name))
}

func (s *Search) consider(name string) {
	text, err := s.Read(name)
	if err != nil {
		if pincore.HasMainName(name) {
			s.Fail(name, err)
		}
		return
	}
	options := s.Options
	options.Scope = "" // Telling the scope would claim any file.
	checked := pincore.Check(name, text, options)
	if !IsConfig(checked.Entry) {
		if pincore.HasMainName(name) && !checked.Entry.Off {
			s.foreign = append(s.foreign, name)
		}
		return
	}
	if s.isLeftOutByMain(checked) {
		return
	}
	if s.Options.Scope != "" && checked.Entry.Scope != pincore.DropIn {
		options = s.Options
		checked = pincore.Check(name, text, options)
	}
	needless := s.configs.Add(&found{NewLayout(checked, s.links), name, options, s.keep(checked)})
	s.configs.Remove(needless...)
}

// isLeftOutByMain reports whether a file lies among the drop-ins of a config that is checked already. That
// check has said why it did not read the file, as when it is too large.
func (s *Search) isLeftOutByMain(checked *pincore.Config) bool {
	dir := checked.DropInDir()
	isDropIn := dir != "" && s.links.RealPath(dir) == s.links.RealPath(files.Dir(checked.Entry.Path))
	return isDropIn && s.isCovered(checked.Files[0].Path)
}

// keep returns a result to hold on to, so that its config is not checked twice. Once the earlier ones are large,
// it returns nil.
func (s *Search) keep(checked *pincore.Config) *pincore.Config {
	const mostBytes, bytesPerFile = 2 << 20, 1 << 10
	if s.keptBytes > mostBytes {
		return nil
	}
	for _, file := range checked.ConfigFiles() {
		s.keptBytes += len(file.Text) + bytesPerFile
	}
	return checked
}
