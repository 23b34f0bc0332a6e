package pincore_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const (
	module       = "github.com/pin-lsp/pin-lsp/"
	coreInternal = module + "pincore/internal/"
)

// layers holds the packages of pincore/internal in the order of docs/architecture.md.
// A package may import only those of earlier layers.
var layers = [][]string{
	{"batch", "spell", "chezmoi", "litellm"},
	{"syntax", "grammar"},
	{"phrase", "schema", "gotemplate"},
	{"load", "secret", "suggest"},
	{"config"},
	{"rules"},
	{"fleet"},
	{"programs"},
	{"clients", "gateways"},
	{"advice", "compliance", "timetable"},
	{"diff", "audit", "assist", "edit", "mask"},
}

// fleetReaders are functions of a fleet. They may not look behind it.
var (
	fleetReaders = []string{"advice", "compliance", "diff", "audit", "timetable"}
	behindFleet  = []string{"load", "config", "rules", "gotemplate", "chezmoi", "litellm", "mask"}
)

// impure are the packages through which the core could reach a disk, a clock of its own or a network.
var impure = []string{"os", "os/exec", "net", "net/http", "syscall", "path/filepath", "math/rand/v2"}

// coreImports maps each package of the core to what it imports directly.
func coreImports(t *testing.T) map[string][]string {
	t.Helper()
	const format = `{{if ne .Name "main"}}{{.ImportPath}} {{join .Imports " "}}{{end}}`
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", format, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := map[string][]string{}
	for line := range strings.Lines(string(listing)) {
		words := strings.Fields(line)
		imports[words[0]] = words[1:]
	}
	return imports
}

func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
}

func TestImportsRunOneWay(t *testing.T) {
	for path, imports := range coreImports(t) {
		name, isInternal := strings.CutPrefix(path, coreInternal)
		if !isInternal {
			continue
		}
		if layerOf(name) < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range imports {
			other, isInternal := strings.CutPrefix(imported, coreInternal)
			switch {
			case imported == module+"pincore", isInternal && layerOf(other) >= layerOf(name):
				t.Errorf("%s imports %s, which does not come before it", name, other)
			case slices.Contains(fleetReaders, name) && slices.Contains(behindFleet, other):
				t.Errorf("%s imports %s, but should read only the fleet", name, other)
			}
		}
	}
}

func TestTheCoreIsPure(t *testing.T) {
	for path, imports := range coreImports(t) {
		for _, imported := range imports {
			// The zones are a table that is compiled in.
			isAdapter := strings.HasPrefix(imported, module+"internal/") && imported != module+"internal/zones"
			if isAdapter || slices.Contains(impure, imported) {
				t.Errorf("%s imports %s", path, imported)
			}
		}
	}
}
