package archive

import (
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/core"
)

// Numeric is a kind of element that holds only numbers and GUIDs, so that any bytes of
// its size are a valid one. Long lists of them stay packed.
type Numeric struct {
	// Name and Size together must tell its layout from any other, in any engine.
	Name  core.Name
	Size  int
	Codec Codec
	// Flags means truth values, which are the one kind whose bytes must be checked.
	Flags bool
}

// A shorter list costs less as values than it would to unpack.
const shortestPacked = 16

// List is a count and that many elements.
func (k Numeric) List(a *Archive, v core.Value) core.Value {
	list := As[*core.List](a, v, "a list")
	n := a.Count(list.Len())
	if n < shortestPacked {
		return a.NewList(a.Elements(list.Items(), n, k.Codec))
	}
	format := string(k.Name) + " " + strconv.Itoa(k.Size)
	if !a.Writing() {
		data := a.Take(n * k.Size)
		if a.Expect(!k.Flags || !slices.ContainsFunc(data, func(b byte) bool { return b > 1 }), "a byte of 0 or 1"); !a.OK() {
			return emptyList
		}
		return core.NewPackedList(core.Packing{Format: format, Size: k.Size, Unpack: k.unpacker(a)}, data)
	}
	if stored, data := list.Packed(); stored == format {
		a.Raw(data, n*k.Size)
	} else {
		a.Elements(list.Slice(0, list.Len()), n, k.Codec)
	}
	return list
}

func (k Numeric) unpacker(a *Archive) func([]byte) []core.Value {
	ue4, ue5, custom := a.UE4, a.UE5, a.custom
	return func(data []byte) []core.Value {
		reader := NewReader(data, nil)
		reader.UE4, reader.UE5, reader.custom = ue4, ue5, custom
		items := make([]core.Value, len(data)/k.Size)
		for i := range items {
			items[i] = k.Codec(reader, nil)
		}
		if !reader.OK() || reader.Left() != 0 {
			panic("archive: " + k.Name.String() + " does not have its stated size")
		}
		return items
	}
}
