package report

import (
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/graphdiff"
)

// movesWidget tells of an operation that puts a widget in another slot, or a slot in another
// place, as the Designer shows it: by the panel and the neighbour. It reports whether it did.
func (b *builder) movesWidget(op core.Operation) bool {
	widget := op.Object
	switch slot, _ := op.Path[len(op.Path)-1].Key.(core.Ref); {
	case op.Path[0].Name == typed.FieldSlots && op.Kind == core.OpMove:
		widget = typed.Of(b.New, slot).StandsFor()
	case op.Path[0].Name != typed.FieldSlot:
		return false
	}
	was, is := typed.Of(b.Old, widget).Widget().Panel(), typed.Of(b.New, widget).Widget().Panel()
	if !was.Exists() || !is.Exists() {
		return false
	}
	fact := &Entry{Status: graphdiff.Changed, Kind: KindNote, Title: "moved", Object: widget}
	if was.Ref != is.Ref {
		fact.Title += " from " + b.old.Object(was.Ref) + " into " + b.now.Object(is.Ref) + ","
	}
	siblings := is.Children()
	if next := slices.Index(siblings, widget) + 1; next < len(siblings) {
		fact.Title += " above " + b.now.Object(siblings[next])
	} else {
		fact.Title += " to the end"
	}
	e := b.subject(widget)
	if !slices.ContainsFunc(e.Entries, func(told *Entry) bool { return told.Title == fact.Title }) {
		e.Entries = append(e.Entries, fact)
	}
	return true
}
