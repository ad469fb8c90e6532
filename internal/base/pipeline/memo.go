package pipeline

import "sync"

// Memo works out the value for each key once, however many workers ask. The zero Memo is empty.
type Memo[K comparable, V any] struct {
	mu     sync.Mutex
	values map[K]func() V
}

// Get returns the value for a key, from work if nobody has asked before. work may ask for other keys.
func (m *Memo[K, V]) Get(key K, work func() V) V {
	m.mu.Lock()
	value := m.values[key]
	if value == nil {
		value = sync.OnceValue(work)
		m.put(key, value)
	}
	m.mu.Unlock()
	return value()
}

// Set replaces the value for a key.
func (m *Memo[K, V]) Set(key K, value V) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.put(key, func() V { return value })
}

func (m *Memo[K, V]) put(key K, value func() V) {
	if m.values == nil {
		m.values = map[K]func() V{}
	}
	m.values[key] = value
}
