// Package sorting sorts slices of any type with one copy of the algorithm. Package slices makes a copy for each
// element type, which adds about 3 KB for each to the gzipped WebAssembly module.
package sorting

import "sort"

// Stable is [slices.SortStableFunc].
func Stable[T any](items []T, compare func(a, b T) int) {
	if len(items) > 1 {
		sort.Stable(&sorter[T]{items, compare})
	}
}

type sorter[T any] struct {
	items   []T
	compare func(a, b T) int
}

func (s *sorter[T]) Len() int           { return len(s.items) }
func (s *sorter[T]) Less(i, j int) bool { return s.compare(s.items[i], s.items[j]) < 0 }
func (s *sorter[T]) Swap(i, j int)      { s.items[i], s.items[j] = s.items[j], s.items[i] }
