package codec

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

// The images come first, and then the table, which alone the summary points to.

func thumbnailImage(a *archive.Archive) {
	a.Field("Width", archive.Int32)
	a.Field("Height", archive.Int32)
	a.Field("Image", archive.Payload)
}

// thumbnailsStart returns the offset of the first image.
func (d *decoder) thumbnailsStart() int {
	a := d.a
	if a.Seek(d.thumbnails, d.headerSize); a.Count(0) == 0 {
		return d.thumbnails
	}
	a.String("")
	a.String("")
	return a.I32(0)
}

func (d *decoder) readThumbnails() {
	a := d.a
	next, end := a.Offset(), a.Offset()+a.Left()
	a.Seek(d.thumbnails, end)
	a.Keep(core.HeaderThumbnails, archive.List(archive.Struct("Thumbnail", func(a *archive.Archive) {
		a.Field(core.EntryClass, archive.String)
		a.Field(core.EntryObject, archive.String)
		a.Constant(next, "each thumbnail after the one before")
		row := a.Offset()
		a.Seek(next, d.thumbnails)
		thumbnailImage(a)
		next = a.Offset()
		a.Seek(row, end)
	})))
	a.Expect(next == d.thumbnails, "the table after the last thumbnail")
}

// writeThumbnails returns the offset of the table.
func writeThumbnails(a *archive.Archive, thumbnails []core.Value) int {
	offsets := make([]int, len(thumbnails))
	for i, thumbnail := range thumbnails {
		offsets[i] = a.Offset()
		a.Struct("", thumbnail, func() {
			a.Claim(core.EntryClass)
			a.Claim(core.EntryObject)
			thumbnailImage(a)
		})
	}
	table := a.Offset()
	a.Count(len(thumbnails))
	for i, thumbnail := range thumbnails {
		fields, _ := thumbnail.(*core.Struct)
		a.String(fields.Text(core.EntryClass))
		a.String(fields.Text(core.EntryObject))
		a.I32(offsets[i])
	}
	return table
}
