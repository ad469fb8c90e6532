package refs

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
)

// PersistentLevel is the object that a level's actors are in.
const PersistentLevel = "PersistentLevel"

// Use is a package's mention of a Blueprint's member or a level's actor, which a change
// to another package can break.
type Use struct {
	Actor bool
	// Owner is the name of the package that is asked for it, or "" for the user's own class.
	Owner string
	Name  core.Name
	ID    core.GUID
	// Place is the readable path of the first object that has the use.
	Place string
}

// Among reports whether any of uses names the same thing.
func (u Use) Among(uses []Use) bool {
	return slices.ContainsFunc(uses, func(v Use) bool {
		return u.Actor == v.Actor && u.Name.Fold() == v.Name.Fold() && strings.EqualFold(u.Owner, v.Owner)
	})
}

// Uses lists each use in a package's authored objects once.
func Uses(doc *core.Document, rules *schema.Schema) []Use {
	var uses []Use
	seen, titles := map[Use]bool{}, title.New(doc)
	EachMention(doc, titles, rules, func(m Mention) {
		if u := m.use; u.Name != "" && !seen[u] {
			seen[u], u.Place = true, titles.Path(m.Object, nil)
			uses = append(uses, u)
		}
	})
	return uses
}

// actorUse returns the use of an actor that a value is, or one without a name.
func actorUse(doc *core.Document, v core.Value) Use {
	if paths := PathsIn(v); len(paths) > 0 {
		return Use{Actor: true, Owner: paths[0].Package.String(), Name: actorIn(paths[0])}
	}
	if ref, is := v.(core.Ref); is {
		if actor := doc.Object(importedActor(doc, ref)); actor.Exists() {
			return Use{Actor: true, Owner: PackageOf(doc, ref), Name: actor.Name}
		}
	}
	return Use{}
}

// actorIn returns the actor that a path leads to or through, or "".
func actorIn(path core.SoftPath) core.Name {
	rest, inLevel := strings.CutPrefix(path.Sub, PersistentLevel+".")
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
	if lineage := doc.Lineage(ref); len(lineage) > 3 && doc.Object(lineage[2]).Name == PersistentLevel {
		return lineage[3]
	}
	return core.None
}

// PackageOf returns the package that an import is in, or "" for anything else.
func PackageOf(doc *core.Document, ref core.Ref) string { return typed.Of(doc, ref).Package().String() }
