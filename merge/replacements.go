package merge

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// replacements deals with elements that neither side has any more. Where one
// is known only by its content or its name, an edit to that looks like a removal and
// an addition, so keeping the additions would be a guess. It returns those that lost.
func (c combiner) replacements(at place, all elements, base byKey, sides [2]byKey) (lost []element) {
	if at.rule.Combine == schema.Wires || at.rule.RoleOfKey {
		return nil
	}
	var gone, shared []element
	var added [2][]element
	for _, e := range all.base {
		if !sides[0].has(e.key) && !sides[1].has(e.key) && e.value != core.None && (at.instanced || !c.lasting(e.step.Key)) {
			gone = append(gone, e)
		}
	}
	if len(gone) == 0 {
		return nil
	}
	for side, list := range all.sides {
		for _, e := range list {
			if !base.has(e.key) && !sides[1-side].has(e.key) {
				added[side] = append(added[side], e)
			} else if !base.has(e.key) && side == 0 {
				shared = append(shared, e)
			}
		}
	}
	// An element that both added accounts for one that both removed.
	if len(gone) <= len(shared) {
		return nil
	}
	if len(added[0]) == 0 || len(added[1]) == 0 {
		return c.renamedAndRemoved(at, gone, added)
	}
	var heirs [2][]element
	for side := range added {
		var renamed bool
		// A row or an entry has content of its own, so another one is no edit of it.
		if heirs[side], renamed = successors(at.rule, all.base, all.sides[side], gone, added[side]); !renamed && at.entries {
			return c.renamedAndRemoved(at, gone, added)
		}
	}
	d := at.replacement(BothChanged, gone[0], heirs, "each side put something else in its place")
	for side, list := range heirs {
		d.says[side] = c.replacedBy(side, at, list)
	}
	return heirs[1-c.conflict(d)]
}

// replacement is a dispute about what stands in a list in place of a removed element.
func (p place) replacement(code Code, old element, heirs [2][]element, message string) dispute {
	d := dispute{code: code, site: p.then(old.step, schema.Rule{}).site(), also: p.columns, message: message}
	for side, list := range heirs {
		d.values[side] = core.NewList(values(list)...)
		for _, e := range list {
			if e.step.Kind == core.StepPosition {
				d.also = append(slices.Clip(d.also), p.site())
			} else {
				d.also = append(slices.Clip(d.also), p.then(e.step, schema.Rule{}).site())
			}
		}
	}
	return d
}

// lasting reports whether an identity survives every edit: a GUID, or an object
// of the package.
func (c combiner) lasting(key core.Value) (found bool) {
	core.WalkSymbols(key, func(v core.Value) bool {
		ref, _ := v.(core.Ref)
		_, isGUID := v.(core.GUID)
		found = found || isGUID || c.base.Object(ref).Exists() && !c.base.Object(ref).Import
		return true
	})
	return found
}

// successors narrows a side's additions to those that hold what a removed element
// held, or else to those in its place. Failing both, any could be one.
func successors(rule schema.Rule, base, list, gone, added []element) (heirs []element, sameContent bool) {
	kept, isGone, isAdded := index(list), index(gone), index(added)
	contents, vacated, anchor := map[string]bool{}, map[string]bool{}, ""
	for _, e := range base {
		if kept.has(e.key) {
			anchor = e.key
		} else if isGone.has(e.key) {
			vacated[anchor], contents[content(rule, e)] = true, true
		}
	}
	delete(contents, "")
	var renamed, inPlace []element
	anchor = ""
	for _, e := range list {
		switch {
		case !isAdded.has(e.key):
			anchor = e.key
		case contents[content(rule, e)]:
			renamed = append(renamed, e)
		case vacated[anchor]:
			inPlace = append(inPlace, e)
		}
	}
	switch {
	case len(renamed) >= len(gone):
		return renamed, true
	case len(renamed)+len(inPlace) > 0:
		return append(renamed, inPlace...), len(renamed) > 0
	}
	return added, false
}

// content returns what an element holds besides its name, or "" where that is too
// little to know it by.
func content(rule schema.Rule, e element) string {
	switch v := e.value.(type) {
	case *core.Struct:
		if n := len(rule.Key); n > 0 {
			v = v.Without(rule.Key[n-1])
		}
		if len(v.Fields()) > 0 {
			return string(core.AppendKey(nil, v, nil))
		}
	case core.String, core.Text:
		return string(core.AppendKey(nil, v, nil))
	}
	return ""
}

// renamedAndRemoved finds what one side gave another name or key while the other removed it.
func (c combiner) renamedAndRemoved(at place, gone []element, added [2][]element) (lost []element) {
	for side, list := range added {
		renamed := map[string]element{}
		for _, e := range list {
			renamed[content(at.rule, e)] = e
		}
		delete(renamed, "")
		for _, old := range gone {
			e, found := renamed[content(at.rule, old)]
			if !found {
				continue
			}
			var heirs [2][]element
			heirs[side] = []element{e}
			conflict := at.replacement(RemovedAndEdited, old, heirs, "one side removed it, and the other gave it another name or key")
			conflict.says[side], conflict.says[1-side] = c.replacedBy(side, at, []element{e}), "removed it"
			if c.conflict(conflict) != side {
				lost = append(lost, e)
			}
		}
	}
	return lost
}

func (c combiner) replacedBy(side int, at place, list []element) string {
	const mostNamed = 5
	var names []string
	for _, e := range list[:min(len(list), mostNamed)] {
		if _, isStruct := e.value.(*core.Struct); e.step.Kind == core.StepPosition || !isStruct && core.Equal(e.step.Key, e.value) {
			names = append(names, c.titles(side).Shown(core.Field{Value: e.value}))
		} else {
			names = append(names, c.titles(side).Mention(at.object, at.path.Then(e.step)))
		}
	}
	if len(list) > mostNamed {
		names = append(names, "more")
	}
	return "replaced it by " + strings.Join(slices.Compact(names), " and ")
}
