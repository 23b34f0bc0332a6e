//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestInterruptLeavesAllFilesOrNone(t *testing.T) {
	const count = 200
	texts := map[string]string{"harness.toml": lines("[server]", `harness_d = "harness.d"`)}
	for i := range count {
		texts[fmt.Sprintf("harness.d/%d.toml", i)] = fmt.Sprintf("[harness.h%d]\nharness='pi'\nWorkDir='/srv'\n", i)
	}
	for command, signal := range map[string]os.Signal{
		"set . description=x": os.Interrupt, "check --fix .": syscall.SIGTERM, "fmt .": syscall.SIGHUP,
	} {
		w := newWorkspace(t, texts)
		state := func() (changed, temporary int) {
			drafts, _ := filepath.Glob(w.path("harness.d/.*"))
			for name, text := range texts {
				if w.read(name) != text {
					changed++
				}
			}
			return changed, len(drafts)
		}
		var names strings.Builder
		process := w.command(strings.Fields(command)...)
		process.Stdout = &names
		w.must(process.Start())
		deadline := time.Now().Add(time.Minute)
		for changed, temporary := state(); changed+temporary == 0; changed, temporary = state() {
			if time.Now().After(deadline) {
				t.Fatalf("%s wrote nothing", command)
			}
		}
		w.must(process.Process.Signal(signal))
		status := exitStatus(process.Wait())
		changed, temporary := state()
		isAll := changed == count && strings.Count(names.String(), "harness.d/") == count
		isNone := changed == 0 && status == 2
		if temporary > 0 || !isAll && !isNone {
			t.Errorf("%s: exit status %d, %d files changed, %d temporary files", command, status, changed, temporary)
		}
	}
}
