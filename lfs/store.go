package lfs

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/git-nuif/git-nuif/internal/git"
)

// The ways in which the store fails to have content.
var (
	ErrMissing = errors.New("LFS pointer, content missing")
	ErrDamaged = errors.New("the stored LFS object does not match its pointer")
)

// Store is a repository's local LFS objects. It is safe for parallel use.
type Store struct {
	repo *git.Repo
	dir  string
	// borrowed are the stores of the repositories that a clone made with
	// --shared or --reference takes objects from.
	borrowed []string
	// gitOptions point git-lfs at a store that is not the repository's own.
	gitOptions []string
	// extended means that Git LFS passes each file through other programs before storing it.
	extended bool
}

// Open finds the store of the repository around dir. The programs that it starts
// later are killed when ctx ends.
func Open(ctx context.Context, dir string) (*Store, error) {
	repo, err := git.Open(ctx, dir)
	if err != nil {
		return nil, err
	}
	return OpenStore(repo)
}

// OpenStore finds the store by the rule that `git lfs env` follows, without the
// cost of starting that program.
//
// Deprecated: for git-nuif's own use, as it takes an internal type. Use [Open].
func OpenStore(repo *git.Repo) (*Store, error) {
	config, err := repo.Config()
	if err != nil {
		return nil, err
	}
	dir := config["lfs.storage"]
	if dir == "" {
		dir = "lfs"
	}
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(repo.CommonDir, dir)
	}
	s := &Store{repo: repo, dir: dir}
	for key := range config {
		s.extended = s.extended || strings.HasPrefix(key, "lfs.extension.")
	}
	alternates, _ := os.ReadFile(filepath.Join(repo.CommonDir, "objects", "info", "alternates"))
	for line := range strings.Lines(string(alternates)) {
		if objects := strings.TrimSpace(line); filepath.IsAbs(objects) {
			s.borrowed = append(s.borrowed, filepath.Join(filepath.Dir(objects), "lfs"))
		}
	}
	return s, nil
}

// Dir is the folder of objects: LocalMediaDir in `git lfs env`.
func (s *Store) Dir() string { return filepath.Join(s.dir, "objects") }

func objectPath(dir, oid string) string {
	return filepath.Join(dir, "objects", oid[:2], oid[2:4], oid)
}

// find returns the path of the object, judged by its size alone.
func (s *Store) find(p Pointer) (string, bool) {
	if !ValidOID(p.OID) {
		return "", false
	}
	for _, dir := range append([]string{s.dir}, s.borrowed...) {
		path := objectPath(dir, p.OID)
		if info, err := os.Stat(path); err == nil && info.Size() == p.Size {
			return path, true
		}
	}
	return "", false
}

// Has reports whether the content is here.
func (s *Store) Has(p Pointer) bool {
	_, ok := s.find(p)
	return ok
}

// Open opens the content, or returns ErrMissing. It reads none of it; Verify does.
func (s *Store) Open(p Pointer) (*os.File, error) {
	path, ok := s.find(p)
	if !ok {
		return nil, ErrMissing
	}
	return os.Open(path)
}

// Verify returns ErrDamaged unless the stored content has the pointer's hash.
func (s *Store) Verify(p Pointer) error {
	f, err := s.Open(p)
	if err != nil {
		return err
	}
	defer f.Close()
	found, err := PointerTo(f)
	if err == nil && found.OID != p.OID {
		return fmt.Errorf("%w: %s", ErrDamaged, f.Name())
	}
	return err
}

// Smudge writes the file of a pointer that has extensions, by having Git LFS run them on the stored object.
func (s *Store) Smudge(w io.Writer, p Pointer) error {
	if !s.Has(p) {
		return ErrMissing
	}
	hash := sha256.New()
	if err := s.repo.LFSSmudge(s.gitOptions, p.Bytes(), io.MultiWriter(w, hash)); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != p.FileOID() {
		return ErrDamaged
	}
	return nil
}

// Put stores content and returns its pointer. The object is on disk when it returns.
//
// It stands in for `git lfs clean`, which cuts its input to 1,024 bytes when the
// work tree holds a pointer at the path that it is given.
func (s *Store) Put(content io.Reader) (Pointer, error) {
	p, err := s.put(content)
	if err != nil {
		return Pointer{}, fmt.Errorf("store LFS object: %w", err)
	}
	return p, nil
}

func (s *Store) put(content io.Reader) (Pointer, error) {
	if s.extended {
		// An extension may encrypt, so going round it could publish the content.
		return Pointer{}, errors.New("this repository uses Git LFS extensions, whose objects only `git add` can write")
	}
	tempDir := filepath.Join(s.dir, "tmp")
	if err := os.MkdirAll(tempDir, 0o777); err != nil {
		return Pointer{}, err
	}
	temp, err := os.OpenFile(filepath.Join(tempDir, "nuif-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return Pointer{}, err
	}
	defer os.Remove(temp.Name())
	p, err := PointerTo(io.TeeReader(content, temp))
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return Pointer{}, err
	}
	path := objectPath(s.dir, p.OID)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return Pointer{}, err
	}
	// Windows refuses to replace an object that is open, and a sound one needs no replacing.
	if err := os.Rename(temp.Name(), path); err != nil && s.Verify(p) != nil {
		return Pointer{}, err
	}
	return p, nil
}
