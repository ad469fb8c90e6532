package threeway

import (
	"cmp"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
)

// ActorName is what the Outliner calls an external actor, whose file has no name that a person knows.
// It is "" for another package.
func (p *Package) ActorName() string {
	doc := cmp.Or(p.Ours.Document, p.Theirs.Document, p.Base.Document)
	if doc == nil || project.LevelOf(p.Path) == "" {
		return ""
	}
	return title.New(doc).Place(doc.Asset(), nil)
}

// offer is what a person gets who takes a version whole. Its edits are nil if they are not known.
func (p *Package) offer(v Version, code diag.Code, edits *graphdiff.Diff) string {
	const mostNamed = 3
	if !v.Exists() && code == ModifyDelete {
		return "deleted it"
	} else if edits == nil {
		return v.describe()
	}
	var places []string
	titles := title.New(edits.New)
	for _, op := range edits.Changes {
		if op.Object == core.Root || !edits.New.Object(op.Object).Exists() || !p.isWork(edits, op) {
			continue
		}
		path := op.Path[:min(len(op.Path), 2)]
		if len(path) == 2 && typed.MembersOf(path[0].Name) == 0 && path[0].Name != core.FieldPins {
			path = path[:1]
		}
		if place := titles.Mention(op.Object, path); slices.Contains(places, place) {
			continue
		} else if places = append(places, place); len(places) > mostNamed {
			places[mostNamed] = "and more"
			break
		}
	}
	if places == nil {
		return v.describe()
	}
	return "kept it, with edits to " + strings.Join(places, ", ")
}
