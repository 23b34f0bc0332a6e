package lsptest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

// compiled is shared by the whole test process, since compiling takes seconds.
var compiled struct {
	once    sync.Once
	runtime wazero.Runtime
	module  wazero.CompiledModule
	err     error
}

// Module is one instance of the built WebAssembly module.
type Module struct {
	tb        testing.TB
	instance  api.Module
	functions map[string]api.Function
}

var built = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "pinwasm")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "pinwasm.wasm")
	build := exec.Command("go", "run", "github.com/pin-lsp/pin-lsp/internal/wasmbuild", "-o", path)
	if output, err := build.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, output)
	}
	return os.ReadFile(path)
})

// ModuleCode returns the module as it is shipped, built once for the test process.
func ModuleCode(tb testing.TB) []byte {
	tb.Helper()
	code, err := built()
	check(tb, err)
	return code
}

// NewModule starts an instance with a real clock and no files. env alternates names and values.
func NewModule(tb testing.TB, env ...string) *Module {
	tb.Helper()
	ctx, code := context.Background(), ModuleCode(tb)
	compiled.once.Do(func() {
		compiled.runtime = wazero.NewRuntime(ctx)
		wasi_snapshot_preview1.MustInstantiate(ctx, compiled.runtime)
		compiled.module, compiled.err = compiled.runtime.CompileModule(ctx, code)
	})
	check(tb, compiled.err)
	config := wazero.NewModuleConfig().WithName("").WithStartFunctions("_initialize").
		WithSysWalltime().WithSysNanotime().WithStderr(os.Stderr)
	for pair := range slices.Chunk(env, 2) {
		config = config.WithEnv(pair[0], pair[1])
	}
	instance, err := compiled.runtime.InstantiateModule(ctx, compiled.module, config)
	check(tb, err)
	tb.Cleanup(func() { _ = instance.Close(ctx) })
	return &Module{tb, instance, map[string]api.Function{}}
}

// Invoke calls one export.
func (m *Module) Invoke(export string, args ...uint64) uint32 {
	if m.functions[export] == nil {
		m.functions[export] = m.instance.ExportedFunction(export)
	}
	results, err := m.functions[export].Call(context.Background(), args...)
	check(m.tb, err)
	return api.DecodeU32(results[0])
}

// Call passes input to pin_validate or pin_lsp, and returns the reply.
func (m *Module) Call(export string, input []byte) []byte {
	if address := m.Invoke("pin_input", uint64(len(input))); address != 0 && !m.instance.Memory().Write(address, input) {
		m.tb.Fatal("the input buffer lies outside the memory")
	}
	length := m.Invoke(export)
	reply, ok := m.instance.Memory().Read(m.Invoke("pin_output"), length)
	if !ok {
		m.tb.Fatal("the reply lies outside the memory")
	}
	return slices.Clone(reply)
}

// Exchange is the module's [Transport].
func (m *Module) Exchange(message []byte) []json.RawMessage {
	var messages []json.RawMessage
	check(m.tb, json.Unmarshal(m.Call("pin_lsp", message), &messages))
	return messages
}

// MemorySize is the size of the instance's memory in bytes, which never shrinks.
func (m *Module) MemorySize() int { return int(m.instance.Memory().Size()) }
