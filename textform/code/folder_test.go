package code_test

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/textform"
	"github.com/git-nuif/git-nuif/textform/code"
)

var folders = flag.String("packages", "", "`folders` of packages that the editor saved, parted as in PATH, for TestFolder")

// TestFolder measures the code view on real Blueprints, with the editor's compiler as the oracle.
func TestFolder(t *testing.T) {
	if *folders == "" {
		t.Skip("needs -packages")
	}
	var m measures
	var earlier *core.Document
	var earlierPath string
	seen := map[core.GUID]bool{}
	for _, folder := range filepath.SplitList(*folders) {
		err := filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".uasset" && filepath.Ext(path) != ".umap" {
				return err
			}
			data, err := os.ReadFile(path)
			doc, unreadable := codec.DecodeBytes(data)
			if unreadable != nil {
				return err
			}
			// A folder of a history holds saves in order, and one of a conflict base, ours and theirs.
			isNew := !seen[core.DeriveGUID(data)]
			if seen[core.DeriveGUID(data)] = true; isNew {
				m.add(t, path, doc)
			}
			if isNew && filepath.Dir(path) == filepath.Dir(earlierPath) {
				m.addEdit(earlier, doc)
			}
			if !strings.HasPrefix(entry.Name(), "ours.") {
				earlier, earlierPath = doc, path
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if m.blueprints == 0 || len(m.changed) == 0 {
		t.Fatal("found no compiled Blueprint")
	}
	slices.Sort(m.changed)
	share, ratio, median := float64(m.agreeing)/float64(m.blueprints), float64(m.codeLines)/float64(m.listLines), m.changed[len(m.changed)/2]
	t.Logf("%d of %d Blueprints (%.1f%%) call the same functions in code and bytecode", m.agreeing, m.blueprints, 100*share)
	t.Logf("%d more were saved without being compiled", m.stale)
	t.Logf("%d lines of code for %d of node lists (%.2f)", m.codeLines, m.listLines, ratio)
	t.Logf("in %d graphs that a save added one node to, a median of %d lines changed", len(m.changed), median)
	if share < 0.9 || ratio > 1.0/3 || median > 3 {
		t.Error("that is below 90%, above a third or above three")
	}
}

type measures struct {
	blueprints, stale, agreeing, codeLines, listLines int
	changed                                           []int
}

func (m *measures) add(t *testing.T, path string, doc *core.Document) {
	lines := linesOf(doc)
	expectEachNodeOnce(t, doc, lines)
	compiled, isCompiled := compiledCalls(doc)
	if !isCompiled || len(lines) == 0 {
		return
	}
	if isStale(doc, lines) {
		m.stale++
		return
	}
	written := writtenCalls(doc, lines)
	var misses []string
	for name := range written {
		// The compiler drops the call to a parent's construction script that is empty.
		// An animation graph negates a value without a call.
		if !compiled[name] && name != "userconstructionscript" && (name != "not_prebool" || doc.ClassName(doc.Asset()) != "AnimBlueprint") {
			misses = append(misses, "only code calls "+name)
		}
	}
	for name := range compiled {
		if _, found := written[name]; !found && !isExpansion(doc, name) {
			misses = append(misses, "only bytecode calls "+name)
		}
	}
	if m.blueprints++; misses == nil {
		m.agreeing++
	} else {
		slices.Sort(misses)
		t.Logf("%s: %s", path, strings.Join(misses, ", "))
	}

	// The two texts are the same outside graphs.
	var review, asCode bytes.Buffer
	if err := errors.Join(textform.Review(&review, doc, nil, nil), textform.Code(&asCode, doc, nil, nil)); err != nil {
		t.Fatal(err)
	}
	rows := strings.Count(textOf(lines), "\n")
	m.codeLines += rows
	m.listLines += rows + bytes.Count(review.Bytes(), []byte("\n")) - bytes.Count(asCode.Bytes(), []byte("\n"))
}

// addEdit measures each graph to which a save added one node, and from which it took none.
func (m *measures) addEdit(old, now *core.Document) {
	was, is := code.New(old, title.New(old), nil), code.New(now, title.New(now), nil)
	ids := func(g typed.Graph) (ids []core.GUID) {
		for _, node := range g.Nodes() {
			ids = append(ids, node.ID())
		}
		return ids
	}
	for _, before := range typed.Graphs(old) {
		for _, after := range typed.Graphs(now) {
			if before.ID() != after.ID() || before.Name != after.Name || is.Home(after.Ref) != after.Ref {
				continue
			}
			kept, all := ids(before), ids(after)
			if len(all) == len(kept)+1 && !slices.ContainsFunc(kept, func(id core.GUID) bool { return !slices.Contains(all, id) }) {
				const headings = 2
				changes := diff.Diff("", []byte(textOf(was.Graph(before.Ref))), "", []byte(textOf(is.Graph(after.Ref))))
				m.changed = append(m.changed, max(bytes.Count(changes, []byte("\n+"))+bytes.Count(changes, []byte("\n-"))-headings, 0))
			}
		}
	}
}

// compiledCalls returns the functions that the saved bytecode calls, in lower case.
func compiledCalls(doc *core.Document) (calls map[string]bool, isCompiled bool) {
	calls = map[string]bool{}
	for o := range doc.Exports() {
		for _, statement := range o.Fields.Struct("$Script").Items("Statements") {
			list, _ := statement.(*core.List)
			items := list.Items()
			for i := 1; i < len(items); i++ {
				switch items[i-1] {
				case core.String("VirtualFunction"), core.String("LocalVirtualFunction"), core.String("FinalFunction"), core.String("LocalFinalFunction"), core.String("CallMath"):
					if name, is := items[i].(core.Name); is {
						calls[strings.ToLower(name.String())] = true
					} else if ref, is := items[i].(core.Ref); is {
						calls[strings.ToLower(doc.Object(ref).Name.String())] = true
					}
				}
			}
			isCompiled = true
		}
	}
	return calls, isCompiled
}

// isStale reports whether the Blueprint was saved uncompiled: a function or a custom event of it has no bytecode
// at all, or a wired event has none of the graph's.
func isStale(doc *core.Document, lines []code.Line) bool {
	compiled := map[string]bool{}
	hasEvents := false
	for o := range doc.Exports() {
		if o.Fields.Get("$Script") != nil {
			compiled[strings.ToLower(o.Name.String())] = true
			hasEvents = hasEvents || strings.HasPrefix(o.Name.String(), "ExecuteUbergraph")
		}
	}
	return slices.ContainsFunc(lines, func(line code.Line) bool {
		return slices.ContainsFunc(line.Nodes, func(ref core.Ref) bool {
			node := typed.Of(doc, ref).Node()
			name := cmp.Or(node.Fields.Text("CustomFunctionName"), node.Fields.Struct("EventReference").Text("MemberName"))
			if node.IsFunctionEntry() && node.Container().Name != "UserConstructionScript" {
				name = node.Container().Name.String()
				return !compiled[strings.ToLower(name)] && !compiled[strings.ToLower(name)+"__delegatesignature"] && strings.HasSuffix(line.Text(), ":")
			}
			return name != "" && !node.IsDisabled() && strings.HasSuffix(line.Text(), ":") && (!hasEvents || !compiled[strings.ToLower(name)])
		})
	})
}

// writtenCalls returns the functions that the reachable code calls.
func writtenCalls(doc *core.Document, lines []code.Line) map[string]bool {
	calls := map[string]bool{}
	for _, line := range lines {
		for _, ref := range line.Nodes {
			node := typed.Of(doc, ref).Node()
			name := cmp.Or(node.Function().Name(), node.Fields.Text("ProxyFactoryFunctionName"))
			form := nodetable.For(node).Form
			if !line.Unreachable && !line.Comment && !node.IsDisabled() && name != "" && form != nodetable.Start && form != nodetable.Sink && !strings.HasPrefix(string(node.Class()), "AnimGraphNode") {
				calls[strings.ToLower(name)] = true
			}
		}
	}
	return calls
}

// expansions are the calls that the compiler makes of a node, by a part of the node's class. They are in lower case.
var expansions = map[string]string{
	// A split pin, a default that is a struct, and a replicated variable.
	"K2Node":             "executeubergraph* make* break* conv_* convert* markpropertydirty* flushnetdormancy onrep_*",
	"MacroInstance":      "isvalid array_get array_length array_lastindex *_intint not_prebool booleanand hasauthority isdedicatedserver *_doubledouble",
	"Variable":           "isvalid k2_getrootcomponent",
	"CreateWidget":       "create set*propertybyname",
	"SpawnActor":         "begindeferredactorspawnfromclass finishspawningactor set*propertybyname",
	"CreateObject":       "spawnobject set*propertybyname",
	"AddComponent":       "addcomponentbyclass finishaddcomponent set*propertybyname",
	"Subsystem":          "get*subsystem*",
	"Switch":             "notequal_*",
	"Enum":               "equalequal_bytebyte notequal_bytebyte getenumerator* getvalidvalue",
	"Timeline":           "play playfromstart stop reverse reversefromend setnewtime",
	"GetArrayItem":       "array_get",
	"MakeArray":          "array_clear",
	"ClassDefaults":      "getobjectclass",
	"GetDataTableRow":    "getdatatablerowfromname",
	"FormatText":         "format",
	"Async":              "isvalid activate",
	"Latent":             "isvalid readyforactivation set*propertybyname",
	"Play":               "isvalid *proxyobject*",
	"LoadAsset":          "loadasset loadassetclass",
	"MultiGate":          "markbit hasunmarkedbit getunmarkedbit clearallbits *_intint *_boolbool",
	"ForEach":            "array_* map_* *_intint",
	"TransitionRuleGett": "get*time*",
}

func isExpansion(doc *core.Document, name string) bool {
	for o := range doc.Exports() {
		// A property may have a getter and a setter, and another package's macro may call anything.
		node := typed.Of(doc, o.Ref).Node()
		variable, macros := strings.ToLower(strings.TrimPrefix(node.Variable().Name(), "b")), node.Macro().Package()
		if variable != "" && (name == "get"+variable || name == "set"+variable) || macros != "" && !strings.HasPrefix(string(macros), "/Engine/") {
			return true
		}
		for part, patterns := range expansions {
			if strings.Contains(string(doc.ClassName(o.Ref)), part) && slices.ContainsFunc(strings.Fields(patterns), func(pattern string) bool {
				matches, _ := filepath.Match(pattern, name)
				return matches
			}) {
				return true
			}
		}
	}
	return false
}
