// Package stale finds the work of an editor that stayed open during a pull and then
// saved the copy that it had loaded, and merges what the pull brought back in.
package stale

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

const (
	// longestSession is how long an editor is taken to stay open. Taking back an older change is a decision.
	longestSession = 14 * 24 * time.Hour
	// mostArrivals bounds the earlier versions of one package that are decoded.
	mostArrivals = 20
	// mostCommits bounds the history that is read for a range.
	mostCommits = "--max-count=5000"
)

// Save is a version of a package that was made from an outdated copy.
type Save struct {
	Path string
	// Base is the copy that the editor held, Replaced is the version that it saved over,
	// and Saved is what it wrote. Replaced is absent for a package that a pull had deleted.
	Base, Replaced, Saved git.Entry
	// Lost sums up the oldest change that it takes back.
	Lost string
	// Commit made the save, and Victim that change. Both are zero for a save that is not committed.
	Commit, Victim git.Commit

	// arrived is the version that the change made.
	arrived git.Entry
}

// arrival is a change that came from someone else.
type arrival struct {
	git.Change
	by git.Commit
}

// suspect is a save, with the arrivals before it, the newest first.
type suspect struct {
	Save
	arrivals []arrival
}

// Uncommitted judges changes since HEAD by this clone's recent pulls, and always by the last one.
func Uncommitted(r *history.Reader, pulls []git.Pull, changes []git.Change) ([]Save, error) {
	var suspects []*suspect
	var paths []string
	byPath := map[string]*suspect{}
	for _, c := range changes {
		if project.IsPackage(c.New.Path) {
			s := &suspect{Save: Save{Path: c.New.Path, Replaced: c.Old, Saved: c.New}}
			suspects, paths, byPath[s.Path] = append(suspects, s), append(paths, s.Path), s
		}
	}
	if len(suspects) == 0 || len(pulls) == 0 {
		return nil, nil
	}
	tree, err := r.Repo.NewDiffTree(git.Narrow(paths)...)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	for i, pull := range pulls {
		if i > 0 && time.Since(time.Unix(pull.At, 0)) > longestSession {
			break
		}
		touches, err := tree.Between(pull.Before, pull.After)
		if err != nil {
			return nil, err
		}
		for _, t := range touches {
			c := t.Change()
			// A deletion counts only while this branch has it.
			if s := byPath[c.Path()]; s != nil && (c.Status != 'D' || s.Replaced.Path == "" && r.Repo.IsAncestor(pull.After, "HEAD")) {
				s.arrivals = append(s.arrivals, arrival{Change: c})
			}
		}
	}
	return judge(r, suspects), nil
}

// Committed judges commits of tip's history, where no reflog tells of pulls, by what other
// authors had committed shortly before. It leaves out a save whose loss tip has made good,
// and one that a commit's subject declares a revert. paths are the packages to look at; none means all.
func Committed(r *history.Reader, tip string, commits, paths []string) ([]Save, error) {
	if len(commits) == 0 {
		return nil, nil
	}
	oldest, err := r.Repo.Describe(commits[len(commits)-1])
	if err != nil {
		return nil, err
	}
	since := "--since=" + oldest.Date.Add(-longestSession).Format(time.RFC3339)
	saves, err := history.ReadSaves(r.Repo, git.Walk{Options: []string{since, mostCommits}, Revisions: []string{tip}}, git.Narrow(paths))
	if err != nil {
		return nil, err
	}
	judged := map[string]bool{}
	for _, id := range commits {
		judged[id] = true
	}
	var suspects []*suspect
	for _, save := range saves.All {
		if !judged[save.ID] || len(save.Olds) > 1 || isRevert(save.Commit) {
			continue
		}
		s := &suspect{Save: Save{Path: save.New.Path, Replaced: save.Olds[0], Saved: save.New, Commit: save.Commit}}
		for _, earlier := range saves.LeadingTo(s.Replaced) {
			if !strings.EqualFold(earlier.Email, save.Email) && save.Date.Sub(earlier.Date) <= longestSession {
				s.arrivals = append(s.arrivals, arrival{earlier.Change(), earlier.Commit})
			}
		}
		suspects = append(suspects, s)
	}
	return standing(r, judge(r, suspects), tip)
}

func isRevert(c git.Commit) bool { return strings.Contains(strings.ToLower(c.Subject), "revert") }

// standing keeps the saves that no later commit has repaired or declared to be meant.
func standing(r *history.Reader, saves []Save, tip string) (left []Save, err error) {
	for _, s := range saves {
		name, meant := strings.TrimSuffix(path.Base(s.Path), path.Ext(s.Path)), false
		for c, err := range r.Repo.Log(r.Context(), git.Walk{Revisions: []string{tip, "^" + s.Commit.ID}}) {
			if err != nil {
				return nil, err
			}
			meant = meant || isRevert(c) && strings.Contains(c.Subject, name)
		}
		today, err := r.Repo.ListTree(tip, s.Path)
		if err != nil {
			return nil, err
		}
		if !meant && len(today) == 1 && fateOf(r, s.Base, s.arrived, today[0]).reversed() {
			left = append(left, s)
		}
	}
	return left, nil
}

func judge(r *history.Reader, suspects []*suspect) (saves []Save) {
	suspects = slices.DeleteFunc(suspects, func(s *suspect) bool { return len(s.arrivals) == 0 })
	for s := range pipeline.InOrder(slices.Values(suspects), nil, func(s *suspect) *suspect { return s.findBase(r) }) {
		if s != nil {
			saves = append(saves, s.Save)
		}
	}
	return saves
}

// findBase looks for the oldest arrival that the save takes back, since the editor
// has missed all the later ones too. It returns nil if there is none.
func (s *suspect) findBase(r *history.Reader) *suspect {
	if s.Replaced.Path == "" {
		if last := s.arrivals[0]; last.Status == 'D' && !isNewAsset(r, last.Old, s.Saved) {
			s.Base, s.Lost = last.Old, "it deleted the package"
			return s
		}
		return nil
	}
	// Held throughout, so that each is decoded once.
	replaced, saved := r.Hold(s.Replaced), r.Hold(s.Saved)
	defer replaced.Release()
	defer saved.Release()
	var found *suspect
	for _, a := range s.arrivals[:min(len(s.arrivals), mostArrivals)] {
		if a.Status != 'M' {
			break
		}
		f := fateOf(r, a.Old, a.New, s.Saved)
		if f.kept > 0 && f.undone == 0 && a.by.ID == "" {
			// The copy has this pull, and so all before it. Commits may lie side by side.
			break
		}
		if f.reversed() && !fateOf(r, a.Old, a.New, s.Replaced).reversed() {
			s.Base, s.Lost, s.Victim, s.arrived, found = a.Old, f.summary, a.by, a.New, s
		}
	}
	return found
}

// isNewAsset reports whether a package is of another class than the deleted one whose path it takes.
func isNewAsset(r *history.Reader, deleted, saved git.Entry) bool {
	was, is := r.Header(deleted), r.Header(saved)
	return was == nil || is == nil || len(was.Assets) > 0 && len(is.Assets) > 0 && was.Assets[0].Class != is.Assets[0].Class
}
