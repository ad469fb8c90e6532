// Package crossfile checks the packages that the two sides of a merge changed against
// each other. The merge driver sees one file at a time, so it cannot tell that one
// side took away what the other began to use from another package.
package crossfile

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/inspect/history"
	"github.com/git-nuif/git-nuif/internal/merging/remerge"
	"github.com/git-nuif/git-nuif/internal/repo/refs"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// Break is a new use of something that the result no longer has under that name.
type Break struct {
	// File has the use, at the readable path Place.
	File  string `json:"file"`
	Place string `json:"place"`
	Loss
	// Certain means that each use of a renamed actor's old name in File means that actor.
	Certain bool `json:"certain,omitempty"`
	// Native means that the side which removed a member changed C++ that names it,
	// and so may have moved it into the parent class.
	Native bool `json:"native,omitempty"`
}

// Loss is a member or an actor that a side's version of a package has and the result lacks.
type Loss struct {
	// Kind is "actor", or a member's, such as "function".
	Kind string    `json:"kind"`
	Name core.Name `json:"name"`
	// Label is an actor's.
	Label string `json:"label,omitempty"`
	// Owner is the file of the Blueprint or the level, and Package its name.
	Owner   string `json:"owner"`
	Package string `json:"package"`
	// RenamedTo is an actor's name in the result, if it is there.
	RenamedTo core.Name `json:"renamedTo,omitempty"`

	id core.GUID
}

const kindActor = "actor"

// examiner looks at one event.
type examiner struct {
	*history.Reader
	result *snapshot.Snapshot
	layout func() *project.Layout
	// classes are the result's Blueprints by file, as far as they have been read.
	classes map[string]*class
	// inlineActors are the names in the result's levels, by file.
	inlineActors map[string][]core.Name
	// addedActors are the levels and names of the external actors that each side's commit added.
	addedActors map[string]map[[2]string]bool
	base        string
}

// side is the packages that one side changed, and its commit.
type side struct {
	commit  string
	changes map[string]git.Change
}

// Find lists the breaks that an event has left in result, which may be a later
// state than the event's own. A package that cannot be read is passed over.
func Find(r *history.Reader, m remerge.MergeEvent, result *snapshot.Snapshot) ([]Break, error) {
	work, err := m.Work(r.Repo)
	if err != nil || len(work.Ours) == 0 || len(work.Theirs) == 0 {
		return nil, err
	}
	x := &examiner{
		Reader: r, result: result, base: work.Base,
		classes: map[string]*class{}, inlineActors: map[string][]core.Name{}, addedActors: map[string]map[[2]string]bool{},
	}
	x.layout = sync.OnceValue(func() *project.Layout {
		layout, _ := result.Layout()
		return layout
	})
	ours, theirs := side{m.Ours, work.Ours}, side{m.Theirs, work.Theirs}
	return append(x.between(ours, theirs), x.between(theirs, ours)...), nil
}

// between finds what user began to use, and other took away.
func (x *examiner) between(user, other side) []Break {
	lost := map[core.Name][]Loss{}
	for _, path := range slices.Sorted(maps.Keys(other.changes)) {
		for _, loss := range x.losses(other.changes[path], user, other) {
			lost[loss.Name.Fold()] = append(lost[loss.Name.Fold()], loss)
		}
	}
	var breaks []Break
	for _, path := range slices.Sorted(maps.Keys(user.changes)) {
		if len(lost) > 0 {
			breaks = append(breaks, x.breaksIn(user.changes[path], other, lost)...)
		}
	}
	return breaks
}

func (x *examiner) breaksIn(c git.Change, other side, lost map[core.Name][]Loss) []Break {
	now := x.usesInResult(c.Path())
	var breaks []Break
	var before, own, others []refs.Use
	read := sync.OnceFunc(func() {
		before, own, others = x.usesIn(c.Old), x.usesIn(c.New), x.usesIn(other.changes[c.Path()].New)
	})
	for _, u := range now {
		for _, loss := range lost[u.Name.Fold()] {
			if loss.Owner == c.Path() || !x.leadsTo(c.Path(), u, loss) {
				continue
			}
			if read(); !u.Among(own) || u.Among(before) {
				continue
			}
			b := Break{File: c.Path(), Place: u.Place, Loss: loss}
			if renamed := (refs.Use{Actor: true, Owner: u.Owner, Name: loss.RenamedTo}); loss.RenamedTo != "" {
				if renamed.Among(now) && !renamed.Among(own) && !renamed.Among(others) {
					// Someone has seen to it.
					continue
				}
				b.Certain = !u.Among(others) && !renamed.Among(now)
			} else if !u.Actor {
				b.Native = x.Repo.ChangesText(x.base, other.commit, loss.Name.String(), ":(top)*.h")
			}
			breaks = append(breaks, b)
		}
	}
	return breaks
}

// leadsTo reports whether a use in a file means the lost thing, and finds nothing in its place.
func (x *examiner) leadsTo(file string, u refs.Use, loss Loss) bool {
	if u.Actor || loss.Kind == kindActor {
		return u.Actor && loss.Kind == kindActor && strings.EqualFold(u.Owner, loss.Package)
	}
	if u.Owner != "" {
		file = x.fileOf(file, u.Owner)
	}
	passed := false
	for range core.MaxDepth {
		c := x.classIn(file)
		if c == nil {
			break
		}
		// The editor follows a renamed member by its GUID.
		if c.declares(u.Name, cmp.Or(u.ID, loss.id)) {
			return false
		}
		passed = passed || file == loss.Owner
		file = x.fileOf(file, c.parent)
	}
	return passed
}

// fileOf returns the result's file for a package that another file names, or "".
func (x *examiner) fileOf(from, name string) string {
	if owner := x.layout().Owner(from); owner != nil {
		for _, file := range owner.Files(name) {
			if _, err := x.result.Stat(file); err == nil {
				return file
			}
		}
	}
	return ""
}

// inResult hands read a package of the result, unless that is absent or unreadable.
func (x *examiner) inResult(file string, read func(*core.Document)) {
	if p, err := snapshot.From(x.result.Open(file)); err == nil {
		defer p.Close()
		read(p.Document)
	}
}

// inVersion is inResult for a side's version.
func (x *examiner) inVersion(e git.Entry, read func(*core.Document)) {
	v := x.Hold(e)
	defer v.Release()
	if doc, _ := v.Document(); doc != nil {
		read(doc)
	}
}

func (x *examiner) usesIn(e git.Entry) (uses []refs.Use) {
	x.inVersion(e, func(doc *core.Document) { uses = refs.Uses(doc, x.Schema) })
	return uses
}

func (x *examiner) usesInResult(file string) (uses []refs.Use) {
	x.inResult(file, func(doc *core.Document) { uses = refs.Uses(doc, x.Schema) })
	return uses
}
