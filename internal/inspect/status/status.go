// Package status tells what has changed in each package since the last commit, and
// restores those that were only resaved.
package status

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/internal/view/report"
	"github.com/git-nuif/git-nuif/lfs"
	"github.com/git-nuif/git-nuif/merge"
)

// Status is the changed packages of a work tree, in order of path.
type Status struct {
	Packages []*Package `json:"packages"`
	// Unread are the submodules in which packages may have changed too.
	Unread []*diag.Error `json:"unread,omitempty"`
	// Locks are those on the other files. They are there only when asked for.
	Locks []lfs.Lock `json:"locks,omitempty"`
	// LocksProblem says why the server could not be asked.
	LocksProblem *diag.Error `json:"locksProblem,omitempty"`
}

// Package is one changed package. Its summary compares HEAD with the file on disk.
type Package struct {
	history.Change
	// Code is the two letters of `git status --short`.
	Code string `json:"code"`
	// Restorable means that going back to HEAD's bytes loses nobody's work.
	Restorable bool      `json:"restorable"`
	Restored   bool      `json:"restored,omitempty"`
	Lock       *lfs.Lock `json:"lock,omitempty"`

	state git.FileState
}

// Read compares the packages that match the pathspecs, or all, with HEAD.
func Read(r *history.Reader, pathspecs ...string) (*Status, error) {
	lister := r.Repo.Recursively()
	states, err := lister.SinceCommit(pathspecs...)
	if err != nil {
		return nil, err
	}
	states = slices.DeleteFunc(states, func(s git.FileState) bool { return !project.IsPackage(s.Path) })
	changes := make([]git.Change, len(states))
	for i, s := range states {
		changes[i] = git.Change{Old: s.Head, New: s.Work}
		r.Expect(s.Head)
	}
	origins := moved.NewDetector(r.Source, r.Schema).Among(changes)
	s := &Status{Packages: []*Package{}, Unread: lister.Unread()}
	for p := range pipeline.InOrder(slices.Values(states), nil, func(s git.FileState) *Package { return examine(r, s, origins[s.Path]) }) {
		if p != nil {
			s.Packages = append(s.Packages, p)
		}
	}
	return s, nil
}

// examine returns nil for a file of which only the time has changed.
func examine(r *history.Reader, s git.FileState, origin git.Entry) *Package {
	if s.Work.Path != "" && s.Work.ID == "" && s.Index.ID != "" {
		disk, staged := r.Hold(s.Work), r.Hold(s.Index)
		defer disk.Release()
		defer staged.Release()
		if disk.Matches(staged) {
			s.Work = s.Index
		}
	}
	p := &Package{Code: code(s), state: s}
	if p.Code == "  " {
		return nil
	}
	latest := s.Work
	if latest.Path == "" && s.Head.Path == "" {
		// It was staged as new, and then deleted.
		latest = s.Index
	}
	pair := r.Compare(r.Hold(cmp.Or(origin, s.Head)), r.Hold(latest))
	defer pair.Release()
	p.Change = pair.Describe(false)
	p.Path = s.Path
	if s.Conflicted {
		p.Summary = "in conflict; see `git nuif conflicts`"
		return p
	}
	if s.Committed {
		p.Summary += "; changed by a commit in the submodule"
	} else if p.Outcome == report.FileResaved && p.OldPath == "" {
		judgeResave(r, p)
	}
	return p
}

// judgeResave keeps a resave that somebody meant, or that hides staged work.
func judgeResave(r *history.Reader, p *Package) {
	// The first save after a merge is the one that compiles it.
	if header := r.Header(p.state.Head); header != nil && merge.AwaitsEditor(header) {
		p.Summary += "; the first save since a merge, so commit it"
		return
	}
	p.Restorable = p.Engine == ""
	if s := p.state; s.Index.ID != s.Head.ID && s.Index != s.Work {
		staged := r.Compare(r.Hold(s.Head), r.Hold(s.Index))
		defer staged.Release()
		if c := staged.Describe(false); c.Outcome != report.FileResaved || c.Engine != "" {
			p.Restorable, p.Outcome, p.Summary = false, report.FileChanged, "staged: "+c.Summary+"; on disk: as in HEAD"
		}
	}
}

func code(s git.FileState) string {
	letter := func(from, to git.Entry) string {
		switch {
		case from == to:
			return " "
		case from.Path == "":
			return "A"
		case to.Path == "":
			return "D"
		}
		return "M"
	}
	switch {
	case s.Conflicted:
		return "UU"
	case s.Index.Path == "" && s.Work.Path != "":
		if s.Head.Path != "" {
			return "D?"
		}
		return "??"
	}
	return letter(s.Head, s.Index) + letter(s.Index, s.Work)
}

// AskLocks adds who holds which file, by asking the LFS server.
func (s *Status) AskLocks(repo *git.Repo) {
	store, err := lfs.OpenStore(repo)
	var locks []lfs.Lock
	if err == nil {
		locks, err = store.Locks()
	}
	if err != nil {
		s.LocksProblem = diag.From(err)
	}
	slices.SortFunc(locks, func(a, b lfs.Lock) int { return cmp.Compare(a.Path, b.Path) })
	for _, lock := range locks {
		at, changed := slices.BinarySearchFunc(s.Packages, lock.Path, func(p *Package, path string) int { return cmp.Compare(p.Path, path) })
		if changed {
			s.Packages[at].Lock = &lock
		} else {
			s.Locks = append(s.Locks, lock)
		}
	}
}
