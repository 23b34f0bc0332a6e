package fleet

import (
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
)

// Place is where something of the fleet is written.
type Place struct {
	diag.Range
	file *config.File
	// packagedIn is set if Range lies in the manifest of that harness's package, in the value of key.
	packagedIn *config.Table
	key        string
}

// Location is the place in the config's own files. For what a package supplies, that is the harness's source.
func (p Place) Location() diag.Location {
	if p.packagedIn != nil {
		return p.file.Locate(p.packagedIn.Field("source").Node.Range)
	}
	return p.file.Locate(p.Range)
}

// Related links a diagnostic to the place.
func (p Place) Related(message string) diag.Related {
	return diag.Related{Location: p.Location(), Message: message}
}

// Findings takes what advice and the policy say of a fleet. It is not a part of the fleet.
type Findings struct{ config *config.Config }

// FindingsOf returns the findings that go to the files of a config.
func FindingsOf(c *config.Config) Findings { return Findings{c} }

// Add reports a diagnostic at a place. One that several forms of a harness give is kept once.
func (Findings) Add(at Place, d diag.Diagnostic) {
	d.Range = at.Range
	if at.packagedIn != nil {
		d = at.packagedIn.FromPackage(at.key, d)
	}
	at.file.Report(d)
}

// IsFull reports whether a further warning at the place would only be counted, so that costly help can be left out.
func (Findings) IsFull(at Place) bool { return at.file.Full(diag.Warning) }

// Skip records a sentence that says what could not be checked. It must not repeat a config's text.
func (f Findings) Skip(sentence string) { f.config.Skip(sentence) }

// SkipList is [Findings.Skip] for a sentence that names influences between two texts. An empty list says nothing.
func (f Findings) SkipList(before string, list InfluenceList, after string) {
	if len(list.labels) > 0 {
		f.config.Skip(before+phrase.And(list.labels)+after, list.places...)
	}
}

// InfluenceList gathers the influences that one sentence names.
type InfluenceList struct {
	labels phrase.Names
	places []diag.Location
}

// Add names an influence, unless the list has its label already, or is full.
func (l *InfluenceList) Add(influence *Influence) {
	l.labels.Add(influence.Label())
	if len(l.labels) > len(l.places) {
		l.places = append(l.places, influence.Place.Location())
	}
}
