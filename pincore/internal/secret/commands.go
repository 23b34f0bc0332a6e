package secret

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
)

// This file finds passwords in command lines, where only the program says what an option such as -p means.
// A line may be one string, or a list of them.

// passwordOption says how a program takes a password.
type passwordOption struct {
	flag string
	// attached says that the password only counts directly after the flag. Otherwise it may be the next word.
	attached bool
	// after, if set, ends a user's name in front of the password.
	after string
}

// passwordOptionOf knows a program, or a subcommand such as that of "docker login".
func passwordOptionOf(program string) (option passwordOption) {
	switch program {
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "mariadb-dump", "7z", "7za", "rar", "unrar":
		option = passwordOption{flag: "-p", attached: true}
	case "sshpass", "login", "mongo", "mongosh", "mongodump", "mongorestore", "cqlsh", "cypher-shell":
		option.flag = "-p"
	case "zip", "unzip", "sqlcmd", "bcp", "ipmitool", "mosquitto_pub", "mosquitto_sub":
		option.flag = "-P"
	case "redis-cli", "valkey-cli":
		option.flag = "-a"
	case "ldapsearch", "ldapadd", "ldapmodify":
		option.flag = "-w"
	case "http", "https", "xh":
		option = passwordOption{flag: "-a", after: ":"}
	case "smbclient", "rpcclient":
		option = passwordOption{flag: "-U", after: "%"}
	case "curl":
		option = passwordOption{flag: "-b", after: "="}
	}
	return option
}

// commandWords splits the rest of a command, which follows the word that ends at offset.
func (s *scanner) commandWords(offset int) []diag.Range {
	const mostWords, mostBytes = 24, 512
	text := s.text[:min(len(s.text), offset+mostBytes)]
	var words []diag.Range
	for len(words) < mostWords {
		start := len(text) - len(skipToItem(text[offset:]))
		gap := text[offset:start]
		isContinued := strings.Contains(gap, ",") || strings.Contains(gap, `\`)
		if start == offset || start == len(text) || strings.IndexByte("|&;]", text[start]) >= 0 ||
			strings.Contains(gap, "\n") && !isContinued {
			break
		}
		offset = start + tokenLength(text[start:], len(text))
		word := diag.Range{Start: start, End: offset}
		// In a list, or in a shell's quotes, a word may hold spaces.
		if quote := gap[len(gap)-1:]; quote == `"` || quote == "'" {
			word.End = start + quotedLength(text[start:], quote)
		}
		words = append(words, word)
		offset = max(offset, word.End)
	}
	return words
}

// skipToItem skips what lies between two words of a command: spaces, quotes, and a list's commas and comments.
func skipToItem(text string) string {
	for {
		text = strings.TrimLeft(text, " \t\r\n\"',\\")
		if !strings.HasPrefix(text, "# ") {
			return text
		}
		text = skipComments(text)
	}
}

// passwordInCommand returns the password that is given to the program whose name ends at offset.
func (s *scanner) passwordInCommand(option passwordOption, offset int) diag.Range {
	words := s.commandWords(offset)
	for i, word := range words {
		if !strings.HasPrefix(s.slice(word), option.flag) {
			continue
		}
		value := diag.Range{Start: word.Start + len(option.flag), End: word.End}
		isQuoted := i+1 < len(words) && words[i+1].Start == word.End+1 && s.text[word.End] != ' '
		if value.Start == value.End && i+1 < len(words) && (!option.attached || isQuoted) {
			value = words[i+1]
		}
		if option.after != "" {
			_, password, _ := strings.Cut(s.slice(value), option.after)
			value.Start = value.End - len(password)
		}
		return s.ifPassword(value)
	}
	return diag.Range{}
}

// pipedPassword returns what echo, whose name ends at offset, passes to a program that reads a password.
func (s *scanner) pipedPassword(offset int) diag.Range {
	words := s.commandWords(offset)
	if len(words) == 0 {
		return diag.Range{}
	}
	last := words[len(words)-1]
	rest := strings.TrimLeft(s.text[last.End:], `\"' `)
	if !strings.HasPrefix(rest, "|") {
		return diag.Range{}
	}
	reader := s.commandWords(len(s.text) - len(rest) + len("|"))
	readsPassword := func(at diag.Range) bool {
		word := s.slice(at)
		return word == "--password-stdin" || word == "--with-token" || word == "-S" && s.slice(reader[0]) == "sudo"
	}
	if !slices.ContainsFunc(reader, readsPassword) {
		return diag.Range{}
	}
	return s.ifPassword(last)
}

// ifPassword returns the span, unless it holds another option or refers to a variable.
func (s *scanner) ifPassword(span diag.Range) diag.Range {
	value := s.slice(span)
	if !IsLiteral(value) || isLookedUp(value) || strings.HasPrefix(value, "-") || strings.HasPrefix(value, "{{") {
		return diag.Range{}
	}
	return span
}

// isUserFlag is true of -u, also as the last of several short options, and of its long forms.
func isUserFlag(word string) bool {
	isShort := len(word) <= len("-fsSLku") && word[0] == '-' && strings.HasSuffix(word, "u")
	return isShort || word == "--user" || word == "--proxy-user"
}
