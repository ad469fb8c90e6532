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
	"slices"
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
	// Extensions holds the pointer's "ext-" lines, if any. The stored object is then what
	// those programs made of the file, and [Store.Smudge] gives the file.
	Extensions string `json:"extensions,omitempty"`
}

// versionLines are the first lines that Git LFS accepts: today's, and those of two early releases.
func versionLines() []string {
	return []string{versionLine, "version https://hawser.github.com/spec/v1", "version http://git-media.io/v/2"}
}

// ParsePointer reads a pointer. Bytes that began as one and no longer are, as
// after a merge left conflict markers in them, give ErrBrokenPointer; all
// others give ErrNotPointer. As in Git LFS, CRLF line ends, empty lines and
// white space around the whole pass.
func ParsePointer(data []byte) (Pointer, error) {
	holds := func(text string) bool { return bytes.Contains(data, []byte(text)) }
	switch {
	case len(data) >= MaxPointerSize || !slices.ContainsFunc(versionLines(), holds) || holds("\x00"):
		return Pointer{}, ErrNotPointer
	case holds("<<<<<<<") || holds(">>>>>>>"):
		return Pointer{}, fmt.Errorf("%w: it holds conflict markers", ErrBrokenPointer)
	}
	var lines, extensions []string
	for line := range strings.Lines(strings.TrimSpace(string(data))) {
		switch line = strings.TrimRight(line, "\r\n"); {
		case line == "":
		case len(lines) < 3 && isExtension(line):
			extensions = append(extensions, line+"\n")
		default:
			lines = append(lines, line)
		}
	}
	switch {
	case len(lines) == 0 || !slices.Contains(versionLines(), lines[0]):
		return Pointer{}, ErrNotPointer
	case len(lines) != 3:
		return Pointer{}, fmt.Errorf("%w: expected 3 lines, found %d", ErrBrokenPointer, len(lines))
	}
	oid, ok := strings.CutPrefix(lines[1], "oid sha256:")
	if !ok || !ValidOID(oid) {
		return Pointer{}, fmt.Errorf("%w: line 2 is not a SHA-256 id", ErrBrokenPointer)
	}
	digits, ok := strings.CutPrefix(lines[2], "size ")
	size, err := strconv.ParseInt(digits, 10, 64)
	if !ok || err != nil || size < 0 {
		return Pointer{}, fmt.Errorf("%w: line 3 is not a size", ErrBrokenPointer)
	}
	slices.Sort(extensions)
	return Pointer{OID: oid, Size: size, Extensions: strings.Join(extensions, "")}, nil
}

// isExtension recognises "ext-0-NAME sha256:HASH", in which the hash is of that extension's input.
func isExtension(line string) bool {
	key, oid, _ := strings.Cut(line, " sha256:")
	parts := strings.SplitN(key, "-", 3)
	return len(parts) == 3 && parts[0] == "ext" && len(parts[1]) == 1 && '0' <= parts[1][0] && parts[1][0] <= '9' && ValidOID(oid)
}

// FileOID is the hash of the file that the pointer stands for, which is OID unless it has extensions.
func (p Pointer) FileOID() string {
	first, _, _ := strings.Cut(p.Extensions, "\n")
	if _, oid, found := strings.Cut(first, " sha256:"); found {
		return oid
	}
	return p.OID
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
	return fmt.Appendf(nil, "%s\n%soid sha256:%s\nsize %d\n", versionLine, p.Extensions, p.OID, p.Size)
}
