package catalog

import (
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

// Version 1 of the format has a line "pin-lsp-catalog 1 CRC32", where the sum
// covers all that follows, then a line with the date, then three sections of
// tab-separated rows:
//
//	[providers]  slug, name, headquarters            sorted by slug
//	[anthropic]  id, alias of, end of life           newest first
//	[models]     id, name, context, endpoints        sorted by id
//
// Endpoints are separated by spaces. Each is a tag, preceded by "PROVIDER=" if
// it does not start with its provider's slug, and followed by "*" for zero
// retention or "?" for zero retention that is unconfirmed.
const (
	magic          = "pin-lsp-catalog "
	version        = "1"
	providersTitle = "\n[providers]"
	anthropicTitle = "\n[anthropic]"
	modelsTitle    = "\n[models]"
)

// Parse opens a catalog that Format wrote, and refuses one that was cut short
// or changed since.
func Parse(text string) (*Catalog, error) {
	c, sum, err := open(text)
	if err != nil {
		return nil, err
	}
	if _, body, _ := strings.Cut(text, "\n"); sum != checksum(body) {
		return nil, errDamaged()
	}
	return c, nil
}

func errDamaged() error { return errors.New("the catalog is damaged") }

func checksum(body string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(body))), 16)
}

// open finds the sections, without reading their rows.
func open(text string) (c *Catalog, sum string, err error) {
	header, body, _ := strings.Cut(text, "\n")
	header, isCatalog := strings.CutPrefix(header, magic)
	written, sum, _ := strings.Cut(header, " ")
	if !isCatalog {
		return nil, "", errors.New("not a pin-lsp catalog")
	}
	if written != version {
		return nil, "", fmt.Errorf("the catalog has format version %.8q, and this release reads only version %s", written, version)
	}
	date, body, _ := strings.Cut(body, providersTitle)
	providers, body, _ := strings.Cut(body, anthropicTitle)
	anthropic, models, complete := strings.Cut(body, modelsTitle)
	day, err := time.Parse(time.DateOnly, date)
	if err != nil || !complete {
		return nil, "", errDamaged()
	}
	rows := func(section string) string { return strings.Trim(section, "\n") }
	return &Catalog{date: day, providerText: rows(providers), anthropicText: rows(anthropic), modelText: rows(models)}, sum, nil
}

// columns splits a row. Missing columns are empty, and further ones ignored.
func columns(row string) (fields [4]string) {
	row = strings.TrimSuffix(row, "\n")
	for i := range fields {
		fields[i], row, _ = strings.Cut(row, "\t")
	}
	return fields
}

func parseRows[T any](section string, parse func(fields [4]string) T) []T {
	values := make([]T, 0, strings.Count(section, "\n")+1)
	for row := range strings.Lines(section) {
		values = append(values, parse(columns(row)))
	}
	return values
}

// findRow searches a sorted section for the row whose first column is key.
func findRow(section, key string) (string, bool) {
	for section != "" {
		start := strings.LastIndexByte(section[:len(section)/2], '\n') + 1
		row, after, _ := strings.Cut(section[start:], "\n")
		switch first, _, _ := strings.Cut(row, "\t"); {
		case first == key:
			return row, true
		case first < key:
			section = after
		default:
			section = section[:max(start-1, 0)]
		}
	}
	return "", false
}

func parseModel(fields [4]string) *Model {
	context, _ := strconv.Atoi(fields[2]) // empty when unknown
	model := &Model{ID: fields[0], Name: fields[1], Context: context}
	for word := range strings.FieldsSeq(fields[3]) {
		tag := strings.TrimRight(word, "*?")
		endpoint := Endpoint{Tag: tag, Provider: baseSlug(tag), ZeroRetention: tag != word, Unconfirmed: strings.HasSuffix(word, "?")}
		if provider, tag, ok := strings.Cut(tag, "="); ok {
			endpoint.Provider, endpoint.Tag = provider, tag
		}
		model.Endpoints = append(model.Endpoints, endpoint)
	}
	return model
}

// Contents is everything that a catalog holds.
type Contents struct {
	Date      time.Time
	Providers []Provider
	Anthropic []AnthropicModel
	Models    []Model
}

// Format writes contents as the text that Parse reads. The contents need not
// be trusted: names lose what is not printable, and whatever has an id, slug
// or tag that fails IsID is left out.
func Format(contents Contents) string {
	var providers, anthropic, models []string
	for _, p := range contents.Providers {
		providers = appendRow(providers, p.Slug, printable(p.Name), printable(p.Headquarters))
	}
	for _, m := range contents.Anthropic {
		endOfLife := ""
		if !m.EndOfLife.IsZero() {
			endOfLife = m.EndOfLife.Format(time.DateOnly)
		}
		anthropic = appendRow(anthropic, m.ID, printable(m.AliasOf), endOfLife)
	}
	for _, m := range contents.Models {
		models = appendRow(models, m.ID, printable(m.Name), strconv.Itoa(max(m.Context, 0)), formatEndpoints(m.Endpoints))
	}
	body := contents.Date.UTC().Format(time.DateOnly) +
		providersTitle + sortedRows(providers) +
		anthropicTitle + strings.Join(anthropic, "") +
		modelsTitle + sortedRows(models) + "\n"
	return magic + version + " " + checksum(body) + "\n" + body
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
		word := e.Tag
		if baseSlug(e.Tag) != e.Provider {
			word = e.Provider + "=" + word
		}
		if e.ZeroRetention && e.Unconfirmed {
			word += "?"
		} else if e.ZeroRetention {
			word += "*"
		}
		words = append(words, word)
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

const maxText = 128

// IsID reports whether a catalog can hold text as a model id, slug or tag:
// it is short, and has only ASCII letters, digits and "-_./:~@+".
func IsID(text string) bool {
	return text != "" && len(text) <= maxText && !strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII || !isAlphanumeric(r) && !strings.ContainsRune("-_./:~@+", r)
	})
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// printable keeps a name to one short line that cannot drive a terminal.
func printable(name string) string {
	runes := []rune(strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) }), " "))
	return string(runes[:min(len(runes), maxText)])
}
