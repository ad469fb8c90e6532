package remerge

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/unmerged"
	"github.com/git-nuif/git-nuif/internal/repo/journal"
)

// Request says what to redo.
type Request struct {
	// Revision is one merge or a range. Without one it is the merge under way, or else the last.
	Revision string
	// All takes Revision, or HEAD, with its whole history.
	All       bool
	Pathspecs []string
	// Apply brings the lost edits back in the work tree.
	Apply bool
}

// IsRange reports whether the request is for many merges.
func (q Request) IsRange() bool { return q.All || strings.Contains(q.Revision, "..") }

// Result is the merges in which both sides changed a package, the newest first.
type Result struct {
	Merges []*Merge `json:"merges"`
	Totals Totals   `json:"totals"`
}

// Merge is one event, redone.
type Merge struct {
	// Commit is nil for the merge under way.
	*git.Commit
	Packages []*Package `json:"packages"`
	Ending   Ending     `json:"ending,omitempty"`
}

// Package is a closed case, with whose work each side was.
type Package struct {
	*Case
	OursIs   unmerged.Label `json:"oursIs"`
	TheirsIs unmerged.Label `json:"theirsIs"`
}

// Totals add up a result. Those after Packages count a package once for each merge.
type Totals struct {
	Merges int `json:"merges"`
	// Contested counts the merges in which both sides changed a package. AllClean of them
	// would have needed no person, and Unknown lack a version.
	Contested   int `json:"contested"`
	AllClean    int `json:"allClean"`
	Unknown     int `json:"unknown"`
	Packages    int `json:"packages"`
	Clean       int `json:"clean"`
	Conflicting int `json:"conflicts"`
	Refused     int `json:"refused"`
	Unreadable  int `json:"unreadable"`
	// OneSide counts the results that are one side's file, whole.
	OneSide int `json:"oneSide"`
	// Lossy counts the results that lack edits which conflicted with nothing, and LostEdits those edits.
	Lossy     int `json:"lossy"`
	LostEdits int `json:"lostEdits"`
}

func (t *Totals) add(m *Merge) {
	if t.Merges++; m.Ending == "" {
		return
	}
	for _, p := range m.Packages {
		*map[Verdict]*int{Clean: &t.Clean, Conflicting: &t.Conflicting, Refused: &t.Refused, Unreadable: &t.Unreadable}[p.Verdict]++
		if p.Kept == KeptOurs || p.Kept == KeptTheirs {
			t.OneSide++
		}
		if p.Recoverable() {
			t.Lossy++
			t.LostEdits += p.Ours.Edits + p.Theirs.Edits
		}
	}
	t.Packages += len(m.Packages)
	if t.Contested++; m.Ending == NoPerson {
		t.AllClean++
	} else if m.Ending == Unknown {
		t.Unknown++
	}
}

// Complete reports whether all that was lost is back, where that was asked for.
func (r *Result) Complete() bool {
	return !slices.ContainsFunc(r.Merges, func(m *Merge) bool {
		return slices.ContainsFunc(m.Packages, func(p *Package) bool {
			return p.Verdict == Unreadable || p.Ours.Final || p.Theirs.Final ||
				p.Applied != nil && (p.Applied.Problem != nil || len(p.Applied.Conflicts) > 0)
		})
	})
}

type runner struct {
	*history.Reader
	Request
	tx *journal.Transaction
}

