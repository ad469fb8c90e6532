package history

import (
	"context"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// NoHistory is the code for a path that no commit has.
const NoHistory diag.Code = "history.no-such-package"

func (r *Reader) noHistory(file string) error {
	return diag.New(NoHistory, "is in none of these commits").In(r.Repo.Display(file)).WithRemedy("check the path and its letter case")
}

// pathSpan is the part of a package's history that it spent at one path.
type pathSpan struct {
	path      string
	revisions []string
	// folders are pathspecs. They count where there is no path, and none then means every package.
	folders []string
	// mostSteps ends the span early, unless it is 0.
	mostSteps int
}

// step is one commit of a span, with the package itself before any of its actors.
type step struct {
	git.Commit
	touches []git.Touch
}

// paths are the package's file and, for a level, the folders of its actors.
func (s pathSpan) paths() []string { return append(project.ActorFolders(s.path), s.path) }

func (s pathSpan) pathspecs() []string {
	if s.path == "" {
		return s.folders
	}
	specs := s.paths()
	for i := range specs {
		specs[i] = git.Literal(specs[i])
	}
	return specs
}

// covers leaves out the actors of a level that lies in a folder named like this one.
func (s pathSpan) covers(file string) bool {
	if s.path == "" {
		return project.IsPackage(file)
	}
	below := strings.TrimSuffix(s.path, path.Ext(s.path)) + "/"
	return file == s.path || project.IsPackage(file) && !strings.HasPrefix(project.LevelOf(file), below)
}

func (s pathSpan) step(c git.Commit, touches []git.Touch) step {
	touches = slices.DeleteFunc(touches, func(t git.Touch) bool { return !s.covers(pathOf(t)) })
	if at := slices.IndexFunc(touches, func(t git.Touch) bool { return pathOf(t) == s.path }); at > 0 {
		own := touches[at]
		touches = slices.Insert(slices.Delete(touches, at, at+1), 0, own)
	}
	return step{c, touches}
}

func pathOf(t git.Touch) string {
	for _, old := range t.Olds {
		if old.Path != "" {
			return old.Path
		}
	}
	return t.New.Path
}

// steps yields the commits that touched the span's files. An error comes last.
func (r *Reader) steps(ctx context.Context, s pathSpan, options ...string) iter.Seq2[step, error] {
	r.ReadInProcess()
	return func(yield func(step, error) bool) {
		diffTree, err := r.Repo.NewDiffTree(s.pathspecs()...)
		if err != nil {
			yield(step{}, err)
			return
		}
		defer diffTree.Close()
		steps := 0
		for c, err := range r.Repo.Log(ctx, git.Walk{Options: options, Revisions: s.revisions, Pathspecs: s.pathspecs()}) {
			var touches []git.Touch
			if err == nil {
				touches, err = diffTree.Touches(c.ID)
			}
			next := s.step(c, touches)
			if err == nil && len(next.touches) == 0 {
				continue
			}
			if steps++; !yield(next, err) || err != nil || steps == s.mostSteps {
				return
			}
		}
	}
}

// lookAhead is how many commits are listed before their turn, so that LFS objects come in batches.
const lookAhead = 32

// stepsAhead is steps with Git running ahead of the caller.
func (r *Reader) stepsAhead(ctx context.Context, s pathSpan, options ...string) iter.Seq2[step, error] {
	return func(yield func(step, error) bool) {
		ctx, cancel := context.WithCancel(ctx)
		listed := make(chan step, lookAhead)
		var failure error
		go func() {
			defer close(listed)
			for next, err := range r.steps(ctx, s, options...) {
				if failure = err; err != nil || ctx.Err() != nil {
					return
				}
				for _, t := range next.touches {
					r.Expect(t.New, t.Olds[0])
				}
				listed <- next
			}
		}()
		defer func() {
			cancel()
			for range listed {
				// The lister must get to its end, which ends Git.
				continue
			}
		}()
		for next := range listed {
			if !yield(next, nil) {
				return
			}
		}
		if failure != nil {
			yield(step{}, failure)
		}
	}
}

// arrivals are the files that the commit may have moved here: the package, and the actors that it added.
func (s step) arrivals(ofOne bool) []git.Entry {
	var arrivals []git.Entry
	for i, t := range s.touches {
		if t.New.Path != "" && (i == 0 && ofOne || t.Olds[0].Path == "") {
			arrivals = append(arrivals, t.New)
		}
	}
	return arrivals
}

// before is the span that leads up to a commit which moved the package from a path.
func (r *Reader) before(s pathSpan, c git.Commit, from string) (*pathSpan, error) {
	_, stops, err := r.Repo.Ends(s.revisions)
	return &pathSpan{path: from, revisions: append(stops, c.Parents...)}, err
}

// originsIn finds the origins of the packages that a commit put at the given entries.
func (r *Reader) originsIn(c git.Commit, arrivals []git.Entry) map[string]git.Entry {
	if len(c.Parents) == 0 {
		return nil
	}
	changes, err := r.Repo.Changes(git.Comparison{Revisions: []string{c.Parents[0], c.ID}})
	if err != nil {
		return nil
	}
	// The other arrivals take part, so that none of theirs is taken for one of these.
	arrivals = slices.Clone(arrivals)
	for _, change := range changes {
		if change.Status == 'A' && project.IsPackage(change.New.Path) && project.LevelOf(change.New.Path) == "" && !slices.Contains(arrivals, change.New) {
			arrivals = append(arrivals, change.New)
		}
	}
	return moved.NewDetector(r.Source, r.Schema).Origins(arrivals, changes)
}
