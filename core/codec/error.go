package codec

import (
	"fmt"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
)

// Kind is the reason why bytes are not a package that can be read.
type Kind uint8

const (
	// Empty is a file of no bytes.
	Empty Kind = iota + 1
	// NotPackage is a file that does not start with the package tag.
	NotPackage
	// Truncated is a package that ends early.
	Truncated
	// Damaged is a package whose parts contradict each other.
	Damaged
	// Cooked is a package made for a shipping game, and not by the editor.
	Cooked
	// TooNew is a package in a format newer than this program knows.
	TooNew
	// Unsupported is a package that may well be sound, but is too old, too large
	// or arranged in a way that this program does not read.
	Unsupported
)

// Error says why a file cannot be read as a package.
type Error struct {
	Kind Kind
	// Offset is where in the file the cause lies, or -1.
	Offset int64
	// Versions are those that were read before the cause was found.
	Versions core.Versions
	detail   string
}

func (e *Error) Error() string {
	text := [...]string{
		Empty:       "the file is empty",
		NotPackage:  "not an Unreal package",
		Truncated:   "the package is cut short",
		Damaged:     "the package is damaged",
		Cooked:      "the package is cooked, and only packages saved by the editor can be read",
		TooNew:      "the package is newer than this program reads",
		Unsupported: "the package is not supported",
	}[e.Kind]
	if e.detail != "" {
		text += ": " + e.detail
	}
	if e.Offset >= 0 {
		text += fmt.Sprintf(" at offset %d", e.Offset)
	}
	return text
}

func (d *decoder) refuse(kind Kind, offset int64, format string, args ...any) *Error {
	return &Error{Kind: kind, Offset: offset, Versions: d.versions, detail: fmt.Sprintf(format, args...)}
}

// failure returns the archive's failure in a part of the header, or nil.
func (d *decoder) failure(part string) error {
	if f := d.a.Failure(); f != nil {
		return d.refuse(Damaged, int64(f.Offset), "in the %s, expected %s", part, f.Expected)
	}
	return nil
}

// EncodeError says why a Document cannot be written.
type EncodeError struct {
	// Object is the one at fault, or core.Root.
	Object core.Ref
	// Place names the object and the field.
	Place string
	// Pinned means that the Document is sound, but its opaque bytes may hold
	// indices or offsets that would no longer mean the same.
	Pinned bool
	Reason string
}

func (e *EncodeError) Error() string { return "cannot write " + e.Place + ": " + e.Reason }

func encodeError(doc *core.Document, object core.Ref, reason string) *EncodeError {
	place := "the package's header"
	if object != core.Root {
		place = doc.PathName(object)
	}
	return &EncodeError{Object: object, Place: place, Reason: reason}
}

func writeFailure(a *archive.Archive, sink *archive.Sink, object core.Ref) error {
	failure := a.Failure()
	if failure == nil {
		return nil
	}
	err := encodeError(sink.Objects, object, "expected "+failure.Expected)
	for i := len(sink.Trail) - 1; i >= 0; i-- {
		err.Place += "." + sink.Trail[i].String()
	}
	return err
}
