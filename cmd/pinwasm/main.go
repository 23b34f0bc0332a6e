// Pinwasm is the checker and the language server as one WebAssembly module, a wasip1
// reactor. docs/embedding.md describes its interface.
package main

// main never runs: a reactor's host calls its exports.
func main() {}
