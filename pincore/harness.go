package pincore

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/mask"
	"github.com/pin-lsp/pin-lsp/pincore/internal/phrase"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// UnknownText stands for a value that a template decides.
const UnknownText = fleet.UnknownText

// Harness describes one harness, with its package's keys merged in and its secrets masked.
type Harness struct {
	Name        string   `json:"name"`
	Kind        string   `json:"harness"`
	Transcripts string   `json:"transcripts,omitempty"`
	Description string   `json:"description,omitempty"`
	Enabled     bool     `json:"enabled"`
	Model       string   `json:"model,omitempty"`
	Prompted    bool     `json:"prompted"`
	Schedule    string   `json:"schedule,omitempty"`
	Triggers    []string `json:"triggers,omitempty"`
	// NextFiring is zero where it cannot be known, as for "@every", which counts from the daemon's start.
	NextFiring time.Time `json:"next_firing,omitzero"`
	// RunsPerWeek is the schedule's average, to two decimals. It is nil without a schedule that loads.
	RunsPerWeek *float64 `json:"runs_per_week,omitempty"`

	// Pin has its defaults filled in, and Defaulted names the keys that they apply to.
	Pin       *pin.Pin `json:"model_pin,omitempty"`
	Defaulted []string `json:"defaulted,omitempty"`
	// Evidence is what a pinned harness's transcripts show: none, model or model+provider.
	Evidence string       `json:"evidence,omitempty"`
	Routing  *pin.Routing `json:"routing,omitempty"`

	// Policy is nil if the config has no policy.
	Policy *policy.Compliance `json:"policy,omitempty"`

	// Conditional says that only some renderings of a template have the harness.
	Conditional bool `json:"conditional,omitempty"`
	// Unknown lists the keys whose value a template decides, as in "model_pin.model". Where such a value is
	// text or a list, the field above holds [UnknownText]. Any other field then means nothing.
	Unknown []string `json:"unknown,omitempty"`

	Path   string     `json:"file"`
	Header diag.Range `json:"-"`
	// Faulty says that an error lies in the harness or its pin.
	Faulty bool `json:"-"`

	judged judgedPin
}

// judgedPin is what a call is judged by. Unlike the fields for showing, it is not masked.
type judgedPin struct {
	pin pin.Pin
	// policy holds the rules that bind the harness, or is nil.
	policy *policy.Policy
}

// Judge holds a served call against the harness's pin. It fails if there is no pin that loads.
func (h Harness) Judge(call pin.Call) (pin.Verdict, error) {
	switch {
	case h.Faulty:
		return pin.Verdict{}, fmt.Errorf("harness %s has errors, so the daemon would not run it", phrase.Quote(h.Name))
	case slices.ContainsFunc(h.Unknown, isPinKey):
		const message = "a template decides the pin of harness %s, so render it first"
		return pin.Verdict{}, fmt.Errorf(message, phrase.Quote(h.Name))
	case h.Pin == nil:
		return pin.Verdict{}, fmt.Errorf("harness %s has no model_pin to judge a call by", phrase.Quote(h.Name))
	}
	verdict := h.judged.pin.Judge(call, h.Schedule != "" || len(h.Triggers) > 0)
	if limits := h.judged.policy; limits != nil && !limits.Allows("accept_served", verdict.AcceptServed) {
		verdict.AcceptServed = ""
	}
	return verdict, nil
}

// Harnesses lists the harnesses of all files, in load order.
func (c *Config) Harnesses() []Harness {
	harnesses := make([]Harness, len(c.fleet.Harnesses))
	for i := range harnesses {
		harnesses[i] = c.describe(i)
	}
	return harnesses
}

// Select is [Config.Harnesses] for those that a selection chooses. It fails with [ErrNoMatch] if that leaves none.
func (c *Config) Select(selection Selection) ([]Harness, error) {
	if selection.IsAll() {
		return c.Harnesses(), nil
	}
	tables, err := selection.From(c.loaded)
	var harnesses []Harness
	for _, table := range tables {
		harnesses = append(harnesses, c.describe(c.fleet.IndexOf(table)))
	}
	return harnesses, c.masker.Error(err)
}

