package core

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// Native fields that objects of any class have.
const (
	// FieldClass is an export's class, a Ref.
	FieldClass Name = "$Class"
	// FieldSuper is the parent of a class, struct or function, a Ref.
	FieldSuper Name = "$Super"
	// FieldTemplate is the object that an export takes its defaults from, a Ref.
	FieldTemplate Name = "$Template"
	// FieldFlags are an export's object flags.
	FieldFlags Name = "$Flags"
	// FieldAsset is true on an export that the Content Browser lists.
	FieldAsset Name = "$Asset"
	// FieldDepends is an export's row of the depends map, a List of Refs.
	FieldDepends Name = "$Depends"
	// FieldClassPackage and FieldClassName name an import's class.
	FieldClassPackage Name = "$ClassPackage"
	FieldClassName    Name = "$ClassName"
	// FieldEditorOnly is true on an import that the game does not need.
	FieldEditorOnly Name = "$EditorOnly"
	// FieldPins is a graph node's pins, a List of structs.
	FieldPins Name = "$Pins"
	// FieldRows is a data or curve table's rows, a Map from Name.
	FieldRows Name = "$Rows"
	// FieldTail is what follows an export's last decoded field, an *Opaque.
	FieldTail Name = "$Tail"
)

// Object is an export, which the package holds, or an import, which it names.
type Object struct {
	Ref Ref
	// Outer is the object that this one is inside, or None. An import with no
	// outer is a package. An export's outer can be an import.
	Outer  Ref
	Name   Name
	Import bool
	// Fields is never nil on an object that exists.
	Fields *Struct
}

// Exists reports whether o is an object, and not the answer for a missing one.
func (o Object) Exists() bool { return o.Fields != nil }

// Document is the content of one package. Many goroutines may read it while
// none changes it.
type Document struct {
	objects []Object // by Ref
	// classes holds each object's FieldClass, which nearly every pass asks for.
	classes []Ref
	storage Storage
	family  atomic.Pointer[family]
	memos   atomic.Pointer[sync.Map]
	open    *Transaction
}

// NewDocument returns a Document with the given header fields. Each object
// carries its own handle, which must be above Root; handles should be dense.
func NewDocument(header *Struct, objects []Object, storage Storage) *Document {
	last := Root
	for i := range objects {
		last = max(last, objects[i].Ref)
	}
	d := &Document{objects: make([]Object, last+1), classes: make([]Ref, last+1), storage: storage}
	d.put(Object{Ref: Root, Fields: header})
	for _, o := range objects {
		d.put(o)
	}
	return d
}

func (d *Document) put(o Object) {
	if o.Fields == nil {
		o.Fields = NewStruct("")
	}
	for int(o.Ref) >= len(d.objects) {
		d.objects, d.classes = append(d.objects, Object{}), append(d.classes, None)
	}
	d.objects[o.Ref], d.classes[o.Ref] = o, None
	if !o.Import {
		d.classes[o.Ref] = o.Fields.Ref(FieldClass)
	}
}

// Clone returns a Document that changes independently and has the same handles.
func (d *Document) Clone() *Document { return d.WithStorage(d.storage) }

// WithStorage returns a clone with other storage.
func (d *Document) WithStorage(storage Storage) *Document {
	clone := &Document{objects: slices.Clone(d.objects), classes: slices.Clone(d.classes), storage: storage}
	clone.family.Store(d.family.Load())
	return clone
}

// Storage returns the hints for encoding.
func (d *Document) Storage() Storage { return d.storage }

// Header returns the fields of the package itself.
func (d *Document) Header() *Struct { return d.objects[Root].Fields }

// Object returns the object behind a handle, or the zero Object.
func (d *Document) Object(ref Ref) Object {
	if ref < 0 || int(ref) >= len(d.objects) {
		return Object{}
	}
	return d.objects[ref]
}

// Limit returns a handle above every one that the Document has used. It sizes
// slices that are indexed by handle, and is free for a new object.
func (d *Document) Limit() Ref { return Ref(len(d.objects)) }

// Objects yields the imports and exports in the order of their handles.
func (d *Document) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for ref := Root + 1; ref < d.Limit(); ref++ {
			if o := d.objects[ref]; o.Exists() && !yield(o) {
				return
			}
		}
	}
}

// Exports yields the exports in the order of their handles.
func (d *Document) Exports() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		for o := range d.Objects() {
			if !o.Import && !yield(o) {
				return
			}
		}
	}
}

// ClassName returns the name of an object's class. Root's is "Package".
func (d *Document) ClassName(ref Ref) Name {
	if uint(ref) < uint(len(d.classes)) && uint(d.classes[ref]-1) < uint(len(d.objects)-1) && ref != Root {
		return d.objects[d.classes[ref]].Name
	}
	o := d.Object(ref)
	switch {
	case !o.Exists():
		return ""
	case ref == Root:
		return "Package"
	case o.Import:
		name, _ := o.Fields.Get(FieldClassName).(Name)
		return name
	}
	if class := d.classes[ref]; class != None {
		return d.Object(class).Name
	}
	return "Class"
}

// MaxDepth bounds how deeply objects and values nest. It is far above any real
// package, and ends a cycle of outers.
const MaxDepth = 200

// Lineage returns an object's outers, outermost first, and then the object.
func (d *Document) Lineage(ref Ref) []Ref {
	if ref == None {
		return nil
	}
	chain := make([]Ref, 0, 4)
	for ; ref != None && len(chain) < MaxDepth; ref = d.Object(ref).Outer {
		chain = append(chain, ref)
	}
	slices.Reverse(chain)
	return chain
}

// PathName returns the dotted names from the outermost object down to ref:
// BP_Door.EventGraph for an export, /Script/Engine.Actor for an import.
func (d *Document) PathName(ref Ref) string {
	var path strings.Builder
	for i, step := range d.Lineage(ref) {
		if i > 0 {
			path.WriteByte('.')
		}
		path.WriteString(d.Object(step).Name.String())
	}
	return path.String()
}

// Asset returns the export that the package is about, or None.
func (d *Document) Asset() Ref { return Remember(d, assetKey{}, d.findAsset) }

type assetKey struct{}

func (d *Document) findAsset() Ref {
	best, bestRank := None, 0
	for o := range d.Exports() {
		if o.Outer != None && !d.Object(o.Outer).Import {
			continue
		}
		class, rank := string(d.ClassName(o.Ref)), 2
		switch {
		case class == "MetaData":
			continue
		case strings.HasSuffix(class, "GeneratedClass") || strings.HasPrefix(string(o.Name), "Default__"):
			rank = 1
		case o.Fields.Bool(FieldAsset):
			rank = 3
		}
		if rank > bestRank {
			best, bestRank = o.Ref, rank
		}
	}
	return best
}
