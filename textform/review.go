package textform

import (
	"encoding/hex"
	"io"
	"slices"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/textform/code"
)

type reviewer struct {
	*literal.Writer
	orderer
	schema *schema.Schema
	roles  *schema.Roles
	// current is the object whose fields are being written.
	current core.Object
	// prefix is the dotted path, within the current block, of the value being written.
	prefix   []byte
	labels   []string
	paths    []string
	listed   []bool
	pinTypes map[pinTypeKey]string
	// code is nil unless graphs are written as code.
	code *code.Writer
}

func newReviewer(out io.Writer, doc *core.Document, s *schema.Schema, roles *schema.Roles, listed []bool) *reviewer {
	r := &reviewer{
		orderer: orderer{doc, title.New(doc), doc.Asset()}, schema: s, roles: roles, pinTypes: map[pinTypeKey]string{},
		labels: make([]string, doc.Limit()), paths: make([]string, doc.Limit()), listed: listed,
	}
	r.Writer = literal.NewWriter(out, literal.Printer{Ref: r.appendRef, Brief: true})
	return r
}

// Review writes a Document for people: what was authored, one fact a line, in
// an order that saving does not change. s may be nil for the built-in schema.
//
// file is the package's bytes. Their hash is the last line, so that two
// different files never look equal. With nil there is no such line.
func Review(out io.Writer, doc *core.Document, s *schema.Schema, file *core.Payload) error {
	return review(out, doc, s, file, false)
}

func review(out io.Writer, doc *core.Document, s *schema.Schema, file *core.Payload, asCode bool) error {
	if file != nil {
		// The hash is ready, or nearly, by the time that the last line needs it.
		go func() { _, _ = file.Hash() }()
	}
	r := newReviewer(out, doc, s, s.Roles(doc), make([]bool, doc.Limit()))
	if asCode {
		r.code = code.New(doc, r.titles, s)
	}
	r.End(append(append(r.Line(0), "package saved by engine "...), doc.Versions().SavedBy.String()...))
	r.current = doc.Object(core.Root)
	r.fields(1, r.schema.Object(doc, core.Root), doc.Header())
	exports := r.topExports()
	for _, ref := range exports {
		// Before 5.6 the package's metadata is an export, which a save may add or drop.
		if r.current = doc.Object(ref); doc.ClassName(ref) == typed.ClassMetaData {
			r.export(1)
		}
	}
	if asCode {
		r.imports()
	}
	var outline []heading
	for _, ref := range exports {
		if doc.ClassName(ref) != typed.ClassMetaData {
			outline = r.outline(outline, ref, 0)
		}
	}
	err := r.objects(outline)
	if asCode && err == nil {
		err = r.nodeDigest()
	}
	if file == nil {
		return err
	}
	// The file may be closed on return, so the hashing must have ended.
	if _, _ = file.Hash(); err != nil {
		return err
	}
	return WriteHash(out, file)
}

// WriteHash writes the last line of the review form. On its own it stands for a
// file that cannot be decoded.
func WriteHash(out io.Writer, file *core.Payload) error {
	hash, err := file.Hash()
	if err == nil {
		_, err = io.WriteString(out, "file blake3 "+hex.EncodeToString(hash[:])+"\n")
	}
	return err
}

func (r *reviewer) object(ref core.Ref, depth int) {
	r.current = r.doc.Object(ref)
	if r.code != nil && r.code.Home(ref) == ref {
		defer r.graphCode(depth)
		if r.titles.Kind(ref) == title.KindGraph {
			return
		}
	}
	kind, class := r.titles.Kind(ref), r.doc.ClassName(ref)
	b := append(append(append(r.Line(depth), kind...), ' '), r.label(ref)...)
	if class != typed.ClassGraph {
		b = r.appendClass(append(b, ": "...), ref)
	}
	if r.unlisted(kind) {
		b = append(b, " (unlisted)"...)
	}
	r.End(b)
	if outer := r.current.Outer; r.doc.Object(outer).Import {
		r.End(r.appendRef(append(r.Line(depth+1), "inside @"...), outer))
	}
	r.export(depth + 1)
}

// appendClass appends a C++ class by its name, and any other by its path.
func (r *reviewer) appendClass(b []byte, ref core.Ref) []byte {
	class := r.doc.Object(r.current.Fields.Ref(core.FieldClass))
	if module := r.doc.Object(class.Outer).Name; class.Import && !typed.IsScript(module) {
		return r.appendRef(b, class.Ref)
	}
	return literal.AppendName(b, r.doc.ClassName(ref))
}

// memberList returns the field in which an outer lists its objects of a kind.
// The text shows those objects, so the list itself would only repeat them.
func memberList(kind title.Kind) core.Name {
	switch kind {
	case title.KindNode:
		return typed.FieldNodes
	case title.KindActor:
		return typed.FieldActors
	default:
		return ""
	}
}

// unlisted reports whether the current object is missing from its outer's list,
// as is a deleted node that something still refers to.
func (r *reviewer) unlisted(kind title.Kind) bool {
	outer := r.doc.Object(r.current.Outer)
	if memberList(kind) == "" || r.listed[r.current.Ref] || outer.Import {
		return false
	}
	return outer.Fields.Get(memberList(kind)) != nil || r.titles.Kind(outer.Ref) == title.KindGraph
}

func (r *reviewer) export(depth int) {
	fields := r.current.Fields
	r.position(depth)
	for _, f := range fields.Fields() {
		switch {
		case f.Name == core.FieldClass || f.Name == core.FieldPins || typed.IsIDField(f.Name) || typed.IsPosition(f.Name):
			if literal.IsScalar(f.Value) || f.Name == core.FieldPins && fields.Items(f.Name) != nil {
				continue
			}
		case r.code != nil && typed.ListsExpressions(f.Name):
			continue
		case r.code != nil && (r.code.Home(r.current.Ref) != core.None || r.code.Home(r.current.Outer) != core.None):
			if f.Value = typed.WithoutWires(f.Value); f.Value == nil {
				continue
			}
		case f.Name == typed.FieldNodes || f.Name == typed.FieldActors:
			if f.Value = r.strangers(f); f.Value == nil {
				continue
			}
		}
		r.field(depth, r.schema.Object(r.doc, r.current.Ref), f)
	}
	r.pins(depth, fields.Items(core.FieldPins))
}

// belongs reports whether an object is one of an outer's own, of the kind that a list of members holds.
func (r *reviewer) belongs(ref, outer core.Ref, list core.Name) bool {
	member := r.doc.Object(ref)
	return member.Exists() && member.Outer == outer && memberList(r.titles.Kind(ref)) == list
}

// strangers returns what a list of members holds beside the current object's
// own, or nil.
func (r *reviewer) strangers(f core.Field) core.Value {
	list, ok := f.Value.(*core.List)
	if !ok {
		return f.Value
	}
	rest := slices.DeleteFunc(slices.Clone(list.Items()), func(item core.Value) bool {
		ref, isRef := item.(core.Ref)
		return isRef && (ref == core.None || r.belongs(ref, r.current.Ref, f.Name))
	})
	if len(rest) == 0 {
		return nil
	}
	return core.NewList(rest...)
}
