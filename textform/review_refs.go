package textform

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// label returns an export's title, and what tells it from siblings of that
// title: a node's ID, since its name changes between saves, or else its name.
func (r *reviewer) label(ref core.Ref) string {
	if r.labels[ref] != "" {
		return r.labels[ref]
	}
	name, shown := r.doc.Object(ref).Name.String(), r.titles.Object(ref)
	var b []byte
	switch kind := r.titles.Kind(ref); {
	case kind == title.KindNode && r.titles.ID(ref) != "":
		b = append(append(literal.AppendString(b, shown), ' '), r.titles.ID(ref)...)
	case kind == title.KindComponent:
		b = literal.AppendName(b, core.Name(shown))
	case kind == title.KindDefaults || shown == name:
		b = literal.AppendName(b, core.Name(name))
	default:
		b = append(literal.AppendString(b, shown), ' ')
		b = literal.AppendName(b, core.Name(strings.TrimPrefix(name, typed.ExpressionPrefix)))
	}
	r.labels[ref] = string(b)
	return r.labels[ref]
}

// appendRef appends a reference: to a sibling or a child of the current object
// by its label, and to any other by its path.
func (r *reviewer) appendRef(b []byte, ref core.Ref) []byte {
	switch o := r.doc.Object(ref); {
	case !o.Exists() || ref == core.Root:
		return append(b, '.')
	case o.Import:
	case o.Outer == r.current.Outer:
		return append(b, r.label(ref)...)
	case o.Outer == r.current.Ref:
		return append(append(b, '.'), r.label(ref)...)
	}
	if r.paths[ref] == "" {
		r.paths[ref] = string(r.appendPath(nil, ref))
	}
	return append(b, r.paths[ref]...)
}

func (r *reviewer) appendPath(b []byte, ref core.Ref) []byte {
	for _, step := range r.doc.Lineage(ref) {
		o := r.doc.Object(step)
		if step != ref && !o.Import && (step == r.asset || typed.Of(r.doc, step).IsLevel()) {
			continue
		}
		if len(b) > 0 {
			b = append(b, '.')
		}
		if o.Import || !o.Exists() {
			b = literal.AppendName(b, core.Name(o.Name.String()))
		} else {
			b = append(b, r.label(step)...)
		}
	}
	return b
}
