package history

import (
	"context"
	"iter"
	"slices"
	"strconv"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/pipeline"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/search"
	"github.com/git-nuif/git-nuif/internal/repo/enums"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Query chooses a package's history.
type Query struct {
	// Path is from the repository's root. With none, the history is that of the packages which
	// match Pathspecs, or of all.
	Path      string
	Pathspecs []string
	// Revisions are as `git log` takes them; none means HEAD.
	Revisions []string
	// Limit is the most entries wanted, or 0 for all.
	Limit int
	// InFull asks for each change, and not only a summary.
	InFull bool
	// AsCode shows graphs as hunks of code.
	AsCode bool
	Focus  Focus
	// Pickaxe, if set, keeps only the packages in whose text it finds a change.
	Pickaxe *search.Pickaxe
}

// Entry is what one commit did to a package and, for a level, to its actors. A merge
// is compared with its first parent.
type Entry struct {
	git.Commit
	Files []Change `json:"files"`
}

// task is one file of one commit.
type task struct {
	step
	git.Touch
	old, now *snapshot.Version
	// origins says where the commit's files were moved from.
	origins func() map[string]git.Entry
	last    bool
	err     error

	pair   Pair
	change *Change
}

type logger struct {
	*Reader
	Query
	yield func(Entry, error) bool
	// seen counts the commits looked at, and listed the entries.
	seen, listed int
	enums        *enums.Names
}

// Log yields a package's commits, the newest first, each as soon as it is known. It
// follows a redirector to its target, and a moved package to its old path. An error comes last.
func (r *Reader) Log(ctx context.Context, q Query) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		l := &logger{Reader: r, Query: q, yield: yield, enums: enums.In(r.Source, "")}
		l.Focus = slices.Clone(q.Focus)
		var err error
		for s := (&pathSpan{path: q.Path, revisions: q.Revisions, folders: q.Pathspecs}); s != nil && err == nil; {
			s, err = l.walk(ctx, *s)
		}
		if err == nil && l.seen == 0 && q.Path != "" {
			err = l.explainSilence(ctx)
		}
		if err != nil {
			yield(Entry{}, err)
		}
	}
}

// explainSilence tells a range in which nothing happened from a mistyped path.
func (l *logger) explainSilence(ctx context.Context) error {
	starts, stops, err := l.Repo.Ends(l.Revisions)
	if err == nil && len(stops) > 0 {
		for _, err := range l.steps(ctx, pathSpan{path: l.Path, revisions: starts}, "-1") {
			return err
		}
	}
	return l.noHistory(l.Path)
}

// walk lists a span, and returns the one to go on with.
func (l *logger) walk(ctx context.Context, s pathSpan) (*pathSpan, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var files []Change
	for t := range pipeline.InOrder(l.tasks(ctx, s), cancel, l.work) {
		if t.err != nil {
			return nil, t.err
		}
		if target := l.redirected(s, t); target != s.path {
			return &pathSpan{path: target, revisions: s.revisions}, nil
		}
		if len(l.Focus) > 0 && t.pair.Old != nil {
			t.change = l.narrowed(t)
			t.pair.Release()
		}
		if t.change != nil {
			report.Respell(t.change.Entries, l.enums.String)
			files = append(files, *t.change)
		}
		if !t.last {
			continue
		}
		if l.seen++; len(files) > 0 {
			if l.listed++; !l.yield(Entry{t.Commit, files}, nil) || l.listed == l.Limit {
				return nil, nil
			}
		}
		if from, wasMoved := t.origins()[s.path]; wasMoved {
			return l.before(s, t.Commit, from.Path)
		}
		files = nil
	}
	return nil, nil
}

// redirected returns where the newest version leads, if it is a redirector, and otherwise its own path.
func (l *logger) redirected(s pathSpan, t *task) string {
	if l.seen > 0 || s.path == "" || t.New.Path != s.path || s.path != l.Path {
		return s.path
	}
	if doc, _ := t.now.Document(); !moved.IsRedirector(doc) {
		return s.path
	}
	starts, _, err := l.Repo.Ends(s.revisions)
	if err != nil || len(starts) == 0 {
		return s.path
	}
	return moved.Destination(l.Source, starts[0], s.path)
}

