package grammar

import "strings"

const (
	licenseHelp = `write SPDX ids joined by AND or OR, such as "MIT" or "MIT OR Apache-2.0"`
	// maxLicenseDepth is the daemon's limit on parentheses.
	maxLicenseDepth = 32
)

// licenseState is what was last read of a licence expression.
type licenseState uint8

const (
	beforeLicense licenseState = iota
	afterLicense
	afterWith
	// afterTerm follows a ")" or an exception, where WITH cannot.
	afterTerm
)

// CheckLicense checks the characters and the structure of an SPDX licence expression.
// It does not look its ids up in the SPDX lists.
func CheckLicense(text string) *Error {
	whole := span{text: text}
	state, depth := beforeLicense, 0
	for rest := whole.trimFunc(isLicenseGap); rest.text != ""; rest = rest.trimFunc(isLicenseGap) {
		var token span
		token, rest = rest.cutFunc(notLicenseWord)
		if token.text == "" {
			token, rest = rest.slice(0, 1), rest.from(1)
		}
		wantsID := state == beforeLicense || state == afterWith
		switch word := token.text; {
		case word == "(" && state == beforeLicense && depth < maxLicenseDepth:
			depth++
		case word == ")" && !wantsID && depth > 0:
			state, depth = afterTerm, depth-1
		case (word == "AND" || word == "OR") && !wantsID:
			state = beforeLicense
		case word == "WITH" && state == afterLicense:
			state = afterWith
		case wantsID && !notLicenseWord(rune(word[0])) && !isLicenseOperator(word):
			if err := checkLicenseID(token, state); err != nil {
				return err
			}
			state++
		default:
			return misplacedInLicense(whole, token, wantsID)
		}
	}
	if state == beforeLicense || state == afterWith || depth > 0 {
		return whole.fail(licenseHelp, "the licence expression is empty or unfinished")
	}
	return nil
}

func isLicenseGap(r rune) bool { return r == ' ' || r == '\t' }

func notLicenseWord(r rune) bool {
	isLetter := isLower(r) || 'A' <= r && r <= 'Z'
	return !isLetter && !isDigit(r) && !strings.ContainsRune(".-+", r)
}

// isLicenseOperator also takes other letter cases, since no licence has such an id.
func isLicenseOperator(word string) bool {
	word = strings.ToUpper(word)
	return word == "AND" || word == "OR" || word == "WITH"
}

// idsWithPlus are the only ids of the SPDX list that hold a "+".
const idsWithPlus = " GPL-1.0+ GPL-2.0+ GPL-3.0+ LGPL-2.0+ LGPL-2.1+ LGPL-3.0+ "

func checkLicenseID(id span, state licenseState) *Error {
	const ownPrefix = "LicenseRef-"
	upper := strings.ToUpper(id.text)
	isOwn := strings.HasPrefix(upper, strings.ToUpper(ownPrefix))
	switch {
	case strings.Contains(id.text, "+") && (state == afterWith || !strings.Contains(idsWithPlus, " "+upper+" ")):
		return id.fail("remove the +, or use an id that ends in -or-later", "the daemon takes no + in %s", id)
	case isOwn && state == afterWith:
		return id.fail("name an exception of the SPDX list", "%s is a licence, not an exception", id)
	case isOwn && (!strings.HasPrefix(id.text, ownPrefix) || id.text == ownPrefix):
		return id.fail("write "+ownPrefix+" in this letter case, and then a name", "%s is not a licence's id", id)
	}
	return nil
}

func misplacedInLicense(whole, token span, wantsID bool) *Error {
	upper := strings.ToUpper(token.text)
	switch {
	case notLicenseWord(rune(token.text[0])) && !strings.ContainsAny(token.text, "()"):
		return whole.fail(licenseHelp, "a licence expression has only letters, digits, spaces, . - + and parentheses")
	case !wantsID && isLicenseOperator(token.text) && upper != token.text:
		return token.fail("", "the operator %s must be upper case", token).suggest(upper)
	}
	return token.fail(licenseHelp, "%s cannot stand here in a licence expression", token)
}
