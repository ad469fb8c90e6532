package merge_test

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

// counting spells a list of n elements, each made from its position.
func counting(format string, from, n int) string {
	items := make([]string, n)
	for i := range items {
		items[i] = fmt.Sprintf(format, from+i)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

func longHeights() fixture.Text {
	return asset("/Script/Game.Terrain", "  Heights: ArrayProperty(IntProperty) = "+counting("%d", 1000, 600)+"\n")
}

func TestLongListsOfNumbersMergeByPosition(t *testing.T) {
	all := func(from int) edits { return edits{counting("%d", 1000, 600), counting("%d", from, 600)} }
	run(t, longHeights(), []scenario{
		{name: "two positions", ours: edits{"1007", "7"}, theirs: edits{"1500", "5"}},
		{name: "one edit on both sides", ours: edits{"1007", "7", "1300", "3"}, theirs: edits{"1007", "7", "1500", "5"}, want: edits{"1007", "7", "1300", "3", "1500", "5"}},
		{name: "one position", ours: edits{"1007", "7"}, theirs: edits{"1007", "8"}, code: merge.BothChanged, path: "Heights/7"},
		{name: "every position", ours: all(2000), theirs: all(3000), code: merge.BothChanged, path: "Heights"},
		{name: "all against one", ours: all(2000), theirs: edits{"1500", "5"}, want: partly, code: merge.BothChanged, path: "Heights/500"},
	})
	flags := func(set ...int) edits {
		items := slices.Repeat([]string{"false"}, 300)
		for _, i := range set {
			items[i] = "true"
		}
		return edits{"[" + strings.Repeat("false, ", 299) + "false]", "[" + strings.Join(items, ", ") + "]"}
	}
	run(t, asset("/Script/Game.Terrain", "  Holes: ArrayProperty(BoolProperty) = "+flags()[0]+"\n"), []scenario{
		{name: "truth values", ours: flags(3), theirs: flags(200), want: flags(3, 200)},
	})
}

func TestAccountCatchesAFaultAmongManyNumbers(t *testing.T) {
	text := longHeights()
	docs := [3]*core.Document{text.Document(t), text.With(t, "1007", "7").Document(t), text.With(t, "1500", "5").Document(t)}
	for name, spoil := range map[string]func(n int64) int64{
		"an edit dropped": func(n int64) int64 {
			if n == 5 {
				return 1500
			}
			return n
		},
		"every number changed": func(n int64) int64 { return n + 1 },
	} {
		result, err := merge.WithFault(docs, func(doc *core.Document) {
			heights := doc.Object(doc.Asset()).Fields.Get("Heights")
			spoiled := core.Rewrite(heights, func(v core.Value) core.Value {
				if n, isNumber := v.(core.Int); isNumber {
					return core.Int32(int32(spoil(n.N)))
				}
				return v
			})
			change(doc, doc.Asset(), func(s *core.Struct) *core.Struct { return s.WithValue("Heights", spoiled) })
		})
		if err != nil || len(result.Conflicts) == 0 {
			t.Errorf("%s: want a conflict, got %v", name, err)
		}
	}
}

func TestInstancesStayPacked(t *testing.T) {
	const count = 400
	var most atomic.Int64
	level := func(note string, from, n int) *core.Document {
		doc := asset("World", "  Note = "+note+"\n  object Trees: InstancedStaticMeshComponent\n    NumCustomDataFloats: int = 1\n").Document(t)
		if n == 0 {
			return doc
		}
		doc = asset("World", "  Note = "+note+"\n  object Trees: InstancedStaticMeshComponent\n    NumCustomDataFloats: int = 1\n"+
			"    $Instances = "+counting("{WPlane = {X = %d.0}}", from, n)+"\n    $InstanceCustomData = "+counting("%d.0", from, n)+"\n").Document(t)
		change(doc, doc.Child(doc.Asset(), "Trees"), func(s *core.Struct) *core.Struct {
			list, _ := s.Get("$Instances").(*core.List)
			format, data := list.Packed()
			size := len(data) / n
			return s.WithValue("$Instances", core.NewPackedList(core.Packing{Format: format, Size: size, Unpack: func(part []byte) []core.Value {
				most.Store(max(most.Load(), int64(len(part)/size)))
				first := (cap(data) - cap(part)) / size
				return list.Slice(first, first+len(part)/size)
			}}, data))
		})
		return doc
	}
	base := level("A", 1, count)
	for name, c := range map[string]struct {
		base, ours, theirs *core.Document
		conflicts          int
	}{
		"all moved":          {base, level("A", 1000, count), level("B", 1, count), 0},
		"many added":         {base, level("A", 1, 2*count), level("B", 1, count), 0},
		"all removed":        {base, level("A", 0, 0), level("B", 1, count), 0},
		"the first ones":     {level("A", 0, 0), base, level("B", 0, 0), 0},
		"both sides changed": {base, level("A", 1000, count), level("A", 1, count+1), 1},
		"both sides filled":  {level("A", 0, 0), base, level("A", 1000, count), 1},
	} {
		most.Store(0)
		result, err := merge.Merge(c.base, c.ours, c.theirs, merge.Options{})
		if err != nil {
			t.Fatal(err)
		}
		instances := func(doc *core.Document) core.Value {
			return doc.Object(doc.Child(doc.Asset(), "Trees")).Fields.Get("$Instances")
		}
		if len(result.Conflicts) != c.conflicts || !result.Combined || !core.Equal(instances(result.Document), instances(c.ours)) {
			t.Errorf("%s: want our instances and %d conflicts, got %+v", name, c.conflicts, result.Conflicts)
		}
		if most.Load() >= count {
			t.Errorf("%s: %d instances were unpacked at once", name, most.Load())
		}
	}
}
