package code

import (
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// appendSettings appends each field of a node that a person can edit and that its code
// does not show yet. So a class that the table lacks hides no edit.
func (c *call) appendSettings(b []byte) []byte {
	b = c.appendFields(b, c.schema.Object(c.doc, c.n.Ref), c.n.Object, c.n.Fields, "", "")
	for _, o := range c.n.Instances() {
		b = c.appendFields(b, c.schema.Object(c.doc, o.Ref), o, o.Fields, "", "")
	}
	return b
}

// appendFields appends the fields of an object, or of a struct in it at a dotted path. Their names follow shown.
func (c *call) appendFields(b []byte, owner schema.Owner, o typed.Object, fields *core.Struct, path, shown string) []byte {
	for _, f := range fields.Fields() {
		if strings.HasPrefix(string(f.Name), "$") && f.Name != core.FieldTail || shown == "" && (nodetable.IsNoise(f.Name) || o.LeadsBack(f)) || typed.IsIDField(f.Name) {
			continue
		}
		if _, isID := f.Value.(core.GUID); isID && path != "" {
			continue
		}
		rule, name := owner.Rule(f), path+string(f.Name)
		if rule.Role != core.Authored || c.n.entry.Tells(c.template, name) || nodetable.IsSettings(core.Name(strings.TrimSuffix(path, "."))) && c.n.pin(string(f.Name), false) != nil {
			continue
		}
		if o.IsExpression() {
			f.Value = typed.WithoutWires(f.Value)
		}
		label := string(literal.AppendFieldName([]byte(shown), core.Name(title.Member(f.Name)), f.Index))
		inner, isStruct := f.Value.(*core.Struct)
		if ref, _ := f.Value.(core.Ref); nodetable.IsSettings(f.Name) && c.doc.Object(ref).Outer == o.Ref && path == "" {
			b = c.appendFields(b, c.schema.Object(c.doc, ref), o, c.doc.Object(ref).Fields, name+".", "")
			continue
		}
		switch flags, named := typed.FlagNames(f); {
		case named && flags != "":
			b = appendSyntax(append(b, flags...), ", ")
		case named || f.Value == nil || path != "" && typed.IsBlank(f.Value):
		case isStruct && nodetable.IsSettings(f.Name):
			b = c.appendFields(b, c.schema.Type(inner.Label()), o, inner, name+".", shown)
		case isStruct && rule.Combine != schema.Whole && inner.Label() != typed.LabelPinType && typed.QueryDescription(inner) == "":
			b = c.appendFields(b, c.schema.Type(inner.Label()), o, inner, name+".", label+".")
		default:
			b = appendSyntax(c.appendValue(append(append(b, label...), '='), f.Value), ", ")
		}
	}
	return b
}

func (w *Writer) appendValue(b []byte, v core.Value) []byte {
	switch v := v.(type) {
	case core.String:
		return appendQuoted(b, string(v))
	case core.Ref:
		if v != core.None {
			return w.appendRef(b, v)
		}
	case *core.Struct:
		if v.Label() == typed.LabelPinType || typed.QueryDescription(v) != "" {
			return appendBare(b, w.titles.Value(v))
		}
		b = appendSyntax(b, "(")
		for _, f := range v.Fields() {
			if !w.schema.Type(v.Label()).Rule(f).Role.Folded() && !typed.IsBlank(f.Value) {
				b = append(literal.AppendFieldName(b, core.Name(title.Member(f.Name)), f.Index), '=')
				b = appendSyntax(w.appendValue(b, f.Value), ", ")
			}
		}
		return appendSyntax(b, ")")
	case *core.List:
		b = appendSyntax(b, "[")
		for _, item := range v.Items() {
			b = appendSyntax(w.appendValue(b, item), ", ")
		}
		return appendSyntax(b, "]")
	case *core.Map:
		b = appendSyntax(b, "[")
		for _, e := range v.Entries() {
			b = appendSyntax(w.appendValue(append(w.appendValue(b, e.Key), ": "...), e.Value), ", ")
		}
		return appendSyntax(b, "]")
	}
	printer := literal.Printer{Ref: w.appendRef, Brief: true}
	return printer.Append(b, v, nil)
}

// appendLocal appends the declaration of a function's local variable.
func (g *graph) appendLocal(n *node, local typed.Variable) []byte {
	b := appendBare(append(appendWord([]byte("local "), local.Name()), ": "...), g.titles.PinType(local.Type().Fields))
	if value := typed.PinOf(local.Fields.WithValue(typed.FieldPinType, local.Type().Fields)); value.Default() != "" {
		b = g.appendDefault(append(b, " = "...), value)
	}
	opened := appendSyntax(append(b, ' '), "[")
	if all := g.newCall(n).appendFields(opened, g.schema.Type(local.Fields.Label()), n.Object, local.Settings(), "local.", ""); len(all) > len(opened) {
		return appendSyntax(all, "]")
	}
	return b
}
