package session

import (
	"io/fs"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// buffers is the disk with the open documents laid over it, for one check. Documents are matched by
// real path, since a config in a dotfiles repository is often opened by one path and read by another.
type buffers struct {
	disk *snapshot
	// texts holds the open documents' texts by real path.
	texts map[string]string
	// allSaved says that each open document has a file on disk.
	allSaved bool

	// listed holds the directories that the check listed.
	listed []string
}

// newBuffers takes over the snapshot of an earlier check, which may be nil, if that can be trusted.
func (s *Session) newBuffers(earlier *Analysis) *buffers {
	b := &buffers{texts: s.texts, allSaved: true}
	for _, doc := range s.open {
		b.allSaved = b.allSaved && !doc.saved.isMissing
	}
	if earlier != nil && earlier.trustsSnapshot() {
		b.disk = earlier.buffers.disk
	} else {
		b.disk = newSnapshot(s.disk)
	}
	return b
}

// overlay returns the files as they are seen through name, and the real path to ask them for.
func (b *buffers) overlay(name string) (files.Overlay, string) {
	return files.Overlay{Texts: b.texts, Base: throughPath{b.disk, name}}, b.disk.RealPath(name)
}

// throughPath asks the disk for a path as the config writes it, whatever real path it is given. A link that
// leads elsewhere later then shows as a change in the snapshot.
type throughPath struct {
	*snapshot
	name string
}

func (t throughPath) Read(string) (string, error)      { return t.snapshot.Read(t.name) }
func (t throughPath) Mode(string) (fs.FileMode, error) { return t.snapshot.Mode(t.name) }
func (t throughPath) List(string) ([]string, error)    { return t.snapshot.List(t.name) }

func (t throughPath) Subdirectories(string) ([]string, error) {
	return t.snapshot.Subdirectories(t.name)
}

// diskDecides returns the disk's answer about a file, or nil if a document could stand in for the file.
func (b *buffers) diskDecides(name string, operation operation) *answer {
	if _, isOpen := b.texts[name]; isOpen || !b.allSaved {
		return nil
	}
	saved := b.disk.ask(question{operation: operation, name: name})
	// A check looks for many files that are not there, and this spares resolving the links in each path.
	if files.IsAbsent(saved.err) {
		return saved
	}
	if saved.err != nil {
		return nil
	}
	if _, isOpen := b.texts[b.disk.RealPath(name)]; isOpen {
		return nil
	}
	return saved
}

func (b *buffers) Read(name string) (string, error) {
	if saved := b.diskDecides(name, readFile); saved != nil {
		return saved.text, saved.err
	}
	overlay, realPath := b.overlay(name)
	if _, isOpen := b.texts[realPath]; isOpen {
		_, _ = b.disk.Mode(name) // The snapshot must know whether the file is there, since its removal matters.
	}
	return overlay.Read(realPath)
}

func (b *buffers) Mode(name string) (fs.FileMode, error) {
	if saved := b.diskDecides(name, readMode); saved != nil {
		return saved.mode, saved.err
	}
	overlay, realPath := b.overlay(name)
	return overlay.Mode(realPath)
}

func (b *buffers) List(dir string) ([]string, error) {
	b.listed = append(b.listed, dir)
	overlay, realPath := b.overlay(dir)
	return overlay.List(realPath)
}

func (b *buffers) Subdirectories(dir string) ([]string, error) {
	b.listed = append(b.listed, dir)
	overlay, realPath := b.overlay(dir)
	return overlay.Subdirectories(realPath)
}

func (b *buffers) Same(first, second string) bool { return b.disk.Same(first, second) }
