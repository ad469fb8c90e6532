package merge_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

var (
	sets    = flag.String("sets", "", "folders, as in PATH, whose packages/*/* get planted edits and whose merges/* get random choices")
	planted = flag.Int("planted", 600, "how many merges to plant, as many of each kind")
	choices = flag.Int("choices", 6, "how many sets of choices to try on each merge that conflicts")
)

func inSets(pattern string) (files []string) {
	for _, folder := range filepath.SplitList(*sets) {
		found, _ := filepath.Glob(filepath.Join(folder, pattern))
		files = append(files, found...)
	}
	return files
}

func decodeFile(t *testing.T, name string) *core.Document {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return doc
}

// bases returns what loads each package to plant edits in, by name.
func bases(t *testing.T) map[string]func() *core.Document {
	all := map[string]func() *core.Document{}
	for _, name := range inSets("packages/*/*") {
		all[name] = func() *core.Document { return decodeFile(t, name) }
	}
	if len(all) == 0 {
		for name, text := range fixture.All() {
			all[name] = func() *core.Document { return text.Document(t) }
		}
	}
	return all
}

// difference returns the first authored one, less the names that a merge may choose.
func difference(want, got *core.Document) string {
	diff := graphdiff.Compare(want, got, nil)
	for _, op := range diff.Changes {
		if op.Role == core.Authored && op.Kind != core.OpRename {
			titles := title.New(diff.New)
			return fmt.Sprintf("%s %s: want %s, got %s", op.Kind, titles.Path(op.Object, op.Path), title.New(diff.Old).Value(op.Old), titles.Value(op.New))
		}
	}
	return ""
}

// newViolation returns one that a result has more of than its sides together.
func newViolation(docs [3]*core.Document, result *core.Document) string {
	allowed := map[graphdiff.ViolationKind]int{}
	for _, v := range slices.Concat(graphdiff.Validate(docs[1], nil), graphdiff.Validate(docs[2], nil)) {
		allowed[v.Kind]++
	}
	for _, v := range graphdiff.Validate(result, nil) {
		if allowed[v.Kind]--; allowed[v.Kind] < 0 {
			return title.New(result).Path(v.Sites[0].Object, v.Sites[0].Path) + ": " + v.Message
		}
	}
	return ""
}

func TestPlantedEditsMergeRightOrConflict(t *testing.T) {
	all := bases(t)
	names := slices.Sorted(maps.Keys(all))
	tried, clean, total, totalClean := map[string]int{}, map[string]int{}, 0, 0
	for round := 0; total < *planted && round < 20**planted; round++ {
		name := names[round%len(names)]
		base := all[name]()
		for i, kind := range plants {
			if tried[kind.name]*len(plants) >= *planted {
				continue
			}
			p := newPlanter(rand.New(rand.NewPCG(uint64(round), uint64(i))), base)
			docs, want := plant(p, kind.plant)
			if want == nil {
				continue
			}
			result, err := merge.Merge(docs[0], docs[1], docs[2], merge.Options{})
			if err != nil {
				t.Fatalf("%s in %s, round %d: %v", kind.name, name, round, err)
			}
			fault := newViolation(docs, result.Document)
			if tried[kind.name]++; result.Clean() {
				clean[kind.name]++
				totalClean++
				fault += difference(want, result.Document)
			} else if kind.name != "lists" || result.Conflicts[0].Code != merge.BothChanged {
				t.Logf("%s in %s, round %d: %s: %s", kind.name, name, round, result.Conflicts[0].Path, result.Conflicts[0].Message)
			}
			if total++; fault != "" {
				t.Errorf("%s in %s, round %d: %s", kind.name, name, round, fault)
			}
		}
	}
	t.Logf("%d of %d clean: %v of %v", totalClean, total, clean, tried)
	if len(tried) < len(plants) || totalClean*100 < total*95 {
		t.Errorf("too few kinds were tried, or too few merges were clean")
	}
}

