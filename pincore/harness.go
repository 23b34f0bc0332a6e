package pincore

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/grammar"
	"github.com/pin-lsp/pin-lsp/pincore/internal/rules"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/internal/spell"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
	"github.com/pin-lsp/pin-lsp/pincore/policy"
)

// UnknownText stands for a value that a template decides.
const UnknownText = config.UnknownText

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
}

// Judge holds a served call against the harness's pin. It fails if there is no pin that loads.
func (h Harness) Judge(call pin.Call) (pin.Verdict, error) {
	switch {
	case h.Faulty:
		return pin.Verdict{}, fmt.Errorf("harness %s has errors, so the daemon would not run it", config.Show(h.Name))
	case slices.ContainsFunc(h.Unknown, isPinKey):
		const message = "a template decides the pin of harness %s, so render it first"
		return pin.Verdict{}, fmt.Errorf(message, config.Show(h.Name))
	case h.Pin == nil:
		return pin.Verdict{}, fmt.Errorf("harness %s has no model_pin to judge a call by", config.Show(h.Name))
	}
	return h.Pin.Judge(call, h.Schedule != "" || len(h.Triggers) > 0), nil
}

// Harnesses lists the harnesses of all files, in load order.
func (c *Config) Harnesses() []Harness {
	tables := c.loaded.All(schema.Harness)
	harnesses := make([]Harness, len(tables))
	for i, table := range tables {
		harnesses[i] = describe(table)
	}
	return harnesses
}

// Harness finds a harness by name.
func (c *Config) Harness(name string) (Harness, error) {
	table, err := c.harnessTable(name)
	if err != nil {
		return Harness{}, err
	}
	return describe(table), nil
}

func (c *Config) harnessTable(name string) (*config.Table, error) {
	if table := c.loaded.Find(schema.Harness, name); table != nil {
		return table, nil
	}
	if nearest, ok := spell.Nearest(name, c.loaded.Names(schema.Harness)); ok {
		return nil, fmt.Errorf("no harness is named %s; did you mean %s?", config.Show(name), config.Show(nearest))
	}
	return nil, fmt.Errorf("no harness is named %s", config.Show(name))
}

// HarnessAt returns the harness whose table or pin holds offset.
func (f *File) HarnessAt(offset int) (Harness, bool) {
	if table := f.loaded.HarnessAt(offset); table != nil {
		return describe(table), true
	}
	return Harness{}, false
}

func describe(table *config.Table) Harness {
	client := table.Client()
	h := Harness{
		Name: table.Name, Kind: client.Kind, Transcripts: client.Transcripts,
		Description: table.Field("description").Shown(),
		Enabled:     table.File.Scope == schema.Project,
		Model:       table.Field("model").Shown(),
		Schedule:    table.Field("schedule").Shown(),
		Triggers:    table.Field("triggers").ShownList(),
		Path:        table.File.Path, Header: table.Anchor(), Faulty: table.Faulty,
	}
	if enabled, written := valueOf(table.Field("enabled")).(bool); written {
		h.Enabled = enabled
	}
	for _, key := range schema.PromptKeys {
		h.Prompted = h.Prompted || table.Field(key).Text() != "" || isSurelySet(table.Field(key))
	}
	h.addFirings(table.Text("schedule"), table.File.Config.Now)
	h.Policy = rules.ComplianceOf(table)
	if table.Pin != nil {
		value := table.Pin.PinValue().WithDefaults()
		h.Pin, h.Defaulted = &value, table.Pin.Defaulted()
		h.Evidence, h.Routing = client.Evidence(value.Route).String(), value.Routing(client)
	}
	if table.File.Template != nil {
		h.addUnknown(table)
	}
	return withoutSecrets(table.File.Config, h)
}

func isSurelySet(field *config.Field) bool { return field.IsTemplated() && !field.MayBeAbsent }

func isPinKey(key string) bool { return strings.HasPrefix(key, schema.Pin.Name) }

// addUnknown lists what a template decides, and takes out what would be worked out from that.
func (h *Harness) addUnknown(table *config.Table) {
	h.Conditional = table.IsConditional()
	add := func(prefix string, fields []*config.Field) {
		for _, field := range fields {
			name := prefix + field.Key.Name
			if field.IsTemplated() && field.Key.Status == schema.Current && !slices.Contains(h.Unknown, name) {
				h.Unknown = append(h.Unknown, name)
			}
		}
	}
	add("", table.Fields)
	if h.Kind != pin.Command && h.Kind != UnknownText && h.Transcripts == UnknownText {
		h.Transcripts = ""
	}
	if table.Pin == nil {
		return
	}
	add(pinPrefix, table.Pin.Fields)
	if h.Kind == UnknownText || h.Transcripts == UnknownText || h.Pin.Route == UnknownText {
		h.Evidence, h.Routing = UnknownText, nil
	}
	if slices.ContainsFunc(h.Unknown, isPinKey) {
		h.Routing = nil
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
