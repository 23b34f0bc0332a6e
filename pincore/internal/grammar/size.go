package grammar

import (
	"math"
	"strconv"
	"strings"
)

const maxBodySize = 25 << 20

// ParseSize reads a size of the [daemon] table, such as "64k" or "3 GiB", in bytes.
func ParseSize(text string) (int64, *Error) {
	const help = `write a whole number and an optional unit (B, KiB, MiB, GiB or TiB), such as "512MiB"`
	s := span{text: text}
	digits, _, shift, err := splitSize(s, help)
	if err != nil {
		return 0, err
	}
	size, ok := scale(digits.text, shift)
	if !ok {
		return 0, s.fail("write a size below 8388608TiB", "%s is too large", s)
	}
	return size, nil
}

// ParseBodySize reads a webhook's max_body, from "1B" to "25MiB", in bytes.
func ParseBodySize(text string) (int64, *Error) {
	const help = `write a whole number and B, KiB or MiB, such as "512KiB"`
	const rangeHelp = `write a size from "1B" to "25MiB"`
	s := span{text: text}
	digits, unit, shift, err := splitSize(s, help)
	if err != nil {
		if err.HasReplacement {
			if _, still := ParseBodySize(err.Replacement); still != nil {
				return 0, s.fail(rangeHelp, "%s is out of range", s)
			}
		}
		return 0, err
	}
	size, ok := scale(digits.text, shift)
	switch exact := sizeUnit(shift); {
	case !ok || size < 1 || size > maxBodySize:
		return 0, s.fail(rangeHelp, "%s is out of range", s)
	case unit.text == "":
		return 0, s.fail("", "%s has no unit", s).suggest(text + exact).onlyIf("if bytes were meant")
	case unit.text != exact:
		return 0, unit.fail("", "the unit must be exactly B, KiB or MiB, not %s", unit).suggest(exact)
	}
	return size, nil
}

// splitSize separates the digits from the unit, which stands for 1<<shift bytes.
func splitSize(s span, help string) (digits, unit span, shift int, err *Error) {
	number, unit := s.cutFunc(notDecimal)
	unit = unit.trim()
	shift, isUnit := sizeShift(unit.text)
	switch {
	case s.text == "":
		err = s.fail(help, "the size is empty")
	case number.text == "":
		err = s.fail(help, "%s is not a size: it must start with a digit", s)
	case !isUnit:
		err = unit.fail(help, "%s is not a unit of size", unit)
	case strings.Contains(number.text, "."):
		err = s.fail(help, "%s is not a size: fractions are not allowed", s)
		if whole, ok := wholeSize(number.text, shift); ok {
			err.suggest(whole)
		}
	}
	return number, unit, shift, err
}

// wholeSize rewrites 1.5 GiB as "1536MiB", if a smaller unit holds it exactly.
func wholeSize(number string, shift int) (string, bool) {
	value, err := strconv.ParseFloat(number, 64)
	for ; err == nil && shift >= 0 && value < 1<<40; shift, value = shift-10, value*1024 {
		if value == math.Trunc(value) {
			return strconv.FormatInt(int64(value), 10) + sizeUnit(shift), true
		}
	}
	return "", false
}

// sizeShift gives the power of two that a unit stands for, however it is spelt.
func sizeShift(unit string) (shift int, ok bool) {
	unit = strings.TrimSuffix(strings.ToLower(unit), "b")
	if unit == "" {
		return 0, true
	}
	rank := strings.IndexByte("kmgt", unit[0])
	return 10 * (rank + 1), rank >= 0 && (unit[1:] == "" || unit[1:] == "i")
}

func sizeUnit(shift int) string {
	return [...]string{"B", "KiB", "MiB", "GiB", "TiB"}[shift/10]
}

func scale(digits string, shift int) (size int64, ok bool) {
	n, err := strconv.ParseInt(digits, 10, 64)
	return n << shift, err == nil && n <= math.MaxInt64>>shift
}