// plant returns the three versions and their right merge, or no merge where the package has no place for the edits.
func plant(p *planter, kind func(*planter) ([2]edit, bool)) (docs [3]*core.Document, want *core.Document) {
	sides, found := kind(p)
	if !found {
		return docs, nil
	}
	for i, edits := range [...][]edit{nil, sides[:1], sides[1:]} {
		var err error
		if docs[i], err = p.saved(edits...); err != nil {
			return docs, nil
		}
	}
	want, _ = p.saved(sides[:]...)
	return docs, want
}

func TestAnyChoicesAreHonouredOnPlantedConflicts(t *testing.T) {
	bases, conflicted := [...]*core.Document{fixture.Blueprint.Document(t), fixture.Level.Document(t), fixture.Material.Document(t)}, 0
	for round := range 150 {
		p := newPlanter(rand.New(rand.NewPCG(uint64(round), 0)), bases[max(round%6-3, 0)])
		p.overlap = true
		var edits [2][]edit
		for range 4 {
			kind := plants[p.IntN(len(plants))]
			if sides, found := kind.plant(p); found && kind.name != "lists" && kind.name != "renames" {
				first := p.IntN(2)
				edits[first], edits[1-first] = append(edits[first], sides[0]), append(edits[1-first], sides[1])
			}
		}
		var docs [3]*core.Document
		for i, edits := range [...][]edit{nil, edits[0], edits[1]} {
			var err error
			if docs[i], err = p.saved(edits...); err != nil {
				t.Fatal(err)
			}
		}
		if tryChoices(t, fmt.Sprint("round ", round), docs) {
			conflicted++
		}
	}
	if conflicted < 30 {
		t.Errorf("only %d merges had conflicts", conflicted)
	}
}

func TestAnyChoicesAreHonouredOnRealConflicts(t *testing.T) {
	folders, conflicted := inSets("merges/*"), 0
	if len(folders) == 0 {
		t.Skip("needs -sets")
	}
	for _, folder := range folders {
		var docs [3]*core.Document
		for i, side := range [...]string{"base", "ours", "theirs"} {
			files, _ := filepath.Glob(filepath.Join(folder, side+".*"))
			docs[i] = decodeFile(t, files[0])
		}
		if tryChoices(t, filepath.Base(folder), docs) {
			conflicted++
		}
	}
	t.Logf("%d of %d merges have conflicts", conflicted, len(folders))
}

// tryChoices merges with all ours, all theirs and random choices, and reports whether there were any to make.
func tryChoices(t *testing.T, name string, docs [3]*core.Document) bool {
	t.Helper()
	r, seen := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	var first *merge.Result
	for set := range *choices {
		taken := map[string]merge.Side{}
		if first != nil {
			for _, c := range first.Conflicts {
				if taken[c.ID] = merge.Side(r.IntN(2)); set == 1 {
					taken[c.ID] = merge.Theirs
				}
			}
			if seen[fmt.Sprint(taken)] {
				continue
			}
			seen[fmt.Sprint(taken)] = true
		}
		result, err := merge.Merge(docs[0], docs[1], docs[2], merge.Options{Choose: func(c merge.Conflict) merge.Side { return taken[c.ID] }})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if first == nil {
			if first = result; result.Clean() || result.Conflicts[0].WholePackage() {
				return !result.Clean()
			}
		}
		if fault := choiceFault(docs, first, result); fault != "" {
			t.Errorf("%s, with set %d: %s", name, set, fault)
			break
		}
	}
	return true
}

func choiceFault(docs [3]*core.Document, first, result *merge.Result) string {
	if fault := newViolation(docs, result.Document); fault != "" {
		return fault
	}
	for _, c := range first.Conflicts {
		if !slices.ContainsFunc(result.Conflicts, func(other merge.Conflict) bool { return other.ID == c.ID }) {
			return fmt.Sprintf("the choice for %s was ignored, and the first conflict is %s: %s", c.Path, result.Conflicts[0].Path, result.Conflicts[0].Message)
		}
	}
	since := [2]*graphdiff.Diff{graphdiff.Compare(result.Ours.New, result.Document, nil), graphdiff.Compare(result.Theirs.New, result.Document, nil)}
	for _, c := range result.Conflicts {
		if c.Ours == c.Theirs {
			return c.Path + " has two options that read alike: " + c.Ours
		}
		if !honoured(c, since) {
			return fmt.Sprintf("%s does not hold %s: %s", c.Path, c.Taken, c.Message)
		}
	}
	return ""
}

