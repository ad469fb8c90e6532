package archive

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// A count is believed for no more than this many elements before they are read.
const trustedCount = 1024

// List is a count and that many elements.
func List(element Codec) Codec {
	return func(a *Archive, v core.Value) core.Value {
		return a.NewList(a.Counted(As[*core.List](a, v, "a list").Items(), element))
	}
}

// Array is a fixed number of elements, with no count.
func Array(n int, element Codec) Codec {
	return func(a *Archive, v core.Value) core.Value {
		items := As[*core.List](a, v, "a list").Items()
		if a.Writing() && items == nil {
			items = make([]core.Value, n)
		}
		return a.NewList(a.Elements(items, a.Bounded(n), element))
	}
}

// Map is a count and that many pairs.
func Map(key, value Codec) Codec {
	return func(a *Archive, v core.Value) core.Value {
		entries := As[*core.Map](a, v, "a map").Entries()
		return core.NewMap(a.Pairs(entries, a.Count(len(entries)), key, value), nil)
	}
}

// Counted passes a count and that many elements.
func (a *Archive) Counted(items []core.Value, element Codec) []core.Value {
	return a.Elements(items, a.Count(len(items)), element)
}

// Elements passes n elements whose count is stored elsewhere.
func (a *Archive) Elements(items []core.Value, n int, element Codec) []core.Value {
	if a.Writing() {
		a.Expect(len(items) == n, "another number of elements")
		for _, item := range items {
			element(a, item)
		}
		return items
	}
	if n == 0 {
		return nil
	}
	items = a.memory.items.take(min(n, trustedCount))[:0]
	for start := a.at; len(items) < n && a.OK(); {
		at := a.at
		if len(items) == trustedCount {
			// By now the size of an element is known, and growing once spares many large copies.
			items = slices.Grow(items, min(n-len(items), a.Left()/((at-start)/len(items))))
		}
		items = append(items, element(a, nil))
		a.Expect(a.at > at, "an element that takes some bytes")
	}
	return items
}

// Pairs passes n pairs whose count is stored elsewhere.
func (a *Archive) Pairs(entries []core.Entry, n int, key, value Codec) []core.Entry {
	if a.Writing() {
		for _, e := range entries {
			key(a, e.Key)
			value(a, e.Value)
		}
		return entries
	}
	if n == 0 {
		return nil
	}
	entries = make([]core.Entry, 0, min(n, trustedCount))
	for len(entries) < n && a.OK() {
		entries = append(entries, core.Entry{Key: key(a, nil), Value: value(a, nil)})
	}
	return entries
}
