package editorprocess

import "os"

// find returns a function that waits for the process to end, or nil if it cannot be seen.
func find(pid int) (wait func()) {
	process, err := os.FindProcess(pid)
	if err != nil {
		return nil
	}
	// Windows lets any process wait for any other.
	return func() { _, _ = process.Wait() }
}
