package lsp

import (
	"errors"
	"path"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// buffers is the disk with the open documents laid over it, for one check. A config kept in a
// dotfiles repository is often opened by one path and read by another, through a link.
type buffers struct {
	files.Overlay
	// aliases maps each path that led to an open document of the same name to that document's path.
	aliases map[string]string
	// byName groups the open documents' paths by their last element, once that is needed.
	byName map[string][]string
	// allOpen says that a directory which cannot be seen holds only its open documents, if it has any.
	allOpen bool
}

func (s *Server) buffersOf(root string) *buffers {
	overlay := files.Overlay{Texts: s.texts[root], Base: s.diskOf(root)}
	return &buffers{Overlay: overlay, allOpen: s.settings.allDropInsOpen}
}

func (b *buffers) List(dir string) ([]string, error) {
	names, err := b.Overlay.List(dir)
	if b.allOpen && len(names) > 0 && errors.Is(err, files.ErrUnknowable) {
		return names, nil
	}
	return names, err
}

func (b *buffers) Read(name string) (string, error) {
	text, err := b.Overlay.Read(name)
	if _, open := b.Texts[name]; open || err != nil {
		return text, err
	}
	if b.byName == nil {
		b.aliases, b.byName = map[string]string{}, map[string][]string{}
		for open := range b.Texts {
			b.byName[path.Base(open)] = append(b.byName[path.Base(open)], open)
		}
	}
	for _, open := range b.byName[path.Base(name)] {
		if b.Same(name, open) {
			b.aliases[name] = open
			return b.Overlay.Read(open)
		}
	}
	return text, nil
}
