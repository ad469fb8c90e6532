package schema

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// Change is one value as two aligned Documents have it. For a whole object the path is empty.
type Change struct {
	Old, New *core.Document
	Object   core.Ref
	Path     core.Path
	Was, Is  core.Value
}

// IsUpkeep reports whether a change is one that the editor makes by itself, to keep up with a
// change somewhere else. It merges like any other, but is no reason to keep an object that the
// other side removed.
func (s *Schema) IsUpkeep(c Change) bool {
	if len(c.Path) == 0 {
		return !c.Old.Object(c.Object).Exists() && s.isBareComponent(c.New, c.Object) ||
			!c.New.Object(c.Object).Exists() && s.isBareComponent(c.Old, c.Object)
	}
	was, _ := c.Was.(core.Ref)
	is, _ := c.Is.(core.Ref)
	before, _ := c.Was.(*core.Struct)
	after, _ := c.Is.(*core.Struct)
	switch last := c.Path[len(c.Path)-1]; {
	case c.Path[0].Name == core.FieldClass:
		// The class went to another folder.
		return c.Old.Object(was).Name == c.New.Object(is).Name
	case c.Path[0].Name == core.FieldPins:
		// A static function's hidden target follows the class that declares the function.
		return last.Name == "DefaultObject" && strings.HasPrefix(string(c.New.Object(is).Name), "Default__")
	case !before.GUID("MemberGuid").IsZero():
		// The function or variable was renamed, or its Blueprint was moved.
		return before.GUID("MemberGuid") == after.GUID("MemberGuid")
	case is != core.None:
		return c.New.Object(is).Outer == c.Object && !c.Old.Object(is).Exists() && s.isBareComponent(c.New, is)
	case was != core.None:
		return !c.Old.Object(was).Import && !c.New.Object(was).Exists()
	}
	return c.Was == nil && (s.holdsOnlyDerived(c.Is) || isSetOnRespawn(c))
}

// isSetOnRespawn reports whether a value is one that an actor gets when the editor makes it again,
// as after a compile of its Blueprint.
func isSetOnRespawn(c Change) bool {
	switch c.Path[0].Name {
	case "SpawnCollisionHandlingMethod":
		return strings.HasSuffix(Word(c.Is), "::AlwaysSpawn") && c.New.ClassName(c.New.Object(c.Object).Outer) == "Level"
	case "ActorLabel":
		number, isDefault := strings.CutPrefix(Word(c.Is), strings.TrimSuffix(c.New.ClassName(c.Object).String(), "_C"))
		return isDefault && strings.Trim(number, "0123456789") == ""
	}
	return false
}

// isBareComponent reports whether a placed actor has a component just as its Blueprint makes it.
func (s *Schema) isBareComponent(doc *core.Document, ref core.Ref) bool {
	o := doc.Object(ref)
	if !strings.HasSuffix(o.Fields.Text("CreationMethod"), "ConstructionScript") {
		return false
	}
	return !slices.ContainsFunc(o.Fields.Fields(), func(f core.Field) bool {
		switch f.Name {
		case core.FieldClass, "CreationMethod":
			return false
		case "AttachParent":
			return doc.Object(o.Fields.Ref(f.Name)).Outer != o.Outer
		}
		return !s.Object(doc, ref).Rule(f).Role.Folded() && !s.holdsOnlyDerived(f.Value)
	})
}

// holdsOnlyDerived reports whether a struct or a list has something in it, and nothing that a person made.
func (s *Schema) holdsOnlyDerived(v core.Value) bool {
	switch v := v.(type) {
	case *core.List:
		return len(v.Items()) > 0 && !slices.ContainsFunc(v.Items(), func(item core.Value) bool { return !s.holdsOnlyDerived(item) })
	case *core.Struct:
		return len(v.Fields()) > 0 && !slices.ContainsFunc(v.Fields(), func(f core.Field) bool {
			return !s.Type(v.Label()).Rule(f).Role.Folded() && !isEngineSet(v, f)
		})
	}
	return false
}

// isEngineSet reports whether a member is the limit that the engine writes into each physics
// body. It counts only beside the flag that overrides it.
func isEngineSet(holder *core.Struct, f core.Field) bool {
	return holder.Label() == "BodyInstance" && f.Name == "MaxAngularVelocity"
}
