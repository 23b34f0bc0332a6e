package lsp

import (
	"maps"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/pin-lsp/pin-lsp/internal/workspace"
	"github.com/pin-lsp/pin-lsp/internal/workspace/session"
	"github.com/pin-lsp/pin-lsp/internal/yamlreader"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/catalog"
	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// root is the state of the URIs with one scheme and authority. Only its own files can refer to each other.
type root struct {
	*session.Session
	// supplied is the disk that the client has described, or nil.
	supplied *workspace.Supplied
	// published holds what the client was last told, by real path.
	published map[string][]publication
	// drawn holds the checked file whose tokens and hints the client may show, for each document.
	drawn map[*session.Document]*pincore.File
}

// rootNamed returns the state of a root, and starts it if there is none.
func (s *Server) rootNamed(name string) *root {
	if s.roots[name] != nil {
		return s.roots[name]
	}
	// Only file URIs name this machine's disk.
	disk := workspace.Disk{System: files.Unknowable, Directories: workspace.NoDirectories{}}
	env := pincore.Env{}
	if strings.HasPrefix(name, localRoot) {
		disk = workspace.Disk{System: files.AbsoluteOnly{Base: s.host.Files}, Directories: s.host.Directories}
		env = s.host.Env
	}
	r := &root{published: map[string][]publication{}, drawn: map[*session.Document]*pincore.File{}}
	r.Session = session.New(session.Host{
		Options: func() pincore.Options { return s.checkOptions(env) },
		ScopeOf: func(path string) pincore.Scope { return s.scopeGlobOf(r, path).scope },
		Now:     s.host.Now,
		Warn:    s.warn,
		Log:     func(message string) { s.log(protocol.MessageTypeWarning, message) },
		Guard:   s.guard,
	}, disk)
	s.roots[name] = r
	return r
}

func (s *Server) checkOptions(env pincore.Env) pincore.Options {
	return pincore.Options{
		NoMachineFiles: s.settings.noFiles,
		Env:            env,
		Ignore:         s.settings.ignore,
		Now:            s.now(),
		Catalog:        s.currentCatalog,
		ReadYAML:       yamlreader.Read,
	}
}

// allRoots lists the roots by name.
func (s *Server) allRoots() []*root {
	return convert(slices.Sorted(maps.Keys(s.roots)), func(name string) *root { return s.roots[name] })
}

func (s *Server) invalidateAll() {
	for _, r := range s.roots {
		r.InvalidateAll()
	}
}

// currentCatalog loads the catalog only when it is first needed.
func (s *Server) currentCatalog() *catalog.Catalog {
	if s.catalog == nil {
		s.catalog = s.host.Catalog()
	}
	return s.catalog
}

// noticeNewCatalog has everything checked again once "catalog update" has replaced the catalog in use.
func (s *Server) noticeNewCatalog() {
	if s.catalog != nil && s.catalog != s.host.Catalog() {
		s.catalog = nil
		s.invalidateAll()
	}
}

// settle checks every open document that needs it, and tells the client what has changed. It runs when no message
// waits, or when a request needs it.
func (s *Server) settle() {
	for _, r := range s.allRoots() {
		for r.IsUnsettled() && s.phase == running {
			changed := r.Settle()
			s.guard("publish", func() { s.publish(r, changed) })
			s.guard("verify", r.VerifySmallConfigs)
			s.watching.mayDiffer = true
		}
	}
	s.requestRedraw()
	s.guard("watch", s.updateWatchers)
	maps.DeleteFunc(s.roots, func(_ string, r *root) bool { return r.IsEmpty() && r.supplied == nil })
}

// work does a short piece of the work that no request waits for, and reports whether there was any.
func (s *Server) work() bool {
	if s.phase != running {
		return false
	}
	roots := s.allRoots()
	if slices.ContainsFunc(roots, (*root).IsUnsettled) || s.watching.mayDiffer {
		s.settle()
		return true
	}
	busy := slices.IndexFunc(roots, (*root).HasSteps)
	if busy < 0 {
		return false
	}
	s.guard("search", roots[busy].Step)
	s.watching.mayDiffer = !roots[busy].HasSteps()
	return true
}

func (s *Server) finishWork() {
	for s.work() {
		continue
	}
}
