package pincore_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/pin-lsp/pin-lsp/pincore"
	"github.com/pin-lsp/pin-lsp/pincore/diag"
	"github.com/pin-lsp/pin-lsp/pincore/files"
	"github.com/pin-lsp/pin-lsp/pincore/pin"
)

const pinned = `[harness.pair]
harness = "claude-code"
model_pin = { route = "anthropic", model = "claude-opus-5-5" }
`

func ExampleCheck() {
	const text = `[harness.job]
harness = "crush"
model_pin = { route = "openrouter", model = "z-ai/glm-5.3-flash", providers = ["deepinfra"] }
`
	config := pincore.Check("harness.toml", text, pincore.Options{})
	for _, d := range config.Entry.Diagnostics {
		fmt.Printf("%s [%s]\n%s\n", d.Severity, d.Code, d.Message)
		fixed := diag.Apply(text, d.Fixes[0].Edits)
		fmt.Println(d.Fixes[0].Title)
		fmt.Println("loads then:", pincore.Check("harness.toml", fixed, pincore.Options{}).Loads())
	}
	// Output:
	// error [pin-attest-evidence]
	// crush on openrouter evidences only the model, so attest = "full", the default, cannot be met
	// Set attest = "model" (weakens the pin: the provider goes unverified)
	// loads then: true
}

func ExampleCheck_dropIns() {
	const main = "[server]\nharness_d = \"harness.d\"\n[profile.day]\nharnesses = [\"piar\"]\n"
	// Over files.Empty the texts are all that there is, so a name that they lack is an error.
	system := files.Overlay{Texts: map[string]string{"harness.d/pair.toml": pinned}, Base: files.Empty}
	config := pincore.Check("harness.toml", main, pincore.Options{Scope: pincore.Global, Files: system})
	fmt.Println(len(config.Files), "files:", config.Entry.Diagnostics[0].Text())
	// Output: 2 files: no harness is named "piar"; did you mean "pair"?
}

func ExampleFix() {
	config := pincore.Fix("harness.toml", "[harness.job]\nagent = \"crush\" # the old key\n", pincore.Options{})
	fmt.Print(config.Entry.Text)
	// Output:
	// [harness.job]
	// harness = "crush" # the old key
}

func ExampleConfig_Edit() {
	config := pincore.Check("harness.toml", pinned, pincore.Options{})
	file, edits, err := config.Edit("pair", "workdir", "/srv/app")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(diag.Apply(file.Text, edits))

	_, _, err = config.Edit("pair", "model", "claude-haiku-5-5")
	reason, _, _ := strings.Cut(err.Error(), ";")
	fmt.Println(reason)
	// Output:
	// [harness.pair]
	// harness = "claude-code"
	// model_pin = { route = "anthropic", model = "claude-opus-5-5" }
	// workdir = "/srv/app"
	// model cannot go with model_pin: the pin supplies the model
}

func ExampleHarness_Judge() {
	harness, err := pincore.Check("harness.toml", pinned, pincore.Options{}).Harness("pair")
	if err != nil {
		log.Fatal(err)
	}
	verdict, err := harness.Judge(pin.Call{Model: "claude-haiku-5-5"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdict.Outcome, verdict.Mismatch.Kind, verdict.Consequence)
	// Output: model_mismatch model failed
}
