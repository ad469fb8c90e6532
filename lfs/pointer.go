// Package lfs reads and writes Git LFS pointers and the local object store, and
// goes through the git-lfs program for whatever needs the server.
//
// A pointer is three lines of text that stand in Git for a file's content:
//
//	version https://git-lfs.github.com/spec/v1
//	oid sha256:4d7a214614ab2935c943f9e0ff69d22eadbb8f32b1258daaa5e2ca24d17e2393
//	size 12345
//
// The content is in the store as objects/4d/7a/4d7a2146…, or only on the server.
package lfs

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// MaxPointerSize is the length that every pointer stays below.
const MaxPointerSize = 1024

const versionLine = "version https://git-lfs.github.com/spec/v1"

// The ways in which bytes fail to be a pointer.
var (
	ErrNotPointer    = errors.New("not an LFS pointer")
	ErrBrokenPointer = errors.New("broken LFS pointer")
)

// Pointer names content by its hash and length.
type Pointer struct {
	OID  string `json:"oid"` // SHA-256, in lower-case hexadecimal
	Size int64  `json:"size"`
}

// ParsePointer reads a pointer. Bytes that began as one and no longer are, as
// after a merge left conflict markers in them, give ErrBrokenPointer; all
// others give ErrNotPointer. CRLF line ends pass, as they do in Git LFS.
func ParsePointer(data []byte) (Pointer, error) {
	if len(data) >= MaxPointerSize || !bytes.Contains(data, []byte(versionLine)) || bytes.IndexByte(data, 0) >= 0 {
		return Pointer{}, ErrNotPointer
	}
	text := strings.ReplaceAll(string(data), "\r\n", "\n")
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	switch {
	case strings.Contains(text, "<<<<<<<") || strings.Contains(text, ">>>>>>>"):
		return Pointer{}, fmt.Errorf("%w: it holds conflict markers", ErrBrokenPointer)
	case lines[0] != versionLine:
		return Pointer{}, ErrNotPointer
	case strings.Contains(text, "\next-"):
		return Pointer{}, fmt.Errorf("%w: pointer extensions are not supported", ErrBrokenPointer)
	case len(lines) != 3:
		return Pointer{}, fmt.Errorf("%w: expected 3 lines, found %d", ErrBrokenPointer, len(lines))
	}
	oid, ok := strings.CutPrefix(lines[1], "oid sha256:")
	if !ok || !ValidOID(oid) {
		return Pointer{}, fmt.Errorf("%w: line 2 is not a SHA-256 id", ErrBrokenPointer)
	}
	digits, ok := strings.CutPrefix(lines[2], "size ")
	size, err := strconv.ParseUint(digits, 10, 63)
	if !ok || err != nil {
		return Pointer{}, fmt.Errorf("%w: line 3 is not a size", ErrBrokenPointer)
	}
	return Pointer{OID: oid, Size: int64(size)}, nil
}

// ValidOID reports whether oid is a SHA-256 in lower-case hexadecimal.
func ValidOID(oid string) bool {
	return len(oid) == 2*sha256.Size && strings.Trim(oid, "0123456789abcdef") == ""
}

// PointerTo reads content to its end and returns the pointer that names it.
func PointerTo(content io.Reader) (Pointer, error) {
	hash := sha256.New()
	size, err := io.Copy(hash, content)
	return Pointer{OID: hex.EncodeToString(hash.Sum(nil)), Size: size}, err
}

// Bytes is the pointer as Git stores it. An empty file stands for itself.
func (p Pointer) Bytes() []byte {
	if p.Size == 0 {
		return nil
	}
	return fmt.Appendf(nil, "%s\noid sha256:%s\nsize %d\n", versionLine, p.OID, p.Size)
}
