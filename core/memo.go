package core

import "sync"

// memo is one thing that was worked out from a Document's present content.
type memo[T any] struct {
	once  sync.Once
	value T
}

// Remember returns what work gives for a Document, and calls it again only after the Document
// has changed. As with a context, the key should be of a type of the caller's own.
func Remember[K comparable, T any](d *Document, key K, work func() T) T {
	if d.memos.Load() == nil {
		d.memos.CompareAndSwap(nil, new(sync.Map))
	}
	stored, known := d.memos.Load().Load(key)
	if !known {
		stored, _ = d.memos.Load().LoadOrStore(key, new(memo[T]))
	}
	m, _ := stored.(*memo[T])
	m.once.Do(func() { m.value = work() })
	return m.value
}
