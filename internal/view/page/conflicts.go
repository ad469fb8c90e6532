package page

import (
	"cmp"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Conflict is one conflict, in words, and where it is.
type Conflict struct {
	Path, Message      string
	Base, Ours, Theirs string
	Site               graphdiff.Site
}

// Conflicted is a package that two sides changed.
type Conflicted struct {
	Path, Summary string
	// OursIs and TheirsIs say whose the sides are.
	OursIs, TheirsIs string
	Conflicts        []Conflict
	// Ours and Theirs are each side's changes from the base, with shared handles.
	// They are nil for a package that was not merged part by part.
	Ours, Theirs *graphdiff.Diff
}

// NewConflicts starts a page of conflicts, with ours on the left and theirs on the right.
func NewConflicts() *Page {
	p := New("", "")
	p.ofConflicts = true
	return p
}

// AddConflicted adds a package's conflicts, and then each side's changes.
func (p *Page) AddConflicted(c Conflicted) {
	s := p.newSheet(c.Path, "", c.Summary)
	s.Conflicted, s.Sides = true, [2]string{"Ours: " + c.OursIs, "Theirs: " + c.TheirsIs}
	b := builder{Page: p, sheet: s, places: map[subject]place{}}
	overview := place{view: s.Overview.ID}
	var sides [2]side
	var changes [2][]*report.Entry
	where := make([]subject, len(c.Conflicts))
	if c.Ours != nil && c.Theirs != nil {
		diffs, conflicts := [...]*graphdiff.Diff{c.Ours, c.Theirs}, map[core.Ref]bool{}
		for i, d := range diffs {
			changes[i] = report.Entries(d)
			sides[i] = sidesOf(d, changes[i])[1]
			sides[i].conflicts = conflicts
		}
		for i, conflict := range c.Conflicts {
			where[i] = subjectAt(conflict.Site, changes)
			conflicts[where[i].object] = true
		}
		b.views(sides)
	}
	for i, conflict := range c.Conflicts {
		at := cmp.Or(b.places[where[i]], overview)
		s.Items = append(s.Items, &item{
			ID: p.next(), Status: graphdiff.Changed, InConflict: true, Kind: "conflict", Title: cmp.Or(conflict.Path, "the whole package"), View: at.view, Key: at.key,
			Facts: []fact{{Title: conflict.Message, Old: conflict.Ours, New: conflict.Theirs}, {Title: "before both: " + conflict.Base}},
		})
	}
	s.Conflicts = len(c.Conflicts)
	p.conflicts += s.Conflicts
	for i, entries := range changes {
		if len(entries) > 0 {
			s.Items = append(s.Items, &item{ID: p.next(), Kind: "changes", Title: s.Sides[i], View: overview.view, Items: b.items(entries, overview)})
		}
	}
}

// subjectAt returns the node, actor, component, widget or row that holds a site.
func subjectAt(site graphdiff.Site, changes [2][]*report.Entry) subject {
	if len(site.Path) > 1 && site.Path[0].Name == core.FieldRows {
		name, _ := site.Path[1].Key.(core.Name)
		return subject{site.Object, report.KindRow, name.String()}
	}
	for _, entries := range changes {
		if found := outermostAbout(entries, site.Object); found.kind != "" {
			return found
		}
	}
	return subject{object: site.Object, kind: report.KindNode}
}

// outermostAbout returns the first entry that a view can show and that tells of an object.
func outermostAbout(entries []*report.Entry, object core.Ref) subject {
	for _, e := range entries {
		inner := outermostAbout(e.Entries, object)
		if e.Object != object && inner.object == core.None {
			continue
		}
		switch e.Kind {
		case report.KindNode, report.KindActor, report.KindComponent, report.KindWidget:
			return subject{object: e.Object, kind: e.Kind}
		default:
			return cmp.Or(inner, subject{object: object})
		}
	}
	return subject{}
}
