package codec

import (
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// Image is an encoded package. Its header and exports are in memory, and its
// payloads are still ranges of their sources.
type Image struct {
	parts []*core.Payload
	ends  []int64
	order []core.Ref
}

func newImage(tables core.Tables, parts []*core.Payload) *Image {
	image := &Image{order: slices.Concat([]core.Ref{core.None, core.Root}, tables.Imports, tables.Exports), parts: parts, ends: make([]int64, len(parts))}
	var end int64
	for i, part := range parts {
		end += part.Size()
		image.ends[i] = end
	}
	return image
}

// Origins gives, for each handle of the Document that [Decode] reads from the image, the
// handle of the object that was encoded there. The caller must not change it.
func (m *Image) Origins() []core.Ref { return m.order }

// Size returns the package's length in bytes.
func (m *Image) Size() int64 { return m.ends[len(m.ends)-1] }

// WriteTo writes the package.
func (m *Image) WriteTo(w io.Writer) (written int64, err error) {
	for _, part := range m.parts {
		n, err := part.WriteTo(w)
		if written += n; err != nil {
			return written, err
		}
	}
	return written, nil
}

// ReadAt implements io.ReaderAt.
func (m *Image) ReadAt(b []byte, offset int64) (read int, err error) {
	for i, _ := slices.BinarySearch(m.ends, offset); read < len(b); i++ {
		if i == len(m.parts) {
			return read, io.EOF
		}
		at := offset + int64(read)
		want := b[read : read+int(min(m.ends[i]-at, int64(len(b)-read)))]
		n, err := m.parts[i].Reader().ReadAt(want, at-m.ends[i]+m.parts[i].Size())
		if read += n; n < len(want) {
			return read, err
		}
	}
	return read, nil
}
