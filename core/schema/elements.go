package schema

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// Identifies reports whether the rule gives a list's elements an identity.
func (r Rule) Identifies() bool {
	return r.Combine == Set || r.Combine == Keyed || r.Combine == Ordered || r.Combine == Wires
}

// Step returns the step that finds an element by its identity.
func (r Rule) Step(item core.Value) core.Step {
	if fields, ok := item.(*core.Struct); ok && len(r.Key) > 0 {
		return core.MatchStep(fields, r.Key...)
	}
	return core.KeyStep(item)
}

// Keys returns a string for each element's identity, and whether all differ.
// Identity counts only where they do.
func (r Rule) Keys(items []core.Value) (keys []string, unique bool) {
	keys = make([]string, len(items))
	seen := make(map[string]bool, len(items))
	var key []byte
	for i, item := range items {
		key = key[:0]
		if fields, ok := item.(*core.Struct); ok && len(r.Key) > 0 {
			for _, member := range r.Key {
				key = core.AppendKey(key, spelling(fields.Get(member)), nil)
			}
		} else {
			key = core.AppendKey(key, spelling(item), nil)
		}
		keys[i] = string(key)
		seen[keys[i]] = true
	}
	return keys, len(seen) == len(items)
}

// spelling makes a key the same whether an engine stored it as a string or a name.
func spelling(v core.Value) core.Value {
	if s, ok := v.(core.String); ok {
		return core.Name(s)
	}
	return v
}

// OwnObjects reports whether a list holds only objects that the package itself made.
// They are then its elements' identity, and none is inherited.
func OwnObjects(doc *core.Document, items []core.Value) bool {
	return !slices.ContainsFunc(items, func(item core.Value) bool {
		ref, _ := item.(core.Ref)
		o := doc.Object(ref)
		return !o.Exists() || o.Import || o.Fields.Bool("$Inherited")
	})
}

// Live returns a map's entries without those about an object that is gone, which
// the editor keeps under a null key.
func (r Rule) Live(entries []core.Entry) []core.Entry {
	if !r.RoleOfKey {
		return entries
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e core.Entry) bool { return e.Key == core.None || e.Key == core.SoftPath{} })
}

// OrderRole returns the role of the order of a list's elements or a map's entries.
func (r Rule) OrderRole() core.Role {
	switch {
	case r.Combine == Ordered:
		return core.Authored
	case r.Combine == Set || r.Combine == Wires || r.Sorted || r.RoleOfKey:
		return core.Derived
	}
	return core.Cosmetic
}
