package secret

import (
	"slices"
	"strings"
)

// tokenPrefixes start the tokens of some well-known issuers. Those are short enough to look like words by chance.
var tokenPrefixes = []string{
	"sk-", "sk_", "glpat-", "glrt-", "gldt-", "glptt-", "ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_",
	"xoxb-", "xoxp-", "xapp-", "hf_", "gsk_", "xai-", "pplx-", "npm_", "whsec_", "tskey-", "AIza",
}

// hasTokenPrefix asks for a body with both letter cases or a long run, which "sk-learn-pipeline-2" lacks.
func hasTokenPrefix(word string) bool {
	return len(word) > shortestRandom && slices.ContainsFunc(tokenPrefixes, func(prefix string) bool {
		body, hasPrefix := strings.CutPrefix(word, prefix)
		return hasPrefix && (classesIn(body)&letter == letter || len(longestRun(body)) >= shortestRandom)
	})
}

// longestRun returns the longest stretch of letters and digits.
func longestRun(text string) (longest string) {
	for start := 0; start < len(text); start++ {
		end := alphanumeric.skip(text, start)
		if end-start > len(longest) {
			longest = text[start:end]
		}
		start = end
	}
	return longest
}

// IsToken reports whether word has a common form of an API token: a short label, such as "sk-" or
// "ghp_", and then a long text that is not made of words; or as many capitals and digits in a row.
func IsToken(word string) bool {
	const longestLabel, shortestBody = 6, 20
	if hasTokenPrefix(word) {
		return true
	}
	if len(word) < shortestBody {
		return false
	}
	if kinds := classesIn(word); kinds&^digit == upper && strings.Trim(word, hexDigits) != "" {
		return true
	}
	label := lower.skip(word, 0)
	if label == 0 || label > longestLabel || !joiner.has(word[label]) {
		return false
	}
	for start := label + 1; start < len(word); start++ {
		end := alphanumeric.skip(word, start)
		if end-start >= shortestBody && !isWordLike(word[start:end]) {
			return true
		}
		start = end
	}
	return false
}

func isWordLike(text string) bool {
	sum := 0
	for i := 1; i < len(text); i++ {
		sum += pairScore(text[i-1], text[i])
	}
	return sum < 0 && classesIn(text)&digit == 0
}

// IsPastedToken reports whether what should name an environment variable looks like its value.
func IsPastedToken(name string) bool {
	kinds := classesIn(name)
	isMixed := len(name) >= 20 && kinds&lower != 0 && kinds&digit != 0
	isRandom := kinds&joiner == 0 && len(findRandom(name)) > 0
	return isMixed || isRandom || IsToken(name) || strings.ContainsAny(name, "-+/=")
}
