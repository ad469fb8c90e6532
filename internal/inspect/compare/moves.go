package compare

import (
	"cmp"
	"path"
	"slices"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// mostGuesses bounds the pairs of removed and added packages whose objects are
// compared, as diff.renameLimit does in Git.
const mostGuesses = 40000

// pairMoves joins each package that left its path with the one that it became. A
// redirector that it left behind then counts as an added file.
func (s *Set) pairMoves() {
	var arrivals []git.Entry
	byName, byID, departures := map[string][]git.Entry{}, map[string][]git.Entry{}, 0
	for _, c := range s.Packages {
		if c.New.Path == "" {
			departures++
		} else if c.Old.Path == "" {
			byName[path.Base(c.New.Path)], byID[c.New.ID] = append(byName[path.Base(c.New.Path)], c.New), append(byID[c.New.ID], c.New)
			if !isExternal(c.New.Path) {
				arrivals = append(arrivals, c.New)
			}
		}
	}
	if len(byName) == 0 {
		return
	}
	headers, from := s.headers(), map[string]git.Entry{}
	for i := range s.Packages {
		c := &s.Packages[i]
		if c.Old.Path == "" || c.New.Path != "" && isExternal(c.New.Path) {
			continue
		}
		targets, isRedirector := moved.Targets(headers(c.New))
		if c.New.Path != "" && !isRedirector {
			continue
		}
		candidates := arrivals
		if !isRedirector && (isExternal(c.Old.Path) || departures*len(arrivals) > mostGuesses) {
			if candidates = byID[c.Old.ID]; len(candidates) == 0 {
				candidates = byName[path.Base(c.Old.Path)]
			}
		}
		if len(candidates) == 0 {
			continue
		}
		if to, _, found := (moved.Departure{Entry: c.Old, Targets: targets}).Find(candidates, headers); found && from[to.Path].Path == "" {
			from[to.Path], c.Old, c.Status = c.Old, git.Entry{}, 'A'
		}
	}
	s.Packages = slices.DeleteFunc(s.Packages, func(c git.Change) bool { return c.Path() == "" })
	for i, c := range s.Packages {
		if old, isMove := from[c.New.Path]; isMove {
			s.Packages[i].Old, s.Packages[i].Status = old, 'R'
		}
	}
	slices.SortStableFunc(s.Packages, func(a, b git.Change) int { return cmp.Compare(a.Path(), b.Path()) })
}

// isExternal reports whether a path is of one of a level's own files. They all
// look alike, and keep their names when the level moves.
func isExternal(path string) bool { return project.LevelOf(path) != "" }

func (s *Set) headers() moved.Headers {
	known := map[git.Entry]*codec.Header{{}: nil}
	return func(e git.Entry) *codec.Header {
		header, read := known[e]
		if !read {
			if file, err := s.Open(e, true); err == nil {
				header, _ = snapshot.ReadHeader(file)
				file.Close()
			}
			known[e] = header
		}
		return header
	}
}
