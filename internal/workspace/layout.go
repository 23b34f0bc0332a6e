package workspace

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore"
)

// IsConfig reports whether a search takes a checked file. One that shows no sign of its owner goes by its name.
func IsConfig(file *pincore.File) bool {
	return file.Ownership == pincore.Ours || file.Ownership == pincore.Undecided && pincore.HasMainName(file.Path)
}

// OwnFiles returns the files that a check speaks for. Another tool's file speaks only for itself.
func OwnFiles(checked *pincore.Config) []*pincore.File {
	if IsConfig(checked.Entry) {
		return checked.Files
	}
	return []*pincore.File{checked.Entry}
}

// Layout says which files a check speaks for, and in which roles.
type Layout struct {
	// RealPaths has the path of each of the [OwnFiles].
	RealPaths []string
	// HasMain says that the first file is a global or project file.
	HasMain bool

	// entry is the index of the file that the check started from, and location is that file's.
	entry    int
	location string
	// The files from firstPart on are parts: drop-ins, and then the settings file if hasSettings is set.
	firstPart   int
	hasSettings bool
}

// NewLayout describes a check.
func NewLayout(checked *pincore.Config, links *Links) Layout {
	own := OwnFiles(checked)
	l := Layout{
		RealPaths: make([]string, len(own)),
		entry:     slices.Index(own, checked.Entry),
		location:  links.Location(checked.Entry.Path),
		firstPart: 1,
	}
	for i, file := range own {
		l.RealPaths[i] = links.RealPath(file.Path)
	}
	if IsConfig(checked.Entry) {
		l.HasMain = own[0].Scope == pincore.Global || own[0].Scope == pincore.Project
		l.hasSettings = checked.Settings() != nil
		if own[0].Scope == pincore.DropIn || own[0].Kind == pincore.SettingsFile {
			l.firstPart = 0
		}
	}
	return l
}

// Equal reports whether two checks have the same files in the same roles.
func (l *Layout) Equal(other Layout) bool {
	return l.HasMain == other.HasMain && l.entry == other.entry && l.location == other.location &&
		l.firstPart == other.firstPart && l.hasSettings == other.hasSettings &&
		slices.Equal(l.RealPaths, other.RealPaths)
}

// RealEntry returns the real path of the file that the check started from.
func (l *Layout) RealEntry() string { return l.RealPaths[l.entry] }

// layout lets a [Set] hold any type that embeds a Layout.
func (l *Layout) layout() *Layout { return l }
