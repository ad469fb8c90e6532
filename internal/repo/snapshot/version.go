package snapshot

import (
	"io"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/lfs"
)

// OpenVersion opens a file as a tree, the index or a diff lists it, through LFS. An
// entry without an ID is the work tree's file.
func (s *Source) OpenVersion(e git.Entry) (*File, error) { return s.follow(s.OpenRawVersion(e)) }

// smallFile is the size up to which a file is read at once, and so is not held open.
const smallFile = 1 << 20

// OpenRawVersion is OpenVersion without following a pointer.
func (s *Source) OpenRawVersion(e git.Entry) (*File, error) {
	repo, err := s.repo()
	if err != nil {
		return nil, err
	}
	name := repo.Display(e.Path)
	if e.ID != "" {
		return s.openRawBlob(e.ID, name, "")
	}
	f, err := s.atHome(e.Path)(OpenInside(repo, e.Path))
	if err != nil {
		return nil, err
	}
	if f.Name = name; f.Size() > smallFile {
		return f, nil
	}
	defer f.Close()
	data, err := f.Bytes()
	return s.atHome(e.Path)(FromBytes(name, data), err)
}

// Header returns a version's header, or nil when it is absent or unreadable.
func (s *Source) Header(e git.Entry) *codec.Header {
	if e.Path == "" {
		return nil
	}
	header, _ := Once(ReadHeader)(s.OpenVersion(e))
	return header
}

// Version is one state of a package, which all who hold it share.
type Version struct {
	git.Entry

	source  *Source
	holders int

	opening sync.Once
	stored  *File
	openErr error

	decoding sync.Once
	decoded  *Package
	err      error
}

// raw opens the version as it is stored, once.
func (v *Version) raw() (*File, error) {
	v.opening.Do(func() { v.stored, v.openErr = v.source.OpenRawVersion(v.Entry) })
	return v.stored, v.openErr
}

// Hold returns the version at an entry, and reads nothing yet. Release it after the
// last use of its Document. An entry without a Path is a package that does not exist.
func (s *Source) Hold(e git.Entry) *Version {
	s.mu.Lock()
	defer s.mu.Unlock()
	v := s.held[e]
	if v == nil {
		v = &Version{Entry: e, source: s}
		s.held[e] = v
	}
	v.holders++
	return v
}

// Document decodes the version, once. It is nil for a package that does not exist.
func (v *Version) Document() (*core.Document, error) {
	v.decoding.Do(func() {
		if v.Path != "" {
			v.decoded, v.err = From(v.source.follow(v.raw()))
		}
	})
	if v.decoded == nil {
		return nil, v.err
	}
	return v.decoded.Document, nil
}

// Release ends one Hold.
func (v *Version) Release() {
	v.source.mu.Lock()
	defer v.source.mu.Unlock()
	if v.holders--; v.holders == 0 {
		delete(v.source.held, v.Entry)
		v.close()
	}
}

func (v *Version) close() {
	if v.decoded != nil {
		_ = v.decoded.Close()
	}
	if v.stored != nil {
		_ = v.stored.Close()
	}
}

// Matches reports whether a version on disk has the content of one that Git stores.
// It downloads no LFS object.
func (v *Version) Matches(inGit *Version) bool {
	disk, diskErr := v.raw()
	stored, storedErr := inGit.raw()
	if diskErr != nil || storedErr != nil {
		return false
	}
	pointer, err := stored.AsPointer()
	if stored.Size() == disk.Size() && (err != nil || pointer.Size != disk.Size()) {
		pointer, err = lfs.PointerTo(stored.Reader())
	}
	if err != nil || pointer.Size != disk.Size() && pointer.Extensions == "" {
		return false
	}
	found, err := lfs.PointerTo(disk.Reader())
	return err == nil && found.OID == pointer.FileOID()
}

// Copy writes a version's content, and fails if LFS's store has other bytes than the pointer names.
func (s *Source) Copy(w io.Writer, e git.Entry) error {
	f, err := s.OpenVersion(e)
	if err != nil {
		return err
	}
	defer f.Close()
	copied, err := lfs.PointerTo(io.TeeReader(f.Reader(), w))
	if err == nil && f.Pointer != nil && copied != *f.Pointer {
		return diag.New(ContentMissing, "%w", lfs.ErrDamaged).In(f.Name).WithRemedy("run `git lfs fsck`, then `git lfs fetch --all`")
	}
	return err
}
