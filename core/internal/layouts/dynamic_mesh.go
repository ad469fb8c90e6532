package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// The sizes of a dynamic mesh's elements. Only its positions are doubles.
const (
	meshPosition = 24
	meshTriple   = 12
	meshPair     = 8
	meshNumber   = 4
	meshUseCount = 2
)

// dynamicMesh is the geometry that the modelling tools and geometry scripts edit. It holds no table index: its names are strings.
func dynamicMesh(a *stream) {
	a.Expect(a.Has(versions.DynamicMeshOptions), "a mesh that states how it is stored")
	a.Constant(0, "a mesh without the holes that edits leave")
	a.Constant(1, "a compact mesh")
	a.Field("$UsesCompression", archive.Bool)
	a.Field("$Vertices", meshArray(meshPosition))
	a.Optional("$VertexNormals", meshArray(meshTriple))
	a.Optional("$VertexColors", meshArray(meshTriple))
	a.Optional("$VertexUVs", meshArray(meshPair))
	a.Field("$Triangles", meshArray(meshTriple))
	a.Optional("$TriangleGroups", meshArray(meshNumber))
	a.Field("$NextGroup", archive.Int32)
	a.Optional("$Attributes", archive.Struct("MeshAttributes", meshAttributes))
}

func meshAttributes(a *stream) {
	overlay := archive.Struct("MeshOverlay", func(a *stream) {
		sparse(archive.Bool, "IsCompact", "UsesCompression")(a)
		a.Field("Used", archive.Int32)
		a.Field("UseCounts", meshArray(meshUseCount))
		sparse(meshArray(meshNumber), "Elements", "Vertices", "Triangles")(a)
	})
	layer := archive.Struct("MeshLayer", func(a *stream) {
		a.Field("Name", archive.String)
		a.Field("UsesCompression", archive.Bool)
		a.Field("Values", meshArray(meshNumber))
	})
	a.Field("UsesCompression", archive.Bool)
	sparse(archive.List(overlay), "UVs", "Normals")(a)
	sparse(archive.List(layer), "Groups", "Weights")(a)
	a.Optional("Colors", overlay)
	a.Optional("Materials", layer)
	// Each engine adds kinds of attribute here: skin weights, bones, sculpt layers, morph targets. An absent one is a zero.
	const mostKinds = 16
	if !a.Writing() && a.Left() > 0 {
		a.Note("AbsentKinds", core.Int32(int32(min(a.Left()/meshNumber, mostKinds))))
	}
	a.Claim("AbsentKinds")
	kinds, _ := a.Get("AbsentKinds").(core.Int)
	for range min(kinds.N, mostKinds) {
		a.Constant(0, "a mesh without skin weights, bones, sculpt layers or morph targets")
	}
}

// meshArray is a count of elements of one size and then, plain or compressed, their bytes.
func meshArray(size int) archive.Codec {
	return archive.Struct("MeshArray", func(a *stream) {
		bytes := a.Int("Count", archive.Uint32) * int64(size)
		switch {
		case bytes == 0:
		case a.Bool("IsCompressed"):
			compressedBlocks(a, bytes)
		default:
			dataOfSize(a, bytes)
		}
	})
}

// compressedBlocks is what the engine's archives make of so many bytes: the sizes of the whole and of each block, and the blocks.
func compressedBlocks(a *stream, raw int64) {
	const mark, blockSize = 0x222222229E2A83C1, 128 << 10
	a.Expect(a.I64(mark) == mark && a.I64(blockSize) == blockSize, "the mark of compressed blocks")
	a.Field("Compressor", archive.Uint8)
	stored := a.I64(a.PayloadSize("Data"))
	a.Expect(a.I64(raw) == raw, "compressed blocks of the array's size")
	left := raw
	a.Field("BlockSizes", archive.Array(int((raw+blockSize-1)/blockSize), func(a *stream, v value) value {
		v = archive.Int64(a, v)
		a.Expect(a.I64(min(left, blockSize)) == min(left, blockSize), "full blocks before the last")
		left -= blockSize
		return v
	}))
	dataOfSize(a, stored)
}

func dataOfSize(a *stream, size int64) {
	a.Expect(!a.Writing() || a.PayloadSize("Data") == size, "data of the size that its count gives")
	a.Keep("Data", func(a *stream, v value) value { return a.PayloadOf(v, int(size)) })
}
