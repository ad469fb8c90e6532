package web

import (
	"slices"
	"strconv"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
)

func (s *session) ready() []*entry {
	return slices.DeleteFunc(slices.Clone(s.packages), func(e *entry) bool { return !e.ready() })
}

// writeReady writes and stages, as one step, each package whose questions are all answered.
func (s *session) writeReady(seen string) error { return s.write(seen, s.ready(), resolve.KeepOut) }

// writeSaved resolves a package whose file was saved meanwhile, by that file or by the picks.
func (s *session) writeSaved(seen, file string, keep bool) error {
	e := s.entry(file)
	switch {
	case e == nil || e.standing != conflicted || !e.saved:
		return s.write(seen, nil, resolve.KeepOut)
	case keep:
		return s.write(seen, []*entry{e}, resolve.Keep)
	}
	return s.write(seen, []*entry{e}, resolve.Replace)
}

// write refuses unless the page that asks shows the present revision, so that only what a person has seen is written.
func (s *session) write(seen string, entries []*entry, saved resolve.Saved) error {
	if seen != strconv.Itoa(s.revision) {
		return diag.Refuse(outdated, "Nothing was written, because the picks or the files had changed in another tab or program. This is how they are now.")
	} else if len(entries) == 0 {
		return diag.Refuse(resolve.Undecided, "Nothing was written, because no package has all of its answers.")
	}
	subject := plaintext.Count(len(entries), "package")
	if len(entries) == 1 {
		subject = entries[0].Path
	}
	err := s.resolver.CommitEach(subject, func(write func(*resolve.Case, resolve.Saved) error) error {
		for _, e := range entries {
			if err := s.load(e); err != nil {
				return err
			}
			if err := write(e.Case, saved); diag.Is(err, resolve.EditedSince) {
				return diag.Refuse(resolve.EditedSince, "Nothing was written, because %s has just been saved.", e.title)
			} else if err != nil {
				return err
			}
			s.trim()
		}
		return nil
	})
	for _, e := range entries {
		if s.forget(e); err == nil {
			e.standing = written
		} else {
			e.stamp = ""
		}
	}
	if err != nil {
		return err
	}
	s.earlier = nil
	s.touch()
	s.finishIfDone()
	return nil
}
