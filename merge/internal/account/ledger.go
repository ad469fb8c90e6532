package account

import (
	"encoding/binary"
	"slices"

	"github.com/git-nuif/git-nuif/core"
)

// Rewritten is the Side of a Claim whose place may hold a value that no side has.
const Rewritten = -1

// Claim says that one conflict or one rule decided what stands at a place.
type Claim[T any] struct {
	Object core.Ref
	// Path is empty for an object with all that is inside it.
	Path core.Path
	// Side is the one whose value must be there, or Rewritten.
	Side int
	By   T
}

// Ledger finds the claims that bear on a place.
type Ledger[T any] struct {
	docs        []*core.Document
	at, beneath map[string][]Claim[T]
}

// NewLedger returns an empty ledger for some aligned Documents.
func NewLedger[T any](docs ...*core.Document) *Ledger[T] {
	return &Ledger[T]{docs, map[string][]Claim[T]{}, map[string][]Claim[T]{}}
}

// Key is the same for the same place in aligned Documents.
func Key(object core.Ref, path core.Path) string { return prefixes(object, path)[len(path)] }

// prefixes returns the keys of an object, and of each place on the way along a path.
func prefixes(object core.Ref, path core.Path) []string {
	key := binary.AppendVarint(nil, int64(object))
	keys := []string{string(key)}
	for _, step := range path {
		key = core.AppendKey(binary.AppendVarint(append(append(key, step.Name...), 0), int64(step.Index)), step.Key, nil)
		keys = append(keys, string(key))
	}
	return keys
}

// Add records a claim.
func (l *Ledger[T]) Add(c Claim[T]) {
	keys := prefixes(c.Object, c.Path)
	l.at[keys[len(c.Path)]] = append(l.at[keys[len(c.Path)]], c)
	for _, key := range keys[:len(c.Path)] {
		l.beneath[key] = append(l.beneath[key], c)
	}
}

// Around returns the claims at a place, and at whatever holds it.
func (l *Ledger[T]) Around(object core.Ref, path core.Path) (claims []Claim[T]) {
	for _, key := range prefixes(object, path) {
		claims = append(claims, l.at[key]...)
	}
	if holder := slices.IndexFunc(l.docs, func(doc *core.Document) bool { return doc.Object(object).Exists() }); holder >= 0 {
		for _, outer := range l.docs[holder].Lineage(l.docs[holder].Object(object).Outer) {
			claims = append(claims, l.at[Key(outer, nil)]...)
		}
	}
	return claims
}

// Beneath returns the claims further along a path.
func (l *Ledger[T]) Beneath(object core.Ref, path core.Path) []Claim[T] {
	return l.beneath[Key(object, path)]
}

// Explain returns the claim that accounts for a finding in a merged Document. That some
// other place is claimed accounts for nothing.
func (l *Ledger[T]) Explain(f Finding, merged *core.Document) (Claim[T], bool) {
	for _, c := range l.Around(f.Object, f.Path) {
		if c.Side == Rewritten && c.Object == f.Object && len(c.Path) == len(f.Path) || c.Side != Rewritten && (f.Holds[c.Side] || f.inList) {
			return c, true
		}
	}
	if inside := l.Beneath(f.Object, f.Path); f.whole && len(inside) > 0 {
		return inside[0], true
	}
	// A reference comes and goes with the object that it leads to.
	refs := Disputed(f.Values[:]...)
	for _, step := range f.Path {
		refs = append(refs, Disputed(step.Key, nil)...)
	}
	for _, ref := range refs {
		for _, c := range l.Around(ref, nil) {
			if c.Side != Rewritten && (f.Holds[c.Side] || !merged.Object(ref).Exists()) {
				return c, true
			}
		}
	}
	return Claim[T]{}, false
}

// Disputed returns the objects that some of the values refer to, and others do not.
func Disputed(values ...core.Value) (refs []core.Ref) {
	holders := map[core.Ref]int{}
	for _, value := range values {
		seen := map[core.Ref]bool{core.None: true}
		core.WalkSymbols(value, func(v core.Value) bool {
			if ref, isRef := v.(core.Ref); isRef && !seen[ref] {
				if seen[ref] = true; holders[ref] == 0 {
					refs = append(refs, ref)
				}
				holders[ref]++
			}
			return true
		})
	}
	return slices.DeleteFunc(refs, func(ref core.Ref) bool { return holders[ref] == len(values) })
}
