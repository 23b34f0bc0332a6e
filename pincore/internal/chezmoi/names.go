// Package chezmoi knows how chezmoi names the files and directories of a dotfiles repository,
// which it calls the source. What it installs from them is the target.
package chezmoi

import (
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
)

// Kind is what chezmoi does with a file of a source.
type Kind uint8

const (
	// Copied files are installed with their own text.
	Copied Kind = iota
	// Rendered files are Go templates.
	Rendered
	// Indirect files hold something other than their target's text: cipher text, a script, or the path of a link.
	Indirect
	// Removed files stand for a target that chezmoi deletes.
	Removed
	// NotInstalled files are scripts that chezmoi runs, and hidden files.
	NotInstalled
)

// Target is what becomes of a file of a source.
type Target struct {
	Name string
	Kind Kind
}

// The prefixes, in the order in which chezmoi reads them.
var (
	filePrefixes      = []string{"private_", "readonly_", "empty_", "executable_"}
	directoryPrefixes = []string{"external_", "exact_", "private_", "readonly_"}
)

const (
	templateSuffix = ".tmpl"
	// literalPrefix and literalSuffix end the reading of a name, and are dropped.
	literalPrefix, literalSuffix = "literal_", ".literal"
	// partsDirectory holds the parts that other templates include. They need no suffix.
	partsDirectory = "/.chezmoitemplates/"
)

// TargetOf reads the name of the file at a path.
func TargetOf(name string) Target {
	if isInExternal(name) {
		return Target{path.Base(name), Copied}
	}
	base := path.Base(name)
	kind, rest := Copied, base
	switch word, after, _ := strings.Cut(base, "_"); {
	case strings.HasPrefix(base, ".") && isPlaced(name), word == "run":
		return Target{base, NotInstalled}
	case word == "remove":
		kind, rest = Removed, after
	case word == "symlink", word == "modify":
		kind, rest = Indirect, after
	case word == "create":
		rest = after
	}
	if after, isEncrypted := strings.CutPrefix(rest, "encrypted_"); isEncrypted {
		kind, rest = Indirect, strings.TrimSuffix(strings.TrimSuffix(after, ".age"), ".asc")
	}
	rest, isTemplate := strings.CutSuffix(withoutPrefixes(rest, filePrefixes), templateSuffix)
	if isTemplate && kind == Copied {
		kind = Rendered
	}
	return Target{strings.TrimSuffix(rest, literalSuffix), kind}
}

// isInExternal reports whether a path is below a directory in which chezmoi takes every name as it stands.
func isInExternal(name string) bool {
	if !strings.Contains(name, "/external_") {
		return false
	}
	root, _, found := Place(files.Dir(name))
	return found && strings.Contains(strings.TrimPrefix(files.Dir(name), root), "/external_")
}

func isPlaced(name string) bool {
	_, _, found := Place(files.Dir(name))
	return found
}

// IsTOML reports whether the file at a path is TOML, or has the text of a target that is.
func IsTOML(name string) bool {
	return strings.HasSuffix(name, ".toml") || strings.HasSuffix(FileName(name), ".toml")
}

// IsTemplate reports whether the file at a path is a Go template of a TOML file.
func IsTemplate(name string) bool {
	return strings.HasSuffix(name, templateSuffix) && IsTOML(name) || strings.Contains(name, partsDirectory)
}

// IsOwnFile reports whether chezmoi reads the file at a path for itself, as data or as a part of other templates.
// It installs no such file.
func IsOwnFile(name string) bool {
	return strings.Contains(name, partsDirectory) || strings.Contains(name, "/.chezmoidata/") ||
		path.Base(name) == ".chezmoidata.toml"
}

// FileName is the name under which the text of the file at a path is installed. If it is not, that is its own name.
func FileName(name string) string {
	if target := TargetOf(name); target.Kind <= Rendered {
		return target.Name
	}
	return path.Base(name)
}

// DirName is the name that the directory at a path is installed under.
func DirName(dir string) string { return withoutPrefixes(path.Base(dir), directoryPrefixes) }

func withoutPrefixes(name string, prefixes []string) string {
	for _, prefix := range prefixes {
		name = strings.TrimPrefix(name, prefix)
	}
	if rest, isHidden := strings.CutPrefix(name, "dot_"); isHidden {
		return "." + rest
	}
	return strings.TrimPrefix(name, literalPrefix)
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
