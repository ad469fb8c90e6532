package history

import (
	"context"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/moved"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Blame gives the last commit that changed each part of a package.
type Blame struct {
	// Path is the package's, after any redirectors.
	Path  string  `json:"path"`
	Lines []*Line `json:"lines"`
	// Problems are the versions that could not be read.
	Problems []*diag.Error `json:"problems,omitempty"`
}

// Line is one node, variable, actor, row, pin, other object or property.
type Line struct {
	Kind string `json:"kind"`
	Path string `json:"path"`
	// Value is a property's value, an object's class or a variable's type.
	Value string `json:"value,omitempty"`
	// File is set for an actor that has a file of its own.
	File string `json:"file,omitempty"`
	// Commit is nil for a change in the work tree.
	*git.Commit
	// OrEarlier means that the version before that commit is not to be had.
	OrEarlier bool `json:"orEarlier,omitempty"`

	// within is the node, actor or row that this is a part of.
	within *Line
	// age counts the commits that were looked at before its own.
	age int
}

// blamer passes facts from each version to the one before it, until they differ there.
type blamer struct {
	*Reader
	result *Blame
	// waiting holds facts under the version whose commit is to be looked at next.
	waiting map[blob]*suspects
	age     int
}

type blob struct{ path, id string }

type suspects struct {
	version *snapshot.Version
	facts   []fact
}

// Blame looks at a path in a revision, or for "" in the work tree where there is one.
// Only authored changes count, so resaving a package or moving a node takes no blame.
func (r *Reader) Blame(ctx context.Context, revision, path string, focus Focus) (*Blame, error) {
	inWorkTree := revision == "" && r.Repo.Root != ""
	if revision == "" {
		revision = "HEAD"
	}
	tip, err := r.Repo.Commit(revision)
	if err != nil {
		return nil, err
	}
	b := &blamer{Reader: r, result: &Blame{Lines: []*Line{}}, waiting: map[blob]*suspects{}}
	s, err := b.start(pathSpan{path: path, revisions: []string{tip}}, inWorkTree, focus)
	for err == nil && s != nil && len(b.waiting) > 0 {
		s, err = b.walk(ctx, *s)
	}
	if err != nil {
		return nil, err
	}
	b.creditBranches()
	return b.result, nil
}

// start lists the facts of the newest versions, and takes them to the tip.
func (b *blamer) start(s pathSpan, inWorkTree bool, focus Focus) (*pathSpan, error) {
	newest, err := b.newest(s, inWorkTree)
	if err != nil {
		return nil, err
	}
	if len(newest.touches) == 0 || newest.touches[0].New.Path != s.path {
		return nil, b.noHistory(s.path)
	}
	for _, t := range newest.touches {
		b.Expect(t.New)
	}
	for i, t := range newest.touches {
		v := b.Hold(t.New)
		doc, err := v.Document()
		if i == 0 && moved.IsRedirector(doc) {
			if target := moved.Destination(b.Source, s.revisions[0], s.path); target != s.path {
				v.Release()
				return b.start(pathSpan{path: target, revisions: s.revisions}, inWorkTree, focus)
			}
		}
		switch {
		case err != nil && i == 0:
			return nil, err
		case err != nil:
			b.result.Problems = append(b.result.Problems, diag.From(err))
		default:
			b.list(v, listFacts(doc, b.Schema, focus), t, i > 0)
		}
		v.Release()
	}
	b.result.Path = s.path
	return &s, nil
}

func (b *blamer) list(v *snapshot.Version, facts []fact, t git.Touch, isActor bool) {
	for _, f := range facts {
		if b.result.Lines = append(b.result.Lines, f.line); isActor {
			f.line.File = v.Path
		}
	}
	if t.New.ID != "" {
		b.wait(t.New, facts, !isActor)
	} else {
		b.judge(v, facts, t.Olds, nil)
	}
}

// newest returns each file as a touch from the tip's version to the one that is asked about.
func (b *blamer) newest(s pathSpan, inWorkTree bool) (step, error) {
	entries, err := b.Repo.ListTree(s.revisions[0], s.paths()...)
	if err != nil {
		return step{}, err
	}
	files := map[string]git.Touch{}
	for _, e := range entries {
		files[e.Path] = git.Touch{Olds: []git.Entry{e}, New: e}
	}
	if inWorkTree {
		changes, err := b.Repo.WorkTreeChanges(s.pathspecs()...)
		if err != nil {
			return step{}, err
		}
		for _, c := range changes {
			files[c.Path] = git.Touch{Olds: []git.Entry{c.Head}, New: c.Work}
		}
	}
	var touches []git.Touch
	for _, t := range files {
		if t.New.Path != "" {
			touches = append(touches, t)
		}
	}
	slices.SortFunc(touches, func(a, b git.Touch) int { return strings.Compare(a.New.Path, b.New.Path) })
	return s.step(git.Commit{}, touches), nil
}

// wait queues facts at a version. With keep its Document stays in memory meanwhile,
// which thousands of actors could not afford: each holds a file open.
func (b *blamer) wait(e git.Entry, facts []fact, keep bool) {
	if len(facts) == 0 {
		return
	}
	key := blob{e.Path, e.ID}
	if b.waiting[key] == nil {
		if b.waiting[key] = (&suspects{}); keep {
			b.waiting[key].version = b.Hold(e)
		}
	}
	b.waiting[key].facts = append(b.waiting[key].facts, facts...)
}

// walk goes through a span, and returns the one before it if the package was moved.
func (b *blamer) walk(ctx context.Context, s pathSpan) (*pathSpan, error) {
	// No commit may come before one of its children, whatever the clocks said.
	for st, err := range b.stepsAhead(ctx, s, "--date-order") {
		if err != nil {
			return nil, err
		}
		b.age++
		var origins map[string]git.Entry
		for _, t := range st.touches {
			key := blob{t.New.Path, t.New.ID}
			waiting := b.waiting[key]
			if waiting == nil {
				continue
			}
			delete(b.waiting, key)
			parent := b.Hold(t.Olds[0])
			if t.New.Path == s.path && b.isArrival(t) {
				origins = b.originsIn(st.Commit, st.arrivals(true))
			}
			if from, wasMoved := origins[t.New.Path]; wasMoved {
				t.Olds = []git.Entry{from}
			}
			v := b.Hold(t.New)
			b.judge(v, waiting.facts, t.Olds, &st.Commit)
			parent.Release()
			if v.Release(); waiting.version != nil {
				waiting.version.Release()
			}
		}
		if from, wasMoved := origins[s.path]; wasMoved {
			return b.before(s, st.Commit, from.Path)
		} else if len(b.waiting) == 0 {
			break
		}
	}
	return nil, nil
}

// isArrival reports whether no parent had a package of its own at the path.
func (r *Reader) isArrival(t git.Touch) bool {
	return t.New.Path != "" && !slices.ContainsFunc(t.Olds, func(e git.Entry) bool {
		v := r.Hold(e)
		defer v.Release()
		doc, _ := v.Document()
		return e.Path != "" && !moved.IsRedirector(doc)
	})
}

// judge hands each fact to the first parent that has it unchanged, and blames the commit for the rest.
func (b *blamer) judge(v *snapshot.Version, facts []fact, olds []git.Entry, c *git.Commit) {
	doc, _ := v.Document()
	unsure := c != nil && len(c.Parents) == 0 && b.Repo.Shallow()
	for _, e := range olds {
		parent := b.Hold(e)
		old, err := parent.Document()
		if err != nil {
			unsure = true
			b.result.Problems = append(b.result.Problems, before(c, err))
		} else if old != nil && doc != nil {
			facts = b.passOn(facts, doc, old, e)
		}
		parent.Release()
	}
	for _, f := range facts {
		f.line.Commit, f.line.OrEarlier, f.line.age = c, unsure, b.age
	}
}

func before(c *git.Commit, err error) *diag.Error {
	e := diag.From(err)
	if c == nil {
		return e.In(e.File + " in HEAD")
	}
	return e.In(e.File + " before " + c.Short())
}

func (b *blamer) passOn(facts []fact, doc, old *core.Document, e git.Entry) (changed []fact) {
	p := newCounterparts(doc, asIfMoved(old, doc), b.Schema)
	var same []fact
	for _, f := range facts {
		if older, unchanged := p.pass(f); unchanged {
			same = append(same, older)
		} else {
			changed = append(changed, f)
		}
	}
	b.wait(e, same, project.LevelOf(e.Path) == "")
	return changed
}

// creditBranches handles a thing of which each side of a merge changed other parts.
// It differs from both parents, yet its last change is the later of theirs.
func (b *blamer) creditBranches() {
	latest := map[*Line]*Line{}
	for _, line := range slices.Backward(b.result.Lines) {
		if part := latest[line]; part != nil && line.Commit != nil && len(line.Parents) > 1 {
			line.Commit, line.OrEarlier, line.age = part.Commit, part.OrEarlier, part.age
		}
		if known := latest[line.within]; line.within != nil && (known == nil || line.age < known.age) {
			latest[line.within] = line
		}
	}
}
