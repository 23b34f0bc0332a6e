package zones

import (
	"encoding/binary"
	"strconv"
	"strings"
	"time"
)

// Rule is a POSIX TZ string, such as "CET-1CEST,M3.5.0,M10.5.0/3". Periods that do not follow it come first, each
// as "START,OFFSET,ABBREVIATION" in seconds, separated by spaces. The TZ string holds from the start of the last.
type Rule string

// Location makes a zone of the rule. Package time can only do that from a TZif file (RFC 8536), so it writes one.
func (r Rule) Location(name string) (*time.Location, error) {
	fields := strings.Fields(string(r))
	periods, yearly := fields[:len(fields)-1], fields[len(fields)-1]
	if len(periods) == 0 {
		periods = []string{"0,0,UTC"} // A file needs one.
	}
	var starts, typeIndexes, types, abbreviations []byte
	for i, period := range periods {
		parts := strings.Split(period, ",")
		// A test reads every rule of the table.
		start, _ := strconv.ParseInt(parts[0], 10, 64)
		offset, _ := strconv.ParseInt(parts[1], 10, 32)
		at := strings.Index(string(abbreviations), parts[2]+"\x00")
		if at < 0 {
			at = len(abbreviations)
			abbreviations = append(abbreviations, parts[2]+"\x00"...)
		}
		starts = binary.BigEndian.AppendUint64(starts, uint64(start))
		typeIndexes = append(typeIndexes, byte(i))
		types = binary.BigEndian.AppendUint32(types, uint32(offset))
		types = append(types, 0, byte(at))
	}
	// Version 2 repeats the header, after a part for old readers that is left empty here.
	file := header(0, 0) + header(len(periods), len(abbreviations)) +
		string(starts) + string(typeIndexes) + string(types) + string(abbreviations) + "\n" + yearly + "\n"
	return time.LoadLocationFromTZData(name, []byte(file))
}

func header(periods, abbreviationBytes int) string {
	const reserved = 15
	text := append([]byte("TZif2"), make([]byte, reserved)...)
	for _, count := range [...]int{0, 0, 0, periods, periods, abbreviationBytes} {
		text = binary.BigEndian.AppendUint32(text, uint32(count))
	}
	return string(text)
}
