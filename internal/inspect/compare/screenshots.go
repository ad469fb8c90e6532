package compare

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/graphdiff"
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
	changes, err := repo.Recursively().Changes(sides)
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
	s.Others = slices.DeleteFunc(s.Others, func(c git.Change) bool {
		if !isImage(c) || (c.Old.Path == "" || c.New.Path == "") && !configured.Match(c.Path()) && !strings.Contains(strings.ToLower(c.Path()), "screenshot") {
			return false
		}
		s.Screenshots = append(s.Screenshots, c)
		s.source.Expect(c.Old, c.New)
		return true
	})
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
func (s *Set) judge(c git.Change, p pair) (f *report.File, err error) {
	if p.old.unreadable() || p.now.unreadable() {
		return imageReport(c.Path(), p.old.about, p.now.about, nil), nil
	}
	result := screenshot.Pair{Name: c.Path(), Approved: s.locate(c.Old, false, p.old), Incoming: s.locate(c.New, true, p.now)}.
		Judge(screenshot.Options{KeepPassing: s.drawn})
	f = imageReport(c.Path(), p.old.about, p.now.about, &result)
	if s.drawn {
		f.Viewer, err = result.Viewer()
	} else {
		result.Delta = nil
		f.Screenshot, err = json.Marshal(result)
	}
	return f, err
}

// imageReport returns the report on an image. result is nil when a side has a Problem.
func imageReport(path string, old, now *report.Side, result *screenshot.Result) *report.File {
	f := report.Unread(path, old, now)
	f.Class = report.ClassImage
	switch {
	case result == nil:
	case result.Problem != nil:
		f.Summary += "; not shown: " + result.Problem.Error()
	case old == nil || now == nil:
		f.Summary += ", " + cmp.Or(result.Approved, result.Incoming).Size()
	default:
		f.Summary = result.Headline()
		for _, line := range result.Details() {
			f.Entries = append(f.Entries, &report.Entry{Status: graphdiff.Unchanged, Kind: report.KindNote, Title: line})
		}
	}
	return f
}
