package secret

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// Entropy alone cannot tell a short token from a model id. So each character gets a score, which
// is positive if random text is more likely than a name to go on in that way. A stretch whose
// scores add up to randomScore is random.
const (
	randomScore    = 30
	shortestRandom = 16
	// longestWord is the length past which text with no separator is suspect.
	longestWord = 12

	scoreCommonPair  = -3
	scoreRarePair    = 6
	scoreCaseChange  = 5
	scoreDigitChange = 5
	scoreSeparator   = -5
	scoreLongWord    = 2
)

// commonAfter lists, for each letter, the letters that often follow it in words and names.
var commonAfter = [26]string{
	"bcdfghiklmnprstuvwxyz", "aeiloruys", "acehiklortuy", "adeilorsuy", "abcdefghiklmnpqrstuvwxyz", "aefilortuy",
	"aeghilnorsu", "aeiortuy", "abcdefgklmnoprstvxz", "aeosu", "aeiosu", "adefilostuy", "abeimopsuy",
	"acdefgiklnostuvy", "abcdfgiklmnoprstuvw", "aehiloprstuy", "uw", "acdefgiklmnoprstuvy", "acehiklmopstuy",
	"acehiloprstuy", "abcdefgilmnprst", "aeio", "aehinors", "aceipt", "aelmnopst", "aeiou",
}

func pairScore(before, c byte) int {
	switch {
	case !alphanumeric.has(c):
		return scoreSeparator
	case !alphanumeric.has(before), before == c, digit.has(before) && digit.has(c):
		return 0
	case digit.has(before) || digit.has(c):
		return scoreDigitChange
	case lower.has(before) && upper.has(c):
		return scoreCaseChange
	case strings.IndexByte(commonAfter[toLower(before)-'a'], toLower(c)) >= 0:
		return scoreCommonPair
	}
	return scoreRarePair
}

func findRandom(text string) []diag.Range {
	var found []diag.Range
	for start := 0; start < len(text); start++ {
		end := (tokenByte | divider).skip(text, start)
		if end-start >= shortestRandom {
			run := diag.Range{Start: start, End: end}
			for _, stretch := range append(randomStretches(text[start:end]), uuidsIn(text[start:end])...) {
				if span := stretch.Shifted(start); !isPublic(text, run, span) {
					found = append(found, span)
				}
			}
		}
		start = end
	}
	return found
}

// randomStretches finds the random parts of a run of token bytes and dividers.
func randomStretches(run string) []diag.Range {
	var found []diag.Range
	start, wordLength, sum := 0, 1, 0
	peak, peakEnd := 0, 0
	for i := 1; i <= len(run); i++ {
		if i < len(run) {
			sum += pairScore(run[i-1], run[i])
			wordLength++
			if !alphanumeric.has(run[i]) {
				wordLength = 0
			} else if wordLength > longestWord {
				sum += scoreLongWord
			}
			if sum >= peak {
				peak, peakEnd = sum, i+1
			}
			if sum >= 0 {
				continue
			}
		}
		if peak >= randomScore {
			span := widen(run, diag.Range{Start: start, End: peakEnd})
			if span.End-span.Start >= shortestRandom {
				found = append(found, span)
			}
			i = max(i, span.End)
		}
		start, sum, peak = i, 0, 0
	}
	return found
}

// uuidsIn finds UUIDs, which some services use as tokens. With so many digits, one may not score as random.
func uuidsIn(run string) []diag.Range {
	const shape = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
	var found []diag.Range
	for start := 0; start+len(shape) <= len(run); start++ {
		length := 0
		for length < len(shape) && fitsShape(run[start+length], shape[length]) {
			length++
		}
		if length == len(shape) {
			found = append(found, diag.Range{Start: start, End: start + length})
		}
	}
	return found
}

func fitsShape(c, shape byte) bool {
	if shape == 'x' {
		return strings.IndexByte(hexDigits, c) >= 0
	}
	return c == shape
}

