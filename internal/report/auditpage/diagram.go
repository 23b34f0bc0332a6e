package auditpage

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore"
)

// The limits that keep a diagram readable, and within what Mermaid draws.
const (
	maxArrows      = 150
	maxNamesInNode = 4
	maxLabel       = 60
)

// group is some harnesses whose data takes the same ways. They share a node.
type group struct {
	names    []string
	ways     [][]string
	unpinned bool
	// unread says that something of theirs was not looked at.
	unread bool
}

func groupsOf(record pincore.AuditRecord) []*group {
	unread := map[string]bool{}
	for _, omission := range record.NotAssessed {
		unread[omission.Harness] = true
	}
	var groups []*group
	byWays := map[string]*group{}
	for _, h := range record.Harnesses {
		if len(h.Ways) == 0 && !h.Unpinned && !unread[h.Name] {
			continue
		}
		key := fmt.Sprintf("%q %t %t", h.Ways, h.Unpinned, unread[h.Name])
		if byWays[key] == nil {
			byWays[key] = &group{ways: h.Ways, unpinned: h.Unpinned, unread: unread[h.Name]}
			groups = append(groups, byWays[key])
		}
		byWays[key].names = append(byWays[key].names, h.Name)
	}
	return groups
}

// flowchart gathers the lines of a Mermaid diagram.
type flowchart struct {
	lines  []string
	stops  map[string]string
	arrows map[string]bool
}

// diagram draws harness → gateway → provider.
func diagram(record pincore.AuditRecord) string {
	chart := flowchart{stops: map[string]string{}, arrows: map[string]bool{}}
	for i, g := range groupsOf(record) {
		start := fmt.Sprint("h", i+1)
		chart.lines = append(chart.lines, start+`(["`+g.label()+`"])`)
		for _, way := range g.ways {
			from := start
			for _, stop := range way {
				from = chart.connect(from, "-->", stop)
			}
		}
		if g.unpinned {
			chart.connect(start, "-.->", "anywhere, not pinned")
		} else if g.unread {
			chart.connect(start, "-.->", "unknown, not looked at")
		}
	}
	switch {
	case len(chart.arrows) == 0:
		return "No harness is known to call a model."
	case len(chart.arrows) > maxArrows:
		return "There are too many different ways to draw."
	}
	return "```mermaid\nflowchart LR\n  " + strings.Join(chart.lines, "\n  ") + "\n```"
}

// connect draws an arrow to a stop, unless it is there already, and returns the stop's node.
func (c *flowchart) connect(from, style, stop string) string {
	node, label := c.stops[stop], ""
	if node == "" {
		node, label = fmt.Sprint("d", len(c.stops)+1), `["`+escaped(stop)+`"]`
		c.stops[stop] = node
	}
	if arrow := from + " " + style + " " + node; !c.arrows[arrow] {
		c.arrows[arrow] = true
		c.lines = append(c.lines, arrow+label)
	}
	return node
}

func (g *group) label() string {
	var shown []string
	for _, name := range g.names[:min(len(g.names), maxNamesInNode)] {
		shown = append(shown, escaped(name))
	}
	if more := len(g.names) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, "<br>")
}

// escaped writes all but letters, digits and a few signs as Mermaid's entities, so that a name is only ever text.
func escaped(text string) string {
	var label strings.Builder
	for i, r := range []rune(cmp.Or(text, `""`)) {
		switch {
		case i == maxLabel:
			return label.String() + "…"
		case unicode.IsLetter(r), unicode.IsDigit(r), i > 0 && strings.ContainsRune("-., ", r):
			label.WriteRune(r)
		case unicode.IsGraphic(r):
			fmt.Fprintf(&label, "#%d;", r)
		default:
			label.WriteRune(unicode.ReplacementChar)
		}
	}
	return label.String()
}
