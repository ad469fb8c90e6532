// Package ancestry tells what the commits behind a merge know, and three versions of one
// file do not: what each side changed and moved, and which versions both once had.
//
// All of it is evidence that a merge can do without. So what Git cannot answer counts as
// no evidence, which leaves a conflict.
package ancestry

import (
	"iter"
	"slices"
	"sync"

	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// History is that of one merge, rebase, cherry-pick or revert. It asks Git only on
// demand, and is safe for parallel use.
type History struct {
	Repo   *git.Repo
	Source *snapshot.Source
	// Ours and Theirs are commits, or "" where Git does not name one.
	Ours, Theirs string
	// Bases are what the sides started from: none for unrelated histories, several after a criss-cross.
	Bases func() []string
	// Past means that the merge is replayed, so the work tree has no say in it.
	Past bool

	detector *moved.Detector
	files    pipeline.Memo[string, *snapshot.Snapshot]
	work     pipeline.Memo[git.Stage, *Work]
}

// Of returns the history of some sides.
func Of(repo *git.Repo, source *snapshot.Source, sides git.Sides) *History {
	return &History{
		Repo: repo, Source: source, Ours: sides.Ours, Theirs: sides.Theirs,
		Bases: sync.OnceValue(func() (bases []string) {
			if sides.Base != "" {
				return []string{sides.Base}
			} else if sides.Ours != "" && sides.Theirs != "" {
				bases, _ = repo.MergeBases(sides.Ours, sides.Theirs)
			}
			return bases
		}),
		detector: moved.NewDetector(source, schema.Default()),
	}
}

// Other returns the opposite side.
func Other(side git.Stage) git.Stage { return git.Ours + git.Theirs - side }

// Commit is a stage's commit, or "". Of several bases it is the first.
func (h *History) Commit(stage git.Stage) string {
	switch {
	case stage == git.Ours:
		return h.Ours
	case stage == git.Theirs:
		return h.Theirs
	case len(h.Bases()) > 0:
		return h.Bases()[0]
	}
	return ""
}

// Declarers are the revisions whose migrations the merge goes by, with "" for the work tree.
func (h *History) Declarers() []string {
	if h.Past {
		return []string{h.Theirs, h.Ours}
	}
	return []string{"", h.Theirs, h.Ours}
}

// Files returns the files of a commit, or nil.
func (h *History) Files(commit string) *snapshot.Snapshot {
	return h.files.Get(commit, func() (files *snapshot.Snapshot) {
		if commit != "" {
			files, _ = h.Source.Revision(commit)
		}
		return files
	})
}

// At returns a commit's version of a file. It has no Path if there is none.
func (h *History) At(commit, file string) git.Entry {
	if files := h.Files(commit); files != nil {
		if e, err := files.Stat(file); err == nil {
			return git.Entry{Path: file, ID: e.ID}
		}
	}
	return git.Entry{}
}

// Work is the packages that one side changed since the base.
type Work struct {
	// Changes are in order of path.
	Changes []git.Change
	// Added are the new packages.
	Added []git.Entry

	byPath map[string]git.Change
	// byStem holds the paths that the base has too, by the asset's name in lower case.
	byStem map[string][]string
	moves  pipeline.Memo[string, *Move]
	// actors holds the added external actors of each level by their names.
	actors pipeline.Memo[string, map[string][]git.Entry]
}

// Change returns what became of a path, if anything did.
func (w *Work) Change(file string) (git.Change, bool) {
	c, changed := w.byPath[file]
	return c, changed
}

// Work returns what a side changed.
func (h *History) Work(side git.Stage) *Work {
	return h.work.Get(side, func() *Work { return h.readWork(side) })
}

func (h *History) readWork(side git.Stage) *Work {
	w := &Work{byPath: map[string]git.Change{}, byStem: map[string][]string{}}
	if h.Commit(git.Base) == "" || h.Commit(side) == "" {
		return w
	}
	changes, _ := h.Repo.Changes(git.Comparison{Revisions: []string{h.Commit(git.Base), h.Commit(side)}})
	for _, c := range changes {
		if !project.IsPackage(c.Path()) || c.Old.ID == c.New.ID {
			continue
		}
		if w.Changes, w.byPath[c.Path()] = append(w.Changes, c), c; c.Old.Path == "" {
			w.Added = append(w.Added, c.New)
		} else {
			w.byStem[moved.Stem(c.Path())] = append(w.byStem[moved.Stem(c.Path())], c.Path())
		}
	}
	return w
}

// DeletedAndChanged counts the packages that one side deleted and the other changed. One
// that was moved as it is does not count, since Git follows that by itself.
func (h *History) DeletedAndChanged() (count int) {
	for _, side := range []git.Stage{git.Ours, git.Theirs} {
		movedAsItIs := MovedAsItIs(slices.Values(h.Work(side).Changes))
		for _, c := range h.Work(side).Changes {
			if c.New.Path == "" && !movedAsItIs(c) && h.Work(Other(side)).byPath[c.Path()].New.Path != "" {
				count++
			}
		}
	}
	return count
}

// MovedAsItIs returns a test for the deletions among a side's changes whose blob it added elsewhere.
func MovedAsItIs(changes iter.Seq[git.Change]) func(git.Change) bool {
	added := map[string]bool{}
	for c := range changes {
		if c.Old.Path == "" {
			added[c.New.ID] = true
		}
	}
	return func(c git.Change) bool { return c.New.Path == "" && added[c.Old.ID] }
}
