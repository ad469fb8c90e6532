package core

import "encoding/binary"

// AppendKey appends bytes that stand for v's content, for use as a map key or
// as the input of a hash. Values with the same bytes are equal, save for their
// types. Each reference is written by ref; with nil, as its handle.
func AppendKey(b []byte, v Value, ref func([]byte, Ref) []byte) []byte {
	Walk(v, func(v Value) bool {
		if r, ok := v.(Ref); ok && ref != nil {
			b = ref(append(b, 'r'), r)
		} else {
			b = appendOwnKey(b, v)
		}
		return true
	})
	return b
}

// appendOwnKey appends what v holds beside the values inside it.
func appendOwnKey(b []byte, v Value) []byte {
	switch v := v.(type) {
	case Bool:
		if v {
			return append(b, 'T')
		}
		return append(b, 'F')
	case Int:
		return binary.AppendVarint(append(b, 'i'), v.N)
	case Float:
		return binary.AppendUvarint(append(b, 'f'), v.Bits)
	case GUID:
		return v.Append(append(b, 'g'))
	case String:
		return appendSized(append(b, 's'), string(v))
	case Name:
		return appendSized(append(b, 'n'), string(v))
	case Ref:
		return binary.AppendVarint(append(b, 'r'), int64(v))
	case SoftPath:
		return appendSized(appendSized(appendSized(append(b, 'p'), string(v.Package)), string(v.Asset)), v.Sub)
	case Text:
		return appendFieldNames(append(b, 't'), v.Parts)
	case *Struct:
		return appendFieldNames(append(b, '{'), v)
	case *List:
		return appendCounts(append(b, '['), v.Len(), 0)
	case *Set:
		return appendCounts(append(b, '<'), len(v.Items()), len(v.Removed()))
	case *Map:
		return appendCounts(append(b, 'm'), len(v.Entries()), len(v.Removed()))
	case *Opaque:
		return appendSized(append(b, 'o'), string(v.Bytes))
	case *Payload:
		// An unreadable payload fails later, where it is compared or written.
		hash, _ := v.Hash()
		return append(append(b, 'd'), hash[:]...)
	}
	return append(b, '-')
}

func appendSized(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

func appendCounts(b []byte, first, second int) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(b, uint64(first)), uint64(second))
}

func appendFieldNames(b []byte, s *Struct) []byte {
	b = binary.AppendUvarint(b, uint64(len(s.Fields())))
	for _, f := range s.Fields() {
		b = binary.AppendVarint(appendSized(b, string(f.Name)), int64(f.Index))
	}
	return b
}
