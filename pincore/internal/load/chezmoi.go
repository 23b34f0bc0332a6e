package load

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
)

// In a chezmoi source, files and directories have other names than those that the config calls them by.

// mayBeInSource reports whether the file's path looks like one in a chezmoi source.
func (f *File) mayBeInSource() bool {
	_, _, isPlaced := chezmoi.Place(f.Dir)
	return isPlaced || f.Template != nil || chezmoi.DirName(f.Dir) != path.Base(f.Dir)
}

// resolveInSource is Resolve for a file in a source. It prefers what the source holds to what is installed.
func (f *File) resolveInSource(written string) string {
	c := f.config
	root, installed, isPlaced := chezmoi.Place(f.Dir)
	inHome, startsAtHome := strings.CutPrefix(written, "~/")
	isRelative := !IsMachinePath(written)
	switch {
	case isPlaced && (isRelative || startsAtHome):
		if isRelative {
			inHome = path.Join(installed, written)
		}
		if name, found := c.source.Find(root, inHome); found {
			return name
		}
		return c.ResolveFrom(f.Dir, "~/"+inHome)
	case isRelative:
		if name, found := c.source.Find(f.Dir, written); found {
			return name
		}
	}
	return c.ResolveFrom(f.Dir, written)
}

// directoryBeside returns the directory beside the file that is installed under a name, or "".
func (f *File) directoryBeside(name string) string {
	beside := files.Join(f.Dir, name)
	if f.mayBeInSource() {
		inSource, _ := f.config.source.Find(f.Dir, name)
		beside = cmp.Or(inSource, beside)
	}
	if name == "/" || name == ".." || !f.config.reader.isDirectory(beside) {
		return ""
	}
	return beside
}

// dropInsNamedBy finds the last word of an unknown harness_d that names a directory beside the file,
// and returns a path that leads there, or "".
func (f *File) dropInsNamedBy(value *syntax.Node) string {
	const maxWords = 4
	words := strings.FieldsFunc(value.Text, func(r rune) bool { return strings.ContainsRune(`/\"'{}()| `, r) })
	for _, word := range slices.Backward(words[max(0, len(words)-maxWords):]) {
		if word != "." && f.directoryBeside(word) != "" {
			return "~/" + word
		}
	}
	return ""
}

const indirectDropIns = "Drop-ins that are encrypted, linked or made by a script are out of sight, and were skipped."

// dropInsAmong takes the sorted names in a directory, and returns those that become drop-ins, in load order.
// Of several files with one target, only one counts: the one named entry, or else the first.
func (c *Config) dropInsAmong(dir string, names []string, entry string, owner *File) []string {
	_, _, isPlaced := chezmoi.Place(dir)
	isOther := func(name string) bool { return name != entry && !strings.HasSuffix(name, ".toml") }
	if !isPlaced && (owner.isDaemonsOwn || !owner.mayBeInSource() && !slices.ContainsFunc(names, isOther)) {
		return slices.DeleteFunc(names, isOther)
	}
	byTarget := map[string]string{}
	for _, name := range names {
		target := chezmoi.TargetOf(files.Join(dir, name))
		if !isPlaced && strings.HasSuffix(name, ".toml") && target.Kind > chezmoi.Rendered {
			target = chezmoi.Target{Name: name} // The directory may be installed as it is.
		}
		isDropIn := strings.HasSuffix(target.Name, ".toml")
		if isDropIn && target.Kind == chezmoi.Indirect {
			c.HasUnseenDropIns = true
			c.markPartial(indirectDropIns)
		}
		key := target.Name
		if !isPlaced {
			key += "/" + strings.TrimSuffix(name, ".tmpl") // Only a template and its rendering are surely one file.
		}
		if name == entry || isDropIn && target.Kind <= chezmoi.Rendered && byTarget[key] == "" {
			byTarget[key] = name
		}
	}
	kept := make([]string, 0, len(byTarget))
	for _, target := range slices.Sorted(maps.Keys(byTarget)) {
		kept = append(kept, byTarget[target])
	}
	return kept
}

// reportRivals reports each file of a source that is not the only one for its target.
func (c *Config) reportRivals() {
	for _, file := range c.Files {
		if rival := c.source.Rival(file.Path); rival != "" {
			target := phrase.Quote(chezmoi.FileName(file.Path))
			both := "this file and " + phrase.Quote(rival)
			file.report(diag.Diagnostic{
				Code:    diag.SourceConflict,
				Message: both + " both stand for " + target + ", so chezmoi installs nothing",
				Help:    "remove one of the two",
			})
		}
	}
}