// Run redoes the merges, and tells found of each in which both sides changed a package.
func Run(ctx context.Context, r *history.Reader, q Request, found func(*Merge) error) (*Result, error) {
	run := runner{Reader: r, Request: q}
	if q.Apply {
		var err error
		if run.tx, err = journal.BeginIn(r.Repo, strings.TrimSpace("remerge --apply "+q.Revision)); err != nil {
			return nil, err
		}
		defer run.tx.Close()
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	result := &Result{Merges: []*Merge{}}
	for done := range pipeline.InOrder(run.jobs(ctx), cancel, run.redo) {
		if done.err != nil {
			return nil, done.err
		}
		if result.Totals.add(done.merge); len(done.merge.Packages) > 0 {
			result.Merges = append(result.Merges, done.merge)
		}
		if len(done.merge.Packages) > 0 && !q.Apply {
			if err := found(done.merge); err != nil {
				return nil, err
			}
		}
	}
	if !q.Apply {
		return result, nil
	}
	// Nobody is told of a file as written before it is.
	err := run.tx.Commit()
	for _, m := range result.Merges {
		if err == nil {
			err = found(m)
		}
	}
	return result, err
}

type job struct {
	// events are several for an octopus, and none for a conflict that left no trace.
	events []MergeEvent
	merge  *Merge
	err    error
}

func (run runner) jobs(ctx context.Context) iter.Seq[job] {
	return func(yield func(job) bool) {
		if !run.IsRange() {
			yield(run.single())
			return
		}
		walk := git.Walk{Options: []string{"--merges"}, Revisions: []string{cmp.Or(run.Revision, "HEAD")}}
		for c, err := range run.Repo.Log(ctx, walk) {
			if !yield(job{OfCommit(c), &Merge{Commit: &c}, err}) {
				return
			}
		}
	}
}

func (run runner) single() job {
	j := job{merge: &Merge{}}
	if run.Revision == "" && !run.Repo.Stopped() {
		if resolved, _ := InIndex(run.Repo); len(resolved) > 0 && !IsPast(run.Repo, resolved[0]) {
			return j
		}
	}
	j.events, j.err = Choose(run.Repo, run.Revision)
	if j.err == nil && j.events[0].Result != "" {
		c, err := run.Repo.Describe(j.events[0].Result)
		j.merge.Commit, j.err = &c, err
	}
	return j
}

func (run runner) redo(j job) job {
	if j.err == nil && len(j.events) == 0 {
		j.err = run.redoResolved(j.merge)
	}
	for _, m := range j.events {
		if err := run.redoEvent(j.merge, m); err != nil {
			return job{err: err}
		}
	}
	return j
}

func (run runner) redoEvent(into *Merge, m MergeEvent) error {
	w, err := m.Work(run.Repo, run.Pathspecs...)
	if err != nil {
		return err
	}
	contested, err := m.contestedIn(run.Repo, w, run.Pathspecs)
	if err != nil {
		return err
	}
	before := len(into.Packages)
	if err := run.open(into, m, contested); err != nil {
		return err
	}
	into.Ending = into.Ending.and(run.ending(m, w, into.Packages[before:]))
	return nil
}

func (run runner) redoResolved(into *Merge) error {
	resolved, err := InIndex(run.Repo, run.Pathspecs...)
	if err != nil {
		return err
	}
	if err = run.open(into, MergeEvent{}, resolved); len(into.Packages) > 0 {
		into.Ending = endingOf(into.Packages)
	}
	return err
}

func (run runner) open(into *Merge, m MergeEvent, contested []Versions) error {
	for _, v := range contested {
		run.Expect(v.Base, v.Ours, v.Theirs, v.Kept)
	}
	h, label := m.History(run.Reader), Labels(run.Repo, contested)
	for _, v := range contested {
		p := &Package{Case: Open(run.Reader, h, v)}
		var err error
		if run.Apply {
			err = p.apply(run.tx, m.Result == "")
		}
		if p.Close(); err != nil {
			return err
		}
		if run.IsRange() {
			// Thousands of merges are kept to the end.
			p.Ours.Entries, p.Theirs.Entries = nil, nil
		}
		p.OursIs, p.TheirsIs = label(m.Ours, v.Path, p.Ours), label(m.Theirs, v.Path, p.Theirs)
		into.Packages = append(into.Packages, p)
	}
	return nil
}

// Labeller says whose work a side lost. That is empty for one that lost none.
type Labeller func(commit, path string, loss Loss) unmerged.Label

// Labels returns a Labeller that asks Git about all the packages at once.
func Labels(repo *git.Repo, contested []Versions) Labeller {
	paths, last := make([]string, len(contested)), map[string]map[string]git.Commit{}
	for i, v := range contested {
		paths[i] = v.Path
	}
	return func(commit, path string, loss Loss) (l unmerged.Label) {
		if commit == "" || loss.Edits == 0 {
			return l
		}
		if l.Branch = commit[:min(len(commit), 8)]; last[commit] == nil {
			last[commit] = repo.LastChanges(commit, paths...)
		}
		if c, found := last[commit][path]; found {
			l.Author, l.Date, l.Subject = c.Author, c.Day(), c.Subject
		}
		return l
	}
}
