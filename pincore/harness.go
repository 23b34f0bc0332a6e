package pincore

import (
	"fmt"
	"math"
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
		h.Prompted = h.Prompted || table.Field(key).Text() != ""
	}
	h.addFirings(table.Text("schedule"), table.File.Config.Now)
	h.Policy = rules.ComplianceOf(table)
	if table.Pin != nil {
		value := table.Pin.PinValue().WithDefaults()
		h.Pin, h.Defaulted = &value, table.Pin.Defaulted()
		h.Evidence, h.Routing = client.Evidence(value.Route).String(), value.Routing(client)
	}
	return withoutSecrets(table.File.Config, h)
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
