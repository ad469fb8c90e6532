package rows

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Unpack reads versions of a Niagara parameter store as maps from each parameter to its bytes,
// a String. It returns nil unless all have the same parameters in the same places.
func Unpack(stores ...*core.Struct) []*core.Map {
	first, layout := typed.StoredParameters(stores[0])
	if layout == nil {
		return nil
	}
	unpacked := make([]*core.Map, len(stores))
	for i, store := range stores {
		data, parameters := typed.StoredParameters(store)
		if len(data) != len(first) || !slices.Equal(parameters, layout) {
			return nil
		}
		entries := make([]core.Entry, len(layout))
		for j, p := range slices.Backward(layout) {
			entries[j], data = core.Entry{Key: p.Name, Value: core.String(data[p.Offset:])}, data[:p.Offset]
		}
		unpacked[i] = core.NewMap(entries, nil)
	}
	return unpacked
}
