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

// Declaration says where an object declares members.
type Declaration struct {
	// What is the [Member.Kind].
	What string
	// List is the field whose elements each declare one, and Key the member that identifies
	// an element. Without a list, the object itself declares one.
	List, Key core.Name
	// Name leads from there to the member's name, and Type is the field with its signature.
	Name Route
	Type core.Name
	// Scope, and then the word that ScopeAt leads to from the object, make the [Member.Scope].
	Scope   string
	ScopeAt Route
}

func (d Declaration) members(doc *core.Document, o core.Object) (members []Member) {
	word := func(route Route, fields *core.Struct) string {
		if !strings.Contains(string(route), "/") {
			return Word(fields.Get(core.Name(route)))
		}
		return Word(append(route.Find(doc, Found{Object: o.Ref, Value: fields}), Found{})[0].Value)
	}
	scope := d.Scope
	if d.ScopeAt != "" {
		scope += Word(append(d.ScopeAt.Find(doc, AtObject(o.Ref)), Found{})[0].Value)
	}
	add := func(fields *core.Struct, path core.Path) {
		if name := core.Name(word(d.Name, fields)); !IsZero(name) {
			members = append(members, Member{Kind: d.What, Scope: scope, Name: name, Object: o.Ref, Path: path, Signature: fields.Get(d.Type)})
		}
	}
	if d.List == "" {
		add(o.Fields, nil)
	}
	for _, item := range o.Fields.Items(d.List) {
		fields, _ := item.(*core.Struct)
		add(fields, core.Path{core.FieldStep(d.List, 0), core.MatchStep(fields, d.Key)})
	}
	return members
}

// Members returns what an object declares.
func (s *Schema) Members(doc *core.Document, o core.Object) []Member {
	members, owner := computedMembers(doc, o), s.Object(doc, o.Ref)
	for _, e := range owner.schema.declarations {
		if (e.Declares.List == "" || o.Fields.Get(e.Declares.List) != nil) && owner.fits(e) {
			members = append(members, e.Declares.members(doc, o)...)
		}
	}
	return members
}

// computedMembers returns those whose name or signature no one field holds.
func computedMembers(doc *core.Document, o core.Object) []Member {
	class := string(doc.ClassName(o.Ref))
	own := func(kind, scope, name string, signature core.Value) []Member {
		if name == "" || name == "None" {
			return nil
		}
		return []Member{{Kind: kind, Scope: scope, Name: core.Name(name), Object: o.Ref, Signature: signature}}
	}
	switch f := o.Fields; {
	case f.Get("ImplementedInterfaces") != nil:
		return interfaces(doc, o)
	case f.Get("GraphGuid") != nil && slices.Contains(doc.Object(o.Outer).Fields.Items("MacroGraphs"), core.Value(o.Ref)):
		// An instance refers to the graph, so a macro's name is of no account.
		return own("macro", macroScope, f.GUID("GraphGuid").String(), signatureOf(doc, o.Ref))
	case class == "K2Node_FunctionEntry":
		function := own("function", functionScope(doc, o.Outer), doc.Object(o.Outer).Name.String(), signatureOf(doc, o.Outer))
		for i := range function {
			function[i].Object = o.Outer
		}
		return function
	case class == "K2Node_CustomEvent":
		return own("event", "", f.Text("CustomFunctionName"), pinSignature(f))
	case class == "K2Node_EnhancedInputAction" && f.Ref("InputAction") != core.None:
		return own("input event", "input", doc.PathName(f.Ref("InputAction")), nil)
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

// LostParameters returns those of an earlier signature that a function or an event no longer
// has. It returns none if it differs in any other way that could break a call.
func (m Member) LostParameters(earlier core.Value) (lost []core.Name) {
	was, _ := earlier.(*core.Map)
	now, _ := m.Signature.(*core.Map)
	for _, parameter := range was.Entries() {
		name, _ := parameter.Key.(core.Name)
		_, isPin := parameter.Value.(*core.Struct)
		if kept := now.Get(name); kept == nil && isPin && m.Scope == "" {
			lost = append(lost, name)
		} else if !sameType(kept, parameter.Value) {
			return nil
		}
	}
	return lost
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
func (s *Schema) Uses(doc *core.Document, o core.Object) []string {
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
	core.WalkSymbols(o.Fields, func(v core.Value) bool {
		part, isStruct := v.(*core.Struct)
		if !isStruct {
			return true
		}
		if parent := doc.Object(part.Ref("MemberParent")); part.Get("MemberName") != nil && !parent.Import {
			if use(part.Text("MemberScope"), part.Text("MemberName")); part.Get("MemberScope") == nil {
				use(SignatureScope, part.Text("MemberName"))
			}
		}
		for _, field := range s.namingFields(doc, o, part) {
			use("", Word(part.Get(field)))
		}
		return part.Label() != "Pin"
	})
	return keys
}

// namingFields returns those of an object's fields, or of a struct inside them, that name a member.
func (s *Schema) namingFields(doc *core.Document, o core.Object, fields *core.Struct) (names []core.Name) {
	owner := s.Type(fields.Label())
	if fields.Get(core.FieldClass) != nil {
		owner = s.Object(doc, o.Ref)
	}
	for _, e := range owner.schema.traits[TraitNamesMember] {
		if fields.Get(core.Name(e.Field)) != nil && owner.fits(e) {
			names = append(names, core.Name(e.Field))
		}
	}
	return names
}

// Respell returns an object's fields with another name in each use of a member.
func (s *Schema) Respell(doc *core.Document, o core.Object, member Member, to core.Name) *core.Struct {
	respell := func(part *core.Struct, field core.Name) *core.Struct {
		if core.Name(part.Text(field)).Fold() != member.Name.Fold() {
			return part
		}
		if _, isString := part.Get(field).(core.String); isString {
			return part.WithValue(field, core.String(to))
		}
		return part.WithValue(field, to)
	}
	fields, _ := core.RewriteSymbols(o.Fields, func(v core.Value) core.Value {
		part, isStruct := v.(*core.Struct)
		switch {
		case !isStruct:
			return v
		case part.Label() == "Pin" && o.Fields.Struct("VariableReference").Text("MemberName") == member.Name.String():
			return respell(part, "Name")
		case !doc.Object(part.Ref("MemberParent")).Import:
			part = respell(part, "MemberName")
		}
		for _, field := range s.namingFields(doc, o, part) {
			part = respell(part, field)
		}
		return part
	}).(*core.Struct)
	return fields
}
