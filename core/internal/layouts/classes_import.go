package layouts

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// beforeTags returns what a.Self's class writes before its tags, or nil.
func beforeTags(a *stream) archive.Layout {
	if strings.HasSuffix(string(a.Objects().ClassName(a.Self)), "ImportData") && a.UE4 >= versions.UE4ImportDataJSON {
		return sourceFiles
	}
	return nil
}

// sourceFiles is the JSON that an AssetImportData starts with. A game's class of
// a like name starts with a tag, which no such string passes for.
func sourceFiles(a *stream) {
	const field = "$SourceFiles"
	if a.Writing() {
		if a.Get(field) != nil {
			a.Keep(field, archive.String)
		}
		return
	}
	_ = a.Try(func() {
		json, _ := a.Keep(field, archive.String).(core.String)
		a.Expect(strings.HasPrefix(string(json), "["), "a list of source files")
	})
}

// interchangeImportData keeps what the importer read, written to memory and so
// without the package's tables, and each pipeline's settings as JSON.
func interchangeImportData(a *stream) {
	if a.Has(versions.InterchangeCache) {
		a.Field("$Nodes", longPayload)
		a.Field("$Pipelines", archive.List(archive.Struct("InterchangePipeline", members(archive.String, "Class", "Settings"))))
	}
}

// longPayload is a payload with a size of 64 bits.
func longPayload(a *stream, v value) value {
	var size int64
	if payload := archive.As[*core.Payload](a, v, "a payload"); payload != nil {
		size = payload.Size()
	}
	size = a.I64(size)
	a.Expect(size == int64(int32(size)), "a size that fits the bytes left")
	return a.PayloadOf(v, int(size))
}

// interchangeNode is a table of attributes and their bytes, in which even a name
// is spelled out.
func interchangeNode(a *stream) {
	a.Field("$Fragmented", archive.Uint64)
	a.Field("$DefragmentRatio", archive.Float32)
	a.Field("$Attributes", archive.Map(archive.String, archive.Struct("InterchangeAttribute", func(a *stream) {
		sparse(archive.Uint64, "Offset", "Size", "Type")(a)
		a.Field("Hash", archive.GUID)
	})))
	a.Field("$Storage", longPayload)
}
