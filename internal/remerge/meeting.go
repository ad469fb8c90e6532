// Package remerge redoes a merge or a rebase that has been made, finds the edits
// that its result lacks, and brings them back.
//
// A side lost whatever merging it once more into the result would add. That
// holds however the result was made: by taking one file whole, by hand or by the driver.
package remerge

import (
	"cmp"
	"slices"

	"github.com/git-nuif/git-nuif/internal/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/snapshot"
)

// NoMerge is the code for a commit that is no merge.
const NoMerge diag.Code = "remerge.no-merge"

// Meeting is two lines of work that came together. All four are commits.
type Meeting struct {
	// Result is "" while the merge is under way.
	Result       string
	Ours, Theirs string
	// Base is set where it is not the sides' common ancestor, as in a cherry-pick.
	Base string
}

// OfCommit returns the meetings of a commit's first parent with each other parent.
func OfCommit(c git.Commit) []Meeting {
	var meetings []Meeting
	for _, theirs := range c.Parents[min(1, len(c.Parents)):] {
		meetings = append(meetings, Meeting{Result: c.ID, Ours: c.Parents[0], Theirs: theirs})
	}
	return meetings
}

// OfRebase returns the meeting of a rebase, in which Git calls the upstream "ours".
func OfRebase(p git.Pull) Meeting { return Meeting{Result: p.After, Ours: p.Onto, Theirs: p.Before} }

// UnderWay returns the merge, rebase, cherry-pick or revert that Git has stopped in.
func UnderWay(repo *git.Repo) (Meeting, bool) {
	if !repo.Stopped() {
		return Meeting{}, false
	}
	operation, incoming := repo.Incoming()
	head, err := repo.Commit("HEAD")
	m := Meeting{Ours: head, Theirs: incoming}
	switch operation {
	case git.Rebase, git.CherryPick:
		m.Base, err = repo.Commit(incoming + "^")
	case git.Revert:
		m.Base = incoming
		m.Theirs, err = repo.Commit(incoming + "^")
	case git.Merge, git.NoOperation:
	}
	return m, err == nil && operation != git.NoOperation
}

// At returns the meetings that a revision is the result of: as a merge, or as
// the end of a rebase that this clone made.
func At(repo *git.Repo, revision string) ([]Meeting, error) {
	c, err := repo.Describe(revision)
	if err != nil {
		return nil, err
	}
	if meetings := OfCommit(c); meetings != nil {
		return meetings, nil
	}
	for _, p := range repo.Pulls() {
		if p.After == c.ID && p.Onto != "" && p.Onto != c.ID {
			return []Meeting{OfRebase(p)}, nil
		}
	}
	return nil, diag.New(NoMerge, "%s is not a merge", revision).WithRemedy("find one with `git log --merges`")
}

// Latest returns the meeting under way, or else those of the last pull, or else those of HEAD.
func Latest(repo *git.Repo) []Meeting {
	if m, found := UnderWay(repo); found {
		return []Meeting{m}
	}
	if pulls := repo.Pulls(); len(pulls) > 0 && repo.IsAncestor(pulls[0].After, "HEAD") {
		if pulls[0].Onto != "" {
			return []Meeting{OfRebase(pulls[0])}
		}
		if meetings, err := At(repo, pulls[0].After); err == nil {
			return meetings
		}
	}
	meetings, _ := At(repo, "HEAD")
	return meetings
}

// Work is the packages that each side of a meeting changed, by path.
type Work struct {
	Ours, Theirs map[string]git.Change
	// otherBases are the common ancestors beside the one that the changes start from.
	otherBases []string
	// Base is that one, or "" for unrelated histories.
	Base string
}

// Work lists what the sides changed, among the paths that match the pathspecs.
func (m Meeting) Work(repo *git.Repo, pathspecs ...string) (Work, error) {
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
		if snapshot.IsPackage(c.Path()) && c.Old.ID != c.New.ID {
			packages[c.Path()] = c
		}
	}
	return packages, err
}

// Versions are those of one package that both sides changed. One that does not exist has no Path.
type Versions struct {
	Path               string
	Base, Ours, Theirs git.Entry
	// Kept is what the result has.
	Kept git.Entry
	// SeveralBases means that the sides' common ancestors have different versions.
	SeveralBases bool
}

// Contested returns the packages that both sides changed, and differently, in order
// of path. While the meeting is under way, what is kept is what is staged.
func (m Meeting) Contested(repo *git.Repo, pathspecs ...string) ([]Versions, error) {
	w, err := m.Work(repo, pathspecs...)
	if err != nil {
		return nil, err
	}
	var contested []Versions
	for path, ours := range w.Ours {
		if theirs, both := w.Theirs[path]; both && ours.New.ID != theirs.New.ID {
			contested = append(contested, Versions{Path: path, Base: ours.Old, Ours: ours.New, Theirs: theirs.New, Kept: ours.New})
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

func (m Meeting) withKept(repo *git.Repo, contested []Versions, pathspecs []string) ([]Versions, error) {
	comparison := git.Comparison{Revisions: []string{m.Ours, m.Result}, Pathspecs: pathspecs}
	if m.Result == "" {
		comparison = git.Comparison{Staged: true, Pathspecs: pathspecs}
	}
	changes, err := repo.Changes(comparison)
	for _, c := range changes {
		at, found := slices.BinarySearchFunc(contested, c.Path(), func(v Versions, path string) int { return cmp.Compare(v.Path, path) })
		if found && c.Status == 'U' {
			contested = slices.Delete(contested, at, at+1)
		} else if found {
			contested[at].Kept = c.New
		}
	}
	return contested, err
}

// Resolved returns the conflicts that have been resolved in the index since the last
// commit. Git remembers their stages, also where no operation leaves a trace, as after a stash.
func Resolved(repo *git.Repo, pathspecs ...string) ([]Versions, error) {
	stages, err := repo.ListResolved(pathspecs...)
	var resolved []Versions
	var paths []string
	for _, e := range stages {
		if !snapshot.IsPackage(e.Path) {
			continue
		}
		if len(paths) == 0 || paths[len(paths)-1] != e.Path {
			resolved, paths = append(resolved, Versions{Path: e.Path}), append(paths, e.Path)
		}
		v := &resolved[len(resolved)-1]
		*[...]*git.Entry{&v.Kept, &v.Base, &v.Ours, &v.Theirs}[e.Stage] = git.Entry{Path: e.Path, Mode: e.Mode, ID: e.ID}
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
	for i := range resolved {
		resolved[i].Kept = resolved[i].Ours
	}
	return Meeting{}.withKept(repo, resolved, nil)
}
