package check

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
)

// Staged is what the next commit would bring. Outside a merge it costs one git
// process until a check asks for more.
func Staged(repo *git.Repo, network snapshot.Network) (*Scope, error) {
	s := newScope(InIndex, "what is staged", repo, network)
	s.Parents = append([]string{"HEAD"}, repo.MergeHeads()...)
	return s, s.listChanges(func(parent string) git.Comparison {
		if parent == "HEAD" {
			// With no revision, Git also copes with a branch that has no commit yet.
			return git.Comparison{Staged: true}
		}
		return git.Comparison{Staged: true, Revisions: []string{parent}}
	})
}

// Range is what B brings over A, written "A..B" or "A...B". An absent end is HEAD.
func Range(repo *git.Repo, network snapshot.Network, spelling string) (*Scope, error) {
	from, to, ok := strings.Cut(strings.Replace(spelling, "...", "..", 1), "..")
	if !ok {
		return nil, diag.New(diag.Usage, "%q is not a range", spelling).WithRemedy("write it as main..HEAD")
	}
	ends := []string{from, to}
	for i, end := range ends {
		if end == "" {
			end = "HEAD"
		}
		var err error
		if ends[i], err = repo.Commit(end); err != nil {
			return nil, err
		}
	}
	return Pushed(repo, network, spelling, ends[1], ends[0])
}

// Pushed is what the commit tip brings over those already known. known are
// arguments of git rev-list: ids, "--remotes=origin", or "--all" on a server.
//
// The commits are judged together, as tip's tree, so a later commit can fix an
// earlier one. The parents are the newest known commits that they build on.
func Pushed(repo *git.Repo, network snapshot.Network, name, tip string, known ...string) (*Scope, error) {
	s := newScope(InCommits, name, repo, network)
	s.Tip = tip
	var err error
	switch s.Commits, s.Parents, err = repo.NewCommits(tip, known...); {
	case err != nil:
		return nil, err
	case len(s.Commits) == 0:
		return s, nil
	case len(s.Parents) == 0:
		return s, s.listAll()
	}
	return s, s.listChanges(func(parent string) git.Comparison { return git.Comparison{Revisions: []string{parent, tip}} })
}

// listChanges keeps what differs from every parent.
func (s *Scope) listChanges(against func(parent string) git.Comparison) error {
	var first []git.Change
	differs := map[string]int{}
	left := map[string]git.Entry{} // by blob: a path that a parent had it at, and that is now gone
	lister := s.Repo.Recursively()
	for i, parent := range s.Parents {
		changes, err := lister.Changes(against(parent))
		if err != nil {
			return err
		}
		if i == 0 {
			first = changes
		}
		for _, c := range changes {
			differs[c.Path()]++
			if _, taken := left[c.Old.ID]; c.Status == 'D' && !taken {
				left[c.Old.ID] = c.Old
			}
		}
	}
	for _, c := range first {
		switch {
		case differs[c.Path()] < len(s.Parents) || c.Status == 'U' || c.Old.ID == c.New.ID:
		case c.New.Mode.Regular():
			f := &File{Entry: snapshot.Entry{Path: c.New.Path, ID: c.New.ID}, Scope: s}
			if old, moved := left[c.New.ID]; moved {
				f.Old, f.Moved = snapshot.Entry{Path: old.Path, ID: old.ID}, true
			} else if c.Old.Mode.Regular() {
				f.Old = snapshot.Entry{Path: c.Old.Path, ID: c.Old.ID}
			}
			s.Files = append(s.Files, f)
		case c.Old.Mode.Regular():
			s.Removed = append(s.Removed, snapshot.Entry{Path: c.Old.Path, ID: c.Old.ID})
		}
	}
	s.Unread = lister.Unread()
	// diff.orderFile can change Git's order.
	slices.SortFunc(s.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return nil
}
