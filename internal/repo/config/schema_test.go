package config

import (
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

const quests fixture.Text = `nuif 1
engine 5.3
package /Game/Q
object Q: /Script/Game.MainQuest
  Steps: ArrayProperty(NameProperty) = [Meet, Fight]
  Rewards: ArrayProperty(IntProperty) = [1, 2]
  Title: name = Rescue
  Seed: int = 1
  object Floor: /Script/Game.Part
    Look: int = 1
  object Wall: /Script/Game.Part
    Look: int = 1
`

func schemaOf(t *testing.T, tables string) *schema.Schema {
	t.Helper()
	c, err := Parse("version = 1\n" + tables)
	if err != nil {
		t.Fatal(err)
	}
	return c.Schema()
}

func TestEntryForOneFieldOfOnePartOfOneClass(t *testing.T) {
	const entry = "[[schema]]\nouter = '+Quest'\nname = 'Floor'\nfield = 'Look'\nrole = 'derived'\n"
	old, now := quests.Document(t), quests.With(t, "Look: int = 1", "Look: int = 2").Document(t)
	if changes := graphdiff.Compare(old, now, schemaOf(t, entry)).Changes; len(changes) != 2 {
		t.Errorf("nothing says that it is a Quest, and there are %d changes", len(changes))
	}
	diff := graphdiff.Compare(old, now, schemaOf(t, entry+"[[schema]]\nbase = 'Quest'\nhas = 'Rewards'\n"))
	if len(diff.Changes) != 1 || diff.New.Object(diff.Changes[0].Object).Name != "Wall" {
		t.Errorf("got %+v", diff.Changes)
	}
}

func TestProjectStatesFacts(t *testing.T) {
	s := schemaOf(t, `
[[schema]]
owner = "MainQuest"
field = "Seed"
trait = "governs"
[[schema]]
owner = "MainQuest"
group = ["Steps", "Title"]
[[schema]]
owner = "MainQuest"
field = "Title"
declares = "quest"
[[schema]]
owner = "Part"
role = "derived"
build = "scenery"
`)
	doc := quests.Document(t)
	owner := s.Object(doc, doc.Asset())
	if !owner.FieldHas("Seed", schema.TraitGoverns) || owner.FieldHas("Title", schema.TraitGoverns) || len(owner.Groups()) != 1 {
		t.Errorf("the trait or the group is wrong: %v", owner.Groups())
	}
	if members := s.Members(doc, doc.Object(doc.Asset())); len(members) != 1 || members[0].Name != core.Name("Rescue") || members[0].Kind != "quest" {
		t.Errorf("members: %+v", members)
	}
	if built := s.Builds(doc)["scenery"].Objects; len(built) != 2 {
		t.Errorf("built: %v", built)
	}
}

func TestProjectInvariant(t *testing.T) {
	s := schemaOf(t, "[[invariant]]\nowner = '*Quest'\nkind = 'in-step'\nof = ['Steps', 'Rewards']\nwhat = 'step'")
	if found := graphdiff.Validate(quests.Document(t), s); len(found) > 0 {
		t.Errorf("got %+v", found)
	}
	if found := graphdiff.Validate(quests.With(t, "[1, 2]", "[1]").Document(t), s); len(found) != 1 || !strings.Contains(found[0].Message, "each step") {
		t.Errorf("got %+v", found)
	}
}

func TestFaultySchemaTables(t *testing.T) {
	for text, want := range map[string]string{
		"[[schema]]\nowner = 'A'\ntrait = 'governs'":                  "is no trait of an object",
		"[[schema]]\nowner = 'A'\ntrait = 'remade'\nrole = 'derived'": "an entry of their own",
		"[[schema]]\nowner = 'A'\ngroup = ['B']":                      "two or more",
		"[[schema]]\nowner = 'A'\nbuild = 'b'":                        "needs that role",
		"[[schema]]\nowner = '+A'\nbase = 'A'":                        "no +",
		"[[schema]]\nowner = 'A'\ndeclares = 'b'":                     "needs a field",
		"[[invariant]]\nowner = 'A'\nkind = 'same'\nof = ['B']":       "is not unique, names",
		"[[invariant]]\nowner = 'A'\nkind = 'names'\nof = ['B']":      "they need it",
		"[[invariant]]\nowner = 'A'\nkind = 'unique'\nof = ['B//C']":  "empty step",
	} {
		if _, err := Parse("version = 1\n" + text); err == nil || !strings.Contains(diag.From(err).Summary(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
