package archive

import (
	"encoding/binary"
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// Try reads with a guess. If it fails, the archive is as it was before, and the
// failure is returned.
func (a *Archive) Try(guess func()) *LayoutError {
	if !a.OK() {
		return a.failure
	}
	if a.retries < 0 {
		return &LayoutError{a.at, "fewer failed layouts in one package"}
	}
	at, end, fields, bulk, names := a.at, a.end, len(a.fields), a.source.BulkNext, a.source.NamesReached
	guess()
	failure := a.failure
	if failure != nil {
		a.retries -= max(failure.Offset-at, 0) + 1
		a.at, a.end, a.fields, a.failure = at, end, a.fields[:fields], nil
		a.source.BulkNext, a.source.NamesReached = bulk, names
	}
	return failure
}

// TryToEnd is Try for a guess that must end on the region's last byte.
func (a *Archive) TryToEnd(guess func()) *LayoutError {
	return a.Try(func() {
		guess()
		a.Expect(a.Left() == 0, "the end of the data")
	})
}

// Within reads the next size bytes as a region of their own, to its last byte.
func (a *Archive) Within(size int, read func()) {
	if a.Bounded(size); !a.OK() {
		return
	}
	outer := a.end
	a.end = a.at + size
	read()
	a.Expect(a.Left() == 0, "the end of the data")
	if a.end = outer; !a.OK() {
		a.at = outer
	}
}

// Sized passes a 32-bit size and then that many bytes.
func (a *Archive) Sized(content func()) {
	if !a.Writing() {
		a.Within(a.I32(0), content)
		return
	}
	at := a.Offset()
	a.I32(0)
	content()
	a.Patch32(at, a.Offset()-at-4)
}

// OrOpaque passes the rest of the region with codec, or, where that does not
// fit, as opaque bytes. Their reason starts with what.
func (a *Archive) OrOpaque(v core.Value, codec Codec, what string) core.Value {
	if a.Writing() {
		if opaque, ok := v.(*core.Opaque); ok {
			a.writeOpaque(opaque)
			return v
		}
		return codec(a, v)
	}
	if failure := a.TryToEnd(func() { v = codec(a, nil) }); failure != nil {
		return a.readOpaque(a.Left(), what+": expected "+failure.Expected, true)
	}
	return v
}

// Opaque is the rest of the region, which may hold table indices.
func Opaque(reason string) Codec {
	return func(a *Archive, v core.Value) core.Value { return a.OpaqueOf(v, a.Left(), reason, true) }
}

// IndexFree is the rest of the region, which is known to hold no table index.
func IndexFree(reason string) Codec {
	return func(a *Archive, v core.Value) core.Value { return a.OpaqueOf(v, a.Left(), reason, false) }
}

// OpaqueOf passes size bytes that have no layout. No bytes make no value.
func (a *Archive) OpaqueOf(v core.Value, size int, reason string, holdsIndices bool) core.Value {
	switch {
	case !a.Writing() && size != 0:
		return a.readOpaque(size, reason, holdsIndices)
	case a.Writing() && v != nil:
		if opaque := As[*core.Opaque](a, v, "opaque bytes"); opaque != nil {
			a.writeOpaque(opaque)
		}
	}
	return v
}

func (a *Archive) readOpaque(size int, reason string, holdsIndices bool) *core.Opaque {
	start := a.at
	opaque := &core.Opaque{Bytes: a.Take(size), Reason: reason}
	if holdsIndices {
		opaque.Tables = a.source.Tables
	}
	for at := 0; at+8 <= len(opaque.Bytes); at++ {
		if opaque.Bytes[at+7] != 0 {
			continue
		}
		switch int64(binary.LittleEndian.Uint64(opaque.Bytes[at:])) {
		case int64(start + at + 8):
			opaque.Anchors = append(opaque.Anchors, at)
			at += 7
		case a.source.BulkStart:
			a.source.HidesBulkOffset = true
		}
	}
	if opaque.Anchors != nil {
		opaque.Bytes = slices.Clone(opaque.Bytes)
		for _, at := range opaque.Anchors {
			clear(opaque.Bytes[at : at+8])
		}
	}
	return opaque
}

func (a *Archive) writeOpaque(opaque *core.Opaque) {
	start := len(a.data)
	a.data = append(a.data, opaque.Bytes...)
	for _, at := range opaque.Anchors {
		if at < 0 || at+8 > len(opaque.Bytes) {
			a.Fail("an anchor inside the opaque bytes")
			return
		}
		a.Patch64(start+at, int64(start+at+8))
		a.sink.BodyOffsets = append(a.sink.BodyOffsets, start+at)
	}
	if opaque.Tables != nil {
		a.sink.Pinned = append(a.sink.Pinned, Pinned{a.Self, opaque})
	}
}
