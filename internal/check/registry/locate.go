package registry

import (
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// A File is a registry and where it lies.
type File struct {
	Path string `json:"path"` // from the repository's root
	*Registry
}

// Dir returns the folder that the registry governs, "" for the repository's root.
func (f *File) Dir() string { return project.DirOf(f.Path) }

// IsFile reports whether a path is that of a registry.
func IsFile(file string) bool { return path.Base(file) == FileName }

// A Set finds the registries of one tree. It reads each once, and is safe for parallel use.
type Set struct {
	read func(path string) (string, error)

	mu    sync.Mutex
	byDir map[string]located
}

type located struct {
	file *File
	err  error
}

// NewSet finds registries through read, whose error for an absent file matches fs.ErrNotExist.
func NewSet(read func(path string) (string, error)) *Set {
	return &Set{read: read, byDir: map[string]located{}}
}

// For returns the registry that governs a file, or nil if none does.
func (s *Set) For(file string) (*File, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	found := s.nearest(project.DirOf(file))
	return found.file, found.err
}

func (s *Set) nearest(dir string) located {
	found, ok := s.byDir[dir]
	if ok {
		return found
	}
	// No project lies among a level's actors, which fill thousands of folders.
	if i := strings.Index(dir, "/__External"); i >= 0 {
		return s.nearest(dir[:i])
	}
	file := path.Join(dir, FileName)
	switch text, err := s.read(file); {
	case err == nil:
		var r *Registry
		if r, found.err = Parse(file, text); found.err == nil {
			found.file = &File{file, r}
		}
	case !errors.Is(err, fs.ErrNotExist):
		found.err = err
	case dir != "":
		found = s.nearest(project.DirOf(dir))
	}
	s.byDir[dir] = found
	return found
}

func isBelow(file, dir string) bool { return dir == "" || strings.HasPrefix(file, dir+"/") }
