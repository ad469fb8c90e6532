package threeway

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/plaintext"
	"github.com/git-nuif/git-nuif/internal/repo/config"
	"github.com/git-nuif/git-nuif/internal/unreal/project"
	"github.com/git-nuif/git-nuif/merge"
)

const (
	groupPrefix   = "g-"
	importedAgain = " again"
	// keepsConflicting is the size from which a field's group suggests a schema entry.
	keepsConflicting = 5
)

// IsGroupID tells a group's ID from a conflict's ID or number.
func IsGroupID(name string) bool { return strings.HasPrefix(name, groupPrefix) }

// Join puts a conflict in the group of all those, in any package, whose cause has these words.
func (c *Conflict) Join(cause string) {
	sum := sha256.Sum256([]byte(cause))
	c.Group, c.because, c.question = fmt.Sprintf("%s%x", groupPrefix, sum[:5]), cause, cause
}

// field is a property, as a [[schema]] entry selects it.
type field struct{ owner, outer, object, name core.Name }

// group gives each conflict its group. A level's external actors count as that level.
func (o *Outcome) group() {
	level := cmp.Or(project.LevelOf(o.Path), o.Path)
	for i := range o.Conflicts {
		switch c := &o.Conflicts[i]; {
		case c.Cause.Removed && c.Cause.Field == "":
			c.Join(fmt.Sprintf("%s removed actors of %s to which the other side added a %s", c.Cause.By, level, c.Cause.Class))
		case c.Cause.Removed:
			c.Join(fmt.Sprintf("%s removed actors of %s in which the other side changed %s.%s", c.Cause.By, level, c.Cause.Class, c.Cause.Field))
		case c.Cause.Field != "":
			c.Join(fmt.Sprintf("both sides changed %s.%s in actors of %s", c.Cause.Class, c.Cause.Field, level))
			doc := o.Merge.Ours.New
			object := doc.Object(c.Site.Object)
			c.field = field{c.Cause.Class, doc.ClassName(object.Outer), object.Name, c.Cause.Field}
		case c.Site.Object == core.Root && level != o.Path && len(o.Conflicts) == 1:
			doc := o.Merge.Ours.New
			c.Join(fmt.Sprintf("in %s actors of %s, %s", doc.ClassName(doc.Asset()), level, c.Message))
		case o.isOfImport(c.Site):
			c.Join("both sides imported " + o.Path + importedAgain)
		default:
			c.Join(o.Path + ": " + c.ID)
		}
		o.Conflicts[i].word(level)
	}
	if at := slices.IndexFunc(o.Conflicts, func(c Conflict) bool { return c.Site.Object == core.Root }); at >= 0 && level != o.Path {
		o.joinTheRest(at)
	}
}

// isOfImport reports whether a site holds what an import brought, or the record of that import.
func (o *Outcome) isOfImport(site graphdiff.Site) bool {
	if o.Merge == nil {
		return false
	}
	object := typed.Of(o.Merge.Ours.New, site.Object)
	return object.IsImportData() || len(site.Path) > 0 && typed.IsImported(site.Path[:1].Find(object.Fields).Value)
}

// word puts the cause of a conflict in a package or a level into the editor's words.
func (c *Conflict) word(level string) {
	level = strings.TrimSuffix(path.Base(level), path.Ext(level))
	class, isBlueprint := strings.CutSuffix(c.Cause.Class.String(), "_C")
	if !isBlueprint {
		class = title.Words(class)
	}
	switch setting := title.Label(c.Cause.Field) + " (" + class + ")"; {
	case c.Cause.Removed && c.Cause.Field == "":
		c.question = fmt.Sprintf("%s removed actors of %s, and the other side added a %s to each", c.Cause.By, level, class)
	case c.Cause.Removed:
		c.question = fmt.Sprintf("%s removed actors of %s, and the other side changed their %s", c.Cause.By, level, setting)
	case c.Cause.Field != "":
		c.question = fmt.Sprintf("both sides changed %s on actors of %s", setting, level)
	case strings.HasSuffix(c.because, importedAgain):
		c.question = "both sides imported " + level + importedAgain
	case c.Site.Object == core.Root:
		c.question = "both sides changed the bounds or references of actors of " + level
	}
}

