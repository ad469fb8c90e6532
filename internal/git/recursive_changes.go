package git

import (
	"cmp"
	"slices"
	"strings"
)

// Changes lists the files that differ. In a submodule those are the files that differ between the
// commits that the two sides name for it, or between the old side's and its work tree.
func (d *Recursive) Changes(c Comparison) ([]Change, error) {
	var moves []Change
	own := func() ([]Change, error) {
		changes, err := d.repo.changes(c, "dirty")
		all := changes
		if err == nil && d.repo.hidesSubmodules(c.Pathspecs) {
			all, err = d.repo.changes(Comparison{Revisions: c.Revisions, Staged: c.Staged}, "dirty")
		}
		for _, change := range all {
			if (isSubmodule(change.Old) || isSubmodule(change.New)) && change.Status != 'U' && d.repo.MayMatchBelow(change.Path(), c.Pathspecs) {
				moves = append(moves, change)
			}
		}
		changes = slices.DeleteFunc(changes, func(change Change) bool { return isSubmodule(change.Old) || isSubmodule(change.New) })
		for i := range changes {
			d.adopt(&changes[i].Old, &changes[i].New)
		}
		return changes, err
	}
	var changes, inner []Change
	var err error
	if !c.endsInWorkTree() {
		changes, err = own()
	} else {
		changes, err = live(d, c.Pathspecs, Change.Path, own, func(sub *Recursive, link Entry) ([]Change, error) {
			from := "HEAD"
			if i := slices.IndexFunc(moves, func(move Change) bool { return move.Path() == link.Path }); i >= 0 {
				from, moves = commitOf(moves[i].Old), slices.Delete(moves, i, i+1)
			}
			return sub.between(from)
		})
	}
	if err != nil {
		return nil, err
	}
	for _, move := range moves {
		commits := []string{commitOf(move.Old), commitOf(move.New)}
		inner = append(inner, enter(d, move.Path(), commits, func(sub *Recursive) ([]Change, error) { return sub.between(commits...) })...)
	}
	changes, err = combine(d.repo, changes, inner, c.Pathspecs, Change.Path)
	return joinHalves(changes), err
}

func (c Comparison) endsInWorkTree() bool {
	return !c.Staged && (len(c.Revisions) == 0 || len(c.Revisions) == 1 && !strings.Contains(c.Revisions[0], "..") && !strings.HasSuffix(c.Revisions[0], "^!"))
}

// commitOf is "" for a side that has no submodule.
func commitOf(e Entry) string {
	if isSubmodule(e) {
		return e.ID
	}
	return ""
}

// between compares two commits, or one with the work tree. "" has no files.
func (d *Recursive) between(commits ...string) ([]Change, error) {
	revisions := slices.Clone(commits)
	for i, id := range revisions {
		if id == "" {
			var err error
			if revisions[i], err = d.repo.EmptyTree(); err != nil {
				return nil, err
			}
		}
	}
	return d.Changes(Comparison{Revisions: revisions})
}

// joinHalves makes one change, or none, of a file that left a folder and came back in a submodule at that path, or the reverse.
func joinHalves(changes []Change) []Change {
	joined := changes[:0]
	for _, c := range changes {
		last := len(joined) - 1
		if last < 0 || joined[last].Path() != c.Path() {
			joined = append(joined, c)
			continue
		}
		joined[last] = Change{Status: 'M', Old: cmp.Or(joined[last].Old, c.Old), New: cmp.Or(joined[last].New, c.New)}
		if joined[last].Old.ID == joined[last].New.ID {
			joined = joined[:last]
		}
	}
	return joined
}

// WorkTreeChanges is that of each repository, against its own HEAD.
func (d *Recursive) WorkTreeChanges(pathspecs ...string) ([]FileState, error) {
	return d.states(pathspecs, func(sub *Recursive, _ Entry) ([]FileState, error) { return sub.WorkTreeChanges() })
}

// SinceCommit is WorkTreeChanges, and also has the files that commits in a submodule have changed since the one that HEAD names for it.
func (d *Recursive) SinceCommit(pathspecs ...string) ([]FileState, error) {
	return d.states(pathspecs, func(sub *Recursive, link Entry) ([]FileState, error) {
		states, err := sub.SinceCommit()
		if err != nil {
			return nil, err
		}
		// Either may be absent: the submodule is new, or has no commit yet.
		recorded, _ := d.repo.Resolve("HEAD:" + link.Path)
		head, _ := sub.repo.Commit("HEAD")
		if recorded == head {
			return states, nil
		}
		at := map[string]int{}
		for i, s := range states {
			at[s.Path] = i
		}
		for _, c := range enter(d, link.Path, []string{recorded}, func(sub *Recursive) ([]Change, error) { return sub.between(recorded, head) }) {
			s := FileState{Path: c.Path(), Head: c.Old, Index: c.Old, Work: c.New, Committed: true}
			if link.ID == head || c.Old.Path == "" {
				s.Index = c.New
			}
			if i, changedSince := at[s.Path]; changedSince {
				s.Work, s.Conflicted = states[i].Work, states[i].Conflicted
				states[i] = s
			} else {
				states = append(states, s)
			}
		}
		return states, nil
	})
}

func (d *Recursive) states(pathspecs []string, inside func(*Recursive, Entry) ([]FileState, error)) ([]FileState, error) {
	return live(d, pathspecs, func(s FileState) string { return s.Path }, func() ([]FileState, error) {
		states, err := d.repo.WorkTreeChanges(pathspecs...)
		for i := range states {
			s := &states[i]
			s.Path = d.folder + s.Path
			d.adopt(&s.Head, &s.Index, &s.Work)
		}
		return states, err
	}, inside)
}
