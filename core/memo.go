package core

import "sync"

// Remember returns what work gives for a Document, and calls it again only after the Document
// has changed. As with a context, the key should be of a type of the caller's own. If work
// panics, so does each call.
func Remember[K comparable, T any](d *Document, key K, work func() T) T {
	if d.memos.Load() == nil {
		d.memos.CompareAndSwap(nil, new(sync.Map))
	}
	stored, known := d.memos.Load().Load(key)
	if !known {
		stored, _ = d.memos.Load().LoadOrStore(key, sync.OnceValue(work))
	}
	result, _ := stored.(func() T)
	return result()
}
