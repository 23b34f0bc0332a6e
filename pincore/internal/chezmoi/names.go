// Package chezmoi knows how chezmoi names the files and directories of a dotfiles repository,
// which it calls the source. What it installs from them is the target.
package chezmoi

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

const templateSuffix = ".tmpl"

// The prefixes, in the order in which chezmoi reads them. A file with an indirect one holds something other than
// its target's text: a script, the path that a link points to, or cipher text.
var (
	indirectPrefixes  = []string{"modify_", "remove_", "run_", "symlink_", "encrypted_"}
	filePrefixes      = []string{"private_", "readonly_", "empty_", "executable_"}
	directoryPrefixes = []string{"external_", "exact_", "private_", "readonly_"}
)

// partsDirectory holds the parts that other templates include. They need no suffix.
const partsDirectory = "/.chezmoitemplates/"

// IsTemplate reports whether the file at a path is a Go template of a TOML file.
func IsTemplate(name string) bool {
	return strings.HasSuffix(name, ".toml"+templateSuffix) || strings.Contains(name, partsDirectory)
}

// IsOwnFile reports whether chezmoi reads the file at a path for itself, as data or as a part of other templates.
// It installs no such file.
func IsOwnFile(name string) bool {
	return strings.Contains(name, partsDirectory) || strings.Contains(name, "/.chezmoidata/") ||
		path.Base(name) == ".chezmoidata.toml"
}

// FileName is the name that the file at a path is installed under.
func FileName(name string) string {
	name = strings.TrimPrefix(path.Base(name), "create_")
	name = strings.TrimSuffix(name, templateSuffix)
	return targetName(name, filePrefixes)
}

// DirName is the name that the directory at a path is installed under.
func DirName(dir string) string { return targetName(path.Base(dir), directoryPrefixes) }

func targetName(name string, prefixes []string) string {
	for _, prefix := range prefixes {
		name = strings.TrimPrefix(name, prefix)
	}
	if rest, isHidden := strings.CutPrefix(name, "dot_"); isHidden {
		return "." + rest
	}
	return strings.TrimPrefix(name, "literal_")
}

// Indirect reports whether a file of a source holds something other than its target's text, and names that target.
func Indirect(name string) (target string, isIndirect bool) {
	name = strings.TrimPrefix(path.Base(name), "create_")
	rest := name
	for _, prefix := range indirectPrefixes {
		rest = strings.TrimPrefix(rest, prefix)
	}
	return FileName(strings.TrimSuffix(strings.TrimSuffix(rest, ".age"), ".asc")), rest != name
}

// Place finds the root of the source that dir is in, and where dir is installed, relative to the home directory.
// It goes by the nearest directory with a name such as dot_config, and fails if there is none.
func Place(dir string) (root, installed string, found bool) {
	if !strings.Contains(dir, "dot_") {
		return "", "", false
	}
	var names []string
	for root = dir; root != files.Dir(root); root = files.Dir(root) {
		name := DirName(root)
		names = append(names, name)
		if strings.HasPrefix(name, ".") && strings.Contains(path.Base(root), "dot_") {
			slices.Reverse(names)
			return files.Dir(root), path.Join(names...), true
		}
	}
	return "", "", false
}
