// Package editorprocess notices when the editor that started the server is gone.
package editorprocess

// Watch calls gone, on another goroutine, once the process has ended. It ignores a process
// that it cannot see at the start: an editor outside the server's container gives an id
// from another namespace.
func Watch(pid int, gone func()) {
	if wait := find(pid); wait != nil {
		go func() {
			wait()
			gone()
		}()
	}
}
