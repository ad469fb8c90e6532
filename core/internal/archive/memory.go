package archive

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// memory spares a reader most of its allocations, which would otherwise be most
// of its time. Values are immutable, so equal ones are shared.
type memory struct {
	fields  slab[core.Field]
	items   slab[core.Value]
	structs slab[core.Struct]
	lists   slab[core.List]
	text    strings.Builder
	numbers [recentNumbers]core.Value
	empty   map[core.Name]*core.Struct
	codecs  map[core.Name][]Codec
}

const (
	recentNumbersBits = 8
	recentNumbers     = 1 << recentNumbersBits
)

// slab hands out parts of larger blocks, which grow so that a small package
// takes little.
type slab[T any] struct {
	free  []T
	block int
}

func (s *slab[T]) take(n int) []T {
	const leastBlock, largestBlock = 32, 512
	if n > len(s.free) {
		if n > largestBlock/4 {
			return make([]T, n)
		}
		s.block = min(max(2*s.block, leastBlock), largestBlock)
		s.free = make([]T, max(s.block, n))
	}
	part := s.free[:n:n]
	s.free = s.free[n:]
	return part
}

func (m *memory) newStruct(label core.Name, fields []core.Field) *core.Struct {
	if len(fields) == 0 {
		s := m.empty[label]
		if s == nil {
			s = core.NewStruct(label)
			put(&m.empty, label, s)
		}
		return s
	}
	owned, s := m.fields.take(len(fields)), &m.structs.take(1)[0]
	copy(owned, fields)
	*s = *core.NewStruct(label, owned...)
	return s
}

// newString copies short strings into a common block.
func (m *memory) newString(b []byte) string {
	const block = 2 << 10
	if len(b) > block/8 {
		return string(b)
	}
	if len(b) > m.text.Cap()-m.text.Len() {
		m.text.Reset()
		m.text.Grow(block)
	}
	m.text.Write(b)
	return m.text.String()[m.text.Len()-len(b):]
}

var emptyList = core.NewList()

// NewList returns a list that owns items.
func (a *Archive) NewList(items []core.Value) *core.List {
	if len(items) == 0 {
		return emptyList
	}
	list := &a.memory.lists.take(1)[0]
	*list = *core.NewList(items...)
	return list
}

// CopyList returns a list with a copy of items.
func (a *Archive) CopyList(items []core.Value) *core.List {
	owned := a.memory.items.take(len(items))
	copy(owned, items)
	return a.NewList(owned)
}

// shared returns n as a Value, and the same one as last time if it is still known.
func shared[T interface {
	comparable
	core.Value
}](a *Archive, n T, bits uint64) core.Value {
	const golden = 0x9E3779B97F4A7C15
	slot := &a.memory.numbers[bits*golden>>(64-recentNumbersBits)]
	if known, ok := (*slot).(T); !ok || known != n {
		*slot = n
	}
	return *slot
}

// Remember returns the codecs that build gives for a name, and builds them once.
func (a *Archive) Remember(name core.Name, build func() []Codec) []Codec {
	codecs, known := a.memory.codecs[name]
	if !known {
		codecs = build()
		put(&a.memory.codecs, name, codecs)
	}
	return codecs
}
