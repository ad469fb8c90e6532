package textform

import (
	"bytes"
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/ahead"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// heading is an export's place in the review form.
type heading struct {
	ref   core.Ref
	depth int
}

// outline appends an export and those inside it. A derived one is left out, but
// may hold some that are not.
func (r *reviewer) outline(headings []heading, ref core.Ref, depth int) []heading {
	children := r.exportsIn(ref)
	home := core.None
	if r.code != nil {
		home = r.code.Home(ref)
	}
	if !r.roles.Of(ref).Folded() && (home == core.None || home == ref) {
		headings = append(headings, heading{ref, depth})
		if !r.isTransparent(ref) && home == core.None {
			depth++
		}
		if len(children) > 0 {
			r.noteListed(ref)
		}
	}
	for _, child := range children {
		headings = r.outline(headings, child, depth)
	}
	return headings
}

// isTransparent reports whether the objects inside one stand beside it: those
// of the asset itself, and a level's actors.
func (r *reviewer) isTransparent(ref core.Ref) bool {
	return ref == r.asset && r.doc.Object(ref).Outer == core.None || typed.Of(r.doc, ref).IsLevel()
}

func (r *reviewer) noteListed(outer core.Ref) {
	for _, name := range [...]core.Name{typed.FieldNodes, typed.FieldActors} {
		list, _ := r.doc.Object(outer).Fields.Get(name).(*core.List)
		for _, item := range list.Items() {
			if ref, _ := item.(core.Ref); r.belongs(ref, outer, name) {
				r.listed[ref] = true
			}
		}
	}
}

// objects writes the exports and flushes. While this core works from the start,
// another works back from the end into memory, until they meet.
func (r *reviewer) objects(outline []heading) error {
	const worthTwo = 48
	var unclaimed atomic.Int64
	unclaimed.Store(int64(len(outline)))
	var texts [][]byte
	fromEnd := func() error { return nil }
	if len(outline) >= worthTwo {
		fromEnd = ahead.Start(func() error {
			var text bytes.Buffer
			other := newReviewer(&text, r.doc, r.schema, r.roles, r.listed)
			if r.code != nil {
				other.code = r.code.With(other.titles)
			}
			for i := len(outline) - 1; unclaimed.Add(-1) >= 0; i-- {
				other.object(outline[i].ref, outline[i].depth)
				if err := other.Flush(); err != nil {
					return err
				}
				texts = append(texts, bytes.Clone(text.Bytes()))
				text.Reset()
			}
			return nil
		})
	}
	for i := 0; unclaimed.Add(-1) >= 0; i++ {
		r.object(outline[i].ref, outline[i].depth)
	}
	failure := fromEnd()
	for _, text := range slices.Backward(texts) {
		r.End(append(r.Line(0), text[:len(text)-1]...))
	}
	return cmp.Or(r.Flush(), failure)
}
