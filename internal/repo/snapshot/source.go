// Package snapshot reads the files of the work tree, the index or a revision
// through one API, following Git LFS pointers to their content.
//
//	source := snapshot.NewSource(repo, snapshot.Download)
//	head, err := source.Revision("HEAD")
//	file, err := head.Open("Content/Hero.uasset")
//
// An absent file is an error that matches fs.ErrNotExist, and absent LFS content
// one that matches lfs.ErrMissing. Everything here is safe for parallel use.
package snapshot

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/lfs"
)

// Codes of this package's errors.
const (
	ContentMissing diag.Code = "lfs.content-missing"
	BrokenPointer  diag.Code = "lfs.broken-pointer"
	TooLarge       diag.Code = "file.too-large"
)

// Network says whether reading may download what the clone lacks.
type Network bool

// The two policies.
const (
	Offline  Network = false
	Download Network = true
)

// MissingError is the cause of a ContentMissing diagnostic.
type MissingError struct {
	Pointer lfs.Pointer
	cause   error
}

func (e *MissingError) Error() string { return e.cause.Error() }
func (e *MissingError) Unwrap() error { return e.cause }

// Source opens a repository's content.
type Source struct {
	// Dir is the folder that the repository is looked for from.
	Dir string

	ctx       context.Context
	network   Network
	repo      func() (*git.Repo, error)
	store     func() (*lfs.Store, error)
	downloads downloads
	// peeked goes by the id of a blob.
	peeked pipeline.Memo[string, lfs.Pointer]
	// objects is nil until ReadInProcess.
	objects atomic.Pointer[objects]

	mu   sync.Mutex
	held map[git.Entry]*Version
	// others are the sources of the submodules and of the superproject.
	others map[*git.Repo]*Source
	// lister is the source whose listings led to this one, and which knows what is expected.
	lister *Source
}

// NewSource reads from repo.
func NewSource(repo *git.Repo, network Network) *Source {
	return LazySource(repo.Context(), cmp.Or(repo.Root, repo.GitDir), func() (*git.Repo, error) { return repo, nil }, network)
}

// LazySource reads from the repository that open finds from dir. It asks only when it
// meets a pointer or a revision, so plain files cost no process and need no repository.
func LazySource(ctx context.Context, dir string, open func() (*git.Repo, error), network Network) *Source {
	s := &Source{Dir: dir, ctx: ctx, network: network, repo: sync.OnceValues(open), held: map[git.Entry]*Version{}, others: map[*git.Repo]*Source{}}
	s.downloads.tried = map[lfs.Pointer]error{}
	s.store = sync.OnceValues(func() (*lfs.Store, error) {
		repo, err := s.repo()
		if err != nil {
			return nil, err
		}
		return lfs.OpenStore(repo)
	})
	return s
}

// ReadInProcess makes go-git read the blobs from now on. It first reads each
// pack's whole index, which pays off only for hundreds of blobs.
func (s *Source) ReadInProcess() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if repo, err := s.repo(); err == nil && s.objects.Load() == nil {
		s.objects.Store(newObjects(filepath.Join(repo.CommonDir, "objects")))
	}
}

// Close releases the files that the source holds open.
func (s *Source) Close() {
	if o := s.objects.Load(); o != nil {
		o.close()
	}
	for _, v := range s.held {
		v.close()
	}
}

// Context ends the source's Git commands.
func (s *Source) Context() context.Context { return s.ctx }

// Repo returns the repository.
func (s *Source) Repo() (*git.Repo, error) { return s.repo() }

// Store returns the repository's LFS objects.
func (s *Source) Store() (*lfs.Store, error) { return s.store() }

// OpenBlob opens a blob by its id, through LFS. Messages call it name.
func (s *Source) OpenBlob(id, name string) (*File, error) {
	return s.follow(s.openRawBlob(id, name, ""))
}

func (s *Source) follow(f *File, err error) (*File, error) {
	if err != nil {
		return nil, err
	}
	return s.Follow(f)
}

// openRawBlob reads a large blob from the work tree's file at path where that is the same,
// since Git can give only the whole of a blob. Git's own filters change a file's size.
func (s *Source) openRawBlob(id, name, path string) (*File, error) {
	repo, err := s.repo()
	if err != nil {
		return nil, err
	}
	f, err := s.readBlob(repo, id, name, path)
	if err == nil {
		f.home = func() *Source { return s.Of(repo.HomeOf(id)) }
	}
	return f, err
}

func (s *Source) readBlob(repo *git.Repo, id, name, path string) (*File, error) {
	if o := s.objects.Load(); o != nil {
		if data, found := o.blob(id); found {
			return FromBytes(name, data), nil
		}
	}
	read := repo.ReadLocalBlob
	if s.network == Download {
		read = repo.ReadBlob
	}
	var f *File
	err := read(id, func(blob git.Blob) (err error) {
		if blob.Size > maxInMemory {
			if path != "" && repo.Root != "" && repo.CheckedOut(path, id) {
				if f, err = OpenInside(repo, path); err == nil && f.Size() == blob.Size {
					f.Name = name
					return nil
				} else if err == nil {
					_ = f.Close()
				}
			}
			f, err = Spool(name, func(w io.Writer) error {
				_, err := io.CopyN(w, blob, blob.Size)
				return err
			})
			return err
		}
		data := make([]byte, blob.Size)
		_, err = io.ReadFull(blob, data)
		f = FromBytes(name, data)
		return err
	})
	if err != nil {
		return nil, diag.From(err).In(name)
	}
	return f, nil
}

// Follow takes over f. If f is an LFS pointer it returns the content behind it, otherwise f.
func (s *Source) Follow(f *File) (*File, error) {
	pointer, err := f.AsPointer()
	if errors.Is(err, lfs.ErrNotPointer) {
		return f, nil
	}
	_ = f.Close()
	switch {
	case errors.Is(err, lfs.ErrBrokenPointer):
		return nil, diag.New(BrokenPointer, "%w", err).In(f.Name).WithRemedy(takeFromCommit)
	case err != nil:
		return nil, err
	}
	return s.HomeOf(f).OpenPointer(pointer, f.Name)
}

// OpenPointer opens LFS content. Messages call it name.
func (s *Source) OpenPointer(pointer lfs.Pointer, name string) (*File, error) {
	missing := func(cause error) error {
		return diag.New(ContentMissing, "%w", &MissingError{Pointer: pointer, cause: cause}).In(name).
			WithRemedy("download object %.12s with `git lfs fetch --all`", pointer.OID)
	}
	store, err := s.store()
	if git.Absent(err) {
		return nil, missing(lfs.ErrMissing)
	} else if err != nil {
		return nil, err
	}
	if !store.Has(pointer) {
		s.Fetch(pointer)
	}
	if pointer.Extensions != "" && store.Has(pointer) {
		f, err := Spool(name, func(w io.Writer) error { return store.Smudge(w, pointer) })
		if err != nil {
			return nil, diag.New(ContentMissing, "%w", &MissingError{Pointer: pointer, cause: err}).In(name).
				WithRemedy("set up the LFS extensions that its pointer names; `git lfs ext list` shows yours")
		}
		f.Pointer = &lfs.Pointer{OID: pointer.FileOID(), Size: f.Size()}
		return f, nil
	}
	disk, err := store.Open(pointer)
	if errors.Is(err, lfs.ErrMissing) {
		return nil, missing(s.downloads.whyMissing(pointer))
	} else if err != nil {
		return nil, err
	}
	return &File{SectionReader: io.NewSectionReader(disk, 0, pointer.Size), Name: name, Pointer: &pointer, disk: disk}, nil
}
