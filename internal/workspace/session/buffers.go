package session

import (
	"io/fs"
	"slices"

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
	return files.Overlay{Texts: b.texts, Base: throughPath{b, name}}, b.disk.RealPath(name)
}

// absence returns the disk's error for a file that is absent, and for which no document can stand in. A check
// looks for many such files, and this spares resolving the links in each path.
func (b *buffers) absence(name string, operation operation) error {
	if _, isOpen := b.texts[name]; isOpen || !b.allSaved {
		return nil
	}
	if err := b.disk.ask(question{operation: operation, name: name}).err; files.IsAbsent(err) {
		return err
	}
	return nil
}

func (b *buffers) Read(name string) (string, error) {
	if err := b.absence(name, readFile); err != nil {
		return "", err
	}
	overlay, realPath := b.overlay(name)
	if _, isOpen := b.texts[realPath]; isOpen {
		_, _ = overlay.Mode(realPath) // The snapshot must know whether the file is there, since its removal matters.
	}
	return overlay.Read(realPath)
}

func (b *buffers) Mode(name string) (fs.FileMode, error) {
	if err := b.absence(name, readMode); err != nil {
		return 0, err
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

func (b *buffers) Same(first, second string) bool {
	return first == second || b.disk.ask(question{compareFiles, first, second}).same
}

// throughPath asks the disk for a path as the config writes it, whatever real path it is given. A link that
// leads elsewhere later then shows as a change in the snapshot.
type throughPath struct {
	*buffers
	name string
}

func (t throughPath) Read(string) (string, error) {
	a := t.disk.ask(question{operation: readFile, name: t.name})
	return a.text, a.err
}

func (t throughPath) Mode(string) (fs.FileMode, error) {
	a := t.disk.ask(question{operation: readMode, name: t.name})
	return a.mode, a.err
}

func (t throughPath) List(string) ([]string, error) {
	a := t.disk.ask(question{operation: listDirectory, name: t.name})
	return a.names, a.err
}

func (t throughPath) Subdirectories(string) ([]string, error) {
	a := t.disk.ask(question{operation: listSubdirectories, name: t.name})
	return slices.Clone(a.names), a.err
}
