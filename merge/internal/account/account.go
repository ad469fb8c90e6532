// Package account checks a merged Document against the three that it came from.
//
// It shares no logic with the code that combines them, nor with the differ. It takes
// from the merge only which objects are the same, and from the schema only what is
// authored and what identifies an element. So a fault in the merge shows here as a
// change that is missing, misplaced or from nowhere.
package account

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
)

// The four versions, as positions in an array. The sides are 0 and 1.
const (
	base = iota + 2
	result
	versions
)

// Kind is the way in which a result departs from its inputs.
type Kind uint8

// The kinds of finding.
const (
	// Missing is a side's change that the result lacks.
	Missing Kind = iota
	// Misplaced is a list that has the right elements in a wrong order.
	Misplaced
	// FromNowhere is a change that no side made.
	FromNowhere
)

// Rule names a reason for which a change need not arrive as it was made.
type Rule string

// The rules that the account applies by itself.
const (
	Rounding      Rule = "rounding"
	LetterCase    Rule = "letter-case"
	CosmeticTie   Rule = "cosmetic-tie"
	RemovedAnyway Rule = "removed-anyway"
	PinRebuilt    Rule = "pin-rebuilt"
	Upkeep        Rule = "upkeep"
)

// Finding is one place at which the result is not simply both sides' changes.
type Finding struct {
	Object core.Ref
	Path   core.Path
	Kind   Kind
	// Rule excuses the finding, unless it is empty.
	Rule Rule
	// Holds tells for each side whether the result has that side's value here.
	Holds [2]bool
	// Values are the two sides', the base's and the result's. A whole object has none.
	Values [versions]core.Value

	role core.Role
	// whole means that the value was judged as one, and inList that it is a list in which
	// the elements cannot be told apart.
	whole, inList bool
}

// Check returns the findings of a merge. All four Documents must share their handles and pin ids.
func Check(old *core.Document, sides [2]*core.Document, merged *core.Document, s *schema.Schema) []Finding {
	a := &accountant{schema: s, docs: [versions]*core.Document{sides[0], sides[1], old, merged}}
	var limit core.Ref
	for v, doc := range a.docs {
		a.roles[v], limit = s.Roles(doc), max(limit, doc.Limit())
	}
	for ref := core.Root; ref < limit; ref++ {
		a.object(ref)
	}
	return a.findings
}

type accountant struct {
	schema   *schema.Schema
	docs     [versions]*core.Document
	roles    [versions]*schema.Roles
	findings []Finding
}

// aside runs a check and returns its findings, without recording them.
func (a *accountant) aside(check func(*accountant)) []Finding {
	inner := accountant{schema: a.schema, docs: a.docs, roles: a.roles}
	check(&inner)
	return inner.findings
}

func (a *accountant) object(ref core.Ref) {
	var objects [versions]core.Object
	at := place{object: ref, role: core.Derived}
	for v, doc := range a.docs {
		if objects[v] = doc.Object(ref); objects[v].Exists() {
			at.role = min(at.role, a.roles[v].Of(ref))
		}
	}
	in := func(v int) bool { return objects[v].Exists() }
	switch {
	case objects[result].Place() == objects[base].Place() && evident(objects, func(x, y core.Object) bool { return x == y }):
		// It stands where it did, with the very fields of the only side that may have changed them.
	case objects[base].Import && in(0) && in(1) && in(result):
		// An external actor's level is an import, whose name says where the actor stands.
		a.leaf(place{object: ref}, each(objects, func(o core.Object) core.Value { return o.Name.Fold() }))
	case at.role.Folded():
	case in(result) != (in(0) && in(1) || !in(base) && (in(0) || in(1))):
		a.presence(at, objects)
	case in(result):
		for v := range 2 {
			if !in(v) {
				// One side added it, so all of it is that side's.
				objects[v], objects[base], at.lacking[v] = objects[1-v], objects[1-v], true
			}
		}
		at.twice = !in(base)
		a.placement(at, objects)
		a.fields(at, each(objects, func(o core.Object) *core.Struct { return o.Fields }))
	case in(0) || in(1):
		kept := objects[0]
		if in(1) {
			kept = objects[1]
		}
		changes := a.aside(func(a *accountant) {
			a.fields(at, [versions]*core.Struct{kept.Fields, objects[base].Fields, objects[base].Fields, objects[base].Fields})
		})
		a.lostWith(at, [2]bool{!in(0), !in(1)}, changes)
	}
}

