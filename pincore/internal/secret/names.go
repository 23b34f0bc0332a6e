package secret

import (
	"slices"
	"strings"
)

// meaning is what a name says about the value that it is given.
type meaning uint8

const (
	ordinary meaning = iota
	// credential values are secrets.
	credential
	// address values are URLs, which may hold a password.
	address
	// variableName values name an environment variable, but people paste the secret itself.
	variableName
)

var (
	// passwordWords make a name a credential's wherever they stand in it, as in SECRET_KEY_BASE.
	passwordWords = []string{"secret", "secrets", "password", "passwords", "passwd", "passphrase", "pwd"}
	// credentialWords do so at the end of a name.
	credentialWords = []string{
		"token", "key", "apikey", "accesskey", "secretkey", "privatekey", "credential", "credentials", "creds",
		"auth", "authorization", "authentication", "cookie", "sig", "signature", "bearer",
		"pass", "sshpass", "storepass", "keypass",
	}
	// shortWords do so only at the end of a longer name, as in DB_PASS.
	shortWords = []string{"pw", "pat", "dsn"}
	// pluralOwners are the words after which "keys" and "tokens" are credentials, unlike max_tokens.
	pluralOwners = []string{"api", "access", "auth", "private", "bearer"}
	// publicKeyOwners are the words after which "key" is not a secret.
	publicKeyOwners = []string{"host", "idempotency", "public", "pub", "cache", "sort", "primary", "partition"}
	// stageWords may follow a credential's name, as in API_KEY_PROD.
	stageWords = []string{"prod", "production", "staging", "dev", "test", "old", "new", "backup", "value"}
	// settingWords start the name of a setting about credentials, as in --no-password.
	settingWords = []string{"no", "ask", "max", "min"}
	// pointerWords end a name whose value only says where a credential is.
	pointerWords = []string{"file", "path", "dir", "name", "header", "prefix", "cmd", "command", "stdin"}
)

// names remembers what names mean, since a config repeats a few of them many times. Nil remembers nothing.
type names map[string]meaning

func (n names) meaningOf(name string) meaning {
	meant, known := n[name]
	if !known {
		meant = meaningOf(name)
	}
	if !known && n != nil {
		n[name] = meant
	}
	return meant
}

// wordsOf splits a name at its joiners and its capitals, into lower-case words without numbers.
func wordsOf(name string) []string {
	var words []string
	for start := 0; start < len(name); {
		end := lower.skip(name, upper.skip(name, start))
		if end > start {
			words = append(words, strings.ToLower(name[start:end]))
		}
		start = max(end, start+1)
	}
	return words
}

func meaningOf(name string) meaning {
	words := wordsOf(name)
	if len(words) == 0 || slices.Contains(settingWords, words[0]) {
		return ordinary
	}
	if len(words) > 1 && slices.Contains(stageWords, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	last, owner := words[len(words)-1], ""
	if len(words) > 1 {
		owner = words[len(words)-2]
	}
	endsLast := func(word string) bool { return last == word || len(word) > 4 && strings.HasSuffix(last, word) }
	isPassword := func(word string) bool { return slices.Contains(passwordWords, word) }
	switch {
	case last == "env" && (isPassword(owner) || slices.Contains(credentialWords, owner)):
		return variableName
	case strings.HasSuffix(last, "url"), last == "endpoint", last == "remote":
		return address
	case slices.Contains(pointerWords, last), last == "key" && slices.Contains(publicKeyOwners, owner):
		return ordinary
	case slices.ContainsFunc(words, isPassword), slices.ContainsFunc(passwordWords, endsLast),
		slices.ContainsFunc(credentialWords, endsLast),
		owner != "" && slices.Contains(shortWords, last),
		(last == "keys" || last == "tokens") && slices.Contains(pluralOwners, owner):
		return credential
	}
	return ordinary
}

// IsCredentialName reports whether a key, header or flag of this name would hold a credential.
// A plain "key" is an SSH public key.
func IsCredentialName(name string) bool {
	return meaningOf(name) == credential && !strings.EqualFold(name, "key")
}

// isEverydayWord reports whether a credential's name also occurs in prose, as in "Top secret: ...".
func isEverydayWord(name string) bool {
	name = strings.ToLower(name)
	return classesIn(name)&joiner == 0 && !strings.HasPrefix(name, "p") && !strings.HasPrefix(name, "api")
}
