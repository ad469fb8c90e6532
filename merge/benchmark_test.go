package merge_test

import (
	"fmt"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/merge"
)

// BenchmarkMerge merges packages in which each side edits, removes and adds one
// thing in fifty. The additions share their automatic names.
func BenchmarkMerge(b *testing.B) {
	for kind, name := range []string{nodeKind: "nodes", actorKind: "actors"} {
		for _, size := range []int{2_000, 20_000} {
			b.Run(fmt.Sprint(size, name), func(b *testing.B) {
				docs := [3]*core.Document{crowd(b, kind, size, 0), crowd(b, kind, size, 1), crowd(b, kind, size, 2)}
				for b.Loop() {
					if result, err := merge.Merge(docs[0], docs[1], docs[2], merge.Options{}); err != nil || !result.Clean() {
						b.Fatal(err, result.Conflicts)
					}
				}
			})
		}
	}
}

func crowd(b *testing.B, kind, size, side int) *core.Document {
	const period = 50
	w := world{}
	for id := 1; id <= size; id++ {
		w[id] = thing{kind: kind, name: id}
	}
	for id := 0; side > 0 && id < size; id += period {
		w[id+side] = thing{kind: kind, name: id + side, value: side}
		delete(w, id+side+2)
		w[size+id+side] = thing{kind: kind, name: size + id + 1, value: side}
	}
	data, err := w.text().Build()
	if err != nil {
		b.Fatal(err)
	}
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		b.Fatal(err)
	}
	return doc
}
