package grammar

import (
	"slices"
	"strings"
)

// names lists days or months in order. The daemon knows their first three letters.
type names []string

var (
	dayNames   = names{"sunday", "monday", "tuesday", "wednesday", "thursday", "friday", "saturday"}
	monthNames = names{
		"january", "february", "march", "april", "may", "june",
		"july", "august", "september", "october", "november", "december",
	}
)

// index gives the place of a three-letter name in any case, or -1.
func (n names) index(word string) int {
	word = strings.ToLower(word)
	return slices.IndexFunc(n, func(name string) bool { return name[:3] == word })
}

// shorten cuts a longer form, such as "Monday" or "thurs", to three letters.
func (n names) shorten(word string) (string, bool) {
	if len(word) > 3 && n.index(word[:3]) >= 0 {
		return word[:3], strings.HasPrefix(n[n.index(word[:3])]+"s", strings.ToLower(word))
	}
	return "", false
}
