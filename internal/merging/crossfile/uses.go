package crossfile

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/internal/git"
)

// use is a package's mention of a Blueprint's member or a level's actor.
type use struct {
	actor bool
	// owner is the name of the package that is asked for it, or "" for the user's own class.
	owner string
	name  core.Name
	id    core.GUID
	// place is the readable path of the first object that has the use.
	place string
}

func (u use) among(uses []use) bool {
	return slices.ContainsFunc(uses, func(v use) bool {
		return u.actor == v.actor && u.name.Fold() == v.name.Fold() && strings.EqualFold(u.owner, v.owner)
	})
}

func (x *examiner) usesIn(e git.Entry) (uses []use) {
	x.inVersion(e, func(doc *core.Document) { uses = x.usesOf(doc) })
	return uses
}

func (x *examiner) usesInResult(file string) (uses []use) {
	x.inResult(file, func(doc *core.Document) { uses = x.usesOf(doc) })
	return uses
}

// usesOf lists each use in a package's authored objects once.
func (x *examiner) usesOf(doc *core.Document) []use {
	var uses []use
	seen := map[use]bool{}
	roles, titles := x.Schema.Roles(doc), title.New(doc)
	for o := range doc.Exports() {
		if roles.Of(o.Ref) != core.Authored {
			continue
		}
		core.Walk(o.Fields.Without(core.FieldDepends), func(v core.Value) bool {
			if u := useIn(doc, v); u.name != "" && !seen[u] {
				seen[u], u.place = true, titles.Path(o.Ref, nil)
				uses = append(uses, u)
			}
			return true
		})
	}
	return uses
}

// useIn returns the use that a value is, or one without a name.
func useIn(doc *core.Document, v core.Value) use {
	if path, isPath := pathIn(v); isPath {
		return use{actor: true, owner: path.Package.String(), name: actorIn(path)}
	}
	switch v := v.(type) {
	case core.Ref:
		if actor := doc.Object(importedActor(doc, v)); actor.Exists() {
			return use{actor: true, owner: packageOf(doc, v), name: actor.Name}
		}
	case *core.Struct:
		if v.Get("MemberName") != nil && v.Text("MemberScope") == "" {
			return use{owner: packageOf(doc, v.Ref("MemberParent")), name: core.Name(v.Text("MemberName")), id: v.GUID("MemberGuid")}
		}
	}
	return use{}
}

// pathIn reads a soft path, or a string that spells one of an actor, as a pin's value does.
func pathIn(v core.Value) (core.SoftPath, bool) {
	if text, isString := v.(core.String); isString && strings.HasPrefix(string(text), "/") && strings.Contains(string(text), ":"+persistentLevel+".") {
		return literal.ParseSoftPath(string(text)), true
	}
	path, isPath := v.(core.SoftPath)
	return path, isPath
}

// actorIn returns the actor that a path leads to or through, or "".
func actorIn(path core.SoftPath) core.Name {
	rest, inLevel := strings.CutPrefix(path.Sub, persistentLevel+".")
	if !inLevel {
		return ""
	}
	name, _, _ := strings.Cut(rest, ".")
	return core.Name(name)
}

// importedActor returns the actor that an import is or is inside, or None.
func importedActor(doc *core.Document, ref core.Ref) core.Ref {
	if !doc.Object(ref).Import {
		return core.None
	}
	// The package, its world, the level and the actor.
	if lineage := doc.Lineage(ref); len(lineage) > 3 && doc.Object(lineage[2]).Name == persistentLevel {
		return lineage[3]
	}
	return core.None
}
