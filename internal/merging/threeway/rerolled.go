package threeway

import (
	"fmt"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/merge"
)

// A construction script can give a Blueprint's variable a new GUID each time that it runs.
// Three versions cannot tell that from two people who each set one, but a history can.

// Rerolled takes one side's GUID where every save is shown to roll a new one.
const Rerolled merge.Rule = "rerolled"

const (
	// provingSaves is how many earlier saves must have rolled a field, of the last mostSaves.
	provingSaves = 2
	mostSaves    = 4
)

// rerolledFields returns the fields in conflict that both sides, and the last saves before
// them, set to a fresh GUID on every instance of a class.
func (p *Package) rerolledFields(o *Outcome) (fields []field) {
	if o.Merge == nil {
		return nil
	}
	for _, c := range o.Conflicts {
		if f := (field{owner: c.Cause.Class, name: c.Cause.Field}); f.name != "" && !c.Cause.Removed && !slices.Contains(fields, f) {
			fields = append(fields, f)
		}
	}
	seen := map[core.GUID]bool{}
	fields = slices.DeleteFunc(fields, func(f field) bool {
		return f.rolls(o.Merge.Ours.Old, o.Merge.Ours.New, seen) <= 0 || f.rolls(o.Merge.Theirs.Old, o.Merge.Theirs.New, seen) <= 0
	})
	if len(fields) == 0 {
		return nil
	}
	proofs := map[field]int{}
	unproven := func(f field) bool { return proofs[f] < provingSaves }
	for _, save := range p.History.LastSaves(p.Path, mostSaves) {
		if !slices.ContainsFunc(fields, unproven) {
			break
		}
		was, is := p.read(save.Old, "earlier"), p.read(save.New, "earlier")
		if p.spare = append(p.spare, was, is); was.Document == nil || is.Document == nil {
			break
		}
		now := graphdiff.Align(was.Document, is.Document, p.Config.Schema())
		fields = slices.DeleteFunc(fields, func(f field) bool {
			if !unproven(f) {
				return false
			}
			rolls := f.rolls(was.Document, now, seen)
			proofs[f] += min(rolls, 1)
			return rolls < 0
		})
	}
	return slices.DeleteFunc(fields, unproven)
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
		if !c.Cause.Removed && slices.Contains(fields, field{owner: c.Cause.Class, name: c.Cause.Field}) {
			in.excused = append(in.excused, merge.Excuse{Rule: Rerolled, Path: c.Path})
		}
	}
	return in
}
