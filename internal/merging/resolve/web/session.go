package web

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/merging/resolve"
	"github.com/git-nuif/git-nuif/internal/merging/threeway"
	"github.com/git-nuif/git-nuif/internal/repo/enums"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// outdated is the code of a step that a page asked for on the strength of what no longer holds.
const outdated = resolve.NotConflicted

// session is the state of the merge, which all tabs share.
type session struct {
	sync.Mutex
	resolver *resolve.Resolver
	packages []*entry
	// open are the packages whose versions are in memory, the most recently used last.
	open  []*entry
	enums *enums.Names
	merge string
	kept  kept
	// earlier holds, for each pick that can be undone, what its packages had before.
	earlier []map[*entry]threeway.Choices
	// notice stays on the page.
	notice string
	watched

	// revision counts the changes, and changed is closed at the next.
	revision int
	changed  chan struct{}
	ending   ending
}

// ending is why the session is over, or "".
type ending string

const (
	finished ending = "finished"
	stopped  ending = "stopped"
	aborted  ending = "aborted"
	// overtaken means that the merge was committed, or the rebase continued, without the page.
	overtaken ending = "overtaken"
)

// standing is where a package is on its way out of the conflict.
type standing uint8

const (
	conflicted standing = iota
	written
	resolvedElsewhere
)

// entry is one package. Its Case always has the words of the present picks, but may be closed.
type entry struct {
	*resolve.Case
	stages git.Stages
	// title is the asset's name or the actor's label, and owner the package or the actor's level.
	title, owner string
	standing     standing
	size         int64
	// first are the IDs of the conflicts that it has before any pick.
	first map[string]bool
	// saved means that the file holds work of its own, as of stamp.
	saved bool
	stamp string
}

// accepted is the ID under which the picks note that a merge has been reviewed.
const accepted = "review"

func (e *entry) awaitsReview() bool { return e.Review && len(e.Conflicts) == 0 }

func (e *entry) answered() bool {
	return len(e.Open()) == 0 && (!e.awaitsReview() || e.Choices()[accepted] != "")
}

func (e *entry) ready() bool { return e.standing == conflicted && e.answered() && !e.saved }

func assetName(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// newSession merges every package with the picks that were kept, and then those of the command line.
func newSession(r *resolve.Resolver, merged func(done int)) (_ *session, err error) {
	s := &session{resolver: r, merge: mergeUnderWay(r.Set.Repo), enums: enums.In(r.Set.Source, ""), changed: make(chan struct{})}
	defer func() {
		if err != nil {
			s.closeCases()
		}
	}()
	r.Personal = true
	if s.indexFile, err = r.Set.Repo.GitPath("index"); err != nil {
		return nil, err
	}
	if s.kept, s.notice, err = readKept(keptFile(r.Set.Repo), s.merge); err != nil {
		return nil, err
	}
	for _, stages := range r.Set.Packages {
		e := &entry{stages: stages, owner: cmp.Or(project.LevelOf(stages.Path), stages.Path)}
		if err := s.load(e); err != nil {
			return nil, err
		}
		e.title, s.packages = cmp.Or(e.ActorName(), assetName(stages.Path)), append(s.packages, e)
		if err := cmp.Or(e.Pick(r.Picks), s.checkSaved(e)); err != nil {
			return nil, err
		}
		s.kept.set(stages, e.Choices())
		s.trim()
		merged(len(s.packages))
	}
	if r.Picks.Rest != "" || len(r.Picks.Named) > 0 {
		return s, s.kept.write(keptFile(r.Set.Repo))
	}
	return s, nil
}

// load opens a package's versions, if they are closed, and merges them with its kept picks.
func (s *session) load(e *entry) error {
	if at := slices.Index(s.open, e); at >= 0 {
		s.open = slices.Delete(s.open, at, at+1)
	} else {
		c, err := resolve.Open(s.resolver.Set, e.stages, s.resolver.Moves)
		if err != nil {
			return err
		}
		e.Case, e.size, e.first = c, c.Size(), map[string]bool{}
		for _, conflict := range c.Conflicts {
			e.first[conflict.ID] = true
		}
	}
	s.open = append(s.open, e)
	if picks := s.kept.of(e.stages); !maps.Equal(picks, e.Choices()) {
		return e.ChooseOnly(picks)
	}
	return nil
}

// The versions that stay in memory between requests are bounded by their bytes, and by their open files.
const (
	mostOpenBytes = 96 << 20
	mostOpen      = 256
)

func (s *session) trim() {
	var bytes int64
	for i, e := range slices.Backward(s.open) {
		if bytes += e.size; i < len(s.open)-1 && (bytes > mostOpenBytes || len(s.open)-i > mostOpen) {
			for _, old := range s.open[:i+1] {
				old.Close()
			}
			s.open = slices.Delete(s.open, 0, i+1)
			return
		}
	}
}

func (s *session) closeCases() {
	for _, e := range s.open {
		e.Close()
	}
	s.open = nil
}

// touch tells every tab that something has changed.
func (s *session) touch() {
	s.revision++
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *session) finish(how ending) {
	s.ending = how
	s.touch()
}

// close leaves the resolver with what is true at the end, for the report in the terminal.
func (s *session) close() error {
	s.Lock()
	defer s.Unlock()
	defer s.closeCases()
	if err := s.refresh(); err != nil {
		return err
	}
	r := s.resolver
	switch s.ending {
	case aborted, overtaken:
		r.Resolved = nil
		return diag.Refuse(resolve.NotConflicted, "the %s %s while the page was open, so its picks no longer apply", s.operation(), s.ending.happened())
	default:
		r.Set.Packages = slices.DeleteFunc(r.Set.Packages, func(stages git.Stages) bool { return s.entry(stages.Path).standing == resolvedElsewhere })
		return nil
	}
}

func (e ending) happened() string {
	if e == aborted {
		return "was aborted"
	}
	return "went on"
}

func (s *session) operation() string { return cmp.Or(string(s.resolver.Set.Operation), "merge") }

func (s *session) entry(file string) *entry {
	if at := slices.IndexFunc(s.packages, func(e *entry) bool { return e.stages.Path == file }); at >= 0 {
		return s.packages[at]
	}
	return nil
}