// honoured reports whether the result has, at a conflict's place, what the chosen side has.
func honoured(c merge.Conflict, since [2]*graphdiff.Diff) bool {
	chosen, other := since[c.Taken], since[1-c.Taken]
	if !chosen.Old.Object(c.Site.Object).Exists() {
		// Another object may stand there under the same name.
		return !other.New.Object(c.Site.Object).Exists() || len(c.Site.Path) > 0 || c.Code == merge.BothAdded
	}
	if len(c.Site.Path) == 0 {
		return chosen.New.Object(c.Site.Object).Exists()
	}
	spell := func(path core.Path) string {
		var key []byte
		for _, step := range path {
			key = core.AppendKey(append(key, step.Name...), step.Key, nil)
		}
		return string(key)
	}
	return !slices.ContainsFunc(chosen.Changes, func(op core.Operation) bool {
		decided := c.Code != merge.BothOrdered || op.Kind == core.OpMove
		return decided && op.Role == core.Authored && op.Object == c.Site.Object && strings.HasPrefix(spell(op.Path), spell(c.Site.Path))
	})
}

func TestAccountCatchesAFaultyCombiner(t *testing.T) {
	replace := func(old, now core.Value) func(*core.Document) {
		return func(doc *core.Document) {
			for o := range doc.Exports() {
				rewrite(doc, o.Ref, func(v core.Value) core.Value {
					if core.Equal(v, old) {
						return now
					}
					return v
				})
			}
		}
	}
	names := func(words string) core.Value {
		var items []core.Value
		for word := range strings.FieldsSeq(words) {
			items = append(items, core.Name(word))
		}
		return core.NewList(items...)
	}
	tiles, note := dataAsset+"  Tiles = [A, A, B, A, C, A]\n", edits{"none", "some"}
	for name, c := range map[string]struct {
		text         fixture.Text
		ours, theirs edits
		fault        func(*core.Document)
		path         string
	}{
		"an edit dropped":       {tiles, note, edits{"= 5", "= 6"}, replace(core.String("some"), core.String("none")), "Note"},
		"a value from nowhere":  {tiles, note, edits{"= 5", "= 6"}, replace(core.Int32(9), core.Int32(8)), "Prices"},
		"an element misplaced":  {tiles, edits{"[A, A", "[A, X, A"}, edits{"C, A]", "C]"}, replace(names("A X A B A C"), names("A A X B A C")), "Tiles"},
		"the wrong one removed": {tiles, edits{"[A, A", "[A, X, A"}, edits{"C, A]", "C]"}, replace(names("A X A B A C"), names("A X A B C A")), "Tiles"},
		"an element lost":       {tiles, edits{"[A, A", "[A, X, A"}, edits{"C, A]", "C]"}, replace(names("A X A B A C"), names("A X B A C")), "Tiles"},
		"a wire lost": {fixture.Blueprint, edits{"out else", "out else -> Print.execute"}, edits{"Stats", "Vitals"}, func(doc *core.Document) {
			for o := range doc.Exports() {
				for _, pin := range typed.Of(doc, o.Ref).Node().Pins() {
					if pin.Name() == "else" {
						unplug(doc, typed.End{Node: o.Ref, Pin: pin.ID()})
					}
				}
			}
		}, "Branch"},
		"an edit dropped beside a true conflict": {
			tiles, note.and(edits{"= 5", "= 7"}), edits{"= 5", "= 6"}, replace(core.String("some"), core.String("none")), "Note",
		},
	} {
		docs := [3]*core.Document{c.text.Document(t), c.text.With(t, c.ours...).Document(t), c.text.With(t, c.theirs...).Document(t)}
		result, err := merge.WithFault(docs, c.fault)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.ContainsFunc(result.Conflicts, func(found merge.Conflict) bool {
			return (found.Code == merge.Unaccounted || found.Code == merge.Unverified) && strings.Contains(found.Path+found.Message, c.path)
		}) {
			t.Errorf("%s: want a conflict at %s, got %+v", name, c.path, result.Conflicts)
		}
	}
}
