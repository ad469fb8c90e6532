package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Entry is a file of a snapshot. One that Git stores has an ID; one on disk has
// a Size and a ModTime instead.
type Entry struct {
	Path    string // from the root, with forward slashes
	ID      string
	Size    int64
	ModTime time.Time
}

// Stamp changes whenever the file's content does, so it can key a cache.
func (e Entry) Stamp() string {
	if e.ID != "" {
		return e.ID
	}
	return strconv.FormatInt(e.Size, 36) + "@" + strconv.FormatInt(e.ModTime.UnixNano(), 36)
}

// Snapshot is a set of regular files. Symbolic links and submodules are left out.
type Snapshot struct {
	*Source
	// Name is "work tree", "index", or the revision as it was given.
	Name string
	// Root is the folder that holds the files, or "" when Git does.
	Root string

	list func() ([]Entry, error)
	// find looks up one path, which is cheaper than a list while few are asked for.
	find    func(path string) (Entry, error)
	lookups atomic.Int32
	label   string
}

const lookupsBeforeListing = 4

// Revision is the files of a commit or a tree.
func (s *Source) Revision(rev string) (*Snapshot, error) {
	repo, err := s.repo()
	if err != nil {
		return nil, err
	}
	tree, err := repo.Tree(rev)
	if err != nil {
		return nil, err
	}
	return s.stored(rev, rev+":", func(paths ...string) ([]git.Entry, error) { return repo.ListTree(tree, paths...) }), nil
}

// At is Revision, or for "" the work tree.
func (s *Source) At(rev string) (*Snapshot, error) {
	if rev == "" {
		return s.WorkTree()
	}
	return s.Revision(rev)
}

// Index is what is staged. For a conflicted path it has our side.
func (s *Source) Index() (*Snapshot, error) {
	repo, err := s.repo()
	if err != nil {
		return nil, err
	}
	return s.stored("index", "", func(paths ...string) ([]git.Entry, error) {
		if len(paths) == 0 {
			return repo.ListIndex()
		}
		return repo.ListIndex(git.Literal(paths[0]))
	}), nil
}

func (s *Source) stored(name, label string, list func(paths ...string) ([]git.Entry, error)) *Snapshot {
	entries := func(paths ...string) ([]Entry, error) {
		listed, err := list(paths...)
		kept := make([]Entry, 0, len(listed))
		for _, e := range listed {
			if e.Mode.Regular() && (e.Stage == git.Merged || e.Stage == git.Ours) {
				kept = append(kept, Entry{Path: e.Path, ID: e.ID})
			}
		}
		return kept, err
	}
	snap := &Snapshot{Source: s, Name: name, label: label}
	snap.list = sync.OnceValues(func() ([]Entry, error) {
		snap.lookups.Store(lookupsBeforeListing)
		return entries()
	})
	snap.find = func(path string) (Entry, error) {
		if snap.lookups.Load() >= lookupsBeforeListing {
			return search(path, snap.list)
		}
		snap.lookups.Add(1)
		return search(path, func() ([]Entry, error) { return entries(path) })
	}
	return snap
}

func search(path string, list func() ([]Entry, error)) (Entry, error) {
	entries, err := list()
	if err != nil {
		return Entry{}, err
	}
	i, found := slices.BinarySearchFunc(entries, path, func(e Entry, path string) int { return strings.Compare(e.Path, path) })
	if !found {
		return Entry{}, fs.ErrNotExist
	}
	return entries[i], nil
}

// List returns every file, sorted by path. The slice is shared: do not change it.
func (s *Snapshot) List() ([]Entry, error) { return s.list() }

// Packages returns the entries that are Unreal packages.
func (s *Snapshot) Packages() ([]Entry, error) {
	entries, err := s.list()
	return slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !project.IsPackage(e.Path) }), err
}

// Stat returns the entry at path.
func (s *Snapshot) Stat(path string) (Entry, error) {
	if !filepath.IsLocal(path) {
		return Entry{}, diag.New(git.OutsideWorkTree, "is outside the repository").In(path)
	}
	e, err := s.find(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Entry{}, diag.New(diag.FileNotFound, "%w", fs.ErrNotExist).In(s.label + path)
	}
	return e, err
}

// Open opens the file at path, through LFS.
func (s *Snapshot) Open(path string) (*File, error) {
	e, err := s.Stat(path)
	if err != nil {
		return nil, err
	}
	return s.OpenEntry(e)
}

// OpenEntry opens a listed file, through LFS.
func (s *Snapshot) OpenEntry(e Entry) (*File, error) { return s.follow(s.OpenRaw(e)) }

// OpenRaw opens a listed file as it is stored, following no pointer.
func (s *Snapshot) OpenRaw(e Entry) (*File, error) {
	if e.ID != "" {
		return s.openRawBlob(e.ID, s.label+e.Path, e.Path)
	}
	disk, err := os.Open(filepath.Join(s.Root, filepath.FromSlash(e.Path)))
	if err != nil {
		return nil, diag.From(err).In(e.Path)
	}
	return fromDisk(e.Path, disk)
}

// ReadText reads the file at path as text that a person saved.
func (s *Snapshot) ReadText(path string) (string, error) { return Once((*File).Text)(s.Open(path)) }