// joinTheRest puts the conflict over an actor's bounds and references in the group of the
// conflicts that they follow from, if that is one group.
func (o *Outcome) joinTheRest(at int) {
	rest := slices.Delete(slices.Clone(o.Conflicts), at, at+1)
	if len(rest) > 0 && !slices.ContainsFunc(rest, func(c Conflict) bool { return c.Group != rest[0].Group }) {
		o.Conflicts[at].Join(rest[0].because)
		o.Conflicts[at].field, o.Conflicts[at].question = rest[0].field, rest[0].question
	}
}

// removalCause is that of an external actor which one side deleted, given what the other changed.
func (p *Package) removalCause(by merge.Side, edits *graphdiff.Diff) merge.Cause {
	for _, op := range edits.Changes {
		if p.isWork(edits, op) && len(op.Path) > 0 && edits.New.Object(op.Object).Exists() {
			return merge.Cause{Class: edits.New.ClassName(op.Object), Field: op.Path[0].Name, Removed: true, By: by}
		}
	}
	return merge.Cause{}
}

// Group is the conflicts that have one cause, and so are one question. Its JSON form is part of the program's interface.
type Group struct {
	// ID is the same whenever the same sides are merged.
	ID    string `json:"id"`
	Cause string `json:"cause"`
	// Words is the cause as the editor would say it.
	Words   string   `json:"words"`
	Members []Member `json:"members"`
	// Schema is an entry for the configuration that would end these conflicts, or "".
	Schema string `json:"schema,omitempty"`

	field field
}

// Member is a conflict of a group.
type Member struct {
	// Package is the path from the root, and Number the conflict's place there, from 1.
	Package string `json:"package"`
	Number  int    `json:"number"`
	ID      string `json:"id"`
}

// Groups holds every group of some outcomes by its ID.
type Groups map[string]*Group

// Add enters an outcome's conflicts.
func (gs Groups) Add(o *Outcome) {
	for i, c := range o.Conflicts {
		g := gs[c.Group]
		if g == nil {
			g = &Group{ID: c.Group, Cause: c.because, Words: c.question, field: c.field}
			gs[c.Group] = g
		}
		if g.field.outer != c.field.outer || g.field.object != c.field.object {
			g.field.outer, g.field.object = "", ""
		}
		if g.Members = append(g.Members, Member{o.Path, i + 1, c.ID}); len(g.Members) >= keepsConflicting {
			g.Schema = g.field.entry()
		}
	}
}

// Shared returns a conflict's group, or nil if the conflict stands alone.
func (gs Groups) Shared(c Conflict) *Group {
	if g := gs[c.Group]; g != nil && len(g.Members) > 1 {
		return g
	}
	return nil
}

// Leads reports whether a package's conflict is the one that stands for its group.
func (gs Groups) Leads(path string, c Conflict) bool {
	g := gs.Shared(c)
	return g == nil || g.Members[0].Package == path && g.Members[0].ID == c.ID
}

func (f field) entry() string {
	if f.name == "" {
		return ""
	}
	text := fmt.Sprintf("[[schema]]\nowner = %q\n", f.owner.String())
	if f.outer != "" {
		text += fmt.Sprintf("outer = %q\nname = %q\n", f.outer.String(), f.object.String())
	}
	return text + fmt.Sprintf("field = %q\nrole = \"derived\"\n", f.name.String())
}

// Size gives "12 conflicts in 3 packages".
func (g *Group) Size() string {
	packages := map[string]bool{}
	for _, m := range g.Members {
		packages[m.Package] = true
	}
	size := plaintext.Count(len(g.Members), "conflict")
	if len(packages) > 1 {
		size += " in " + plaintext.Count(len(packages), "package")
	}
	return size
}

// Text is the lines that follow the group's first conflict in a summary.
func (g *Group) Text() string {
	text := fmt.Sprintf("     group %s, one question for %s: %s\n", g.ID, g.Size(), plaintext.Line(g.Words))
	if g.Schema != "" {
		text += "     If only a script or a tool sets this field, and never a person, this entry in " + config.FileName + " ends these conflicts:\n"
	}
	for line := range strings.Lines(g.Schema) {
		text += "       " + line
	}
	return text
}
