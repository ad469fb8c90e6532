package core_test

import (
	"bytes"
	"testing"

	"github.com/git-nuif/git-nuif/core"
)

func TestAPackedListActsAsItsElementsAndUnpacksFew(t *testing.T) {
	unpacked := 0
	packing := core.Packing{Format: "byte", Size: 1, Unpack: func(data []byte) (items []core.Value) {
		for _, b := range data {
			items, unpacked = append(items, core.Uint8(b)), unpacked+1
		}
		return items
	}}
	data := bytes.Repeat([]byte{1, 2, 3}, 200)
	plain := core.NewList(packing.Unpack(data)...)
	list, twin, other := core.NewPackedList(packing, data), core.NewPackedList(packing, bytes.Clone(data)), core.NewPackedList(packing, append([]byte{9}, data[1:]...))

	unpacked = 0
	core.WalkSymbols(list, func(core.Value) bool { return true })
	core.RewriteSymbols(list, func(v core.Value) core.Value { return v })
	found := core.Path{core.PositionStep(4)}.Find(list).Value
	if !core.Equal(list, twin) || core.Alike(list, other) || list.Len() != 600 || found != core.Uint8(2) || unpacked != 1 {
		t.Errorf("found %v in %d elements, and unpacked %d", found, list.Len(), unpacked)
	}

	if !core.Equal(list, plain) || core.Equal(plain, other) || !bytes.Equal(core.AppendKey(nil, list, nil), core.AppendKey(nil, plain, nil)) {
		t.Error("a packed list is not the same as its elements")
	}
	withNine := core.Rewrite(other, func(v core.Value) core.Value {
		if v == core.Uint8(9) {
			return core.Uint8(1)
		}
		return v
	})
	if !core.Equal(withNine, plain) {
		t.Error("Rewrite did not reach the elements")
	}
}
