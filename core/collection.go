package core

import (
	"slices"
	"sync/atomic"
)

// List is an ordered sequence. A nil *List is empty.
type List struct {
	items  []Value
	packed *packed
}

// NewList returns a list that owns items.
func NewList(items ...Value) *List { return &List{items: items} }

// Items returns the elements. The caller must not change them. A packed list keeps
// them once it is asked, which [List.Len] and [List.Slice] avoid.
func (l *List) Items() []Value {
	if l == nil {
		return nil
	}
	if l.packed != nil {
		return l.packed.items()
	}
	return l.items
}

// Set is a set property: what it adds to the inherited set, and what it removes.
type Set struct{ items, removed []Value }

// NewSet returns a set that owns both slices.
func NewSet(items, removed []Value) *Set { return &Set{items, removed} }

// Items returns the elements in stored order. The caller must not change them.
func (s *Set) Items() []Value {
	if s == nil {
		return nil
	}
	return s.items
}

// Removed returns the inherited elements that the set removes.
func (s *Set) Removed() []Value {
	if s == nil {
		return nil
	}
	return s.removed
}

// Entry is one pair of a Map.
type Entry struct{ Key, Value Value }

// Map is a sequence of pairs, with the inherited keys that it removes. A nil
// *Map is empty.
type Map struct {
	entries []Entry
	removed []Value

	// A large map that is searched often gets an index of its names and strings.
	searches  atomic.Int32
	positions atomic.Pointer[map[Value]int]
}

// NewMap returns a map that owns both slices.
func NewMap(entries []Entry, removed []Value) *Map { return &Map{entries: entries, removed: removed} }

// Entries returns the pairs in stored order. The caller must not change them.
func (m *Map) Entries() []Entry {
	if m == nil {
		return nil
	}
	return m.entries
}

// Removed returns the inherited keys that the map removes.
func (m *Map) Removed() []Value {
	if m == nil {
		return nil
	}
	return m.removed
}

// Get returns the value under key, or nil.
func (m *Map) Get(key Value) Value {
	if at := m.find(key); at >= 0 {
		return m.entries[at].Value
	}
	return nil
}

// find returns the position of the first pair with a key, or -1.
func (m *Map) find(key Value) int {
	const fewEntries, fewSearches = 64, 16
	if len(m.Entries()) <= fewEntries || !isWord(key) || m.positions.Load() == nil && m.searches.Add(1) <= fewSearches {
		return slices.IndexFunc(m.Entries(), func(e Entry) bool { return Equal(e.Key, key) })
	}
	if m.positions.Load() == nil {
		positions := make(map[Value]int, len(m.entries))
		for at, e := range slices.Backward(m.entries) {
			positions[e.Key] = at
		}
		m.positions.Store(&positions)
	}
	if at, found := (*m.positions.Load())[key]; found {
		return at
	}
	return -1
}

func isWord(v Value) bool {
	switch v.(type) {
	case Name, String:
		return true
	}
	return false
}
