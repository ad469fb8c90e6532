package schema

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Fields of compiled classes and functions.
const (
	// FieldScript is a function's bytecode.
	FieldScript core.Name = "$Script"
	// FieldProperties declares the variables of a class, a struct or a function.
	FieldProperties core.Name = "$Properties"
	// FieldPropertyIDs gives the GUID of each of a class's variables.
	FieldPropertyIDs core.Name = "PropertyGuids"
	// FieldBindings lists a class's binding objects, which tie its events to inputs and components.
	FieldBindings core.Name = "DynamicBindingObjects"
)

// PropertyName returns the name in an element of FieldProperties.
func PropertyName(property core.Value) core.Name {
	fields, _ := property.(*core.Struct)
	name, _ := fields.Get("Name").(core.Name)
	return name
}

// Variable is how bytecode names one: by the class, struct or function that declares it.
type Variable struct {
	Owner core.Ref
	Name  core.Name
}

// VariablesIn returns those that some bytecode names, from 4.25.
func VariablesIn(script core.Value) (named []Variable) {
	core.WalkSymbols(script, func(v core.Value) bool {
		path, _ := v.(*core.Struct)
		if names := path.Items("Path"); path.Label() == "FieldPath" && len(names) > 0 {
			name, _ := names[len(names)-1].(core.Name)
			named = append(named, Variable{path.Ref("Owner"), name})
		}
		return path.Label() != "FieldPath"
	})
	return named
}

// CompiledClass is a view of the class that a Blueprint was compiled into.
type CompiledClass struct {
	core.Object
	doc *core.Document
}

// ClassAt returns the view of one object, which may not exist.
func ClassAt(doc *core.Document, ref core.Ref) CompiledClass {
	return CompiledClass{doc.Object(ref), doc}
}

// CompiledClasses yields a package's classes that are decoded, and were compiled.
func CompiledClasses(doc *core.Document) iter.Seq[CompiledClass] {
	return func(yield func(CompiledClass) bool) {
		for _, ref := range doc.Children(core.None) {
			if o := doc.Object(ref); o.Fields.Get("$DefaultObject") != nil && !yield(CompiledClass{o, doc}) {
				return
			}
		}
	}
}

// variablesOf returns those that people declared in a class's Blueprint. A text that
// was written by hand may link the two from the Blueprint's end alone.
func variablesOf(doc *core.Document, class core.Object) []Member {
	blueprint := doc.Object(cmp.Or(class.Fields.Ref("$GeneratedBy"), doc.Child(core.None, core.Name(strings.TrimSuffix(string(class.Name), "_C")))))
	if blueprint.Fields.Ref("GeneratedClass") != class.Ref {
		return nil
	}
	return variables.members(doc, blueprint)
}

// Undeclared returns the Blueprint's variables that the class lacks.
func (c CompiledClass) Undeclared() []Member {
	declared := map[core.Name]bool{}
	for _, property := range c.Fields.Items(FieldProperties) {
		declared[PropertyName(property).Fold()] = true
	}
	return slices.DeleteFunc(variablesOf(c.doc, c.Object), func(m Member) bool {
		// Before 4.25 a declaration is an export.
		return declared[m.Name.Fold()] || c.doc.Child(c.Ref, m.Name) != core.None
	})
}

// HasDefault reports whether the class's defaults give a variable a value.
func (c CompiledClass) HasDefault(name core.Name) bool {
	return c.doc.Object(c.Defaults()).Fields.Get(name) != nil
}

// Defaults returns the object that holds the class's default values.
func (c CompiledClass) Defaults() core.Ref { return c.Fields.Ref("$DefaultObject") }

// Ubergraph returns the one function that all the event graphs were compiled into, or None.
func (c CompiledClass) Ubergraph() core.Ref { return c.Fields.Ref("UberGraphFunction") }

// Bindings returns the binding objects inside the class, listed or not.
func (c CompiledClass) Bindings() []core.Ref {
	return slices.DeleteFunc(slices.Clone(c.doc.Children(c.Ref)), func(ref core.Ref) bool {
		return !strings.HasSuffix(string(c.doc.ClassName(ref)), "Binding")
	})
}

// WithoutUnbound returns a binding object's fields, less the entries whose function the class lacks.
func (c CompiledClass) WithoutUnbound(binding *core.Struct) *core.Struct {
	fields, _ := core.RewriteSymbols(binding, func(v core.Value) core.Value {
		list, _ := v.(*core.List)
		unbound := func(item core.Value) bool {
			entry, _ := item.(*core.Struct)
			name, _ := entry.Get("FunctionNameToBind").(core.Name)
			return !IsZero(name) && c.doc.Child(c.Ref, name) == core.None
		}
		if slices.ContainsFunc(list.Items(), unbound) {
			return core.NewList(slices.DeleteFunc(slices.Clone(list.Items()), unbound)...)
		}
		return v
	}).(*core.Struct)
	return fields
}

// WithoutDeclarations returns a function's fields, less the variables that pass a test.
// Anything else is returned as it is.
func WithoutDeclarations(fields *core.Struct, drop func(core.Value) bool) *core.Struct {
	if declared := fields.Items(FieldProperties); fields.Get(FieldScript) != nil && slices.ContainsFunc(declared, drop) {
		return fields.WithValue(FieldProperties, core.NewList(slices.DeleteFunc(slices.Clone(declared), drop)...))
	}
	return fields
}

// Stub is an event's function, which only stores its parameters and jumps into the ubergraph.
type Stub struct {
	Function core.Ref
	// Offset is where it jumps to, in bytes.
	Offset int64
}

// Stubs returns the functions that jump into the ubergraph.
func (c CompiledClass) Stubs() (stubs []Stub) {
	ubergraph := c.doc.Object(c.Ubergraph())
	if !ubergraph.Exists() {
		return nil
	}
	for _, ref := range c.doc.Children(c.Ref) {
		for _, item := range c.doc.Object(ref).Fields.Struct(FieldScript).Items("Statements") {
			// A call is its instruction, the function or its name, and then each argument's instruction and value.
			call, _ := item.(*core.List)
			if words := call.Items(); len(words) > 3 && (words[1] == ubergraph.Ref || words[1] == ubergraph.Name) && words[2] == core.String("IntConst") {
				offset, _ := words[3].(core.Int)
				stubs = append(stubs, Stub{ref, offset.N})
				break
			}
		}
	}
	return stubs
}

// Events returns the ubergraph and its stubs, as a set.
func (c CompiledClass) Events() map[core.Ref]bool {
	events := map[core.Ref]bool{c.Ubergraph(): true}
	for _, stub := range c.Stubs() {
		events[stub.Function] = true
	}
	return events
}

// EventDigest stands for the compiled events. It compares among Documents that share handles.
func (c CompiledClass) EventDigest() core.GUID {
	key := core.AppendKey(nil, c.doc.Object(c.Ubergraph()).Fields.Get(FieldScript), nil)
	for _, stub := range c.Stubs() {
		key = core.AppendKey(core.AppendKey(key, stub.Function, nil), core.Int{N: stub.Offset}, nil)
	}
	for _, binding := range c.Fields.Items(FieldBindings) {
		ref, _ := binding.(core.Ref)
		key = core.AppendKey(key, c.doc.Object(ref).Fields.Without(core.FieldDepends), nil)
	}
	return core.DeriveGUID(key)
}

// Reaches reports whether a stub lands inside the ubergraph, as far as that is decoded.
func (c CompiledClass) Reaches(stub Stub) bool {
	script := c.doc.Object(c.Ubergraph()).Fields.Struct(FieldScript)
	return script == nil || stub.Offset < script.Int("Size")
}
