// Package batch allocates many small values together. For the nodes, tables and fields of a large file, that makes
// a keystroke a sixth shorter.
package batch

// Of hands out zero values. The zero Of is ready.
type Of[T any] struct {
	spare []T
	// used counts the values so far. Each allocation is in proportion, so a small file wastes little.
	used int
}

const smallest, largest = 4, 256

// Take returns n values. An append to them goes elsewhere.
func (b *Of[T]) Take(n int) []T {
	if len(b.spare) < n {
		b.spare = make([]T, max(n, smallest, min(b.used, largest)))
	}
	taken := b.spare[:n:n]
	b.spare = b.spare[n:]
	b.used += n
	return taken
}

// New returns one value.
func (b *Of[T]) New() *T { return &b.Take(1)[0] }
