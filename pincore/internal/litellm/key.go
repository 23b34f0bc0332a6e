package litellm

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/gateway"
)

// Key is a key of a config, with its value. A key that is not there has no Node, and lies where its parent does.
type Key struct {
	// Name is dotted. It starts at the top of the file or, in an entry of model_list, at that entry.
	Name string
	At   diag.Location
	*gateway.Node
}

// Child follows keys through mappings.
func (k Key) Child(names ...string) Key {
	for _, name := range names {
		entry := k.Entry(name)
		if entry.Key == "" {
			entry = gateway.Entry{Key: name, Range: k.At.Range}
		}
		k = k.child(entry)
	}
	return k
}

func (k Key) child(entry gateway.Entry) Key {
	name := entry.Key
	if k.Name != "" {
		name = k.Name + "." + name
	}
	return Key{Name: name, At: diag.Location{Path: k.At.Path, Range: entry.Range}, Node: entry.Value}
}

// IsFromEnvironment reports whether only the running gateway knows the value.
func (k Key) IsFromEnvironment() bool { return isFromEnvironment(k.Scalar()) }

func isFromEnvironment(text string) bool { return strings.HasPrefix(text, "os.environ/") }

// IsTrue reports whether the value is true in YAML 1.1, which LiteLLM reads.
func (k Key) IsTrue() bool {
	return k.isWord("true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON")
}

// IsFalse reports whether the value is false in YAML 1.1.
func (k Key) IsFalse() bool {
	return k.isWord("false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF")
}

func (k Key) isWord(words ...string) bool { return slices.Contains(words, k.Scalar()) && !k.Quoted }

// Word returns the text of a scalar that is short enough to be a name or a URL, and else "".
func (k Key) Word() string {
	if len(k.Scalar()) > maxName {
		return ""
	}
	return k.Scalar()
}

// Texts returns the Word of each item of a list.
func (k Key) Texts() []string {
	var texts []string
	for _, item := range k.Sequence() {
		texts = append(texts, Key{Node: item}.Word())
	}
	return texts
}
