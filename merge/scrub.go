package merge

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// scrubber takes out of values the references to objects that are gone.
type scrubber struct {
	schema *schema.Schema
	gone   func(core.Ref) bool
}

func (s scrubber) mentions(v core.Value) (found bool) {
	core.WalkSymbols(v, func(v core.Value) bool {
		if ref, ok := v.(core.Ref); ok && s.gone(ref) {
			found = true
		}
		return !found
	})
	return found
}

// object returns fields without those references. A field that is one, or that is
// indivisible and holds one, takes the first value among the fallbacks that is
// free of them, and is otherwise left out.
func (s scrubber) object(owner schema.Owner, fields *core.Struct, fallbacks []core.Value) *core.Struct {
	if !s.mentions(fields) {
		return fields
	}
	var kept []core.Field
	for _, f := range fields.Fields() {
		if s.mentions(f.Value) {
			inner := make([]core.Value, len(fallbacks))
			for i, fallback := range fallbacks {
				other, _ := fallback.(*core.Struct)
				inner[i] = other.Field(f.Name, f.Index).Value
			}
			if f.Value = s.value(f.Value, owner.Rule(f), inner); f.Name == schema.FieldScript {
				f.Value = codec.ReturnOnlyScript()
			}
		}
		if f.Value != nil {
			kept = append(kept, f)
		}
	}
	return core.NewStruct(fields.Label(), kept...)
}

func (s scrubber) value(v core.Value, rule schema.Rule, fallbacks []core.Value) core.Value {
	if !s.mentions(v) {
		return v
	}
	_, isRef := v.(core.Ref)
	if isRef || rule.Combine == schema.Whole {
		if at := slices.IndexFunc(fallbacks, func(other core.Value) bool { return other != nil && !s.mentions(other) }); at >= 0 {
			return fallbacks[at]
		}
	}
	switch v := v.(type) {
	case *core.Struct:
		if v.Label() == typed.LabelLink {
			return nil
		}
		return s.object(s.schema.Type(v.Label()), v, fallbacks)
	case *core.List:
		return core.NewList(s.items(v.Items(), rule)...)
	case *core.Set:
		rule = schema.Rule{Combine: schema.Set}
		return core.NewSet(s.items(v.Items(), rule), s.items(v.Removed(), rule))
	case *core.Map:
		var entries []core.Entry
		for _, e := range v.Entries() {
			if e.Value = s.value(e.Value, s.schema.Value(e.Value), nil); e.Value != nil && !s.mentions(e.Key) {
				entries = append(entries, e)
			}
		}
		return core.NewMap(entries, slices.DeleteFunc(slices.Clone(v.Removed()), s.mentions))
	}
	return nil
}

// items drops an element that such a reference identifies. In a list whose
// positions may matter it leaves a null instead.
func (s scrubber) items(items []core.Value, rule schema.Rule) (kept []core.Value) {
	for _, item := range items {
		if rule.Identifies() && s.mentions(rule.Step(item).Key) {
			continue
		}
		_, isRef := item.(core.Ref)
		if item = s.value(item, s.schema.Value(item), nil); item == nil && isRef {
			item = core.None
		}
		if item != nil {
			kept = append(kept, item)
		}
	}
	return kept
}
