package graphdiff

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
)

// held returns the exports that one of an object's fields holds.
func (v *validator) held(o core.Object, field core.Name) []core.Ref {
	items := o.Fields.Items(field)
	if ref, single := o.Fields.Get(field).(core.Ref); single {
		items = []core.Value{ref}
	}
	var refs []core.Ref
	for _, item := range items {
		if ref, _ := item.(core.Ref); v.doc.Object(ref).Exists() && !v.doc.Object(ref).Import {
			refs = append(refs, ref)
		}
	}
	return refs
}

func (v *validator) holdings() {
	type place struct {
		family string
		object core.Ref
	}
	holders := map[place]Site{}
	for _, holding := range schema.Holdings() {
		for o := range v.doc.Exports() {
			if o.Fields.Get(holding.Field) == nil || holding.Owner != "" && v.doc.ClassName(o.Ref) != holding.Owner {
				continue
			}
			for _, ref := range v.held(o, holding.Field) {
				site := Site{Object: o.Ref}
				if o.Fields.Ref(holding.Field) == core.None {
					site = fieldSite(o.Ref, holding.Field, core.KeyStep(ref))
				}
				if other, taken := holders[place{holding.Family, ref}]; taken {
					v.report(TwoParents, "it stands in two places of its "+holding.Family, site, other)
				}
				holders[place{holding.Family, ref}] = site
			}
			for _, ref := range v.doc.Children(o.Ref) {
				if _, listed := holders[place{holding.Family, ref}]; !listed && v.doc.Object(ref).Fields.Get(holding.Needs) != nil {
					v.report(NotListed, "it is not in its "+holding.Family, Site{Object: ref})
				}
			}
		}
	}
}

func (v *validator) onlyChildren() {
	for o := range v.doc.Exports() {
		slots := v.held(o, "Slots")
		if len(slots) < 2 || v.roles.Of(o.Ref).Folded() || !schema.OnlyChildSlot(v.doc.ClassName(slots[0])) {
			continue
		}
		sites := []Site{fieldSite(o.Ref, "Slots")}
		for _, slot := range slots {
			for _, widget := range v.held(v.doc.Object(slot), "Content") {
				sites = append(sites, fieldSite(widget, "Slot"))
			}
		}
		v.report(TooManyChildren, "it holds one widget, and has more", sites...)
	}
}

// cycles follows each object's parent, by its own field or by the list that holds it.
func (v *validator) cycles() {
	type edge struct {
		parent core.Ref
		site   Site
	}
	edges := map[core.Ref]edge{}
	for o := range v.doc.Exports() {
		for _, field := range schema.ParentFields() {
			if parent := o.Fields.Ref(field); parent != core.None {
				edges[o.Ref] = edge{parent, fieldSite(o.Ref, field)}
			}
		}
		for _, child := range v.held(o, "ChildNodes") {
			edges[child] = edge{o.Ref, fieldSite(o.Ref, "ChildNodes", core.KeyStep(child))}
		}
	}
	walk := make([]core.Ref, v.doc.Limit()) // the object whose walk first came here
	for o := range v.doc.Exports() {
		at := o.Ref
		for v.doc.Object(at).Exists() && walk[at] == core.None {
			walk[at], at = o.Ref, edges[at].parent
		}
		if !v.doc.Object(at).Exists() || walk[at] != o.Ref {
			continue
		}
		sites := []Site{edges[at].site}
		for next := edges[at].parent; next != at; next = edges[next].parent {
			sites = append(sites, edges[next].site)
		}
		v.report(ParentCycle, "it hangs from itself", sites...)
	}
}
