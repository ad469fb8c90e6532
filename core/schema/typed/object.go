// Package typed reads a Document as the editor's own things: a Blueprint, a graph,
// a node, a pin, an actor, a widget, a material. Features go through these views, so
// that they spell none of Unreal's class or property names.
//
//	for _, node := range typed.Of(doc, ref).Graph().Nodes() {
//		for _, pin := range node.Pins() {
//			fmt.Println(pin.Name(), pin.Links())
//		}
//	}
//
// A view is a small value that copies nothing. One of an object that does not
// exist, or that is of another kind, answers with zero values.
package typed

import (
	"cmp"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Object is an object with the Document that it is in.
type Object struct {
	core.Object
	Doc *core.Document
}

// Of returns the view of an object.
func Of(doc *core.Document, ref core.Ref) Object { return Object{doc.Object(ref), doc} }

// Class returns the name of the object's class.
func (o Object) Class() core.Name { return o.Doc.ClassName(o.Ref) }

// Container returns the object's outer.
func (o Object) Container() Object { return Of(o.Doc, o.Outer) }

// IsExport reports whether the package holds the object.
func (o Object) IsExport() bool { return o.Exists() && !o.Import }

// Package returns the long name of the package that an import comes from, and "" for an export.
func (o Object) Package() core.Name {
	for depth := 0; o.Import && depth < core.MaxDepth; depth++ {
		if o.Outer == core.None {
			return o.Name
		}
		o = o.Container()
	}
	return ""
}

// IsScript reports whether a package's name is that of a C++ module.
func IsScript(pkg core.Name) bool { return strings.HasPrefix(string(pkg), "/Script/") }

// ShortName returns the object's name, and a generated class's without its "_C".
func (o Object) ShortName() string { return strings.TrimSuffix(o.Name.String(), "_C") }

func (o Object) follow(field core.Name) Object { return Of(o.Doc, o.Fields.Ref(field)) }

func (o Object) classStarts(prefix string) bool { return strings.HasPrefix(string(o.Class()), prefix) }

func (o Object) classEnds(suffix string) bool { return strings.HasSuffix(string(o.Class()), suffix) }

// Lookup returns the value at a dotted path of fields, which goes on through
// references. The steps $Self and $Outer lead to an object and to its outer.
func (o Object) Lookup(path string) core.Value {
	var v core.Value = o.Ref
	for step := range strings.SplitSeq(path, ".") {
		ref, _ := v.(core.Ref)
		fields, isStruct := v.(*core.Struct)
		switch {
		case step == "$Self":
		case step == "$Outer":
			v = o.Doc.Object(ref).Outer
		case isStruct:
			v = fields.Get(core.Name(step))
		default:
			v = o.Doc.Object(ref).Fields.Get(core.Name(step))
		}
	}
	return v
}

// ID returns the GUID of a node, a material expression or a graph, or the zero GUID.
func (o Object) ID() core.GUID {
	return cmp.Or(o.Fields.GUID(FieldNodeID), o.Fields.GUID(FieldExpressionID), o.Fields.GUID(FieldGraphID))
}

// IsDefaults reports whether the object holds a class's defaults.
func (o Object) IsDefaults() bool { return strings.HasPrefix(string(o.Name), DefaultsPrefix) }

// IsMetaData reports whether the object is the package's metadata, which is an export before 5.6.
func (o Object) IsMetaData() bool { return o.Class() == ClassMetaData }

// IsRedirector reports whether the object only says where an asset has moved to.
func (o Object) IsRedirector() bool { return o.Class() == ClassRedirector }

// IsEditorData reports whether the object holds its outer's editor-only properties.
func (o Object) IsEditorData() bool { return o.classEnds("EditorOnlyData") }

// StandsFor returns the object that the editor shows this one as part of: a
// construction script node's component, a slot's widget, a pin's node. It is None for others.
func (o Object) StandsFor() core.Ref {
	switch {
	case o.IsComponentNode():
		return o.ComponentNode().Template()
	case o.IsSlot():
		return o.Fields.Ref(FieldContent)
	case o.IsEditorData() || o.IsPin():
		return o.Outer
	}
	return core.None
}

// Refs returns the references in a list, less the null ones.
func Refs(items []core.Value) []core.Ref {
	refs := make([]core.Ref, 0, len(items))
	for _, item := range items {
		if ref, _ := item.(core.Ref); ref != core.None {
			refs = append(refs, ref)
		}
	}
	return refs
}

// views returns a view of each struct in a list.
func views[V ~struct{ Fields *core.Struct }](items []core.Value) []V {
	list := make([]V, 0, len(items))
	for _, item := range items {
		if fields, _ := item.(*core.Struct); fields != nil {
			list = append(list, V{fields})
		}
	}
	return list
}

// firstText returns what the first of some fields says that is neither empty nor None.
func firstText(s *core.Struct, names ...core.Name) string {
	for _, name := range names {
		if text := s.Text(name); text != "" && text != "None" {
			return text
		}
	}
	return ""
}

// ElementName returns the stored name by which the editor lists a struct, such as a
// variable, a pin or a parameter, or "" when it has none.
func ElementName(item *core.Struct) string {
	return cmp.Or(item.Struct("ParameterInfo").Text("Name"), firstText(item, "VarName", "Name", "ParameterName", "PropertyName",
		"TrackName", "EntryName", "SectionName", "NotifyName", "CurveName", "DataKey"))
}