func (l *logger) tasks(ctx context.Context, s pathSpan) iter.Seq[*task] {
	var options []string
	// Where each step is sure to be listed, none is needed beyond the limit.
	if l.Limit > 0 && len(l.Focus) == 0 && l.Pickaxe == nil && s.path != "" {
		if s.mostSteps = l.Limit - l.listed; len(s.paths()) == 1 {
			options = []string{"--max-count=" + strconv.Itoa(s.mostSteps)}
		}
	}
	return func(yield func(*task) bool) {
		// One commit's old version is mostly the next one's new version.
		kept := l.Hold(git.Entry{})
		defer func() { kept.Release() }()
		for st, err := range l.stepsAhead(ctx, s, options...) {
			if err != nil {
				yield(&task{err: err})
				return
			}
			origins := sync.OnceValue(func() map[string]git.Entry {
				if own := st.touches[0]; s.path == "" && l.mayMove(st) || s.path != "" && own.New.Path == s.path && l.isArrival(own) {
					return l.originsIn(st.Commit, st.arrivals(s.path != ""))
				}
				return nil
			})
			for i, touch := range st.touches {
				t := &task{step: st, Touch: touch, origins: origins, last: i == len(st.touches)-1, old: l.Hold(touch.Olds[0]), now: l.Hold(touch.New)}
				if pathOf(touch) == s.path {
					kept.Release()
					kept = l.Hold(touch.Olds[0])
				}
				if !yield(t) {
					return
				}
			}
		}
	}
}

func (l *logger) work(t *task) *task {
	if t.err != nil {
		return t
	}
	var decoding sync.WaitGroup
	if l.Pickaxe == nil {
		decoding.Go(func() { _, _ = t.now.Document() })
		_, _ = t.old.Document()
	}
	decoding.Wait()
	if from, wasMoved := t.origins()[t.New.Path]; wasMoved {
		t.old.Release()
		t.old = l.Hold(from)
	}
	if l.Path == "" && t.movedAway() || l.Pickaxe != nil && !l.Pickaxe.Finds(t.old.Entry, t.now.Entry) {
		t.old.Release()
		t.now.Release()
		return t
	}
	// A focus learns from each commit, so narrowing waits for its turn.
	if t.pair = l.Compare(t.old, t.now); len(l.Focus) == 0 {
		change := t.pair.Describe(l.InFull)
		if t.change = &change; l.AsCode && change.Entries != nil {
			change.Entries = report.AsCode(t.pair.Diff, change.Entries)
		}
		t.pair.Release()
	}
	return t
}

// mayMove reports whether a commit adds a package, which may have come from another path.
func (l *logger) mayMove(st step) bool { return len(st.arrivals(false)) > 0 }

// movedAway reports whether the task's file was removed only to appear at another path, whose entry tells of it.
func (t *task) movedAway() bool {
	if t.New.Path != "" {
		return false
	}
	for _, from := range t.origins() {
		if from.Path == t.Olds[0].Path {
			return true
		}
	}
	return false
}

// narrowed is nil when the commit left the focus as a parent had it.
func (l *logger) narrowed(t *task) *Change {
	if t.pair.Diff != nil {
		if t.pair.Diff = l.Focus.narrow(t.pair.Diff, l.Reader); t.pair.Diff.OnlyResaved() {
			return nil
		}
	}
	for _, old := range t.Olds[1:] {
		other := l.Compare(l.Hold(old), l.Hold(t.New))
		same := other.Diff != nil && l.Focus.narrow(other.Diff, l.Reader).OnlyResaved()
		if other.Release(); same {
			return nil
		}
	}
	change := t.pair.Describe(true)
	change.Entries = l.Focus.prune(change.Entries)
	return &change
}
