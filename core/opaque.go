package core

import (
	"bytes"
	"fmt"
	"io"
	"sync"

	"github.com/zeebo/blake3"
)

// Opaque is a region with no known layout, kept byte for byte.
type Opaque struct {
	Bytes []byte
	// Reason says why the region was not decoded.
	Reason string
	// Tables are those that the bytes were read with, since they may hold
	// indices. It is nil for bytes that are known to hold none.
	Tables *Tables
	// Anchors are the positions in Bytes of 64-bit file offsets that point just
	// past themselves, as an inline bulk data header's does. Bytes holds zeros
	// there, and the encoder fills in the offset.
	Anchors []int
}

// Payload is bulk content such as pixels, vertices or audio: a range of its
// source, hashed and copied as a stream. It holds no table index.
type Payload struct {
	source       io.ReaderAt
	offset, size int64

	once sync.Once
	hash [32]byte
	err  error
}

// NewPayload returns a payload over a range of source, which must stay open
// and unchanged for as long as the payload is used.
func NewPayload(source io.ReaderAt, offset, size int64) *Payload {
	return &Payload{source: source, offset: offset, size: size}
}

// PayloadOf returns a payload that owns data.
func PayloadOf(data []byte) *Payload { return NewPayload(bytes.NewReader(data), 0, int64(len(data))) }

// Size returns the payload's length in bytes.
func (p *Payload) Size() int64 { return p.size }

// Reader returns a new reader of the payload.
func (p *Payload) Reader() *io.SectionReader { return io.NewSectionReader(p.source, p.offset, p.size) }

// WriteTo copies the payload to w. A source that ends early is an error.
func (p *Payload) WriteTo(w io.Writer) (int64, error) {
	// Fresh memory costs more than a few more reads do.
	buffer := make([]byte, min(p.size+1, max(p.size/64, 16<<10), 256<<10))
	n, err := io.CopyBuffer(struct{ io.Writer }{w}, p.Reader(), buffer)
	if err == nil && n != p.size {
		err = fmt.Errorf("payload at offset %d: %w", p.offset, io.ErrUnexpectedEOF)
	}
	return n, err
}

// Hash returns the payload's BLAKE3 hash, reading it once.
func (p *Payload) Hash() ([32]byte, error) {
	p.once.Do(func() {
		hasher := blake3.New()
		_, p.err = p.WriteTo(hasher)
		hasher.Sum(p.hash[:0])
	})
	return p.hash, p.err
}
