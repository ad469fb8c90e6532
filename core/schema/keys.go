package schema

import "github.com/git-nuif/git-nuif/core"

// RenewKeys returns the operations that give new cache keys to the objects whose
// content is new, and to those around them. A key names cached shaders, lighting
// or collision, so an old one on new content would fetch stale data. Each new key
// depends on content alone.
func (s *Schema) RenewKeys(doc *core.Document, changed []core.Ref) []core.Operation {
	var ops []core.Operation
	seen := map[core.Ref]bool{core.None: true}
	for _, ref := range changed {
		for ; !seen[ref]; ref = doc.Object(ref).Outer {
			seen[ref] = true
			ops = append(ops, s.renew(doc, doc.Object(ref))...)
		}
	}
	return ops
}

// CacheKeys returns the fields of an object that are cache keys.
func (s *Schema) CacheKeys(doc *core.Document, o core.Object) []core.Field {
	var keys []core.Field
	for _, f := range o.Fields.Fields() {
		if id, ok := f.Value.(core.GUID); ok && !id.IsZero() && s.Object(doc, o.Ref).Rule(f).Role == core.CacheKey {
			keys = append(keys, f)
		}
	}
	return keys
}

func (s *Schema) renew(doc *core.Document, o core.Object) []core.Operation {
	var ops []core.Operation
	var content core.GUID
	for i, key := range s.CacheKeys(doc, o) {
		if i == 0 {
			content = Digest(doc, o.Ref)
		}
		renewed := key
		renewed.Value = core.DeriveGUID(content.Append([]byte(key.Name)))
		op := core.SetField(o.Ref, nil, core.PlacedField{Field: key}, core.PlacedField{Field: renewed})
		op.Role = core.CacheKey
		ops = append(ops, op)
	}
	return ops
}

// Digest stands for the content of an object and of all inside it, whatever the
// handles and their order. That of None covers every object.
func Digest(doc *core.Document, ref core.Ref) core.GUID {
	var sum core.GUID
	byPath := func(b []byte, ref core.Ref) []byte { return append(append(b, doc.PathName(ref)...), 0) }
	var key []byte
	var add func(ref core.Ref, depth int)
	add = func(ref core.Ref, depth int) {
		key = core.AppendKey(byPath(key[:0], ref), core.RewriteSymbols(doc.Object(ref).Fields, hashPacked), byPath)
		for i, word := range core.DeriveGUID(key) {
			sum[i] += word
		}
		for _, child := range doc.Children(ref) {
			if depth < core.MaxDepth {
				add(child, depth+1)
			}
		}
	}
	add(ref, 0)
	return sum
}

func hashPacked(v core.Value) core.Value {
	if list, _ := v.(*core.List); list.IsPacked() {
		_, data := list.Packed()
		return core.DeriveGUID(data)
	}
	return v
}
