package threeway

import (
	"fmt"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/merge"
)

// A construction script can give a Blueprint's variable a new GUID each time that it runs.
// Three versions cannot tell that from two people who each set one, but a history can.

// Rerolled takes one side's GUID where every save is shown to roll a new one.
const Rerolled merge.Rule = "rerolled"

const (
	// provingSaves is how many earlier saves must have rolled a field. At most mostSaves are read
	// of the package itself, and as many of the other levels.
	provingSaves = 2
	mostSaves    = 8
)

// rerolledFields returns the fields in conflict that both sides, and recent saves before
// them, set to a fresh GUID on every instance of a class.
func (p *Package) rerolledFields(o *Outcome) (fields []field) {
	if o.Merge == nil {
		return nil
	}
	for _, c := range o.Conflicts {
		if f := (field{owner: c.Cause.Class, name: c.Cause.Field}); f.name != "" && !slices.Contains(fields, f) {
			fields = append(fields, f)
		}
	}
	seen := map[core.GUID]bool{}
	fields = slices.DeleteFunc(fields, func(f field) bool {
		// A side that removed the only instance has rolled none.
		ours, theirs := f.rolls(o.Merge.Ours.Old, o.Merge.Ours.New, seen), f.rolls(o.Merge.Theirs.Old, o.Merge.Theirs.New, seen)
		return min(ours, theirs) < 0 || ours+theirs == 0
	})
	if len(fields) == 0 {
		return nil
	}
	proofs := map[field]int{}
	unproven := func(f field) bool { return proofs[f] < provingSaves }
	for save := range p.History.EarlierSaves(p.Path, mostSaves) {
		p.compareSaved(save, func(was, now *core.Document) {
			// A second save in one sitting runs no script, so one that kept a GUID shows nothing.
			for _, f := range fields {
				if f.rolls(was, now, seen) > 0 {
					proofs[f]++
				}
			}
		})
		if !slices.ContainsFunc(fields, unproven) {
			break
		}
	}
	return slices.DeleteFunc(fields, unproven)
}

// compareSaved hands compare the aligned versions before and after a save, if both can be read.
func (p *Package) compareSaved(save git.Change, compare func(was, now *core.Document)) {
	versions := Package{Ours: p.read(save.Old, "earlier"), Theirs: p.read(save.New, "earlier")}
	defer versions.Close()
	if was, is := versions.Ours.Document, versions.Theirs.Document; was != nil && is != nil {
		compare(was, graphdiff.Align(was, is, p.Config.Schema()))
	}
}

// rolls counts the instances that two aligned versions have, if each got a GUID that has not
// been seen. Otherwise it is -1.
func (f field) rolls(old, now *core.Document, seen map[core.GUID]bool) (count int) {
	for o := range now.Exports() {
		if now.ClassName(o.Ref) != f.owner || !old.Object(o.Ref).Exists() {
			continue
		}
		id, class := o.Fields.GUID(f.name), typed.Of(now, o.Fields.Ref(core.FieldClass))
		if id.IsZero() || seen[id] || id == old.Object(o.Ref).Fields.GUID(f.name) || typed.IsScript(class.Package()) {
			return -1
		}
		seen[id] = true
		count++
	}
	return count
}

// excuseRerolled makes the fields derived for this merge, in place of some conflicts.
func (in inputs) excuseRerolled(fields []field, conflicts []Conflict) inputs {
	for _, f := range fields {
		entry := schema.Entry{Owner: f.owner.String(), Field: f.name.String()}
		entry.Role = core.Derived
		in.schema, in.entries = in.schema.With(entry), append(in.entries, f.entry())
		in.notes = append(in.notes, fmt.Sprintf("every save gives %s.%s a new GUID, so it was taken for derived", f.owner, f.name))
	}
	for _, c := range conflicts {
		if slices.Contains(fields, field{owner: c.Cause.Class, name: c.Cause.Field}) {
			in.excused = append(in.excused, merge.Excuse{Rule: Rerolled, Path: c.Path})
		}
	}
	return in
}
