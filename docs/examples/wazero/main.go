// Wazero checks the config on standard input with the module named by its argument.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

func main() {
	ctx := context.Background()
	runtime := wazero.NewRuntime(ctx)
	wasi_snapshot_preview1.MustInstantiate(ctx, runtime)
	config := wazero.NewModuleConfig().WithStartFunctions("_initialize").WithSysWalltime().WithSysNanotime()
	module := must(runtime.InstantiateWithConfig(ctx, must(os.ReadFile(os.Args[1])), config))
	call := func(export string, args ...uint64) uint32 {
		return uint32(must(module.ExportedFunction(export).Call(ctx, args...))[0])
	}

	request := must(json.Marshal(map[string]any{
		"entry": "harness.toml",
		"scope": "global",
		"files": map[string]string{"harness.toml": string(must(io.ReadAll(os.Stdin)))},
	}))
	if address := call("pin_input", uint64(len(request))); address != 0 {
		module.Memory().Write(address, request)
	}
	length := call("pin_validate")
	output, _ := module.Memory().Read(call("pin_output"), length)

	var reply struct {
		Error       string
		Diagnostics []struct{ Severity, Message, Code string }
	}
	if err := json.Unmarshal(output, &reply); err != nil || reply.Error != "" {
		log.Fatalf("not checked: %s", output)
	}
	for _, d := range reply.Diagnostics {
		fmt.Printf("%s: %s [%s]\n", d.Severity, d.Message, d.Code)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
