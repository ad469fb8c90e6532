package textform

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// Siblings stand in this order, and within a rank in that of their identities.
const (
	rankAsset = iota
	rankDefaults
	rankObject
	rankEventGraph
	rankGraph
	rankEntryNode
	rankNode
	rankComment
)

// orderer sorts objects by what stays the same across saves, so that an edit
// moves no other object.
type orderer struct {
	doc    *core.Document
	titles *title.Titles
	asset  core.Ref
}

type sortKey struct {
	rank   int
	id     core.GUID
	stem   string
	number int32
	ref    core.Ref
}

// exportsIn returns the exports directly inside some outers, in order.
func (o orderer) exportsIn(outers ...core.Ref) []core.Ref {
	var keys []sortKey
	for _, outer := range outers {
		for _, ref := range o.doc.Children(outer) {
			if !o.doc.Object(ref).Import {
				keys = append(keys, o.key(ref))
			}
		}
	}
	slices.SortFunc(keys, func(a, b sortKey) int {
		return cmp.Or(a.rank-b.rank, slices.Compare(a.id[:], b.id[:]), strings.Compare(a.stem, b.stem),
			cmp.Compare(a.number, b.number), cmp.Compare(a.ref, b.ref))
	})
	refs := make([]core.Ref, len(keys))
	for i := range keys {
		refs[i] = keys[i].ref
	}
	return refs
}

// topExports returns the exports that are inside no other export.
func (o orderer) topExports() []core.Ref {
	outers := []core.Ref{core.None}
	for object := range o.doc.Objects() {
		if object.Import {
			outers = append(outers, object.Ref)
		}
	}
	return o.exportsIn(outers...)
}

func (o orderer) key(ref core.Ref) sortKey {
	object := typed.Of(o.doc, ref)
	key := sortKey{rank: rankObject, ref: ref}
	key.stem, key.number = object.Name.Split()
	switch kind := o.titles.Kind(ref); {
	case ref == o.asset:
		key.rank = rankAsset
	case kind == title.KindDefaults:
		key.rank = rankDefaults
	case kind == title.KindGraph && object.Name == typed.EventGraph:
		key.rank = rankEventGraph
	case kind == title.KindGraph:
		key.rank, key.id = rankGraph, object.ID()
	case kind == title.KindNode:
		key.rank, key.id = nodeRank(nodetable.For(object.Node())), object.ID()
	}
	return key
}

func nodeRank(entry *nodetable.Entry) int {
	switch {
	case entry.Form == nodetable.Start:
		return rankEntryNode
	case entry.Shape == nodetable.CommentBox:
		return rankComment
	}
	return rankNode
}
