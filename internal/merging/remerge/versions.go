package remerge

import (
	"cmp"
	"maps"
	"slices"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/ancestry"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Work is the packages that each side of an event changed, by path.
type Work struct {
	Ours, Theirs map[string]git.Change
	// otherBases are the common ancestors beside the one that the changes start from.
	otherBases []string
	// Base is that one, or "" for unrelated histories.
	Base string
}

// Work lists what the sides changed, among the paths that match the pathspecs.
func (m MergeEvent) Work(repo *git.Repo, pathspecs ...string) (Work, error) {
	w := Work{Base: m.Base}
	if w.Base == "" {
		bases, err := repo.MergeBases(m.Ours, m.Theirs)
		if err != nil || len(bases) == 0 {
			return w, err
		}
		w.Base, w.otherBases = bases[0], bases[1:]
	}
	var err error
	if w.Ours, err = changedPackages(repo, w.Base, m.Ours, pathspecs); len(w.Ours) > 0 {
		w.Theirs, err = changedPackages(repo, w.Base, m.Theirs, pathspecs)
	}
	return w, err
}

func changedPackages(repo *git.Repo, from, to string, pathspecs []string) (map[string]git.Change, error) {
	if from == to {
		return nil, nil
	}
	changes, err := repo.Changes(git.Comparison{Revisions: []string{from, to}, Pathspecs: pathspecs})
	packages := map[string]git.Change{}
	for _, c := range changes {
		if project.IsPackage(c.Path()) && c.Old.ID != c.New.ID {
			packages[c.Path()] = c
		}
	}
	return packages, err
}

// Versions are those of one package that both sides changed. One that does not exist has no Path.
type Versions struct {
	git.Stages
	// Kept is what the result has. For a path that is still in conflict it has no ID, and is the file on disk.
	Kept git.Entry
	// SeveralBases means that the sides' common ancestors have different versions.
	SeveralBases bool

	// result is the event's commit, or "" for the index.
	result string
}

// keptAt is what the result has at another path.
func (v Versions) keptAt(h *ancestry.History, path string) git.Entry {
	if v.result != "" {
		return h.At(v.result, path)
	}
	if staged, _ := h.Repo.ListIndex(git.Literal(path)); len(staged) == 1 {
		return staged[0]
	}
	return git.Entry{}
}

// History returns what the commits of an event tell.
func (m MergeEvent) History(r *history.Reader) *ancestry.History {
	h := ancestry.Of(r.Repo, r.Source, m.Sides)
	h.Past = m.Result != ""
	return h
}

// Contested returns the packages that both sides changed, and differently, in order
// of path. While the event is under way, what is kept is what is staged.
func (m MergeEvent) Contested(repo *git.Repo, pathspecs ...string) ([]Versions, error) {
	w, err := m.Work(repo, pathspecs...)
	if err != nil {
		return nil, err
	}
	return m.contestedIn(repo, w, pathspecs)
}

func (m MergeEvent) contestedIn(repo *git.Repo, w Work, pathspecs []string) ([]Versions, error) {
	var contested []Versions
	// Git follows such a move by itself.
	oursMoved, theirsMoved := ancestry.MovedAsItIs(maps.Values(w.Ours)), ancestry.MovedAsItIs(maps.Values(w.Theirs))
	for path, ours := range w.Ours {
		if theirs, both := w.Theirs[path]; both && ours.New.ID != theirs.New.ID && !oursMoved(ours) && !theirsMoved(theirs) {
			contested = append(contested, Versions{Stages: git.Stages{Path: path, Base: ours.Old, Ours: ours.New, Theirs: theirs.New}, Kept: ours.New, result: m.Result})
		}
	}
	if len(contested) == 0 {
		return nil, nil
	}
	slices.SortFunc(contested, func(a, b Versions) int { return cmp.Compare(a.Path, b.Path) })
	for _, base := range w.otherBases {
		differing, err := changedPackages(repo, w.Base, base, pathspecs)
		if err != nil {
			return nil, err
		}
		for i := range contested {
			_, differs := differing[contested[i].Path]
			contested[i].SeveralBases = contested[i].SeveralBases || differs
		}
	}
	return m.withKept(repo, contested, pathspecs)
}

func (m MergeEvent) withKept(repo *git.Repo, contested []Versions, pathspecs []string) ([]Versions, error) {
	comparison := git.Comparison{Revisions: []string{m.Ours, m.Result}, Pathspecs: pathspecs}
	if m.Result == "" {
		comparison = git.Comparison{Staged: true, Pathspecs: pathspecs}
	}
	changes, err := repo.Changes(comparison)
	for _, c := range changes {
		at, found := slices.BinarySearchFunc(contested, c.Path(), func(v Versions, path string) int { return cmp.Compare(v.Path, path) })
		if found && c.Status == 'U' {
			contested[at].Kept = git.Entry{Path: c.Path()}
		} else if found {
			contested[at].Kept = c.New
		}
	}
	return contested, err
}

// InIndex returns the conflicts since the last commit. Git remembers the stages of those
// that are resolved, also where no operation leaves a trace, as after a stash or a squash.
func InIndex(repo *git.Repo, pathspecs ...string) ([]Versions, error) {
	stages, err := repo.ListResolved(pathspecs...)
	if err != nil {
		return nil, err
	}
	open, err := repo.ListUnmerged(pathspecs...)
	// The sort keeps a path's open stages after any that are remembered, so they replace those.
	stages = append(stages, open...)
	slices.SortStableFunc(stages, func(a, b git.Entry) int { return cmp.Compare(a.Path, b.Path) })
	var resolved []Versions
	for _, s := range git.GroupStages(stages) {
		if project.IsPackage(s.Path) {
			resolved = append(resolved, Versions{Stages: s, Kept: s.Ours})
		}
	}
	if len(resolved) == 0 {
		return nil, err
	}
	head, err := snapshot.NewSource(repo, snapshot.Offline).Revision("HEAD")
	if err != nil {
		return nil, err
	}
	// Git remembers them beyond the commit, after which HEAD has moved on from our side.
	resolved = slices.DeleteFunc(resolved, func(v Versions) bool { e, _ := head.Stat(v.Path); return e.ID != v.Ours.ID })
	return MergeEvent{}.withKept(repo, resolved, nil)
}
