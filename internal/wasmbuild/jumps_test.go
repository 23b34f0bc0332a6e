package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/imports/wasi_snapshot_preview1"
)

func TestRewrittenProgramDoesTheSame(t *testing.T) {
	const program = "./testdata/control"
	want, err := exec.Command("go", "run", program).Output()
	if err != nil {
		t.Fatal(err)
	}
	linked, err := link(program)
	if err != nil {
		t.Fatal(err)
	}
	module, err := rewrite(linked)
	if err != nil {
		t.Fatal(err)
	}
	runtime := wazero.NewRuntime(t.Context())
	defer runtime.Close(t.Context())
	wasi_snapshot_preview1.MustInstantiate(t.Context(), runtime)
	var got strings.Builder
	_, err = runtime.InstantiateWithConfig(t.Context(), module, wazero.NewModuleConfig().WithStdout(&got).WithStderr(&got))
	if err != nil || got.String() != string(want) {
		t.Errorf("%v, with:\n%s\nwant:\n%s", err, &got, want)
	}
	// A Go release with another layout would be passed through unchanged, and slower.
	if known, all := knownBodies(linked); known < all*3/4 {
		t.Errorf("only %d of %d functions have the known layout", known, all)
	}
}

func knownBodies(module []byte) (known, all int) {
	r := reader{rest: module[len(magic):]}
	for r.number() != codeSection && !r.failed {
		r.sized()
	}
	r = reader{rest: r.sized()}
	all = r.number()
	for range all {
		if _, ok := readFunction(r.sized()); ok {
			known++
		}
	}
	return known, all
}
