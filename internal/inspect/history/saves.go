package history

import (
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Save is one commit's change of one package.
type Save struct {
	git.Commit
	git.Touch
}

// Saves tells which commit made each version of some packages.
type Saves struct {
	// All are in the walk's order, and leave out deletions.
	All []Save

	byVersion map[[2]string]int
}

// ReadSaves walks once. It looks at the files that match the pathspecs, or at all.
func ReadSaves(repo *git.Repo, walk git.Walk, pathspecs []string) (*Saves, error) {
	tree, err := repo.NewDiffTree(pathspecs...)
	if err != nil {
		return nil, err
	}
	defer tree.Close()
	s := &Saves{byVersion: map[[2]string]int{}}
	for c, err := range repo.Log(repo.Context(), walk) {
		if err != nil {
			return nil, err
		}
		touches, err := tree.Touches(c.ID)
		if err != nil {
			return nil, err
		}
		for _, t := range touches {
			if !project.IsPackage(t.New.Path) {
				continue
			}
			if _, known := s.Of(t.New); !known {
				s.byVersion[[2]string{t.New.Path, t.New.ID}] = len(s.All)
			}
			s.All = append(s.All, Save{c, t})
		}
	}
	return s, nil
}

// Of returns the newest save that made a version.
func (s *Saves) Of(version git.Entry) (Save, bool) {
	i, found := s.byVersion[[2]string{version.Path, version.ID}]
	if !found {
		return Save{}, false
	}
	return s.All[i], true
}

// LeadingTo returns the saves that a version grew from, the nearest first. A merge stands for the saves of its sides.
func (s *Saves) LeadingTo(version git.Entry) (saves []Save) {
	seen := map[string]bool{}
	for queue := []git.Entry{version}; len(queue) > 0; queue = queue[1:] {
		save, found := s.Of(queue[0])
		if !found || seen[save.ID] {
			continue
		}
		seen[save.ID], queue = true, append(queue, save.Olds...)
		if len(save.Olds) == 1 {
			saves = append(saves, save)
		}
	}
	return saves
}
