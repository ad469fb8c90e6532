package team

import (
	"maps"
	"slices"
	"time"

	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// survey finds who has changed what, from commits and trees alone.
type survey struct {
	*history.Reader
	head     string
	since    time.Time
	packages map[string]*Package
	// uncommitted holds the work tree's entry of each package that differs from HEAD.
	uncommitted map[string]git.Entry
	report      *Report
}

// withActors adds the folders of each named level's external actors.
func withActors(repo *git.Repo, pathspecs []string) []string {
	all := slices.Clone(pathspecs)
	for _, pathspec := range pathspecs {
		if path, err := repo.Rel(pathspec); err == nil {
			for _, folder := range project.ActorFolders(path) {
				all = append(all, git.Literal(folder))
			}
		}
	}
	return all
}

func (s *survey) add(path string) *Package {
	if s.packages[path] == nil {
		s.packages[path] = &Package{Path: path, Others: []*Other{}}
	}
	return s.packages[path]
}

func (s *survey) recent() string { return "--since=" + s.since.Format(time.RFC3339) }

// findMine takes what is not committed, what is not pushed, and the user's own
// recent commits that the remote's default branch lacks.
func (s *survey) findMine(pathspecs []string) error {
	states, err := s.Repo.WorkTreeChanges(pathspecs...)
	if err != nil {
		return err
	}
	s.uncommitted = map[string]git.Entry{}
	for _, state := range states {
		if project.IsPackage(state.Path) && !s.same(state.Work, state.Head) {
			s.add(state.Path).Mine, s.uncommitted[state.Path] = true, state.Work
		}
	}
	settings, err := s.Repo.Config()
	if err != nil {
		return err
	}
	walks := [][]string{{"--not", "--remotes", "--not"}}
	if email := settings["user.email"]; email != "" {
		own := []string{s.recent(), "--fixed-strings", "--regexp-ignore-case", "--author=<" + email + ">"}
		walks = append(walks, slices.Concat(own, []string{"--not"}, s.defaultBranches(), []string{"--not"}))
	}
	tree, err := s.Repo.NewDiffTree(pathspecs...)
	if err != nil {
		return err
	}
	defer tree.Close()
	for _, options := range walks {
		for c, err := range s.Repo.Log(s.Context(), git.Walk{Options: append(options, "--no-merges"), Revisions: []string{s.head}}) {
			if err != nil {
				return err
			}
			touches, err := tree.Touches(c.ID)
			if err != nil {
				return err
			}
			for _, t := range touches {
				if path := t.Change().Path(); project.IsPackage(path) {
					s.add(path).Mine = true
				}
			}
		}
	}
	return nil
}

// defaultBranches returns the options of git log that name the remotes' default branches. A clone
// records which that is, but a repository that got its remote from `git remote add` may not.
func (s *survey) defaultBranches() []string {
	if _, err := s.Repo.Commit("refs/remotes/origin/HEAD"); err != nil {
		return []string{"--remotes=*/HEAD", "--remotes=*/main", "--remotes=*/master"}
	}
	return []string{"--remotes=*/HEAD"}
}

// same compares the user's version, which may be on disk, with one that Git stores. It downloads nothing.
func (s *survey) same(ours, stored git.Entry) bool {
	if ours.Path == "" || stored.Path == "" || ours.ID != "" {
		return ours.Path == stored.Path && ours.ID == stored.ID
	}
	disk, inGit := s.Hold(ours), s.Hold(stored)
	defer disk.Release()
	defer inGit.Release()
	return disk.Matches(inGit)
}

func (s *survey) findOthers(pathspecs []string) error {
	all, err := s.Repo.UnmergedBranches()
	if err != nil {
		return err
	}
	branches := slices.DeleteFunc(slices.Clone(all), func(b git.Branch) bool { return b.Date.Before(s.since) })
	s.report.Branches, s.report.Idle = len(branches), len(all)-len(branches)
	if len(branches) == 0 || !s.report.named && len(s.packages) == 0 {
		return nil
	}
	bases := make([][]string, len(branches))
	err = pipeline.Each(len(branches), 0, func(i int) (err error) {
		bases[i], err = s.Repo.MergeBases(s.head, branches[i].Commit)
		return err
	})
	if err != nil {
		return err
	}
	tree, err := s.Repo.NewDiffTree(pathspecs...)
	if err != nil {
		return err
	}
	defer tree.Close()
	for i, b := range branches {
		if len(bases[i]) == 0 {
			s.report.Branches, s.report.Unrelated = s.report.Branches-1, append(s.report.Unrelated, b.Name)
			continue
		}
		touches, err := tree.Between(bases[i][0], b.Commit)
		if err != nil {
			return err
		}
		for _, t := range touches {
			s.note(b, t.Change())
		}
	}
	return s.credit()
}

// note records a branch's change. Branches that have the same one share an entry.
func (s *survey) note(b git.Branch, c git.Change) {
	if !project.IsPackage(c.Path()) || c.Old.ID == c.New.ID || !s.report.named && s.packages[c.Path()] == nil {
		return
	}
	p := s.add(c.Path())
	at := slices.IndexFunc(p.Others, func(o *Other) bool { return o.base == c.Old && o.theirs == c.New })
	if at < 0 {
		at, p.Others = len(p.Others), append(p.Others, &Other{Authors: []string{}, base: c.Old, theirs: c.New, tip: b.Commit})
	}
	p.Others[at].Branches = append(p.Others[at].Branches, b.Name)
}

// credit finds the authors of each version, and drops the versions that HEAD has already had.
func (s *survey) credit() error {
	tips := map[string]bool{}
	var paths []string
	for path, p := range s.packages {
		for _, o := range p.Others {
			tips[o.tip] = true
		}
		if len(p.Others) > 0 {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return nil
	}
	pathspecs := git.Narrow(paths)
	theirs, err := history.ReadSaves(s.Repo, git.Walk{Revisions: append(slices.Sorted(maps.Keys(tips)), "^"+s.head), Pathspecs: pathspecs, Options: []string{"--full-history"}}, pathspecs)
	if err != nil {
		return err
	}
	ours, err := history.ReadSaves(s.Repo, git.Walk{Options: []string{s.recent()}, Revisions: []string{s.head}, Pathspecs: pathspecs}, pathspecs)
	if err != nil {
		return err
	}
	committed, err := s.Revision(s.head)
	if err != nil {
		return err
	}
	for _, path := range paths {
		p := s.packages[path]
		if e, err := committed.Stat(path); err == nil {
			p.ours = git.Entry{Path: path, ID: e.ID}
		}
		p.Others = slices.DeleteFunc(p.Others, func(o *Other) bool {
			// A branch that was squashed or rebased into this one stays on the remote.
			save, had := ours.Of(o.theirs)
			return o.theirs.ID == p.ours.ID || had && !s.Repo.IsAncestor(save.ID, o.tip)
		})
		if work, changed := s.uncommitted[path]; changed {
			p.ours = work
		}
		for _, o := range p.Others {
			if s.creditOne(o, path, theirs); s.same(p.ours, o.base) {
				o.Verdict = TheirsOnly
			}
		}
		slices.SortStableFunc(p.Others, func(a, b *Other) int { return b.Last.Date.Compare(a.Last.Date) })
		if len(p.Others) == 0 && !p.Mine {
			delete(s.packages, path)
		}
	}
	return nil
}

func (s *survey) creditOne(o *Other, path string, theirs *history.Saves) {
	var commits []git.Commit
	for _, save := range theirs.LeadingTo(o.theirs) {
		commits = append(commits, save.Commit)
	}
	if len(commits) == 0 {
		// A deletion, or a version that only a merge made.
		for c, err := range s.Repo.Log(s.Context(), git.Walk{Options: []string{"-1"}, Revisions: []string{o.tip}, Pathspecs: []string{git.Literal(path)}}) {
			if err == nil {
				commits = append(commits, c)
			}
		}
	}
	slices.SortStableFunc(commits, func(a, b git.Commit) int { return b.Date.Compare(a.Date) })
	for i, c := range commits {
		if i == 0 {
			o.Last = c
		}
		if !slices.Contains(o.Authors, c.Author) {
			o.Authors = append(o.Authors, c.Author)
		}
	}
}
