package merge_test

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

func init() {
	// A run is repeatable unless -rapid.seed asks for another.
	_ = flag.Set("rapid.seed", "1")
}

// thing is a node, an actor, a variable or a row. Its link is the node that it is
// wired to, or the actor that it is attached to.
type thing struct {
	kind, name, value, link, x int
}

const (
	nodeKind = iota
	actorKind
	variableKind
	rowKind
	kinds
)

// world is the content of a package, by id. The id 0 stands for none.
type world map[int]thing

func (w world) text() fixture.Text {
	var parts [kinds]strings.Builder
	var defaults strings.Builder
	for _, id := range slices.Sorted(maps.Keys(w)) {
		t, out := w[id], &parts[w[id].kind]
		target, linked := w[t.link]
		switch t.kind {
		case nodeKind:
			fmt.Fprintf(out, "    node Call_%d: K2Node_CallFunction\n      NodeGuid = %032X\n      NodePosX = %d\n      in execute\n      in Value: int = %d\n      out then", t.name, id, t.x, t.value)
			if linked {
				fmt.Fprintf(out, " -> Call_%d.execute", target.name)
			}
			out.WriteString("\n")
		case actorKind:
			fmt.Fprintf(out, "    object Actor_%d: StaticMeshActor\n      ActorGuid = %032X\n      ActorLabel = \"a%d\"\n      object Root: SceneComponent\n        Size = %d\n", t.name, id, id, t.value)
			if linked {
				fmt.Fprintf(out, "        AttachParent = @Map.PersistentLevel.Actor_%d.Root\n", target.name)
			}
		case variableKind:
			fmt.Fprintf(out, "  variable V%d: int\n", id)
			fmt.Fprintf(&defaults, "  V%d = %d\n", id, t.value)
		case rowKind:
			fmt.Fprintf(&parts[rowKind], "  R%d = Row{Value = %d}\n", id, t.value)
		}
	}
	return fixture.Text(fmt.Sprintf("nuif 1\nengine 5.4\npackage /Game/Map\nobject BP: Blueprint\n  GeneratedClass = @BP_C\n%s  graph EventGraph\n%s"+
		"object BP_C: BlueprintGeneratedClass\nobject Default__BP_C: BP_C\n%s%sobject Map: World\n  object PersistentLevel: Level\n%s",
		&parts[variableKind], &parts[nodeKind], &defaults, &parts[rowKind], &parts[actorKind]))
}

func (w world) document(t *rapid.T) *core.Document {
	data, err := w.text().Build()
	if err != nil {
		t.Fatalf("%v in\n%s", err, w.text())
	}
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return doc
}

// edited returns w after some random edits to the things that are allowed. What it
// adds has ids from next on, and the automatic names that an editor would give.
func (w world) edited(t *rapid.T, next int, allowed func(id int) bool) world {
	w = maps.Clone(w)
	for range rapid.IntRange(0, 8).Draw(t, "edits") {
		ids := slices.DeleteFunc(slices.Sorted(maps.Keys(w)), func(id int) bool { return !allowed(id) })
		action := rapid.IntRange(0, 5).Draw(t, "action")
		if len(ids) == 0 || action < 2 {
			name := 0
			for _, other := range w {
				name = max(name, other.name+1)
			}
			w[next], next = thing{kind: rapid.IntRange(0, kinds-1).Draw(t, "kind"), name: name, value: next}, next+2
			continue
		}
		w.change(t, action, rapid.SampledFrom(ids).Draw(t, "id"), ids)
	}
	return w
}

func (w world) change(t *rapid.T, action, id int, ids []int) {
	it := w[id]
	switch action {
	case 2:
		delete(w, id)
		for other, linked := range w {
			if linked.link == id {
				linked.link = 0
				w[other] = linked
			}
		}
		return
	case 3:
		it.value = rapid.IntRange(1, 3).Draw(t, "value")
	case 4:
		it.x = rapid.IntRange(1, 3).Draw(t, "x")
	default:
		it.link = rapid.SampledFrom(ids).Draw(t, "link")
		for up := it.link; up != 0; up = w[up].link {
			if up == id || w[up].kind != it.kind {
				it.link = 0
			}
		}
	}
	w[id] = it
}

func anyID(int) bool { return true }

// drawBase returns a world in which no link joins an odd id to an even one.
func drawBase(t *rapid.T) world {
	return world{}.edited(t, 1, odd).edited(t, 2, even).edited(t, 101, odd).edited(t, 102, even)
}

func odd(id int) bool { return id%2 == 1 }

func even(id int) bool { return !odd(id) }

func TestIndependentEditsAllArrive(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := drawBase(t)
		ours, theirs := base.edited(t, 201, odd), base.edited(t, 202, even)
		want := maps.Clone(theirs)
		maps.DeleteFunc(want, func(id int, _ thing) bool { return odd(id) })
		for id, it := range ours {
			if odd(id) {
				it.name += 1000
				want[id] = it
			}
		}
		docs := [3]*core.Document{base.document(t), ours.document(t), theirs.document(t)}
		result := merged(t, docs, merge.Ours)
		checkClean(t, docs, result)
		checkContent(t, result.Document, want.document(t))
	})
}

func TestUnchangedSideGivesTheOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := drawBase(t)
		docs := [3]*core.Document{base.document(t), base.document(t), base.edited(t, 201, anyID).document(t)}
		result := merged(t, docs, merge.Ours)
		if checkClean(t, docs, result); !graphdiff.Same(result.Document, docs[2]) {
			t.Fatalf("the result is not the changed side")
		}
	})
}

func TestAnyEditsMergeOrLeaveASoundPackage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		base := drawBase(t)
		ours, theirs := base.edited(t, 201, anyID), base.edited(t, 202, anyID)
		docs := [3]*core.Document{base.document(t), ours.document(t), theirs.document(t)}
		result := merged(t, docs, rapid.SampledFrom([]merge.Side{merge.Ours, merge.Theirs}).Draw(t, "side"))
		if !result.Clean() {
			if result.Conflicts[0].WholePackage() {
				t.Fatalf("gave up: %+v", result.Conflicts)
			}
			return
		}
		checkClean(t, docs, result)
		checkContent(t, result.Document, threeWay(t, base, ours, theirs).document(t))
	})
}

// threeWay is what a clean merge must give. It fails where none may be clean.
func threeWay(t *rapid.T, base, ours, theirs world) world {
	want := maps.Clone(ours)
	maps.Copy(want, theirs)
	for id, it := range want {
		was, existed := base[id]
		mine, inOurs := ours[id]
		yours, inTheirs := theirs[id]
		pick := func(was, mine, yours int) int {
			if mine != was && yours != was && mine != yours {
				t.Fatalf("%d was changed twice, with no conflict", id)
			}
			return map[bool]int{true: yours, false: mine}[mine == was]
		}
		switch it.name = id; {
		case existed && inOurs != inTheirs:
			if it.value != was.value {
				t.Fatalf("%d was removed and edited, with no conflict", id)
			}
			delete(want, id)
			continue
		case existed && it.kind == nodeKind && (mine.link == 0 || yours.link == 0):
			// One side's taking a wire away agrees with the other's replacing it.
			if it.value, it.link = pick(was.value, mine.value, yours.value), mine.link+yours.link; it.link == was.link {
				it.link = 0
			}
		case existed && it.kind <= actorKind:
			it.value, it.link = pick(was.value, mine.value, yours.value), pick(was.link, mine.link, yours.link)
		case existed:
			it.value = pick(was.value, mine.value, yours.value)
		}
		want[id] = it
	}
	return want
}