// widen extends a span to whole tokens, and over the dividers of base64, a JWT or a webhook's path.
func widen(run string, span diag.Range) diag.Range {
	if divider.has(run[span.Start]) {
		span.Start++
	}
	span.Start, span.End = tokenByte.skipBack(run, span.Start), tokenByte.skip(run, span.End)
	for span.Start > 0 {
		start := tokenByte.skipBack(run, divider.skipBack(run, span.Start))
		if classesIn(run[start:span.Start])&upper == 0 {
			break
		}
		span.Start = start
	}
	for span.End < len(run) {
		end := tokenByte.skip(run, divider.skip(run, span.End))
		if classesIn(run[span.End:end])&upper == 0 {
			break
		}
		span.End = end
	}
	return span
}

const hexDigits = "0123456789abcdefABCDEF"

// digestLabels are the words that stand before a commit or a checksum.
var digestLabels = []string{
	"commit", "commits", "checkout", "ref", "rev", "revision", "sha", "sha1", "sha256", "tree", "blob",
}

// isPublic reports whether random text is a commit, a checksum, a digest in a path or an SSH public key.
func isPublic(text string, run, span diag.Range) bool {
	word := text[span.Start:span.End]
	before := text[max(span.Start-64, 0):span.Start]
	label := strings.TrimRight(before, " \t\"'=:/")
	label = label[nameByte.skipBack(label, len(label)):]
	switch {
	case strings.Trim(word, hexDigits) == "" && strings.HasSuffix(before, "@"):
		return true
	case strings.HasPrefix(word, "AAAA") || strings.HasPrefix(text[run.Start:], "AAAA"):
		return isSSHKeyType(text[max(run.Start-64, 0):run.Start])
	case isFilePath(text, run):
		return !slices.ContainsFunc(strings.Split(word, "/"), isRandomName)
	}
	return classesIn(word)&upper == 0 && slices.Contains(digestLabels, strings.ToLower(label))
}

// isRandomName judges one name of a path by itself. In lower case, a random name is a digest.
func isRandomName(name string) bool {
	return classesIn(name)&upper != 0 && len(randomStretches(name)) > 0
}

func isSSHKeyType(text string) bool {
	return strings.Contains(text, "ssh-") || strings.Contains(text, "ecdsa-sha2-")
}

// isFilePath reports whether a run starts as a file's path does, and is not part of a URL.
func isFilePath(text string, run diag.Range) bool {
	rest := strings.TrimLeft(text[run.Start:run.End], ".")
	if !strings.HasPrefix(rest, "/") || strings.HasPrefix(rest, "//") {
		return false
	}
	// Base64 may start with a slash too, but then rarely goes on with a word.
	first := rest[1:alphanumeric.skip(rest, 1)]
	return classesIn(first)&upper == 0 || isWordLike(first)
}

// modelKeyEndings end the names of the keys that hold model ids or aliases, in a config or a gateway's.
var modelKeyEndings = []string{"model", "models", "model_name", "model_id", "accept_served"}

// maxModelLine is how far back the key of a model id is looked for.
const maxModelLine = 512

// isInModelID reports whether a span that looks random is a part of a model's id, as the number of a fine-tuned model
// or of a deployment is. That part is in lower case, and follows a name. A token in the id's place is neither.
func isInModelID(text string, span diag.Range) bool {
	line := text[max(span.Start-maxModelLine, 0):span.End]
	line = line[strings.LastIndexByte(line, '\n')+1:]
	sign := max(strings.LastIndexByte(line, '='), strings.LastIndex(line, ": "))
	if sign < 0 {
		return false
	}
	key := strings.Trim(line[:sign], " \t\"'")
	if !slices.ContainsFunc(modelKeyEndings, func(ending string) bool { return strings.HasSuffix(key, ending) }) {
		return false
	}
	id := line[strings.LastIndexAny(line, " \"'=[")+1:]
	random := longestRun(text[span.Start:span.End])
	name, _, _ := strings.Cut(id, random)
	label := strings.TrimRight(name, "-")
	isName := strings.ContainsAny(name, "/-:") && label != "key" && !IsCredentialName(label)
	isInURLOrComment := strings.Contains(line[sign:], "://") || strings.Contains(line[sign:], "#")
	looksIssued := classesIn(random)&upper != 0 || hasTokenPrefix(text[span.Start:span.End])
	return isName && !isInURLOrComment && !looksIssued
}
