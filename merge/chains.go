package merge

import (
	"github.com/git-nuif/git-nuif/core"
)

// Before 4.18 a class or a function names only its first member, and each member
// the next. Links cannot be merged one by one, so during a merge they are a list.
const (
	fieldChildren   core.Name = "$Children"
	fieldFirstChild core.Name = "$FirstChild"
	fieldNext       core.Name = "$Next"
)

// unchain turns each chain into a list, and reports whether there was any.
func unchain(doc *core.Document) (chained bool) {
	for o := range doc.Exports() {
		var children []core.Value
		for next := o.Fields.Ref(fieldFirstChild); doc.Object(next).Exists() && len(children) < int(doc.Limit()); {
			member := next
			children, next = append(children, member), doc.Object(member).Fields.Ref(fieldNext)
			setField(doc, member, fieldNext, nil)
		}
		if children != nil {
			setField(doc, o.Ref, fieldFirstChild, nil)
			setField(doc, o.Ref, fieldChildren, core.NewList(children...))
			chained = true
		}
	}
	return chained
}

// rechain is the inverse of unchain.
func rechain(doc *core.Document) {
	for o := range doc.Exports() {
		previous, link := o.Ref, fieldFirstChild
		for _, child := range o.Fields.Items(fieldChildren) {
			setField(doc, previous, link, child)
			previous, _ = child.(core.Ref)
			link = fieldNext
		}
		setField(doc, o.Ref, fieldChildren, nil)
	}
}
