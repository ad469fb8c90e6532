package schema

import (
	"slices"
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
	case f.Get("NewVariables") != nil || f.Get("ImplementedInterfaces") != nil:
		return append(listed(o, "variable", "", "NewVariables", "VarName", "VarType"), interfaces(doc, o)...)
	case f.Get("GraphGuid") != nil && slices.Contains(doc.Object(o.Outer).Fields.Items("MacroGraphs"), core.Value(o.Ref)):
		// An instance refers to the graph, so a macro's name is of no account.
		return own("macro", macroScope, f.GUID("GraphGuid").String(), signatureOf(doc, o.Ref))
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
		return own("widget", "", o.Name.String(), widgetSignature(f))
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

const (
	macroScope     = "macro"
	interfaceScope = "interface"
)

func interfaces(doc *core.Document, o core.Object) (members []Member) {
	const list = "ImplementedInterfaces"
	for _, item := range o.Fields.Items(list) {
		fields, _ := item.(*core.Struct)
		if class := doc.Object(fields.Ref("Interface")); class.Exists() {
			members = append(members, Member{
				Kind: "interface", Scope: interfaceScope, Name: class.Name, Object: o.Ref,
				Path: core.Path{core.FieldStep(list, 0), core.MatchStep(fields, "Interface")},
			})
		}
	}
	return members
}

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

// signatureOf returns a function's or a macro's inputs and outputs, and whether a
// call has execution pins.
func signatureOf(doc *core.Document, graph core.Ref) core.Value {
	const pureFlag = 0x10000000
	var entry, result core.Value
	var parameters []core.Entry
	for _, node := range doc.Children(graph) {
		switch fields := doc.Object(node).Fields; doc.ClassName(node) {
		case "K2Node_FunctionEntry":
			entry = pinSignature(fields)
			parameters = []core.Entry{{Key: core.Name("$Pure"), Value: core.Bool(fields.Int("ExtraFlags")&pureFlag != 0)}}
		case "K2Node_FunctionResult":
			result = pinSignature(fields)
		case "K2Node_Tunnel":
			if fields.Bool("bCanHaveOutputs") {
				entry = pinSignature(fields)
			} else {
				result = pinSignature(fields)
			}
		}
	}
	for _, part := range [...]core.Value{entry, result} {
		m, _ := part.(*core.Map)
		parameters = append(parameters, m.Entries()...)
	}
	return core.NewMap(parameters, nil)
}

// widgetSignature returns a widget's class, and whether graphs can name it. Where
// bIsVariable is absent its class decides, so only a step towards false takes that away.
func widgetSignature(widget *core.Struct) core.Value {
	const field = "bIsVariable"
	offers := []core.Entry{{Key: core.FieldClass, Value: widget.Get(core.FieldClass)}}
	if widget.Get(field) != core.Bool(false) {
		offers = append(offers, core.Entry{Key: core.Name("$MayBeVariable"), Value: core.Bool(true)})
	}
	if widget.Bool(field) {
		offers = append(offers, core.Entry{Key: core.Name(field), Value: core.Bool(true)})
	}
	return core.NewMap(offers, nil)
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
// works with this one. A function may gain parameters, but a dispatcher may not:
// the events bound to it must match.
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
	return m.Scope != SignatureScope || len(now.Entries()) == len(was.Entries())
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
	if declarer := doc.Object(o.Fields.Struct("EventReference").Ref("MemberParent")); declarer.Import {
		use(interfaceScope, declarer.Name.String())
	}
	if id := doc.Object(o.Fields.Struct("MacroGraphReference").Ref("MacroGraph")).Fields.GUID("GraphGuid"); !id.IsZero() {
		use(macroScope, id.String())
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
		for _, field := range namingFields() {
			use("", s.Text(field))
		}
		return s.Label() != "Pin"
	})
	return keys
}

// namingFields hold the name of a member of the Blueprint's class. A local variable or
// a parameter is found through its function's name.
func namingFields() [7]core.Name {
	return [...]core.Name{"ComponentPropertyName", "SelectedFunctionName", "ObjectName", "FunctionName", "WidgetName", "SourceProperty", "MemberScope"}
}

// Respell returns an object's fields with another name in each use of a member.
func Respell(doc *core.Document, o core.Object, member Member, to core.Name) *core.Struct {
	respell := func(s *core.Struct, field core.Name) *core.Struct {
		if core.Name(s.Text(field)).Fold() != member.Name.Fold() {
			return s
		}
		if _, isString := s.Get(field).(core.String); isString {
			return s.WithValue(field, core.String(to))
		}
		return s.WithValue(field, to)
	}
	fields, _ := core.Rewrite(o.Fields, func(v core.Value) core.Value {
		s, isStruct := v.(*core.Struct)
		switch {
		case !isStruct:
			return v
		case s.Label() == "Pin" && o.Fields.Struct("VariableReference").Text("MemberName") == member.Name.String():
			return respell(s, "Name")
		case !doc.Object(s.Ref("MemberParent")).Import:
			s = respell(s, "MemberName")
		}
		for _, field := range namingFields() {
			s = respell(s, field)
		}
		return s
	}).(*core.Struct)
	return fields
}
