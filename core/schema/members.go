package schema

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Member is something that a package declares and then uses by name: a variable,
// function, event, component, widget, timeline or row.
type Member struct {
	// Kind is the word for it in a message.
	Kind string
	// Scope and Name are together unique, ignoring case. Scope is empty for a
	// member of the Blueprint's class.
	Scope string
	Name  core.Name
	// Object and Path lead to the declaration.
	Object core.Ref
	Path   core.Path
	// Signature is what a use depends on besides the name.
	Signature core.Value
}

// Key returns what two members cannot share.
func (m Member) Key() string { return m.Scope + "\x00" + string(m.Name.Fold()) }

// Members returns what an object declares.
func Members(doc *core.Document, o core.Object) []Member {
	class := string(doc.ClassName(o.Ref))
	own := func(kind, scope, name string, signature core.Value) []Member {
		if name == "" || name == "None" {
			return nil
		}
		return []Member{{Kind: kind, Scope: scope, Name: core.Name(name), Object: o.Ref, Signature: signature}}
	}
	switch f := o.Fields; {
	case f.Get("NewVariables") != nil:
		return listed(o, "variable", "", "NewVariables", "VarName", "VarType")
	case f.Get("VariablesDescriptions") != nil:
		return listed(o, "member", "struct", "VariablesDescriptions", "FriendlyName", "")
	case class == "K2Node_FunctionEntry":
		graph := doc.Object(o.Outer).Name.String()
		function := own("function", functionScope(doc, o.Outer), graph, signatureOf(doc, o.Outer))
		for i := range function {
			function[i].Object = o.Outer
		}
		return append(function, listed(o, "local variable", graph, "LocalVariables", "VarName", "VarType")...)
	case class == "K2Node_CustomEvent":
		return own("event", "", f.Text("CustomFunctionName"), pinSignature(f))
	case class == "K2Node_Event":
		return own("event", "override", f.Struct("EventReference").Text("MemberName"), nil)
	case class == "K2Node_ComponentBoundEvent":
		return own("event", "of "+f.Text("ComponentPropertyName"), f.Text("DelegatePropertyName"), nil)
	case class == "K2Node_EnhancedInputAction" && f.Ref("InputAction") != core.None:
		return own("input event", "input", doc.PathName(f.Ref("InputAction")), nil)
	case class == "SCS_Node":
		return own("component", "", f.Text("InternalVariableName"), f.Get("ComponentClass"))
	case class == "TimelineTemplate":
		return own("timeline", "", strings.TrimSuffix(o.Name.String(), "_Template"), nil)
	case class == "WidgetAnimation" || doc.ClassName(o.Outer) == "WidgetTree":
		return own("widget", "", o.Name.String(), f.Get(core.FieldClass))
	}
	return nil
}

// functionScope keeps a dispatcher's signature apart from its variable, which
// has the same name.
func functionScope(doc *core.Document, graph core.Ref) string {
	blueprint := doc.Object(doc.Object(graph).Outer).Fields
	for _, signature := range blueprint.Items("DelegateSignatureGraphs") {
		if signature == graph {
			return SignatureScope
		}
	}
	return ""
}

// SignatureScope is that of an event dispatcher's parameters.
const SignatureScope = "signature"

func listed(o core.Object, kind, scope string, field, name, signature core.Name) []Member {
	var members []Member
	for _, item := range o.Fields.Items(field) {
		fields, _ := item.(*core.Struct)
		members = append(members, Member{
			Kind: kind, Scope: scope, Name: core.Name(fields.Text(name)), Object: o.Ref, Signature: fields.Get(signature),
			Path: core.Path{core.FieldStep(field, 0), core.MatchStep(fields, "VarGuid")},
		})
	}
	return members
}

// signatureOf returns a function's inputs and outputs.
func signatureOf(doc *core.Document, graph core.Ref) core.Value {
	var entry, result core.Value
	for _, node := range doc.Children(graph) {
		switch doc.ClassName(node) {
		case "K2Node_FunctionEntry":
			entry = pinSignature(doc.Object(node).Fields)
		case "K2Node_FunctionResult":
			result = pinSignature(doc.Object(node).Fields)
		}
	}
	var parameters []core.Entry
	for _, part := range [...]core.Value{entry, result} {
		m, _ := part.(*core.Map)
		parameters = append(parameters, m.Entries()...)
	}
	return core.NewMap(parameters, nil)
}

// pinSignature returns a node's own pins, as a map from name to type.
func pinSignature(node *core.Struct) core.Value {
	var parameters []core.Entry
	for _, item := range node.Items("$UserPins") {
		pin, _ := item.(*core.Struct)
		parameters = append(parameters, core.Entry{Key: core.Name(pin.Text("Name")), Value: pin.Get("Type")})
	}
	return core.NewMap(parameters, nil)
}

// Serves reports whether what used a member with the earlier signature still
// works with this one. A function may gain parameters.
func (m Member) Serves(earlier core.Value) bool {
	was, isFunction := earlier.(*core.Map)
	now, _ := m.Signature.(*core.Map)
	if !isFunction {
		return sameType(m.Signature, earlier)
	}
	for _, parameter := range was.Entries() {
		if !sameType(now.Get(parameter.Key), parameter.Value) {
			return false
		}
	}
	return true
}

func sameType(a, b core.Value) bool {
	x, isPinType := a.(*core.Struct)
	y, _ := b.(*core.Struct)
	if !isPinType || y == nil {
		return core.Alike(a, b)
	}
	return SamePinType(x, y)
}

// SamePinType reports whether two pin types take the same wires and values.
func SamePinType(a, b *core.Struct) bool {
	category := func(t *core.Struct) string {
		if name := strings.ToLower(t.Text("Category")); name != "float" && name != "double" {
			return name
		}
		return "real"
	}
	return category(a) == category(b) && a.Get("SubCategoryObject") == b.Get("SubCategoryObject") &&
		a.Int("Container") == b.Int("Container") && a.Bool("IsArray") == b.Bool("IsArray") && core.Alike(a.Get("ValueType"), b.Get("ValueType"))
}

// Uses returns the keys of the members that an object names, as [Member.Key]
// gives them, once for each use.
func Uses(doc *core.Document, o core.Object) []string {
	var keys []string
	use := func(scope, name string) {
		if name != "" {
			keys = append(keys, Member{Scope: scope, Name: core.Name(name)}.Key())
		}
	}
	core.Walk(o.Fields, func(v core.Value) bool {
		s, isStruct := v.(*core.Struct)
		if !isStruct {
			return true
		}
		if parent := doc.Object(s.Ref("MemberParent")); s.Get("MemberName") != nil && !parent.Import {
			if use(s.Text("MemberScope"), s.Text("MemberName")); s.Get("MemberScope") == nil {
				use(SignatureScope, s.Text("MemberName"))
			}
		}
		for _, field := range [...]core.Name{"ComponentPropertyName", "SelectedFunctionName", "ObjectName", "FunctionName", "WidgetName", "SourceProperty"} {
			use("", s.Text(field))
		}
		return s.Label() != "Pin"
	})
	return keys
}
