package refresh_test

import (
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/refresh"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

const animation fixture.Text = `nuif 1
engine 5.3
package /Game/A
  Assets = [...]
    - Asset{...}
      Object = "A"
      Class = "AnimSequence"
      Tags = map[...]
        "Skeleton" => "Skeleton'/Game/Old.Old'"
        "Frames" => "30"
object A: /Script/Engine.AnimSequence
  $Asset = true
  $Depends = [@/Game/Old.Old]
  Skeleton: ObjectProperty = @/Game/Old.Old
  PreviewSkeletalMesh: SoftObjectProperty = soft"/Game/Man.Man"
`

// edited applies a text's authored changes to the animation, and refreshes it.
func edited(t *testing.T, oldNew ...string) *core.Document {
	t.Helper()
	diff := graphdiff.Compare(animation.Document(t), animation.With(t, oldNew...).Document(t), nil)
	before, doc := diff.Old, diff.Old.Clone()
	var ops []core.Operation
	for o := range diff.New.Objects() {
		if !before.Object(o.Ref).Exists() {
			ops = append(ops, core.Replace(core.Object{}, o)...)
		}
	}
	if _, err := doc.Transact(func(*core.Transaction) error { return doc.Apply(append(ops, diff.Changes...)...) }); err != nil {
		t.Fatal(err)
	}
	from := refresh.Origin{Base: before, Sides: []*core.Document{before}}
	if err := refresh.Derived(doc, from, nil); err != nil {
		t.Fatal(err)
	}
	if err := refresh.DropImports(doc, from, func(core.Ref) bool { return false }); err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestAnotherReference(t *testing.T) {
	doc := edited(t, "ObjectProperty = @/Game/Old.Old", "ObjectProperty = @/Game/New.New")
	asset := doc.Object(doc.Asset()).Fields
	if row := asset.Items(core.FieldDepends); !slices.Equal(row, []core.Value{asset.Get("Skeleton")}) {
		t.Errorf("the depends map has %v", row)
	}
	if doc.Child(core.None, "/Game/Old") != core.None {
		t.Error("the old import is still there")
	}
	entry, _ := doc.Header().Items(core.HeaderAssets)[0].(*core.Struct)
	if tags := entry.Map("Tags"); tags.Get(core.String("Skeleton")) != core.String("Skeleton'/Game/New.New'") || tags.Get(core.String("Frames")) != core.String("30") {
		t.Errorf("the registry has %v", tags.Entries())
	}
}

func TestAnotherSoftPath(t *testing.T) {
	var packages []string
	for _, item := range edited(t, "/Game/Man.Man", "/Game/Dog.Dog").Header().Items(core.HeaderSoftPackages) {
		entry, _ := item.(*core.Struct)
		packages = append(packages, entry.Text("Package"))
	}
	if !slices.Equal(packages, []string{"/Game/Dog"}) {
		t.Errorf("the soft packages are %v", packages)
	}
}
