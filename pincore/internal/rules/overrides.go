package rules

import (
	"slices"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore/internal/config"
	"github.com/pin-lsp/pin-lsp/pincore/internal/syntax"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

var modelFlags = strings.Fields(`--model -m --models --provider --fallback-model --small-model --smol --slow --plan
	--prewalk-into --plan-yolo-into`)

// modelFlag is a flag in args, with its value if that is a word of its own.
type modelFlag struct {
	name  string
	words []*syntax.Node
}

func (f modelFlag) value() string {
	if len(f.words) > 1 {
		return f.words[1].Text
	}
	_, value, _ := strings.Cut(f.words[0].Text, "=")
	return value
}

// overridingFlags lists the flags of a pinned harness that name another model or route than its pin does.
func overridingFlags(harness *config.Table) []modelFlag {
	flags := findFlags(harness.Field("args"), modelFlags)
	return slices.DeleteFunc(flags, func(flag modelFlag) bool {
		return flag.value() == harness.Pin.Text("route") || isPinnedModel(harness.Pin, flag.value())
	})
}

// OverridingArgs writes each flag that outranks a harness's pin as NAME=VALUE.
func OverridingArgs(harness *config.Table) []string {
	var written []string
	for _, flag := range overridingFlags(harness) {
		written = append(written, flag.name+"="+flag.value())
	}
	return written
}

func findFlags(args *config.Field, names []string) []modelFlag {
	var found []modelFlag
	for item, text := range args.Strings() {
		if text == "--" {
			break
		}
		name, _, hasValue := strings.Cut(text, "=")
		if !slices.Contains(names, name) {
			continue
		}
		flag := modelFlag{name, []*syntax.Node{item}}
		if !hasValue && item.Next != nil && !strings.HasPrefix(item.Next.Text, "-") {
			flag.words = append(flag.words, item.Next)
		}
		found = append(found, flag)
	}
	return found
}

// isPinnedModel reports whether a client's name for a model may be the pin's, with or without the route in front.
func isPinnedModel(table *config.Table, name string) bool {
	route, key := table.Text("route"), "model"
	if route == pin.LiteLLM {
		key = "gateway_model"
	}
	pinned := table.Text(key)
	return pinned == "" || name == pinned || name == route+"/"+pinned
}
