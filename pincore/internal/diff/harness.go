package diff

import (
	"slices"

	"github.com/pin-lsp/pin-lsp/pincore/internal/fleet"
	"github.com/pin-lsp/pin-lsp/pincore/internal/schema"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// harness is all that one state of a config has under one name. With no name and nothing declared, it stands for
// a service, or for what is out of sight.
type harness struct {
	name  string
	in    *comparison
	fleet *fleet.Fleet
	// declared has several entries if machines get different ones. tables holds their tables, and pins all their pins.
	declared     []*fleet.Harness
	tables, pins []fleet.Table
	influences   []influence
	runsModel    bool
	serviceKeys  []string

	// counterpart is the same harness in the other state, as far as that can be told, or nil.
	counterpart *harness
	// isKept says that it has the same name and config there. isMoved says that it has not, but is surely the same.
	isKept, isMoved bool
	// besidePin holds the result of keysBesidePin.
	besidePin string
}

func harnessesOf(in *comparison, f *fleet.Fleet) []*harness {
	if f == nil {
		return nil
	}
	var all []*harness
	byName := make(map[string]*harness, len(f.Harnesses))
	for i := range f.Harnesses {
		declared := &f.Harnesses[i]
		h := byName[declared.Name()]
		if h == nil {
			h = &harness{name: declared.Name(), in: in, fleet: f}
			byName[h.name], all = h, append(all, h)
		}
		h.add(declared)
	}
	return all
}

func (h *harness) add(declared *fleet.Harness) {
	h.declared, h.tables = append(h.declared, declared), append(h.tables, declared.Table)
	for _, form := range declared.Forms {
		h.addInfluences(form.Influences)
	}
	h.runsModel = h.runsModel || declared.MayRunModel()
	if declared.Pin().Exists() {
		h.pins = append(h.pins, declared.Pin())
		return
	}
	for _, form := range declared.Forms {
		if form.Pin().Exists() {
			h.pins = append(h.pins, form.Pin())
		}
	}
}

func (h *harness) addInfluences(all []fleet.Influence) {
	for i := range all {
		h.influences = append(h.influences, &all[i])
	}
}

// keysOfInterest lists the keys that decide where its data goes.
func (h *harness) keysOfInterest() []string {
	if h.declared == nil {
		return h.serviceKeys
	}
	keys := append([]string{schema.Pin.Name}, fleet.ClientKeys...)
	for _, i := range h.influences {
		if matters(i) && schema.Harness.Key(i.Source) != nil && !slices.Contains(keys, i.Source) {
			keys = append(keys, i.Source)
		}
	}
	return keys
}

func (h *harness) choices(key string) []choice { return choicesOf(h.fleet, h.tables, key) }

func (h *harness) pinChoices(key string) []choice { return choicesOf(h.fleet, h.pins, key) }

// mayLackPin reports whether some machine may run a model under this name with no pin.
func (h *harness) mayLackPin() bool {
	return slices.ContainsFunc(h.declared, func(declared *fleet.Harness) bool {
		pinned := declared.Get(schema.Pin.Name)
		return declared.MayRunModel() && (pinned.Absent || pinned.Unknown)
	})
}

// isUnpinned reports whether every machine runs a model under this name with no pin, so that data may go anywhere.
func (h *harness) isUnpinned() bool {
	return !slices.ContainsFunc(h.declared, func(declared *fleet.Harness) bool {
		return !declared.Get(schema.Pin.Name).IsAbsent() || !declared.MayRunModel() || !declared.Get("harness").IsSettled()
	})
}

func (h *harness) isUnreviewedSetting(i influence) bool {
	return i.Verdict == fleet.NotUnderstood && i.Gateway == "" && !i.IsReviewedIn(h.fleet.Policy)
}

// matters reports whether the harness is seen to send data anywhere.
func (h *harness) matters() bool {
	return h.runsModel || h.pins != nil || slices.ContainsFunc(h.influences, matters)
}

func (h *harness) isOnlyOn(route string) bool {
	return !slices.ContainsFunc(h.pinChoices("route"), func(c choice) bool { return c.text != route })
}

func (h *harness) surelyAllowsProvider(slug string) bool {
	return !slices.ContainsFunc(h.pinChoices("providers"), func(c choice) bool { return !pin.Covers(c.list, slug) })
}

// surelyReaches reports whether the harness sends data to a host on every machine.
func (h *harness) surelyReaches(host string) bool {
	isOnItsRoute := func(route string) bool { return host == pin.RouteHost(route) && h.isOnlyOn(route) }
	if h.pins != nil && (isOnItsRoute(pin.OpenRouter) || isOnItsRoute(pin.Anthropic)) {
		return true
	}
	isSettled := len(h.declared) == 1 && len(h.declared[0].Forms) == 1
	return host != "" && isSettled && slices.ContainsFunc(h.influences, func(i influence) bool { return i.Host == host })
}

// wholePin is the pin for showing, or nil.
func (h *harness) wholePin() any {
	if h.pins == nil {
		return nil
	}
	return new(h.pins[0].WrittenPin().WithDefaults())
}

// place is that of the pin, or else of the header.
func (h *harness) place() fleet.Place {
	if h.pins != nil {
		return h.pins[0].Place()
	}
	return h.tables[0].Place()
}
