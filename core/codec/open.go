package codec

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// Limits, far above any real package. Bulk data and the trailer are never held
// in memory, and have none.
const (
	// MaxSummarySize bounds the summary, which is usually under a kilobyte.
	MaxSummarySize = 1 << 20
	// MaxHeaderSize bounds everything before the first export.
	MaxHeaderSize = 1 << 30
	// MaxExportsEnd bounds the header and the exports together.
	MaxExportsEnd = 1<<31 - 1
)

const tagSize = 4

type decoder struct {
	directory
	file       io.ReaderAt
	size       int64
	data       []byte
	a          *archive.Archive
	source     archive.Source
	summary    *core.Struct
	summaryEnd int
	versions   core.Versions
	objects    []core.Object // the imports, then the exports
	extents    []extent
	stamps     []core.Field
	// earlyTable is where a preview of 5.0 has its table of payloads, or 0.
	earlyTable int64
}

// open reads the summary. It loads the file into buffer for as long as that has room.
func open(file io.ReaderAt, size int64, buffer []byte) (*decoder, error) {
	const usualSummarySize = 4096
	d := &decoder{file: file, size: size, data: buffer[:0]}
	d.a = archive.NewReader(nil, &d.source)
	if size == 0 {
		return nil, d.refuse(Empty, -1, "")
	}
	for _, want := range [...]int64{usualSummarySize, MaxSummarySize} {
		if err := d.load(min(want, size)); err != nil {
			return nil, err
		}
		if err := d.readSummary(); err != nil {
			return nil, err
		}
		if d.a.OK() {
			return d, nil
		}
	}
	const longestSummary = 16 << 10
	if size < longestSummary && !bytes.HasSuffix(d.data[min(tagSize, size):], tagBytes()) {
		return nil, d.refuse(Truncated, size, "the summary breaks off")
	}
	return nil, d.failure("summary")
}

func tagBytes() []byte { return binary.LittleEndian.AppendUint32(nil, packageTag) }

// load makes the archive one over the first size bytes.
func (d *decoder) load(size int64) error {
	if int64(len(d.data)) < size {
		if int64(cap(d.data)) < size {
			d.data = make([]byte, 0, size)
		}
		loaded := len(d.data)
		d.data = d.data[:size]
		if err := d.fill(d.data[loaded:], int64(loaded)); err != nil {
			return err
		}
	}
	d.a.Restart(d.data)
	d.a.SetVersions(d.versions)
	return nil
}

func (d *decoder) readAt(offset, size int64) ([]byte, error) {
	data := make([]byte, size)
	return data, d.fill(data, offset)
}

func (d *decoder) fill(data []byte, offset int64) error {
	n, err := d.file.ReadAt(data, offset)
	switch {
	case n == len(data):
		return nil
	case errors.Is(err, io.EOF):
		return d.refuse(Truncated, offset+int64(n), "the file ends")
	}
	return fmt.Errorf("read at offset %d: %w", offset, err)
}

// readSummary leaves a failure of the layout in the archive.
func (d *decoder) readSummary() (err error) {
	a := d.a
	if !bytes.HasPrefix(tagBytes(), d.data[:min(tagSize, len(d.data))]) {
		return d.refuse(NotPackage, 0, "expected the package tag")
	}
	d.summary = a.Struct("", nil, func() {
		if d.versions = fileVersions(a); !a.OK() {
			return
		}
		if err = d.checkVersions(); err != nil {
			return
		}
		if flags := d.identity(a, d.versions.Legacy); flags&cookedFlags != 0 && a.OK() {
			err = d.refuse(Cooked, -1, "")
			return
		}
		d.sections(a)
		d.origin(a)
		d.remainder(a, d.versions.Legacy)
	})
	if err == nil && a.OK() {
		d.versions, d.summaryEnd = core.VersionsOf(d.summary), a.Offset()
		if d.trailer > 0 && int64(d.headerSize) <= d.trailer && d.trailer < d.bulkStart {
			d.earlyTable, d.trailer = d.trailer, noTrailer(d.versions.UE5)
		}
	}
	return err
}

