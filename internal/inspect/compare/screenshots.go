package compare

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/screenshot"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// sidecars finds the files beside a repository's screenshots.
type sidecars struct {
	changed map[string]git.Change
	// now is the new side, which also has those that did not change.
	now *snapshot.Snapshot
}

// findScreenshots takes the changed images out of Others. An added or removed one
// has nothing to be compared with, so it counts only where screenshots are kept.
func (s *Set) findScreenshots(repo *git.Repo, sides git.Comparison) (err error) {
	isImage := func(c git.Change) bool {
		return screenshot.IsShot(c.Path()) && (c.Old.Mode == "" || c.Old.Mode.Regular()) && (c.New.Mode == "" || c.New.Mode.Regular())
	}
	if !slices.ContainsFunc(s.Others, isImage) {
		return nil
	}
	s.sidecars = &sidecars{changed: map[string]git.Change{}}
	switch {
	case sides.Staged:
		s.sidecars.now, err = s.source.Index()
	case s.NewName == "work tree":
		s.sidecars.now, err = s.source.WorkTree()
	default:
		s.sidecars.now, err = s.source.Revision(s.NewName)
	}
	if err != nil {
		return err
	}
	sides.Pathspecs = []string{":(top)*.json"}
	changes, err := repo.Changes(sides)
	if err != nil {
		return err
	}
	for _, c := range changes {
		s.sidecars.changed[c.Path()] = c
	}
	var configured config.Patterns
	if settings, err := config.Load(s.sidecars.now); err == nil && settings.Screenshots.Approved != "" {
		configured = append(configured, "./"+config.Pattern(settings.Screenshots.Approved))
	}
	var ids []string
	s.Others = slices.DeleteFunc(s.Others, func(c git.Change) bool {
		if !isImage(c) || (c.Old.Path == "" || c.New.Path == "") && !configured.Match(c.Path()) && !strings.Contains(strings.ToLower(c.Path()), "screenshot") {
			return false
		}
		s.Screenshots, ids = append(s.Screenshots, c), append(ids, c.Old.ID, c.New.ID)
		return true
	})
	s.source.Prefetch(ids...)
	return nil
}

// locate finds one side of a screenshot, which is already open.
func (s *Set) locate(e git.Entry, isNew bool, v version) screenshot.Location {
	return screenshot.Location{Path: e.Path, Open: func(name string) (*snapshot.File, error) {
		if name == e.Path {
			return v.file, nil
		}
		if s.sidecars == nil {
			return s.Open(git.Entry{Path: name}, isNew)
		}
		c, changed := s.sidecars.changed[name]
		switch {
		case !changed || isNew:
			return s.sidecars.now.Open(name)
		case c.Old.Path == "":
			return nil, fs.ErrNotExist
		}
		return s.Open(c.Old, false)
	}}
}

// judge compares an image as `screenshot compare` does, with the old side as ground truth.
func (s *Set) judge(c git.Change, p pair) *report.File {
	if p.old.unreadable() || p.now.unreadable() {
		return report.Screenshot(c.Path(), p.old.about, p.now.about, nil)
	}
	result := screenshot.Pair{Name: c.Path(), Approved: s.locate(c.Old, false, p.old), Incoming: s.locate(c.New, true, p.now)}.
		Judge(screenshot.Options{KeepPassing: s.drawn})
	if !s.drawn {
		result.Delta = nil
		for _, picture := range result.Pictures() {
			picture.Data = nil
		}
	}
	return report.Screenshot(c.Path(), p.old.about, p.now.about, &result)
}