// Harness finds a harness by name.
func (c *Config) Harness(name string) (Harness, error) {
	table, err := c.harnessTable(name)
	if err != nil {
		return Harness{}, err
	}
	return c.describe(c.fleet.IndexOf(table)), nil
}

func (c *Config) harnessTable(name string) (*config.Table, error) {
	if table := c.loaded.Find(schema.Harness, name); table != nil {
		return table, nil
	}
	message := "no harness is named " + phrase.Quote(name)
	if nearest, ok := spell.Nearest(name, c.loaded.Names(schema.Harness)); ok {
		message += "; " + phrase.DidYouMean(phrase.Quote(nearest))
	}
	return nil, c.masker.Error(errors.New(message))
}

// HarnessAt returns the harness whose table or pin holds offset.
func (f *File) HarnessAt(offset int) (Harness, bool) {
	table := f.loaded.HarnessAt(offset)
	if table == nil {
		return Harness{}, false
	}
	return f.config.describeAs(f.config.fleet.IndexOf(table), fleet.View(table)), true
}

func (c *Config) describe(index int) Harness {
	return c.describeAs(index, c.fleet.Harnesses[index].Table)
}

// describeAs describes a harness of the fleet by its own table, or by that of one of its forms.
func (c *Config) describeAs(index int, table fleet.Table) Harness {
	harness, client := &c.fleet.Harnesses[index], table.WrittenClient()
	header := table.Place().Location()
	h := Harness{
		Name: table.Name(), Kind: client.Kind, Transcripts: client.Transcripts,
		Description: table.Get("description").WrittenText(),
		Enabled:     table.Scope() == schema.Project,
		Model:       table.Get("model").WrittenText(),
		Schedule:    table.Get("schedule").WrittenText(),
		Triggers:    table.Get("triggers").WrittenList(),
		Conditional: harness.MayBeAbsent,
		Unknown:     append(table.VaryingKeys(""), table.Pin().VaryingKeys(schema.PinPrefix)...),
		Path:        header.Path, Header: header.Range, Faulty: table.IsFaulty(),
	}
	if enabled, isWritten := table.Get("enabled").Written(); isWritten {
		h.Enabled = enabled.IsTrue()
	}
	for _, key := range schema.PromptKeys {
		prompt := table.Get(key)
		h.Prompted = h.Prompted || !prompt.Absent && prompt.WrittenText() != ""
	}
	h.addFirings(table.Text("schedule"), c.fleet.Now)
	if c.compliance.Harnesses != nil {
		h.Policy = new(c.compliance.Harnesses[index])
	}
	if h.Kind != pin.Command && h.Kind != UnknownText && h.Transcripts == UnknownText {
		h.Transcripts = ""
	}
	if pinned := table.Pin(); pinned.Exists() {
		h.addPin(pinned, client)
		h.judged = judgedPin{pinned.WrittenPin(), harness.Terms.Policy}
	}
	return mask.Value(c.masker, h)
}

func isPinKey(key string) bool { return strings.HasPrefix(key, schema.Pin.Name) }

// addPin leaves out what would be worked out from a value that is not known.
func (h *Harness) addPin(pinned fleet.Table, client pin.Client) {
	value := pinned.WrittenPin().WithDefaults()
	h.Pin, h.Defaulted = &value, pinned.Defaulted()
	if h.Kind == UnknownText || h.Transcripts == UnknownText || value.Route == UnknownText {
		h.Evidence = UnknownText
		return
	}
	h.Evidence = client.Evidence(value.Route).String()
	if !slices.ContainsFunc(h.Unknown, isPinKey) {
		h.Routing = value.Routing(client)
	}
}

func (h *Harness) addFirings(text string, now time.Time) {
	if text == "" {
		return
	}
	schedule, fault := grammar.ParseSchedule(text)
	if fault != nil {
		return
	}
	runs := math.Round(schedule.RunsPerWeek()*100) / 100
	h.RunsPerWeek = &runs
	if !schedule.IsInterval && !now.IsZero() {
		h.NextFiring, _ = schedule.Next(now)
	}
}
