package catalog

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Contents is everything that a catalog holds.
type Contents struct {
	Date      time.Time
	Providers []Provider
	Anthropic []AnthropicModel
	Models    []Model
}

// Format writes contents as the text that Parse reads. The contents need not be trusted: names lose what is not
// printable, and whatever has an id, slug or tag that fails IsID is left out.
func Format(contents Contents) string {
	var providers, anthropic, models []string
	for _, p := range contents.Providers {
		providers = appendRow(providers, p.Slug, printable(p.Name), printable(p.Headquarters))
	}
	for _, m := range contents.Anthropic {
		anthropic = appendRow(anthropic, m.ID, onlyID(m.AliasOf), formatDay(m.EndOfLife), onlyID(m.Successor))
	}
	for _, m := range contents.Models {
		models = appendRow(models, m.ID, printable(m.Name), formatCount(m.Context), formatEndpoints(m.Endpoints),
			onlyID(m.Canonical), factCodes[m.Tools], formatPrice(m.Price), formatDay(m.Expires))
	}
	body := contents.Date.UTC().Format(time.DateOnly) +
		providersTitle + sortedRows(providers) +
		anthropicTitle + strings.Join(anthropic, "") +
		modelsTitle + sortedRows(models) + "\n"
	return magic + strconv.Itoa(Version) + " " + checksum(body) + "\n" + body
}

func appendRow(rows []string, id string, rest ...string) []string {
	if !IsID(id) {
		return rows
	}
	return append(rows, strings.TrimRight("\n"+id+"\t"+strings.Join(rest, "\t"), "\t"))
}

// sortedRows keeps one row for each id. A tab sorts before any character of an id.
func sortedRows(rows []string) string {
	slices.Sort(rows)
	return strings.Join(slices.CompactFunc(rows, func(a, b string) bool { return columns(a)[0] == columns(b)[0] }), "")
}

func formatEndpoints(endpoints []Endpoint) string {
	var words []string
	for _, e := range endpoints {
		if !IsID(e.Tag) || !IsID(e.Provider) {
			continue
		}
		provider := e.Provider
		if provider == pin.BaseSlug(e.Tag) {
			provider = ""
		}
		fields := []string{
			e.Tag, retentionCodes[e.Retention], factCodes[e.Tools], formatPrice(e.Price), formatCount(e.Context),
			onlyID(e.Quantization), onlyID(e.Tier), provider,
		}
		words = append(words, strings.TrimRight(strings.Join(fields, ","), ","))
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

func formatCount(count int) string {
	if count <= 0 {
		return ""
	}
	return strconv.Itoa(count)
}

func formatPrice(price Price) string {
	if !price.Known {
		return ""
	}
	return strconv.FormatFloat(price.Input, 'g', -1, 64) + "/" + strconv.FormatFloat(price.Output, 'g', -1, 64)
}

func formatDay(day time.Time) string {
	if day.IsZero() {
		return ""
	}
	return day.Format(time.DateOnly)
}

const maxText = 128

// IsID reports whether a catalog can hold text as a model id, slug or tag:
// it is short, and has only ASCII letters, digits and "-_./:~@+".
func IsID(text string) bool {
	return text != "" && len(text) <= maxText && !strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !isAlphanumeric(r) && !strings.ContainsRune("-_./:~@+", r)
	})
}

// onlyID returns text if it passes IsID, and otherwise "".
func onlyID(text string) string {
	if !IsID(text) {
		return ""
	}
	return text
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// printable keeps a name to one short line with no control characters.
func printable(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	runes := []rune(strings.Join(words, " "))
	return string(runes[:min(len(runes), maxText)])
}
