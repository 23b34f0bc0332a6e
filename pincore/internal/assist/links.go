package assist

import (
	"path"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/editor"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// Links lists the paths in a file whose meaning the file settles.
func Links(file *config.File) []editor.Link {
	var links []editor.Link
	for table := range file.TablesAndVariants() {
		for _, field := range table.Fields {
			if field.Packaged || field.Key.Role != schema.FilePath && field.Key.Role != schema.ContentFile {
				continue
			}
			for item, written := range field.Strings() {
				if !isResolved(table, field.Key, written) {
					continue
				}
				if target := file.Resolve(written); target != "" {
					links = append(links, editor.Link{Range: nameInString(file.Tree, item, written), Path: target})
				}
			}
		}
	}
	return onceEach(links, func(link editor.Link) int { return link.Range.Start })
}

// isResolved reports whether the daemon takes a path as [config.File.Resolve] does. It keeps
// others as written, so that they depend on where it runs.
func isResolved(table *config.Table, key *schema.Key, written string) bool {
	switch {
	case strings.TrimSpace(written) == "" || strings.Contains(written, "{{"):
		return false
	case path.IsAbs(written):
		return true
	case table.File.Scope == schema.Project:
		return written[0] != '~'
	case table.Schema == schema.Harness:
		return key.Role == schema.ContentFile
	case table.Schema == schema.Server && key.Name != "harness_d":
		return strings.HasPrefix(written, "~/")
	}
	return table.Schema != schema.Daemon
}
