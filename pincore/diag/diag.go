// Package diag defines what the checker reports: diagnostics, their stable codes
// and their fixes. All positions are byte offsets into a file's text.
package diag

// Range is the half-open span of bytes [Start, End).
type Range struct{ Start, End int }

// Touches reports whether the two ranges overlap or meet, as a cursor at the end of a word does.
func (r Range) Touches(other Range) bool { return r.Start <= other.End && other.Start <= r.End }

// Contains reports whether offset lies in the range or at its end.
func (r Range) Contains(offset int) bool { return r.Start <= offset && offset <= r.End }

// Shifted returns the range moved by a number of bytes.
func (r Range) Shifted(by int) Range { return Range{r.Start + by, r.End + by} }

// Location is a range in a named file.
type Location struct {
	Path  string
	Range Range
}

// Severity says what a diagnostic means for the config. Lower values are more severe.
type Severity uint8

const (
	// Error means that the daemon would refuse the config.
	Error Severity = iota + 1
	// Warning means that the config loads, but very likely does not do what was meant.
	Warning
	// Info means that the catalog does not know a name, or that a model ends soon.
	Info
)

func (s Severity) String() string {
	return [...]string{"", "error", "warning", "info"}[s]
}

// Diagnostic is one finding. Its texts hold no secret, and quote what they take from the file.
type Diagnostic struct {
	Code     Code
	Severity Severity
	Range    Range
	// Message names the thing at fault and the reason.
	Message string
	// Help is the way out. It may be empty.
	Help    string
	Related []Related
	Fixes   []Fix
}

// Text joins the message and the help, for places that show a single line.
func (d Diagnostic) Text() string {
	if d.Help == "" {
		return d.Message
	}
	return d.Message + "; " + d.Help
}

// Related is another place that has a part in a diagnostic.
type Related struct {
	Location
	Message string
}

// Confidence says how far a fix may be trusted without reading it.
type Confidence uint8

const (
	// Optional fixes are one choice among several, weaken a pin, or change what is billed.
	Optional Confidence = iota
	// Preferred fixes are very likely what the author meant.
	Preferred
	// Certain fixes have one right answer, and may be applied unattended.
	Certain
)

// MaxChoices is how many values a diagnostic offers as fixes, where there may be many.
const MaxChoices = 5

// Fix is a set of edits to the file that holds the diagnostic.
type Fix struct {
	Title      string
	Confidence Confidence
	Edits      []Edit
}
