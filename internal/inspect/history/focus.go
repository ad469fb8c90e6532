package history

import (
	"slices"
	"strconv"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/view/report"
)

// Focus narrows a history to one object or property. It is a list of names that a
// path must have in that order, with anything between them, ignoring letter case.
type Focus []names

// names are all that one part of a path is called, the most lasting last.
type names []string

// ParseFocus reads paths such as "Crate" and "RelativeLocation/X" as one.
func ParseFocus(paths ...string) Focus {
	var f Focus
	for _, path := range paths {
		for word := range strings.SplitSeq(path, "/") {
			if word = strings.Trim(word, `" `); word != "" {
				f = append(f, names{word})
			}
		}
	}
	return f
}

func (n names) meets(other names) bool {
	return slices.ContainsFunc(n, func(a string) bool {
		return slices.ContainsFunc(other, func(b string) bool { return strings.EqualFold(a, b) })
	})
}

// after returns what is still to be found below a path.
func (f Focus) after(path ...names) Focus {
	for _, segment := range path {
		if len(f) > 0 && f[0].meets(segment) {
			f = f[1:]
		}
	}
	return f
}

// names returns what each part of a path is called: an object by its title, its name or its ID.
func (a anatomy) names(ref core.Ref, path core.Path) []names {
	var all []names
	for _, outer := range a.doc.Lineage(ref) {
		title, name := a.titles.Object(outer), a.doc.Object(outer).Name.String()
		former := a.titles.Former(outer)
		called := names{title, title + "#" + name, name, former, former + "#" + name}
		if id := a.titles.ID(outer); id != "" {
			called = append(called, title+"#"+id, former+"#"+id, id)
		}
		all = append(all, called)
	}
	for _, label := range a.titles.Steps(a.doc.Object(ref).Fields, path) {
		all = append(all, names{label})
	}
	return all
}

// found appends the values inside p that the rest of a focus leads to.
func (a anatomy) found(values []core.Value, p part, rest Focus) []core.Value {
	for inner := range a.parts(p) {
		if below := rest.after(names{inner.label}); len(below) == 0 {
			values = append(values, inner.value)
		} else {
			values = a.found(values, inner, below)
		}
	}
	return values
}

// narrow returns the diff less its changes outside the focus. Where the focus's
// subject was renamed, f learns what to look for in older versions.
func (f Focus) narrow(d *graphdiff.Diff, r *Reader) *graphdiff.Diff {
	old, now := newAnatomy(d.Old, r.Schema), newAnatomy(d.New, r.Schema)
	narrowed := *d
	narrowed.Changes = nil
	for _, op := range d.Changes {
		if op, differs := f.intoNumbers(op, now); differs {
			narrowed.Changes = append(narrowed.Changes, op)
		}
	}
	narrowed.Changes = slices.DeleteFunc(narrowed.Changes, func(op core.Operation) bool {
		was, is := old.names(op.Object, op.Path), now.names(op.Object, op.Path)
		if d.Old.Object(op.Object).Exists() && d.New.Object(op.Object).Exists() && len(was) == len(is) {
			f.learn(was, is, op.Kind != core.OpInsert)
		}
		rest := f.after(is...)
		if other := f.after(was...); len(other) < len(rest) {
			rest = other
		}
		if len(rest) == 0 {
			return false
		}
		before, after := old.found(nil, old.changed(op, op.Old), rest), now.found(nil, now.changed(op, op.New), rest)
		return slices.EqualFunc(before, after, core.Alike)
	})
	return &narrowed
}

// intoNumbers narrows the change of a whole list of numbers to the position that the focus names,
// and reports whether that changed. It leaves any other operation as it is.
func (f Focus) intoNumbers(op core.Operation, now anatomy) (_ core.Operation, differs bool) {
	was, _ := op.Old.(*core.List)
	is, _ := op.New.(*core.List)
	if !was.IsPacked() && !is.IsPacked() {
		return op, true
	}
	rest := f.after(now.names(op.Object, op.Path)...)
	if len(rest) == 0 {
		return op, true
	}
	position, err := strconv.ParseInt(rest[0][0], 10, 32)
	if err != nil {
		return op, true
	}
	step := core.Path{core.PositionStep(int(position))}
	op.Path, op.Old, op.New = op.Path.Then(step[0]), step.Find(op.Old).Value, step.Find(op.New).Value
	op.OldType, op.NewType = nil, nil
	return op, !core.Alike(op.Old, op.New)
}

func (f Focus) learn(was, is []names, existed bool) {
	for i, word := range f {
		for at := range is {
			if existed && word.meets(is[at]) && !word.meets(was[at]) {
				f[i] = append(word, was[at][len(was[at])-1])
			}
		}
	}
}

// prune leaves out of what was added or removed whole all that is beside the focus.
func (f Focus) prune(entries []*report.Entry) []*report.Entry {
	// The start of a focus may be an object's name or ID, which entries do not have.
	for start := range f {
		if kept := f[start:].within(entries); kept != nil {
			return kept
		}
	}
	return entries
}

// within returns the entries that lead to the focus, with only the changes that do.
func (f Focus) within(entries []*report.Entry) (kept []*report.Entry) {
	for _, e := range entries {
		rest, pruned := f, *e
		for segment := range strings.SplitSeq(e.Title, "/") {
			rest = rest.after(names{segment})
		}
		if e.Kind == report.KindWire {
			pin, _, _ := strings.Cut(strings.Replace(e.Title, " <- ", " -> ", 1), " -> ")
			rest = rest.after(names{pin})
		}
		if len(rest) > 0 {
			pruned.Entries = rest.within(e.Entries)
		}
		// What stayed is there only for a change that the narrowed diff kept.
		if len(rest) > 0 && pruned.Entries == nil && e.Status < graphdiff.Added {
			pruned.Entries = e.Entries
		}
		if len(rest) == 0 || pruned.Entries != nil || e.Status < graphdiff.Added {
			kept = append(kept, &pruned)
		}
	}
	return kept
}

// changed is one side of an operation as a part.
func (a anatomy) changed(op core.Operation, v core.Value) part {
	p := part{value: v, owner: a.schema.Type(labelOf(v))}
	if last := len(op.Path) - 1; last < 0 {
		p.owner = a.schema.Object(a.doc, op.Object)
	} else if op.Path[last].Kind == core.StepField {
		p.rule = a.schema.Object(a.doc, op.Object).Rule(core.Field{Name: op.Path[last].Name, Value: v})
	}
	return p
}
