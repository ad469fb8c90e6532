package edit

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/refresh"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// Refresh makes the derived data of after, an edited copy of before, describe its new
// content. What the edit did not touch stays as it is.
func (b *Batch) Refresh(before, after *core.Document) error { return Refresh(before, after, b.Schema) }

// Refresh is the method of that name, outside a batch.
func Refresh(before, after *core.Document, rules *schema.Schema) error {
	from := refresh.Origin{Base: before, Sides: []*core.Document{before}}
	for _, op := range graphdiff.CompareAligned(before, after, rules).Changes {
		if op.Role == core.Authored {
			from.New = append(from.New, op.Object)
		}
	}
	if err := refresh.Derived(after, from, rules); err != nil {
		return err
	}
	pinned := slices.ContainsFunc(codec.Fidelity(after), func(r codec.Record) bool { return r.HoldsIndices })
	return refresh.DropImports(after, from, func(core.Ref) bool { return pinned })
}
