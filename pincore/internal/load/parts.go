package load

import (
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
)

// ReadPart returns the texts of the files that a template may mean by the name of an included part. chezmoi looks in
// .chezmoitemplates and in the root of its source, which may be any directory above the template.
func (r *Reader) ReadPart(includer *File, name string) []string {
	if IsMachinePath(name) || strings.HasPrefix(path.Clean(name), "..") {
		return nil
	}
	var texts []string
	for dir := range directoriesUpFrom(files.Dir(includer.Path)) {
		for _, relative := range [...]string{path.Join(".chezmoitemplates", name), name} {
			if text, err := r.ReadOwn(files.Join(dir, relative)); err == nil {
				texts = append(texts, text)
			}
		}
		if dir == r.config.repository() {
			break
		}
	}
	return texts
}

// ReadTemplate returns the text of the checkout's template for a file in the daemon's directory, or "".
func (r *Reader) ReadTemplate(written string) string {
	main := r.config.Files[0]
	below, isBelow := main.belowInstallDir(withSlashes(written))
	if !isBelow || !main.isCopy() {
		return ""
	}
	name, isFile := r.config.source.FindFile(main.topDir(), below)
	if !isFile || chezmoi.TargetOf(name).Kind != chezmoi.Rendered {
		return ""
	}
	text, _ := r.ReadOwn(name)
	return text
}

// HasExternalDropIns reports whether a list of the files that chezmoi downloads names the drop-in directory.
func (r *Reader) HasExternalDropIns() bool {
	main := r.config.Files[0]
	if main.dropInDir == "" || !main.isCopy() {
		return false
	}
	for dir := range directoriesUpFrom(main.dropInDir) {
		if !main.isInCheckout(dir) {
			break
		}
		names, _ := r.config.World.Files.List(dir)
		for _, name := range names {
			if !strings.HasPrefix(name, ".chezmoiexternal.") {
				continue
			}
			text, _ := r.ReadOwn(files.Join(dir, name))
			if dir == main.dropInDir || strings.Contains(text, chezmoi.DirName(main.dropInDir)) {
				return true
			}
		}
	}
	return false
}
