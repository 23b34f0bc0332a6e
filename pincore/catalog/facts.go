package catalog

import (
	"cmp"
	"strconv"
	"strings"
	"time"
)

// Fact is an answer that the catalog may not have.
type Fact uint8

// The answers.
const (
	Unknown Fact = iota
	No
	Yes
)

func (f Fact) String() string { return [...]string{"unknown", "no", "yes"}[f] }

// MarshalJSON writes true, false, or null for Unknown.
func (f Fact) MarshalJSON() ([]byte, error) {
	return []byte([...]string{"null", "false", "true"}[f]), nil
}

// Or is Yes if either is, and No only if both are.
func (f Fact) Or(other Fact) Fact {
	if f == Yes || other == No {
		return f
	}
	return other
}

// Retention says whether an endpoint keeps prompts. A greater value is a stronger promise.
type Retention uint8

// The kinds of retention.
const (
	// Retains means that the endpoint is not on OpenRouter's zero-retention list.
	Retains Retention = iota
	// ZeroUnlessFlagged means that the provider may keep the prompts that its classifiers flag.
	// A zero-retention request goes there only if the account allows that.
	ZeroUnlessFlagged
	// ZeroUnconfirmed means that one of the provider's endpoints is on the list, but the data does not say which.
	ZeroUnconfirmed
	// ZeroCaveatUnknown means that the endpoint is on the list, and the data says nothing about flagged prompts.
	ZeroCaveatUnknown
	// Zero means that nothing is kept.
	Zero
)

// String answers the question "zero retention?".
func (r Retention) String() string {
	return [...]string{"no", "unless flagged", "unconfirmed", "yes (caveat unknown)", "yes"}[r]
}

// Caveat explains an answer that is neither a plain yes nor a plain no. For those two it is empty.
func (r Retention) Caveat() string {
	switch r {
	case ZeroUnlessFlagged:
		return "the provider may keep prompts that it flags, and gets zdr requests only if your account allows that"
	case ZeroUnconfirmed:
		return "one of the provider's endpoints has it, but the data does not say which"
	case ZeroCaveatUnknown:
		return "the data does not say whether the provider keeps prompts that it flags"
	}
	return ""
}

// MarshalText writes the name that JSON output uses.
func (r Retention) MarshalText() ([]byte, error) {
	names := [...]string{"retains", "zero-unless-flagged", "zero-unconfirmed", "zero-caveat-unknown", "zero"}
	return []byte(names[r]), nil
}

// IsZero reports whether the endpoint is known to be on the zero-retention list, with no known caveat.
func (r Retention) IsZero() bool { return r >= ZeroCaveatUnknown }

// Price is in US dollars per million tokens.
type Price struct {
	Input  float64 `json:"input"`
	Output float64 `json:"output"`
	Known  bool    `json:"-"`
}

// String gives the input and then the output price, as in "$0.26 / $0.38".
func (p Price) String() string {
	if !p.Known {
		return Unknown.String()
	}
	return dollars(p.Input) + " / " + dollars(p.Output)
}

// dollars shows cents, and up to two more digits where the price has them.
func dollars(amount float64) string {
	text := strconv.FormatFloat(amount, 'f', 4, 64)
	return "$" + strings.TrimSuffix(strings.TrimSuffix(text, "0"), "0")
}

// Compare orders prices by input plus output, with unknown ones last.
func (p Price) Compare(other Price) int {
	return cmp.Or(falseFirst(!p.Known, !other.Known), cmp.Compare(p.Input+p.Output, other.Input+other.Output))
}

func falseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}

// ShortContext writes a context length as "164k" or "1M". A length of 0 is unknown.
func ShortContext(tokens int) string {
	switch {
	case tokens == 0:
		return Unknown.String()
	case tokens < 1000:
		return strconv.Itoa(tokens)
	case tokens < 999_500:
		return strconv.Itoa((tokens+500)/1000) + "k"
	}
	return strings.TrimSuffix(strconv.FormatFloat(float64(tokens)/1e6, 'f', 1, 64), ".0") + "M"
}

// Ended reports whether a model's last day has come. The day is zero where none is announced.
func Ended(lastDay, now time.Time) bool { return !lastDay.IsZero() && now.After(lastDay) }

// EndsSoon reports whether a model's last day is within the next 30 days.
func EndsSoon(lastDay, now time.Time) bool {
	return !lastDay.IsZero() && !Ended(lastDay, now) && Ended(lastDay, now.AddDate(0, 0, 30))
}
