package threeway

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// describeChanges lists what each side did, for a merge that did not get that far.
func (p *Package) describeChanges(o *Outcome) {
	since := func(v Version) []Change {
		if p.Base.Document == nil || v.Document == nil {
			return []Change{}
		}
		return changesOf(graphdiff.Compare(p.Base.Document, v.Document, p.Config.Schema()))
	}
	o.Ours, o.Theirs = since(p.Ours), since(p.Theirs)
}

// changesOf words a diff's authored changes. What is inside an added or removed object goes with it.
func changesOf(d *graphdiff.Diff) []Change {
	before, after := title.New(d.Old), title.New(d.New)
	changes := []Change{}
	seen := map[Change]bool{}
	whole := map[core.Ref]bool{}
	for _, op := range d.Changes {
		if len(op.Path) == 0 && (op.Kind == core.OpInsert || op.Kind == core.OpRemove) {
			whole[op.Object] = true
		}
	}
	for _, op := range d.Changes {
		doc, titles := d.New, after
		if op.Kind == core.OpRemove || op.Kind == core.OpUnlink {
			doc, titles = d.Old, before
		}
		outers := doc.Lineage(doc.Object(op.Object).Outer)
		if op.Role != core.Authored || slices.ContainsFunc(outers, func(ref core.Ref) bool { return whole[ref] }) {
			continue
		}
		if c := (Change{Kind: verb(op.Kind), Path: titles.Path(op.Object, op.Path)}); !seen[c] {
			seen[c], changes = true, append(changes, c)
		}
	}
	return changes
}

func verb(kind core.OperationKind) string {
	return [...]string{
		core.OpSet: "changed", core.OpInsert: "added", core.OpRemove: "removed", core.OpMove: "moved",
		core.OpRename: "renamed", core.OpLink: "wired", core.OpUnlink: "unwired",
	}[kind]
}
