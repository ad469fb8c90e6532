package refresh_test

import (
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/refresh"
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

// edited gives one of the animation's properties the value that change makes, and refreshes it.
func edited(t *testing.T, property core.Name, change func(*core.Document) (core.Value, []core.Object)) *core.Document {
	t.Helper()
	before := animation.Document(t)
	doc, now := before.Clone(), before.Object(before.Asset())
	value, imports := change(doc)
	var ops []core.Operation
	for _, o := range imports {
		ops = append(ops, core.Replace(core.Object{}, o)...)
	}
	now.Fields = now.Fields.WithValue(property, value)
	if _, err := doc.Transact(func(*core.Transaction) error {
		return doc.Apply(append(ops, core.Replace(doc.Object(now.Ref), now)...)...)
	}); err != nil {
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
	doc := edited(t, "Skeleton", func(doc *core.Document) (core.Value, []core.Object) {
		file := core.Object{Ref: doc.Limit(), Name: "/Game/New", Import: true, Fields: core.NewStruct("")}
		skeleton := core.Object{Ref: file.Ref + 1, Outer: file.Ref, Name: "New", Import: true, Fields: core.NewStruct("")}
		return skeleton.Ref, []core.Object{file, skeleton}
	})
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
	doc := edited(t, "PreviewSkeletalMesh", func(*core.Document) (core.Value, []core.Object) {
		return core.SoftPath{Package: "/Game/Dog", Asset: "Dog"}, nil
	})
	for _, item := range doc.Header().Items(core.HeaderSoftPackages) {
		entry, _ := item.(*core.Struct)
		packages = append(packages, entry.Text("Package"))
	}
	if !slices.Equal(packages, []string{"/Game/Dog"}) {
		t.Errorf("the soft packages are %v", packages)
	}
}
