package code

import (
	"hash/fnv"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// Packages returns, sorted, the packages that the nodes of all graphs refer to. Code calls
// things by their short names, and this tells where they are.
func (w *Writer) Packages() []core.Name {
	seen := make([]bool, w.doc.Limit())
	note := func(v core.Value) bool {
		if ref, ok := v.(core.Ref); ok && w.doc.Object(ref).Import {
			seen[ref] = true
		}
		return true
	}
	for ref, home := range w.home {
		if ref == home {
			continue
		}
		o := typed.Of(w.doc, ref)
		for _, f := range o.Fields.Fields() {
			if f.Name == core.FieldClass && !o.IsNode() && !o.IsExpression() || !strings.HasPrefix(string(f.Name), "$") {
				core.WalkSymbols(f.Value, note)
			}
		}
		for _, item := range o.Fields.Items(core.FieldPins) {
			if pin := typed.PinOf(item); !pin.IsHidden() {
				note(pin.DefaultObject())
				note(pin.Type().Object())
			}
		}
	}
	var packages []core.Name
	for ref, used := range seen {
		if used {
			packages = append(packages, typed.Of(w.doc, core.Ref(ref)).Package())
		}
	}
	slices.Sort(packages)
	return slices.Compact(packages)
}

// Digest stands for what the code leaves out because it does nothing: which reroutes a wire
// passes, which of two equal nodes it leaves, a value that a wire overrides. So even such an
// edit changes the text. It is 0 for a Document with no code.
func (w *Writer) Digest() (sum uint64) {
	hash := fnv.New64a()
	var key []byte
	appendID := func(ref core.Ref) {
		for _, word := range typed.Of(w.doc, ref).ID() {
			key = append(key, byte(word), byte(word>>8), byte(word>>16), byte(word>>24))
		}
	}
	add := func() {
		hash.Reset()
		hash.Write(key)
		sum += hash.Sum64()
	}
	for ref, home := range w.home {
		node := typed.Of(w.doc, ref).Node()
		if ref == home || node.ID().IsZero() {
			continue
		}
		key = key[:0]
		appendID(ref)
		key = append(key, node.Function().Name()...)
		own := len(key)
		add()
		for _, item := range node.Fields.Items(core.FieldPins) {
			pin := typed.PinOf(item)
			if pin.IsOutput() {
				continue
			}
			for _, link := range pin.Fields.Items(typed.FieldPinLinks) {
				key = key[:own]
				if appendID(typed.EndOf(link).Node); !pin.HasFirstDefault() {
					key = append(key, typed.ShortNumbers(pin.Default())...)
				}
				add()
			}
		}
	}
	return sum
}
