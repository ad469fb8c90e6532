package graphdiff

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// shared returns fields with the new handles. Each that is then exactly as in old is
// old's own value, so that any later comparison of the two ends at once.
func (r *renumberer) shared(fields, old *core.Struct) *core.Struct {
	own, others := fields.Fields(), old.Fields()
	whole := old != nil && len(own) == len(others) && fields.Label() == old.Label()
	var result []core.Field
	for i, f := range own {
		at := i
		if i >= len(others) || others[i].Name != f.Name || others[i].Index != f.Index {
			at = old.Find(f.Name, f.Index)
		}
		same := at >= 0 && r.sameField(&f, &others[at])
		if whole && same && at == i {
			continue
		}
		if whole || result == nil {
			whole, result = false, append(make([]core.Field, 0, len(own)), others[:i]...)
		}
		if same {
			f = others[at]
		} else {
			f.Value = core.RewriteSymbols(f.Value, r.value)
		}
		result = append(result, f)
	}
	if whole {
		return old
	}
	return core.NewStruct(fields.Label(), result...)
}

func (r *renumberer) sameField(f, old *core.Field) bool {
	return f.Name == old.Name && f.Index == old.Index && r.same(f.Value, old.Value) && f.Type.Equal(old.Type)
}

// same reports whether a value, once renumbered, would encode as old does. Bytes never
// count, because they belong to their own file and its tables.
func (r *renumberer) same(v, old core.Value) bool {
	switch x := v.(type) {
	case core.Ref:
		y, ok := old.(core.Ref)
		return ok && r.ref(x) == y
	case *core.Struct:
		y, ok := old.(*core.Struct)
		return ok && r.sameStruct(x, y)
	case core.Text:
		y, ok := old.(core.Text)
		return ok && r.sameStruct(x.Parts, y.Parts)
	case *core.List:
		y, ok := old.(*core.List)
		if x.IsPacked() || y.IsPacked() {
			return x.PackedLike(y) && core.Equal(x, y)
		}
		return ok && slices.EqualFunc(x.Items(), y.Items(), r.same)
	case *core.Set:
		y, ok := old.(*core.Set)
		return ok && slices.EqualFunc(x.Items(), y.Items(), r.same) && slices.EqualFunc(x.Removed(), y.Removed(), r.same)
	case *core.Map:
		y, ok := old.(*core.Map)
		return ok && slices.EqualFunc(x.Removed(), y.Removed(), r.same) &&
			slices.EqualFunc(x.Entries(), y.Entries(), func(a, b core.Entry) bool { return r.same(a.Key, b.Key) && r.same(a.Value, b.Value) })
	case *core.Opaque, *core.Payload:
		return false
	}
	return v == old
}

func (r *renumberer) sameStruct(s, old *core.Struct) bool {
	own, others := s.Fields(), old.Fields()
	if len(own) != len(others) || s.Label() != old.Label() {
		return false
	}
	for i := range own {
		if !r.sameField(&own[i], &others[i]) {
			return false
		}
	}
	return true
}
