// Package zones finds time zones on every platform. Go's own database, with all of its history, would be 4% of the
// WebAssembly module. So the module has only the rules from [Since] on, which is all that a next firing needs.
package zones

import (
	_ "embed" // for zones.txt
	"strings"
	"time"
)

//go:generate go run ./gen zones.txt

// table has a line for each zone: its name, a space, and its [Rule]. It is made from the IANA time zone database,
// which is in the public domain.
//
//go:embed zones.txt
var table string

// Since is the Unix time from which the rules hold: the start of 2026.
const Since = 1_767_225_600

// Names lists the IANA time zones, sorted.
func Names() []string {
	var names []string
	for line := range strings.Lines(table) {
		// Factory stands for a zone that was never set.
		if name, _, _ := strings.Cut(line, " "); name != "Factory" {
			names = append(names, name)
		}
	}
	return names
}

// Load is [time.LoadLocation], and also works where there is no database.
func Load(name string) (*time.Location, error) {
	zone, err := time.LoadLocation(name)
	if err == nil {
		return zone, nil
	}
	if rule := ruleOf(name); rule != "" {
		return rule.Location(name)
	}
	return nil, err
}

func ruleOf(name string) Rule {
	for line := range strings.Lines(table) {
		if listed, rule, _ := strings.Cut(line, " "); listed == name {
			return Rule(rule)
		}
	}
	return ""
}
