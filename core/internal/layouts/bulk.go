package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Bits of a bulk data header's flags.
const (
	bulkAfterExports = 1 << 0
	bulkOtherFile    = 1<<8 | 1<<11 | 1<<12
	bulkWideSizes    = 1 << 13
	bulkOddHeader    = 1<<14 | 1<<15
	bulkAbsolute     = 1 << 16
)

// bulkData is a header, and a payload that follows it or lies after the exports.
func bulkData(a *stream, v value) value {
	return a.Struct("BulkData", v, func() {
		flags := a.Int("Flags", archive.Uint32)
		a.Expect(flags&(bulkOtherFile|bulkOddHeader) == 0, "bulk data as the editor saves it")
		size := a.BulkSize()
		if flags&bulkWideSizes != 0 {
			a.Field("Count", archive.Int64)
			size = a.I64(size)
		} else {
			a.Field("Count", archive.Int32)
			size = int64(a.I32(int(size)))
		}
		if flags&bulkAfterExports != 0 {
			a.Bulk(size, flags&bulkAbsolute != 0)
			return
		}
		a.OffsetOfNext()
		a.Field("Data", func(a *stream, v value) value { return a.PayloadOf(v, int(size)) })
	})
}

// editorBulkData names a payload by its hash. From 5.1 the payload is in the
// package's trailer, and in 5.0 it lies after the exports.
func editorBulkData(a *stream, v value) value {
	const virtualized, inTrailer, hashSize = 1 << 0, 1 << 9, 20
	return a.Struct("EditorBulkData", v, func() {
		flags := a.Int("Flags", archive.Uint32)
		a.Field("Id", archive.GUID)
		a.Keep("Hash", archive.Hex(hashSize))
		a.Field("RawSize", archive.Int64)
		if flags&(virtualized|inTrailer) == 0 {
			a.CompressedBulk()
		}
	})
}

// sourceData is bulk data of the kind that the version has.
func sourceData(a *stream, editorKindFrom versions.Feature) archive.Codec {
	if a.Has(editorKindFrom) {
		return editorBulkData
	}
	return bulkData
}

// stripFlags tell which data was left out. The editor leaves out none.
func stripFlags(a *stream) { a.Expect(a.U16(0) == 0, "no stripped data") }

// packed is an array of numeric elements that states their size before their count.
func packed(name core.Name, size int, element archive.Codec) archive.Codec {
	return func(a *stream, v value) value {
		a.Constant(size, "another size of element")
		return archive.Numeric{Name: name, Size: size, Codec: element}.List(a, v)
	}
}

// numbers is a count of elements of one size, which hold only numbers.
func numbers(size int) archive.Codec {
	return func(a *stream, v value) value {
		var bytes int
		if payload := archive.As[*core.Payload](a, v, "a payload"); payload != nil {
			bytes = int(payload.Size())
		}
		a.Expect(bytes%size == 0, "a payload of whole elements")
		return a.PayloadOf(v, a.Count(bytes/size)*size)
	}
}

// packedNumbers is numbers after the size of an element.
func packedNumbers(size int) archive.Codec {
	return func(a *stream, v value) value {
		a.Constant(size, "another size of element")
		return numbers(size)(a, v)
	}
}

// realSize is the size of a coordinate.
func realSize(a *stream) int {
	if a.UE5 >= versions.UE5LargeWorld {
		return 8
	}
	return 4
}