// presence reports an object that the result has and should not, or the reverse.
func (a *accountant) presence(at place, objects [versions]core.Object) {
	has := objects[result].Exists()
	f := Finding{Object: at.object, Holds: [2]bool{objects[0].Exists() == has, objects[1].Exists() == has}, role: at.role}
	if f.Holds == [2]bool{} {
		f.Kind = FromNowhere
	}
	for side, o := range objects[:base] {
		if !has && o.Exists() && !a.docs[1-side].Object(o.Outer).Exists() && a.isUpkeep(side, f) {
			f.Rule = Upkeep
		}
	}
	a.findings = append(a.findings, f)
}

// placement checks an object's outer and its name.
func (a *accountant) placement(at place, objects [versions]core.Object) {
	a.leaf(at, each(objects, func(o core.Object) core.Value { return o.Outer }))
	// Nothing depends on a node's name, or on that of an object which each edit makes again.
	if !a.schema.Object(a.docs[result], at.object).Has(schema.TraitRemade) && !typed.Of(a.docs[result], at.object).IsNode() {
		a.leaf(at, each(objects, func(o core.Object) core.Value { return o.Name.Fold() }))
	}
}

// lostWith reports the changes of one side to something that the other removed.
func (a *accountant) lostWith(at place, removers [2]bool, changes []Finding) {
	if len(changes) == 0 {
		return
	}
	f := Finding{Object: at.object, Path: at.path, Holds: removers, Rule: RemovedAnyway, role: at.role}
	for _, change := range changes {
		switch {
		case change.role == core.Cosmetic || change.takesAway():
		case a.isUpkeep(slices.Index(removers[:], false), change):
			f.Rule = Upkeep
		case schema.InTransform(change.Path) && rounded(change.Values[0], change.Values[base]):
			f.Rule = Rounding
		case respelled(change.Values[0], change.Values[base]) && len(change.Path) > 0:
			f.Rule = LetterCase
		case rebuildsPin(change):
			f.Rule = PinRebuilt
		default:
			f.Rule = ""
			a.findings = append(a.findings, f)
			return
		}
	}
	a.findings = append(a.findings, f)
}

func (f Finding) takesAway() bool {
	if is, isList := f.Values[0].(*core.List); isList && f.inList {
		// Nulls repeat, so a list of objects that has some is judged as one.
		was, _ := f.Values[base].(*core.List)
		return is.Len() < was.Len() && !slices.ContainsFunc(is.Items(), func(item core.Value) bool {
			_, isRef := item.(core.Ref)
			return !isRef || !slices.Contains(was.Items(), item)
		})
	}
	return len(f.Path) > 0 && f.Path[len(f.Path)-1].Kind != core.StepField && f.Values[0] == nil
}

// isUpkeep asks the schema about a side's change, whose new value is a finding's first.
func (a *accountant) isUpkeep(side int, change Finding) bool {
	return side >= 0 && a.schema.IsUpkeep(schema.Change{
		Old: a.docs[base], New: a.docs[side], Object: change.Object, Path: change.Path, Was: change.Values[base], Is: change.Values[0],
	})
}

// rebuildsPin reports whether a change is one that the editor makes to a node's pins
// by itself, when the function or variable behind them changes.
func rebuildsPin(change Finding) bool {
	if len(change.Path) == 0 || change.Path[0].Name != core.FieldPins {
		return false
	}
	if len(change.Path) > 2 {
		return change.Values[0] == nil || change.Path[2].Name != typed.FieldPinLinks && !typed.IsPinDefault(change.Path[2].Name)
	}
	return !typed.PinOf(change.Values[0]).IsWired()
}

func each[T, U any](of [versions]T, part func(T) U) (parts [versions]U) {
	for v := range of {
		parts[v] = part(of[v])
	}
	return parts
}
