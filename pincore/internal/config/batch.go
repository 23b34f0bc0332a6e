package config

// batch allocates many small values together. For the tables and fields of a large file, that makes a keystroke
// a sixth shorter.
type batch[T any] struct {
	spare []T
	// used counts the values so far. Each allocation is in proportion, so a small file wastes little.
	used int
}

const largestBatch = 256

// take returns n zero values. An append to them goes elsewhere.
func (b *batch[T]) take(n int) []T {
	if len(b.spare) < n {
		b.spare = make([]T, max(n, min(b.used, largestBatch)))
	}
	taken := b.spare[:n:n]
	b.spare, b.used = b.spare[n:], b.used+n
	return taken
}

func (b *batch[T]) new(value T) *T {
	place := &b.take(1)[0]
	*place = value
	return place
}
