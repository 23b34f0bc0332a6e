package load

import (
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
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
