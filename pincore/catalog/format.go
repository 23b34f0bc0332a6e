package catalog

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

// Version is the format that [Format] writes. [Parse] also reads version 1.
//
// The first line is "pin-lsp-catalog 2 CRC32", where the sum covers all that follows. Then come a line with the date,
// and three sections of tab-separated rows:
//
//	[providers]  slug, name, headquarters                                              sorted by slug
//	[anthropic]  id, alias of, end of life, successor                                  newest first
//	[models]     id, name, context, endpoints, canonical slug, tools, price, expiry    sorted by id
//
// Endpoints are separated by spaces, and their fields by commas: tag, retention, tools, price, context, quantization,
// tier, and the provider's slug if the tag does not start with it. A price is "INPUT/OUTPUT". An empty field is
// unknown, except that an empty retention is [Retains]. Empty fields at the end are left out.
const Version = 2

const (
	magic          = "pin-lsp-catalog "
	providersTitle = "\n[providers]"
	anthropicTitle = "\n[anthropic]"
	modelsTitle    = "\n[models]"

	canonicalColumn = 4
)

var (
	factCodes      = [...]string{Unknown: "", No: "n", Yes: "y"}
	retentionCodes = [...]string{
		Retains: "", ZeroUnlessFlagged: "f", ZeroUnconfirmed: "?", ZeroCaveatUnknown: "*", Zero: "z",
	}
)

// ParseCache is Parse for a catalog that an earlier release may have stored. Anthropic's ids come with the program,
// so the embedded snapshot's are used first.
func ParseCache(text string) (*Catalog, error) {
	c, err := Parse(text)
	if err == nil {
		c.anthropicSource = Embedded()
	}
	return c, err
}

// Parse opens a catalog that Format wrote, and refuses one that was cut short
// or changed since.
func Parse(text string) (*Catalog, error) {
	c, sum, err := open(text)
	if err != nil {
		return nil, err
	}
	if _, body, _ := strings.Cut(text, "\n"); sum != checksum(body) {
		return nil, errDamaged
	}
	return c, nil
}

var errDamaged = errors.New("the catalog is damaged")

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
	c = &Catalog{}
	switch written {
	case "1":
		c.version, c.parseEndpoint = 1, parseEndpointVersion1
	case "2":
		c.version, c.parseEndpoint = 2, parseEndpoint
	default:
		const message = "the catalog has format version %.8q, and this release reads only up to version %d"
		return nil, "", fmt.Errorf(message, written, Version)
	}
	date, body, _ := strings.Cut(body, providersTitle)
	providers, body, _ := strings.Cut(body, anthropicTitle)
	anthropic, models, complete := strings.Cut(body, modelsTitle)
	c.date, err = time.Parse(time.DateOnly, date)
	if err != nil || !complete {
		return nil, "", errDamaged
	}
	c.providerText = strings.Trim(providers, "\n")
	c.anthropicText = strings.Trim(anthropic, "\n")
	c.modelText = strings.Trim(models, "\n")
	return c, sum, nil
}

// row holds the fields of a line, or of an endpoint. Missing fields are empty.
type row [8]string

func columns(line string) row { return split(strings.TrimSuffix(line, "\n"), "\t") }

func split(text, separator string) (fields row) {
	for i := 0; i < len(fields) && text != ""; i++ {
		fields[i], text, _ = strings.Cut(text, separator)
	}
	return fields
}

func parseRows[T any](section string, parse func(fields row) T) []T {
	values := make([]T, 0, strings.Count(section, "\n")+1)
	for line := range strings.Lines(section) {
		values = append(values, parse(columns(line)))
	}
	return values
}

// findRow searches a sorted section for the row whose first column is key.
func findRow(section, key string) (string, bool) {
	for section != "" {
		start := strings.LastIndexByte(section[:len(section)/2], '\n') + 1
		line, after, _ := strings.Cut(section[start:], "\n")
		switch first, _, _ := strings.Cut(line, "\t"); {
		case first == key:
			return line, true
		case first < key:
			section = after
		default:
			section = section[:max(start-1, 0)]
		}
	}
	return "", false
}

func parseModel(fields row, parseEndpoint func(string) Endpoint) *Model {
	model := &Model{
		ID: fields[0], Name: fields[1], Context: parseCount(fields[2]), Canonical: fields[canonicalColumn],
		Tools: parseFact(fields[5]), Price: parsePrice(fields[6]), Expires: parseDay(fields[7]),
	}
	for word := range strings.FieldsSeq(fields[3]) {
		model.Endpoints = append(model.Endpoints, parseEndpoint(word))
	}
	return model
}

func parseEndpoint(word string) Endpoint {
	fields := split(word, ",")
	return Endpoint{
		Tag:          fields[0],
		Retention:    Retention(max(slices.Index(retentionCodes[:], fields[1]), 0)),
		Tools:        parseFact(fields[2]),
		Price:        parsePrice(fields[3]),
		Context:      parseCount(fields[4]),
		Quantization: fields[5],
		Tier:         fields[6],
		Provider:     cmp.Or(fields[7], pin.BaseSlug(fields[0])),
	}
}

// The parsers below ignore errors, since the checksum shows that Format wrote the field.

func parseFact(field string) Fact { return Fact(max(slices.Index(factCodes[:], field), 0)) }

func parseCount(field string) int {
	count, _ := strconv.Atoi(cmp.Or(field, "0"))
	return count
}

func parsePrice(field string) (price Price) {
	if input, output, ok := strings.Cut(field, "/"); ok {
		price.Known = true
		price.Input, _ = strconv.ParseFloat(input, 64)
		price.Output, _ = strconv.ParseFloat(output, 64)
	}
	return price
}

func parseDay(field string) (day time.Time) {
	if field != "" {
		day, _ = time.Parse(time.DateOnly, field)
	}
	return day
}
