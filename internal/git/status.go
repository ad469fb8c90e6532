package git

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// FileState is one path in HEAD, the index and the work tree. An entry has no Path where the file is absent.
type FileState struct {
	Path        string
	Head, Index Entry
	// Work is the same as Index, or has no ID when the file on disk may differ.
	Work       Entry
	Conflicted bool
	// Committed marks a submodule's file that a commit there has changed, which the outer HEAD does not name yet.
	Committed bool
}

// WorkTreeChanges lists, in order of path, the files that are staged, untracked or
// perhaps modified. Unlike `git status` it runs no filter, which for Git LFS would store
// a copy of each changed file. So it also lists a file of which only the time has changed.
func (r *Repo) WorkTreeChanges(pathspecs ...string) ([]FileState, error) {
	var staged []Change
	var unstaged []byte
	var untracked []string
	var g errgroup.Group
	g.Go(func() (err error) {
		staged, err = r.Changes(Comparison{Staged: true, Pathspecs: pathspecs})
		return err
	})
	g.Go(func() (err error) {
		args := []string{"diff-files", "--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules", "--ours", "--"}
		unstaged, err = capture(r.userCommand(append(args, pathspecs...)...))
		return err
	})
	g.Go(func() (err error) {
		untracked, err = r.ListUntracked(pathspecs...)
		return err
	})
	if err := g.Wait(); err != nil {
		return nil, err
	}
	states := map[string]FileState{}
	for _, c := range staged {
		states[c.Path()] = FileState{Path: c.Path(), Head: c.Old, Index: c.New, Work: c.New, Conflicted: c.Status == 'U'}
	}
	for _, c := range parseChanges(splitFields(unstaged)) {
		s, isStaged := states[c.Path()]
		if !isStaged {
			s = FileState{Path: c.Path(), Head: c.Old, Index: c.Old}
		}
		s.Work = c.New
		s.Work.ID = ""
		states[s.Path] = s
	}
	for _, path := range untracked {
		s := states[path]
		s.Path, s.Work = path, Entry{Path: path}
		states[path] = s
	}
	list := make([]FileState, 0, len(states))
	for _, s := range states {
		list = append(list, s)
	}
	slices.SortFunc(list, func(a, b FileState) int { return strings.Compare(a.Path, b.Path) })
	return list, nil
}

// Shallow reports whether the clone's history is cut off.
func (r *Repo) Shallow() bool {
	_, err := os.Stat(filepath.Join(r.CommonDir, "shallow"))
	return err == nil
}

// Committed reports whether the work tree's file at a path, or its absence, is what HEAD has in the repository that holds it.
func (r *Repo) Committed(path string) bool {
	r, path = r.Holding(path)
	entries, err := r.ListTree("HEAD", path)
	if _, absent := os.Lstat(r.Abs(path)); err != nil || absent != nil || len(entries) == 0 {
		return err == nil && absent != nil && len(entries) == 0
	}
	return r.run("diff", "--quiet", "--no-ext-diff", "--no-textconv", "HEAD", "--", Literal(path)) == nil
}

// Staged reports whether the work tree's file at a path, or its absence, is what the index has in the repository that holds it.
func (r *Repo) Staged(path string) bool {
	r, path = r.Holding(path)
	differing, err := r.ListUnstaged(Literal(path))
	return err == nil && len(differing) == 0 && !r.Ignores(path)
}