func (d *decoder) checkVersions() error {
	// Beyond these a number is damage, and no version that an engine may yet have.
	const legacyHorizon, ue5Oldest, ue5Horizon, ue4Horizon = -100, 1000, 2000, 1000
	switch v := d.versions; {
	case v.Legacy > versions.LegacyEnumCustomVersions:
		return d.refuse(Unsupported, tagSize, "it is from before Unreal Engine 4, going by the legacy file version %d", v.Legacy)
	case v.Legacy < legacyHorizon:
		return d.refuse(Damaged, tagSize, "no engine has the legacy file version %d", v.Legacy)
	case v.Legacy < versions.LegacyNewest:
		return d.refuse(TooNew, -1, "legacy file version %d, where the newest known is %d", v.Legacy, versions.LegacyNewest)
	case v.UE4 == 0 && v.UE5 == 0 && v.Licensee == 0:
		return d.refuse(Cooked, -1, "")
	case v.UE4 < 0 || v.UE4 > ue4Horizon || v.UE5 > ue5Horizon || v.UE5 != 0 && v.UE5 < ue5Oldest:
		return d.refuse(Damaged, 2*tagSize, "no engine has the file versions %d and %d", v.UE4, v.UE5)
	case v.UE5 > versions.UE5Newest:
		return d.refuse(TooNew, -1, "file version %d, where the newest known is %d", v.UE5, versions.UE5Newest)
	case v.UE4 > versions.UE4Newest:
		return d.refuse(TooNew, -1, "UE4 file version %d, where the newest known is %d", v.UE4, versions.UE4Newest)
	case v.UE4 < versions.UE4Oldest:
		return d.refuse(Unsupported, -1, "file version %d is older than any engine loads", v.UE4)
	}
	return nil
}

// bulkEnd returns the offset of the end tag.
func (d *decoder) bulkEnd() int64 {
	if d.trailer > 0 {
		return d.trailer - tagSize
	}
	return d.size - tagSize
}

// checkEnd makes sure that the file is as long as its summary says, and ends as
// a package does.
func (d *decoder) checkEnd() error {
	least := max(int64(d.headerSize), d.bulkStart) + tagSize
	if d.trailer > 0 {
		least = max(least, d.trailer+trailerFixedSize+trailerFooterSize)
	}
	switch {
	case d.headerSize < d.summaryEnd || d.bulkStart < int64(d.headerSize) || d.trailer > 0 && d.bulkEnd() < d.bulkStart:
		return d.refuse(Damaged, -1, "the summary's offsets contradict each other")
	case least > d.size || max(d.bulkStart, d.trailer) > d.size:
		return d.refuse(Truncated, d.size, "it should have at least %d bytes, and ends", least)
	case d.headerSize > MaxHeaderSize:
		return d.refuse(Unsupported, -1, "its header has %d bytes, and the limit is %d", d.headerSize, MaxHeaderSize)
	}
	last, err := d.readAt(d.size-trailerFooterSize, trailerFooterSize)
	if err != nil {
		return err
	}
	if !bytes.HasSuffix(last, tagBytes()) {
		return d.refuse(Truncated, d.size-tagSize, "expected the end tag")
	}
	if d.trailer <= 0 {
		return nil
	}
	if !bytes.Equal(last, trailerFooter(d.size-d.trailer)) {
		return d.refuse(Damaged, d.size-trailerFooterSize, "expected the trailer's footer, with its size")
	}
	if tag, err := d.readAt(d.bulkEnd(), tagSize); err != nil {
		return err
	} else if !bytes.Equal(tag, tagBytes()) {
		return d.refuse(Damaged, d.bulkEnd(), "expected the end tag before the trailer")
	}
	return nil
}
