//go:build !windows

package editorprocess

import (
	"errors"
	"os"
	"syscall"
	"time"
)

const pollInterval = time.Second

// find returns a function that waits for the process to end, or nil if it cannot be seen.
func find(pid int) (wait func()) {
	process, err := os.FindProcess(pid)
	if err != nil {
		return nil
	}
	// Another user's process refuses the signal, but is there.
	exists := func() bool { return !errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if !exists() {
		return nil
	}
	return func() {
		for exists() {
			time.Sleep(pollInterval)
		}
	}
}
