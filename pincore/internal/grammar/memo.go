package grammar

import (
	"strings"
	"sync"
)

// memo remembers results from one keystroke to the next. It is bounded: it
// skips long keys, and starts again when it is full.
type memo[V any] struct {
	mu     sync.Mutex
	values map[string]V
}

const (
	maxMemoKey     = 128
	maxMemoEntries = 1 << 14
)

func (m *memo[V]) get(key string, compute func(string) V) V {
	if len(key) > maxMemoKey {
		return compute(key)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	value, ok := m.values[key]
	if ok {
		return value
	}
	if m.values == nil || len(m.values) == maxMemoEntries {
		m.values = map[string]V{}
	}
	// The key is a slice of a whole document, which must not be kept alive.
	key = strings.Clone(key)
	value = compute(key)
	m.values[key] = value
	return value
}
