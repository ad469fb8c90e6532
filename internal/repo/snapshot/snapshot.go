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

// Snapshot is a set of regular files. It has those of submodules, and no symbolic links.
type Snapshot struct {
	*Source
	// Name is "work tree", "index", or the revision as it was given.
	Name string
	// Root is the folder that holds the files, or "" when Git does.
	Root string

	list func() ([]Entry, error)
	// unread is valid after list. It is nil where there is no repository.
	unread func() []*diag.Error
	// find looks up one path, which is cheaper than a list while few are asked for.
	find    func(path string) (Entry, error)
	lookups atomic.Int32
	label   string
	overlay overlay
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
	return s.stored(repo, rev, rev+":", func(all *git.Recursive) ([]git.Entry, error) { return all.ListTree(tree) },
		func(path string) ([]git.Entry, error) { return repo.ListTree(tree, path) }), nil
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
	return s.stored(repo, "index", "", (*git.Recursive).ListStaged, func(path string) ([]git.Entry, error) { return repo.ListIndex(git.Literal(path)) }), nil
}

// stored is the files that all lists. own looks for one path, and does not enter submodules.
func (s *Source) stored(repo *git.Repo, name, label string, all func(*git.Recursive) ([]git.Entry, error), own func(path string) ([]git.Entry, error)) *Snapshot {
	regular := func(listed []git.Entry, err error) ([]Entry, error) {
		kept := make([]Entry, 0, len(listed))
		for _, e := range listed {
			if e.Mode.Regular() && (e.Stage == git.Merged || e.Stage == git.Ours) {
				kept = append(kept, Entry{Path: e.Path, ID: e.ID})
			}
		}
		return kept, err
	}
	lister := repo.Recursively()
	snap := &Snapshot{Source: s, Name: name, label: label, unread: lister.Unread}
	snap.list = sync.OnceValues(func() ([]Entry, error) {
		snap.lookups.Store(lookupsBeforeListing)
		return regular(all(lister))
	})
	snap.find = func(path string) (Entry, error) {
		if holder, _ := repo.Holding(path); holder != repo || snap.lookups.Load() >= lookupsBeforeListing {
			return search(path, snap.list)
		}
		snap.lookups.Add(1)
		return search(path, func() ([]Entry, error) { return regular(own(path)) })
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

// Unread returns an error for each submodule whose files the snapshot lacks. Its File is the submodule's path.
func (s *Snapshot) Unread() []*diag.Error {
	if _, err := s.list(); err != nil || s.unread == nil {
		return nil
	}
	return s.unread()
}

// InUnread reports whether a path lies in a submodule whose files the snapshot lacks.
func (s *Snapshot) InUnread(path string) bool {
	return slices.ContainsFunc(s.Unread(), func(e *diag.Error) bool {
		return strings.HasPrefix(strings.ToLower(path)+"/", strings.ToLower(e.File)+"/")
	})
}

// Ignored reports whether a file is on disk, and not in the snapshot because Git ignores it.
func (s *Snapshot) Ignored(path string) bool {
	if s.Root == "" {
		return false
	}
	if _, err := findOnDisk(s.Root, path); err != nil {
		return false
	}
	repo, err := s.Repo()
	return err == nil && repo.Ignores(path)
}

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
	if inner, ok := s.overlay.entry(e); ok {
		return s.overlay.files.OpenRaw(inner)
	}
	if e.ID != "" {
		return s.openRawBlob(e.ID, s.label+e.Path, e.Path)
	}
	disk, err := os.Open(filepath.Join(s.Root, filepath.FromSlash(e.Path)))
	if err != nil {
		return nil, diag.From(err).In(e.Path)
	}
	return s.atHome(e.Path)(fromDisk(e.Path, disk))
}

// ReadText reads the file at path as text that a person saved.
func (s *Snapshot) ReadText(path string) (string, error) { return Once((*File).Text)(s.Open(path)) }
