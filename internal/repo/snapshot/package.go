package snapshot

import (
	"errors"
	"fmt"
	"io"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/memory"
	"github.com/git-nuif/git-nuif/lfs"
)

// Codes of this package's errors.
const (
	Empty       diag.Code = "package.empty"
	NotPackage  diag.Code = "package.not-a-package"
	Truncated   diag.Code = "package.truncated"
	Damaged     diag.Code = "package.damaged"
	Cooked      diag.Code = "package.cooked"
	TooNew      diag.Code = "package.too-new"
	Unsupported diag.Code = "package.unsupported"
	Unwritable  diag.Code = "package.unwritable"
)

// The errors of this file's functions are diagnostics with the file's name, a stable
// code and a remedy. They wrap the *codec.Error, for callers that need its kind or versions.

// Package is an open file and its Document. The Document's payloads are ranges
// of the file, so Close comes after their last use.
type Package struct {
	*File
	Document *core.Document
}

// OpenPackage decodes what a user typed: a path, "-" or REV:PATH, through LFS.
func (s *Source) OpenPackage(arg string) (*Package, error) { return From(s.OpenArgument(arg)) }

// From takes over the result of opening a file, as in From(head.Open(path)).
func From(f *File, err error) (*Package, error) {
	if err != nil {
		return nil, err
	}
	doc, err := Decode(f)
	if err != nil {
		_ = f.Close()
		return nil, err
	}
	return &Package{File: f, Document: doc}, nil
}

// Decode reads a whole package.
func Decode(f *File) (*core.Document, error) {
	// A merge takes this many times the size of a package's objects, if they are mostly numbers.
	const leastTimes, surelyFits = 10, 8 << 20
	memory.Note(f.Name, uint64(f.Size()))
	if f.Size() > surelyFits {
		summary, err := ReadSummary(f)
		if err == nil && summary.ObjectsEnd <= min(f.Size(), codec.MaxExportsEnd) {
			if err := memory.Admit(f.Name, leastTimes*uint64(max(summary.ObjectsEnd, 0))); err != nil {
				return nil, err
			}
		}
	}
	return read(f, codec.Decode)
}

// ReadHeader reads a package's summary and tables, and checks its end.
func ReadHeader(f *File) (*codec.Header, error) { return read(f, codec.ReadHeader) }

// ReadSummary reads only the start of a package.
func ReadSummary(f *File) (*codec.Summary, error) { return read(f, codec.ReadSummary) }

func read[T any](f *File, decode func(io.ReaderAt, int64) (*T, error)) (*T, error) {
	result, err := decode(f, f.Size())
	if err == nil {
		return result, nil
	}
	switch _, pointerErr := f.AsPointer(); {
	case pointerErr == nil:
		return nil, diag.New(ContentMissing, "%w", lfs.ErrMissing).In(f.Name).WithRemedy("run `git lfs pull`")
	case errors.Is(pointerErr, lfs.ErrBrokenPointer):
		return nil, diag.New(BrokenPointer, "%w", pointerErr).In(f.Name).WithRemedy(takeFromCommit)
	}
	return nil, Explain(err, f.Name)
}

// Encoded writes doc, as the argument of journal's and atomicfile's Write.
// Messages call the result name.
func Encoded(doc *core.Document, name string) func(io.Writer) error {
	return func(w io.Writer) error { return Explain(codec.Encode(w, doc), name) }
}

const takeFromCommit = "take a whole version from a commit with `git checkout COMMIT -- PATH`"

// Explain turns an error of the codec into a diagnostic about the named file.
// Any other error, nil included, passes through.
func Explain(err error, name string) error {
	if unwritable, ok := errors.AsType[*codec.EncodeError](err); ok {
		e := diag.Refuse(Unwritable, "%w", err).In(name)
		if unwritable.Pinned {
			return e.WithRemedy("make this change in Unreal Editor")
		}
		return e
	}
	unreadable, ok := errors.AsType[*codec.Error](err)
	if !ok {
		return err
	}
	code, remedy := Unsupported, ""
	switch unreadable.Kind {
	case codec.Empty:
		code = Empty
	case codec.NotPackage:
		code = NotPackage
	case codec.Truncated:
		code, remedy = Truncated, takeFromCommit
	case codec.Damaged:
		code, remedy = Damaged, takeFromCommit
	case codec.Cooked:
		code, remedy = Cooked, "use the package from the project's Content folder"
	case codec.TooNew:
		code, remedy = TooNew, TooNewRemedy(unreadable.Versions)
	case codec.Unsupported:
	}
	return diag.New(code, "%w", err).In(name).WithRemedy("%s", remedy)
}

// TooNewRemedy says what to do about a package whose file versions this program does not know.
func TooNewRemedy(v core.Versions) string {
	if v.UE4 <= versions.UE4Newest {
		return "update git-nuif"
	}
	return fmt.Sprintf("Epic's engines stop at UE4 file version %d, so a modified engine saved it: have that engine keep its change "+
		"in a custom version or the licensee version, and save again; until then lock such packages, since they merge only whole", versions.UE4Newest)
}
