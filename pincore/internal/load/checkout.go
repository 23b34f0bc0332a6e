package load

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/internal/chezmoi"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
)

// A config is often a copy in a repository, whose paths name the places where it will be installed.
// This file tells the copy's own tree, the checkout, from the rest of the machine.

// findRepository returns the root of the repository or chezmoi source that holds the entry, or "".
// A home directory under git does not count, since it holds the installed files too.
func (c *Config) findRepository() string {
	start := files.Dir(c.Entry.Path)
	for dir := range directoriesUpFrom(start) {
		if dir == c.Home {
			break
		}
		if c.isRepositoryRoot(dir) {
			return dir
		}
	}
	source, _, _ := chezmoi.Place(start)
	return source
}

// topDir is the directory of a main file. For a drop-in, it is the one where its main file would lie.
func (f *File) topDir() string {
	if f.Scope == schema.DropIn && isDropInDirName(f.Dir) {
		return files.Dir(f.Dir)
	}
	return files.Dir(f.Path)
}

// isInCheckout reports whether a path lies in the tree of this main file: its repository, or else its directory.
func (f *File) isInCheckout(name string) bool {
	c, top := f.config, f.topDir()
	// A tree may have the machine's own directories inside it, as one at the root of the disk has.
	leadsInto := func(dir string) bool { return dir != "" && isWithin(dir, name) && !isWithin(dir, top) }
	leadsBeside := func(global string) bool { return leadsInto(files.Dir(global)) }
	if leadsInto(c.Home) || leadsInto(c.StateHome) || slices.ContainsFunc(c.GlobalPaths, leadsBeside) {
		return false
	}
	return isWithin(top, name) || isWithin(cmp.Or(c.repository(), top), name)
}

func isWithin(dir, name string) bool {
	if dir == "." {
		return name != "" && !IsMachinePath(name) && name != ".." && !strings.HasPrefix(name, "../")
	}
	return name == dir || strings.HasPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}

// isCopy reports whether this first file of a config stands for the global one, but not in the daemon's place.
func (f *File) isCopy() bool {
	if f.isDaemonsOwn {
		return !f.config.World.Files.Same(f.Dir, files.Dir(f.Path))
	}
	return f.Scope == schema.Global || f.Scope == schema.DropIn
}

// hasInstalledDropIns reports whether the harness_d of a copy leads out of its checkout.
func (f *File) hasInstalledDropIns() bool {
	if f.dropInDir == "" || !f.isCopy() || f.isInCheckout(f.dropInDir) {
		return false
	}
	system := f.config.World.Files
	if system.Same(f.dropInDir, files.Join(f.topDir(), path.Base(f.dropInDir))) {
		return false // It is a link back into the checkout.
	}
	// With no repository to mark the edge, a path such as ../agents moves with the copy.
	written, _ := f.dropInSetting()
	return IsMachinePath(written) || f.config.repository() != ""
}

// standIn returns the path in the checkout of this main file that matches one in the daemon's directory.
// The path is empty for a file that is there, but is installed with another text.
func (f *File) standIn(written string) (name string, found bool) {
	if !IsMachinePath(written) || !f.isCopy() {
		return "", false
	}
	below, isBelow := f.belowInstallDir(withSlashes(written))
	if !isBelow {
		return "", false
	}
	if f.mayBeInSource() {
		if name, found := f.config.source.Find(f.topDir(), below); found {
			return name, true
		}
	}
	name = files.Join(f.topDir(), below)
	if f.config.NoMachineFiles {
		return name, true // The installed file is out of sight in any case.
	}
	_, err := f.config.World.Files.Mode(name)
	return name, err == nil
}

// belowInstallDir cuts the directory in which this copy is installed from the start of a path.
func (f *File) belowInstallDir(written string) (below string, isBelow bool) {
	// The home directory may be another user's.
	if _, below, isBelow = strings.Cut(written, "/.config/harness/"); isBelow {
		return below, true
	}
	if f.installDir != "" && strings.HasPrefix(written, f.installDir+"/") {
		return strings.TrimPrefix(written, f.installDir+"/"), true
	}
	resolved := f.config.ResolveFrom(f.Dir, written)
	for _, dir := range f.config.globalDirs {
		if below, isBelow = strings.CutPrefix(resolved, dir); isBelow {
			return below, true
		}
	}
	return "", false
}
