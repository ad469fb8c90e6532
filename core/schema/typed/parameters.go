package typed

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// FieldParameterData holds the values of a Niagara parameter store, as one run of bytes.
const FieldParameterData core.Name = "ParameterData"

// Parameter is one of a Niagara parameter store's plain values.
type Parameter struct {
	Name   core.Name
	Offset int
	// Type is the struct or enum that the bytes are of.
	Type core.Ref
}

// StoredParameters returns a Niagara parameter store's bytes, and its plain values in their
// order there. It returns nothing for any other struct.
func StoredParameters(store *core.Struct) (data []byte, parameters []Parameter) {
	// An object or a data interface has an offset too, but into a list of its own.
	const ofClass = 1
	switch v := store.Get(FieldParameterData).(type) {
	case *core.Opaque:
		// It starts with its length.
		data = v.Bytes[min(4, len(v.Bytes)):]
	case *core.List:
		for _, item := range v.Items() {
			n, _ := item.(core.Int)
			data = append(data, byte(n.N))
		}
	default:
		return nil, nil
	}
	for _, item := range store.Items("SortedParameterOffsets") {
		variable, _ := item.(*core.Struct)
		if kind := variable.Struct("TypeDef"); kind.Int("UnderlyingType") != ofClass {
			parameters = append(parameters, Parameter{core.Name(variable.Text("Name")), int(variable.Int("Offset")), kind.Ref("ClassStructOrEnum")})
		}
	}
	slices.SortFunc(parameters, func(a, b Parameter) int { return cmp.Compare(a.Offset, b.Offset) })
	if len(parameters) == 0 || parameters[0].Offset != 0 || parameters[len(parameters)-1].Offset >= len(data) {
		return nil, nil
	}
	return data, parameters
}

// WithParameterData returns a store with other bytes, as many as it had.
func WithParameterData(store *core.Struct, data []byte) *core.Struct {
	if old, isOpaque := store.Get(FieldParameterData).(*core.Opaque); isOpaque {
		now := *old
		now.Bytes = slices.Concat(old.Bytes[:len(old.Bytes)-len(data)], data)
		return store.WithValue(FieldParameterData, &now)
	}
	items := make([]core.Value, len(data))
	for i, b := range data {
		items[i] = core.Uint8(b)
	}
	return store.WithValue(FieldParameterData, core.NewList(items...))
}
