package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/internal/report/finding"
	"github.com/pin-lsp/pin-lsp/internal/report/inert"
	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Markdown is the format for a pull request's comment or a job's summary.
const Markdown = "markdown"

// Comparison is two states of a config, with what differs. A state that does not exist has no Config.
type Comparison struct {
	Before, After Checked
	Differences   []pincore.Difference
}

// placedDifference is one record of `diff --format json`.
type placedDifference struct {
	pincore.Difference
	finding.Place
	// InOldConfig says that the place is in the old config.
	InOldConfig bool `json:"in_old,omitempty"`
}

// Differences prints the result of the diff command. Formats that have no place for notes put them on aside.
func Differences(out, aside io.Writer, format string, comparisons []Comparison, style Style) error {
	records := []placedDifference{}
	var notes []string
	for _, c := range comparisons {
		records = append(records, c.placed()...)
		for _, note := range c.notes() {
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	buffered := bufio.NewWriter(out)
	switch format {
	case JSON:
		if err := writeJSON(buffered, records); err != nil {
			return err
		}
	case GitHub:
		annotateDifferences(buffered, records)
	case Markdown:
		tabulateDifferences(buffered, records, notes)
		notes = nil
	default:
		listDifferences(buffered, records, notes, style)
		notes = nil
	}
	for _, note := range notes {
		fmt.Fprintln(aside, inert.Text(note))
	}
	return buffered.Flush()
}

func (c Comparison) placed() []placedDifference {
	locators := map[bool]*finding.Locator{
		true:  finding.NewLocator(c.Before.Config, c.Before.Name),
		false: finding.NewLocator(c.After.Config, c.After.Name),
	}
	records := make([]placedDifference, len(c.Differences))
	for i, d := range c.Differences {
		records[i] = placedDifference{d, locators[d.InOld].Place(d.At.Path, d.At.Range), d.InOld}
	}
	return records
}

func (c Comparison) notes() []string {
	if c.After.Config == nil {
		return []string{c.Before.Name(c.Before.Files[0].Path) + " is gone, so it was compared with an empty config."}
	}
	name := c.After.Name(c.After.Files[0].Path)
	var notes []string
	if c.Before.Config == nil {
		notes = append(notes, name+" is new, so it was compared with an empty config.")
	}
	if c.After.HasTemplates() {
		notes = append(notes, "Templates were compared by their text. A change to their data was not looked for.")
	}
	if c.After.Files[0].Scope == pincore.DropIn {
		notes = append(notes, "The main file of "+name+" was not found, so only drop-ins were compared.")
	}
	if !c.After.Passes() {
		notes = append(notes, `The new config of `+name+` has errors; "pin-lsp check" lists them.`)
	}
	return notes
}

// listDifferences prints a block for each harness, and one for the policy.
func listDifferences(out io.Writer, records []placedDifference, notes []string, style Style) {
	signs := map[pincore.Status]string{pincore.Added: "+", pincore.Removed: "-", pincore.Kept: "~"}
	colours := map[pincore.Effect]colourCode{pincore.Weaker: red, pincore.Changed: yellow, pincore.Stronger: green}
	for i, d := range records {
		if i == 0 || !d.sameSubject(records[i-1]) {
			subject, file := style.paint(bold, inert.Text(d.subject())), style.paint(faint, inert.Text("("+d.File+")"))
			fmt.Fprintln(out, signs[d.Status], subject, file)
		}
		effect := style.paint(colours[d.Effect], fmt.Sprintf("%-8s", d.Effect))
		fmt.Fprintf(out, "    %s  %s\n", effect, inert.Text(d.sentence()))
		if i == len(records)-1 || !d.sameSubject(records[i+1]) {
			fmt.Fprintln(out)
		}
	}
	fmt.Fprint(out, style.paragraphs(append(notes, differenceSummary(records), whatWasCompared)...))
}

const whatWasCompared = "Compared: pins, gateways, clients' flags and settings, programs, hosts, the policy and the checks."

// otherSubjects names, for the summary, what can differ besides a harness. The key is how a difference's key starts.
var otherSubjects = map[string]string{
	"policy": "the policy", "template": "template actions", "harness_d": "the drop-ins",
	"model_api": "[model_api]", "notify": "[notify]",
	"ignore": "the checks", "comment": "the checks", "newer_keys": "the checks", "gateways": "the checks",
}

// otherSubject is a key of otherSubjects, or "" for a difference of a harness.
func (d placedDifference) otherSubject() string {
	start, _, _ := strings.Cut(d.Key, ".")
	if d.Harness != "" || otherSubjects[start] == "" {
		return ""
	}
	return start
}

func (d placedDifference) subject() string {
	if other := d.otherSubject(); other != "" {
		return "[" + other + "]"
	}
	return cmp.Or(d.Harness, `""`)
}

func (d placedDifference) sameSubject(other placedDifference) bool {
	return d.subject() == other.subject() && d.File == other.File
}

// sentence gives the key, its two values and the reason.
func (d placedDifference) sentence() string {
	switch {
	case d.Old == nil && d.New == nil:
	case d.Key != "model_pin":
		return fmt.Sprintf("%s: %s -> %s (%s)", d.Key, valueText(d.Old), valueText(d.New), d.Reason)
	case d.New != nil:
		return d.Reason + ": " + valueText(d.New)
	case d.Old != nil:
		return d.Reason + "; it was " + valueText(d.Old)
	}
	return d.Reason
}

func valueText(value any) string {
	switch value := value.(type) {
	case nil:
		return "none"
	case []string:
		return "[" + strings.Join(value, ", ") + "]"
	case *pin.Pin:
		text := value.Model + " on " + value.Route
		if value.GatewayURL != "" {
			text += " at " + value.GatewayURL
		}
		if len(value.Providers) > 0 {
			text += " by " + valueText(value.Providers)
		}
		return text + ", data_policy " + value.DataPolicy + ", attest " + value.Attest
	}
	return fmt.Sprint(value)
}

func differenceSummary(records []placedDifference) string {
	if len(records) == 0 {
		return "No changes."
	}
	effects, harnesses := map[pincore.Effect]int{}, 0
	var subjects []string
	for i, d := range records {
		effects[d.Effect]++
		switch other := otherSubjects[d.otherSubject()]; {
		case other != "" && !slices.Contains(subjects, other):
			subjects = append(subjects, other)
		case other == "" && (i == 0 || !d.sameSubject(records[i-1])):
			harnesses++
		}
	}
	if harnesses > 0 {
		subjects = slices.Insert(subjects, 0, plural(harnesses, "harness"))
	}
	return fmt.Sprintf("%d weaker, %d changed, %d stronger, in %s.",
		effects[pincore.Weaker], effects[pincore.Changed], effects[pincore.Stronger], strings.Join(subjects, " and "))
}
