package web

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
)

// watched holds the stamps of what others can change while the page is open.
type watched struct{ indexFile, gitStamp, keptStamp string }

func stampOf(files ...string) (stamp string) {
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && !info.IsDir() {
			stamp += fmt.Sprint(info.Size(), info.ModTime().UnixNano())
		}
		stamp += ";"
	}
	return stamp
}

// refresh takes in what Git, the editor or another run has done. It starts no process unless a file has changed.
func (s *session) refresh() error {
	if s.ending != "" {
		return nil
	}
	defer s.trim()
	if err := s.refreshIndex(); err != nil || s.ending != "" {
		return err
	}
	if err := s.refreshKept(); err != nil {
		return err
	}
	for _, e := range s.packages {
		if e.standing != conflicted {
			continue
		}
		if err := s.checkSaved(e); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) refreshIndex() error {
	repo := s.resolver.Set.Repo
	stamp := stampOf(s.indexFile) + repo.StoppedAt().String()
	if stamp == s.gitStamp {
		return nil
	}
	entries, err := repo.ListUnmerged()
	if err != nil {
		return err
	}
	s.gitStamp = stamp
	unmerged := git.GroupStages(entries)
	left := func(e *entry) bool { return slices.Contains(unmerged, e.stages) }
	if !slices.ContainsFunc(s.packages, left) {
		// An abort resets the index first, and only then ends the merge.
		time.Sleep(300 * time.Millisecond)
	}
	if mergeUnderWay(repo) != s.merge {
		return s.endWithMerge()
	}
	for _, e := range s.packages {
		switch {
		case left(e) && e.standing != conflicted:
			s.resolver.Resolved = slices.DeleteFunc(s.resolver.Resolved, func(c *resolve.Case) bool { return c.Path == e.Path })
			s.forget(e)
			e.standing, e.stamp = conflicted, ""
			s.touch()
		case !left(e) && e.standing == conflicted:
			e.standing = resolvedElsewhere
			s.touch()
		}
	}
	s.finishIfDone()
	return nil
}

// forget closes a package, so that it is merged afresh.
func (s *session) forget(e *entry) {
	e.Close()
	s.open = slices.DeleteFunc(s.open, func(other *entry) bool { return other == e })
}

func (s *session) finishIfDone() {
	if !slices.ContainsFunc(s.packages, func(e *entry) bool { return e.standing == conflicted }) {
		s.finish(finished)
	}
}

func (s *session) endWithMerge() error {
	set, how := s.resolver.Set, aborted
	if head, _ := set.Repo.Resolve("HEAD"); head != set.Ours && set.Repo.IsAncestor(set.Ours, head) {
		how = overtaken
	}
	s.finish(how)
	// The file may hold the picks of a newer merge by now.
	if k, _, err := readKept(keptFile(set.Repo), s.merge); err != nil || len(k.Packages) == 0 {
		return err
	}
	return atomicfile.Remove(keptFile(set.Repo))
}

func (s *session) refreshKept() error {
	file := keptFile(s.resolver.Set.Repo)
	stamp := stampOf(file)
	if stamp == s.keptStamp {
		return nil
	}
	k, problem, err := readKept(file, s.merge)
	if err != nil {
		return err
	} else if problem != "" {
		// What is in memory is still good.
		return s.save()
	}
	s.kept, s.keptStamp = k, stamp
	for _, e := range s.packages {
		if e.standing == conflicted && !maps.Equal(k.of(e.stages), e.Choices()) {
			if err := s.load(e); err != nil {
				return err
			}
			s.trim()
			s.touch()
		}
	}
	return nil
}

// checkSaved notes whether someone has saved the package's file since the merge stopped.
func (s *session) checkSaved(e *entry) error {
	repo := s.resolver.Set.Repo
	stamp := stampOf(repo.Abs(e.Path), repo.Abs(e.MovedTo))
	if stamp == e.stamp {
		return nil
	}
	err := s.load(e)
	if err == nil && !s.resolver.Force {
		err = e.CheckWorkTree()
	}
	if err != nil && !diag.Is(err, resolve.EditedSince) {
		return err
	}
	// A second save is a change too: leave to replace the first does not cover it.
	if e.saved || err != nil {
		s.touch()
	}
	e.saved, e.stamp = err != nil, stamp
	return nil
}
