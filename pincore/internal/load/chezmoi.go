package load

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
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
// Where a template lies beside its rendering, only one of them counts: the one named entry, or else the plain one.
func (c *Config) dropInsAmong(dir string, names []string, entry string, owner *File) []string {
	_, _, isPlaced := chezmoi.Place(dir)
	isInSource := isPlaced || owner.mayBeInSource() || slices.ContainsFunc(names, chezmoi.IsTemplate)
	kept := make([]string, 0, len(names))
	for _, name := range names {
		target, isIndirect := name, false
		if isPlaced {
			target, isIndirect = chezmoi.Indirect(name)
		}
		switch {
		case name == entry:
			kept = append(kept, name)
		case isIndirect:
			if isDropInName(target) && !strings.HasPrefix(name, "run_") && !strings.HasPrefix(name, "remove_") {
				c.HasUnseenDropIns = true
				c.markPartial(indirectDropIns)
			}
		case isPlaced && strings.HasPrefix(name, "."), owner.isDaemonsOwn && chezmoi.IsTemplate(name):
			// chezmoi does not install the first kind, and the daemon does not read the second.
		case isDropInName(name):
			kept = append(kept, name)
		}
	}
	if !isInSource {
		return kept
	}
	isReplaced := func(name string) bool {
		other := name + ".tmpl"
		if chezmoi.IsTemplate(name) {
			other = strings.TrimSuffix(name, ".tmpl")
		}
		_, hasOther := slices.BinarySearch(names, other)
		return hasOther && name != entry && (other == entry || chezmoi.IsTemplate(name))
	}
	kept = slices.DeleteFunc(kept, isReplaced)
	slices.SortStableFunc(kept, func(a, b string) int { return cmp.Compare(chezmoi.FileName(a), chezmoi.FileName(b)) })
	return kept
}
