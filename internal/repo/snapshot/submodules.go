package snapshot

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Of returns the source of a repository that s leads to: its own, a submodule or its superproject.
func (s *Source) Of(other *git.Repo) *Source {
	if own, _ := s.repo(); own == other {
		return s
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.others[other] == nil {
		s.others[other] = NewSource(other, s.network)
		s.others[other].lister = s
	}
	return s.others[other]
}

// Holding returns the source whose LFS store has the content of a path from the root: a submodule's, or s.
func (s *Source) Holding(path string) *Source {
	repo, err := s.repo()
	if err == nil && filepath.IsAbs(path) {
		path, err = repo.Rel(path)
	}
	if err != nil {
		return s
	}
	holder, _ := repo.Holding(path)
	return s.Of(holder)
}

// HomeOf is Holding for a file that is open as it is stored.
func (s *Source) HomeOf(f *File) *Source {
	if f.home == nil {
		return s
	}
	return f.home()
}

func (s *Source) homeOfEntry(e git.Entry) *Source {
	if repo, err := s.repo(); err == nil && e.ID != "" {
		return s.Of(repo.HomeOf(e.ID))
	}
	return s.Holding(e.Path)
}

// atHome tells a file that was just opened from disk where it lies.
func (s *Source) atHome(path string) func(*File, error) (*File, error) {
	return func(f *File, err error) (*File, error) {
		if err == nil {
			f.home = func() *Source { return s.Holding(path) }
		}
		return f, err
	}
}

// openInSubmodule opens a REV:PATH that Git does not know, because the path leads into a submodule. It gives nil for any other.
func (s *Source) openInSubmodule(repo *git.Repo, arg string) (*File, error) {
	revisions, path, err := repo.SplitRevisionPath(arg)
	files, listErr := s.Index()
	if len(revisions) > 0 {
		files, listErr = s.Revision(revisions[0])
	}
	if err != nil || listErr != nil {
		return nil, nil
	}
	if e, err := search(path, files.list); err == nil {
		return s.openRawBlob(e.ID, arg, "")
	}
	for _, unread := range files.Unread() {
		if strings.HasPrefix(path, unread.File+"/") {
			return nil, unread
		}
	}
	return nil, nil
}

// An overlay is a submodule's snapshot, laid over its folder in the superproject.
type overlay struct {
	folder string
	files  *Snapshot
}

// entry returns the overlay's own entry for one of the whole.
func (o overlay) entry(e Entry) (_ Entry, inside bool) {
	e.Path, inside = strings.CutPrefix(e.Path, o.folder)
	return e, inside && o.files != nil
}

// Superproject returns the work tree of the repository that the snapshot's is a submodule of, or nil, and the submodule's
// folder there with a slash at its end. Outside a submodule it starts no process.
func (s *Snapshot) Superproject() (outer *Snapshot, folder string) {
	if s.Root != "" && !git.InsideAnother(s.Root) {
		return nil, ""
	}
	repo, err := s.repo()
	if err != nil {
		return nil, ""
	}
	if super, folder := repo.Superproject(); super != nil {
		outer, _ = s.Of(super).WorkTree()
		return outer, folder
	}
	return nil, ""
}

// InProject returns the snapshot within its project, and the folder that its paths gain there. For a submodule that holds
// a project's content or a plugin, that is the superproject's work tree with the snapshot in the submodule's place.
func (s *Snapshot) InProject() (whole *Snapshot, folder string) {
	outer, folder := s.Superproject()
	if outer == nil {
		return s, ""
	}
	own, err := s.list()
	if err != nil || slices.ContainsFunc(own, func(e Entry) bool { return project.IsProjectFile(e.Path) }) {
		return s, ""
	}
	whole = &Snapshot{Source: outer.Source, Name: s.Name, Root: outer.Root, overlay: overlay{folder, s}}
	whole.list = sync.OnceValues(func() ([]Entry, error) {
		entries, err := outer.list()
		entries = slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return strings.HasPrefix(e.Path, folder) })
		for _, e := range own {
			e.Path = folder + e.Path
			entries = append(entries, e)
		}
		return sorted(entries), err
	})
	whole.find = func(path string) (Entry, error) { return search(path, whole.list) }
	whole.unread = sync.OnceValue(outer.Unread)
	outermost, above := whole.InProject()
	return outermost, above + folder
}

// ProjectRepo returns the repository that has the project which repo is part of: the superproject of a
// submodule with no .uproject, and otherwise repo.
func ProjectRepo(repo *git.Repo) *git.Repo {
	outer, _ := repo.Superproject()
	if outer == nil {
		return repo
	}
	if own, err := repo.ListIndex(":(top,icase)*.uproject"); err != nil || len(own) > 0 {
		return repo
	}
	return ProjectRepo(outer)
}
