package snapshot

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/lfs"
)

// maxInMemory is the most that a stream may hold before it goes to a temporary file.
const maxInMemory = 16 << 20

// File is open content: an io.ReaderAt with a Size. Close it after use.
type File struct {
	*io.SectionReader
	// Name is what messages call the file.
	Name string
	// Pointer is the LFS pointer that stood for the content, if one did.
	Pointer *lfs.Pointer

	disk      *os.File
	temporary bool
	// home finds the source whose LFS store is the file's. It is nil for a file of no repository.
	home func() *Source
}

// Close releases the content. Closing twice is harmless.
func (f *File) Close() error {
	disk := f.disk
	if disk == nil {
		return nil
	}
	f.disk = nil
	err := disk.Close()
	if f.temporary {
		_ = os.Remove(disk.Name())
	}
	return err
}

// Reader streams the content from its start. The limit tells io.Copy how small a buffer will do.
func (f *File) Reader() io.Reader {
	return io.LimitReader(io.NewSectionReader(f, 0, f.Size()), f.Size())
}

// Bytes reads the whole content, for files that are small by nature.
func (f *File) Bytes() ([]byte, error) {
	if f.Size() > 4*maxInMemory {
		return nil, diag.New(TooLarge, "is too large for a text file (%d bytes)", f.Size()).In(f.Name)
	}
	data := make([]byte, f.Size())
	_, err := io.ReadFull(f.Reader(), data)
	return data, err
}

// Text reads the whole content as text that a person saved.
func (f *File) Text() (string, error) {
	data, err := f.Bytes()
	if err != nil {
		return "", err
	}
	return plaintext.Decode(data)
}

// AsPointer parses the content itself as an LFS pointer.
func (f *File) AsPointer() (lfs.Pointer, error) {
	if f.Size() >= lfs.MaxPointerSize {
		return lfs.Pointer{}, lfs.ErrNotPointer
	}
	data, err := f.Bytes()
	if err != nil {
		return lfs.Pointer{}, err
	}
	return lfs.ParsePointer(data)
}

// FromBytes makes a File of content in memory.
func FromBytes(name string, data []byte) *File {
	return &File{SectionReader: io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))), Name: name}
}

// OpenPath opens a file of the file system as it is, following no pointer.
func OpenPath(name string) (*File, error) {
	disk, err := os.Open(name)
	if err != nil {
		return nil, diag.From(err)
	}
	return fromDisk(name, disk)
}

// OpenInside is OpenPath for a path from a work tree's root, which it does not trust.
func OpenInside(repo *git.Repo, path string) (*File, error) {
	name, err := repo.Inside(path)
	if err != nil {
		return nil, err
	}
	return OpenPath(name)
}

// fromDisk takes over an open file.
func fromDisk(name string, disk *os.File) (*File, error) {
	info, err := disk.Stat()
	if err == nil && info.Mode().IsRegular() {
		return &File{SectionReader: io.NewSectionReader(disk, 0, info.Size()), Name: name, disk: disk}, nil
	}
	defer disk.Close()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, diag.New(diag.FileAccess, "is a folder, not a file").In(name)
	case info.Mode()&fs.ModeDevice != 0 && project.IsPackage(name):
		// A committed link to a device that never ends would fill the disk.
		return nil, diag.New(diag.FileAccess, "is a device, not a file").In(name)
	default:
		return Spool(name, func(w io.Writer) error {
			_, err := io.Copy(w, disk)
			return err
		})
	}
}

// Spool makes a File of what write produces: in memory while it is small, then
// in a temporary file.
func Spool(name string, write func(io.Writer) error) (*File, error) {
	var s spool
	err := write(&s)
	if s.disk == nil {
		if err != nil {
			return nil, err
		}
		return FromBytes(name, s.memory), nil
	}
	f := &File{SectionReader: io.NewSectionReader(s.disk, 0, s.size), Name: name, disk: s.disk, temporary: true}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

type spool struct {
	memory []byte
	disk   *os.File
	size   int64
}

func (s *spool) Write(p []byte) (int, error) {
	s.size += int64(len(p))
	if s.size <= maxInMemory {
		s.memory = append(s.memory, p...)
		return len(p), nil
	}
	if s.disk == nil {
		var err error
		if s.disk, err = os.CreateTemp("", "git-nuif-"); err != nil {
			return 0, err
		}
		// Where the system allows it, a killed process then leaves nothing behind.
		_ = os.Remove(s.disk.Name())
		if _, err := s.disk.Write(s.memory); err != nil {
			return 0, err
		}
		s.memory = nil
	}
	return s.disk.Write(p)
}

// Once makes a reader take over the result of opening a file, and close it, as in
// Once(ReadHeader)(head.Open(path)).
func Once[T any](read func(*File) (T, error)) func(*File, error) (T, error) {
	return func(f *File, err error) (result T, _ error) {
		if err != nil {
			return result, err
		}
		defer f.Close()
		return read(f)
	}
}
