package merge_test

import (
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

const (
	endOfEventGraph = "  graph Open\n"
	printNode       = `    node Print: K2Node_CallFunction
      FunctionReference = MemberReference{MemberParent = @/Script/Engine.KismetSystemLibrary, MemberName = PrintString}
      NodePosX = 900
      in execute
      out then
      in InString: string = "The door is locked"
`
	lockedVariable = "  variable Locked: bool\n"
)

var withoutPrint = edits{printNode, "", "out then -> Print.execute", "out then"}

func call(name, id string) string {
	return "    node " + name + ": K2Node_CallFunction\n      NodeGuid = " + id + "000000000000000000000000000000\n" +
		"      FunctionReference = MemberReference{MemberParent = @/Script/Engine.Actor, MemberName = Do" + id + "}\n      in execute\n"
}

func pure(name string) string {
	return "    node " + name + ": K2Node_CallFunction\n      in A: bool\n      out " + name + "Result: bool\n"
}

func getter(variable, kind string) edits {
	return before(endOfEventGraph, "    node Get: K2Node_VariableGet\n      VariableReference = MemberReference{MemberName = "+
		variable+", bSelfContext = true}\n      out "+variable+": "+kind+"\n")
}

func tick(id string) edits {
	return before(endOfEventGraph, "    node Tick"+id+": K2Node_Event\n"+
		"      EventReference = MemberReference{MemberParent = @/Script/Engine.Actor, MemberName = ReceiveTick}\n      out then\n")
}

func TestGraphs(t *testing.T) {
	onElse := func(name, id string) edits {
		return before(endOfEventGraph, call(name, id)).and(edits{"out else", "out else -> " + name + ".execute"})
	}
	run(t, fixture.Blueprint, []scenario{
		{name: "different pins", ours: edits{"float = 100.0", "float = 50.0"}, theirs: edits{"The door is locked", "No way in"}},
		{name: "a new branch beside an edit", ours: onElse("Ring", "AA"), theirs: edits{"The door is locked", "No way in"}},
		{name: "the same edit twice", ours: edits{"locked", "shut", "float = 100.0", "float = 1.0"}, theirs: edits{"locked", "shut", "Stats", "Vitals"},
			want: edits{"locked", "shut", "float = 100.0", "float = 1.0", "Stats", "Vitals"}},
		{name: "both moved one node", ours: edits{"NodePosX = 900", "NodePosX = 950"}, theirs: edits{"NodePosX = 900", "NodePosX = 990"}, want: edits{}},
		{name: "a moved node was removed", ours: withoutPrint, theirs: edits{"NodePosX = 900", "NodePosX = 990"}, want: withoutPrint},
		{name: "the same event twice", ours: tick("A"), theirs: tick("B").and(edits{"locked", "shut"}), want: tick("A").and(edits{"locked", "shut"})},
		{name: "two nodes under one automatic name", ours: before(endOfEventGraph, call("K2Node_CallFunction_7", "AA")),
			theirs: before(endOfEventGraph, call("K2Node_CallFunction_7", "BB")),
			want:   before(endOfEventGraph, call("First", "AA")+call("Second", "BB"))},

		{name: "one pin, two values", ours: edits{"float = 100.0", "float = 50.0"}, theirs: edits{"float = 100.0", "float = 75.0"},
			code: merge.BothChanged, path: "EventGraph/Set Health/Health"},
		{name: "an edited node was removed", ours: withoutPrint, theirs: edits{"locked", "shut"}, code: merge.RemovedAndEdited, path: "EventGraph/Print String"},
		{name: "a wire to a removed node", ours: withoutPrint, theirs: edits{"out else", "out else -> Print.execute"}, code: merge.RemovedAndUsed, path: "Print String"},
		{name: "a wire to a removed pin", ours: edits{"      out else\n", ""}, theirs: edits{"out else", "out else -> Print.execute"},
			code: merge.RemovedAndEdited, path: "Branch/else"},
		{name: "a wire to a retyped pin", base: edits{" -> Branch.Condition", ""}, ours: edits{"in Condition: bool = true", "in Condition: int = 1"},
			theirs: edits{"out Locked: bool", "out Locked: bool -> Branch.Condition"}, code: merge.RemovedAndUsed, path: "Branch/Condition"},
		{name: "two wires on one output", ours: onElse("Ring", "AA"), theirs: onElse("Knock", "BB"), code: merge.TwoWires, path: "Branch/else", want: partly},
		{name: "two wires that close a loop", base: before(endOfEventGraph, pure("Not")+pure("Twice")),
			ours: edits{"out NotResult: bool", "out NotResult: bool -> Twice.A"}, theirs: edits{"out TwiceResult: bool", "out TwiceResult: bool -> Not.A"},
			code: merge.Inconsistent, path: "A"},
		{name: "one event overridden twice", ours: tick("A"), theirs: tick("B").and(edits{"ReceiveTick}\n      out then", "ReceiveTick}\n      out then -> Print.execute"}),
			code: merge.BothAdded, path: "Event Tick"},
	})
}

func TestMembers(t *testing.T) {
	spare := before(lockedVariable, "  variable Spare: int\n")
	function := func(id string) edits {
		return before("\nobject BP_Door_C", "  graph Close\n    GraphGuid = "+id+"000000000000000000000000000000\n    node Entry: K2Node_FunctionEntry\n      out then\n")
	}
	variable := func(id, kind string) edits {
		return before(lockedVariable, "  variable Speed: "+kind+"\n    VarGuid = "+id+"000000000000000000000000000000\n")
	}
	run(t, fixture.Blueprint, []scenario{
		{name: "a variable each", ours: before(lockedVariable, "  variable Speed: float\n").and(before("  Tags = [Door]", "  Speed = 2.0\n")),
			theirs: before("  graph EventGraph", "  variable Owner: string\n")},
		{name: "a default and a component", ours: edits{"Health = 80.0", "Health = 10.0"}, theirs: edits{"5000.0", "10.0"}},
		{name: "the same function twice", ours: function("AA"), theirs: function("BB").and(edits{"locked", "shut"}), want: function("AA").and(edits{"locked", "shut"})},
		{name: "a tag each", ours: edits{"[Door]", "[Door, Wood]"}, theirs: edits{"[Door]", "[Old, Door]"}, want: edits{"[Door]", "[Old, Door, Wood]"}},

		{name: "a use of a removed variable", base: spare, ours: edits{"  variable Spare: int\n", ""}, theirs: getter("Spare", "int"),
			code: merge.RemovedAndUsed, path: "Spare"},
		{name: "a use of a retyped variable", base: spare, ours: edits{"Spare: int", "Spare: string"}, theirs: getter("Spare", "int"),
			code: merge.RemovedAndUsed, path: "Spare"},
		{name: "a default of a removed variable", base: spare, ours: edits{"  variable Spare: int\n", ""}, theirs: before("  Tags = [Door]", "  Spare = 3\n"),
			code: merge.RemovedAndUsed, path: "Spare"},
		{name: "a use of a renamed component", ours: edits{"InternalVariableName = Lamp", "InternalVariableName = Torch"}, theirs: getter("Lamp", "bool"),
			want: edits{"InternalVariableName = Lamp", "InternalVariableName = Torch"}.and(getter("Torch", "bool"))},
		{name: "two variables of one name", ours: variable("AA", "float"), theirs: variable("BB", "int"), code: merge.BothAdded, path: "Speed"},
		{name: "two functions of one name", ours: function("AA"), theirs: function("BB").and(before("\nobject BP_Door_C", call("Ring", "CC"))), code: merge.BothAdded, path: "Close"},
		{name: "a reset beside an edit", ours: edits{"  Health = 80.0\n", ""}, theirs: edits{"Health = 80.0", "Health = 10.0"}, code: merge.BothChanged, path: "Health"},
		{name: "an inherited list overridden twice", base: edits{"  Tags = [Door]", "  Locked = true"}, ours: before("  Locked = true", "  Tags = [A]\n"),
			theirs: before("  Locked = true", "  Tags = [B]\n"), code: merge.BothChanged, path: "Tags"},
		{name: "a new parent class beside an edit", ours: edits{"ParentClass = @/Script/Engine.Actor", "ParentClass = @/Script/Engine.Pawn"},
			theirs: edits{"locked", "shut"}, code: merge.ClassChanged, path: "ParentClass", want: partly},
	})
}

func TestConflictKeepsCleanEditsOfBothSides(t *testing.T) {
	docs := [3]*core.Document{
		fixture.Blueprint.Document(t),
		fixture.Blueprint.With(t, "float = 100.0", "float = 50.0", "Stats", "Vitals").Document(t),
		fixture.Blueprint.With(t, "float = 100.0", "float = 75.0", "locked", "shut").Document(t),
	}
	for take, value := range []string{merge.Ours: "50.0", merge.Theirs: "75.0"} {
		result := merged(t, docs, merge.Side(take))
		checkContent(t, result.Document, fixture.Blueprint.With(t, "float = 100.0", "float = "+value, "Stats", "Vitals", "locked", "shut").Document(t))
		if c := result.Conflicts[0]; len(result.Conflicts) != 1 || c.Base != `"100.0"` || c.Ours != `"50.0"` || c.Theirs != `"75.0"` || c.Taken != merge.Side(take) {
			t.Errorf("conflicts: %+v", result.Conflicts)
		}
		if !result.NeedsCompile {
			t.Error("a combined Blueprint needs a compile")
		}
	}
}

func TestTwoTimelinesUnderOneAutomaticName(t *testing.T) {
	side := func(id, length string) *core.Document {
		return fixture.Blueprint.With(t, before(endOfEventGraph, "    node Timeline"+id+": K2Node_Timeline\n      TimelineName = Timeline_0\n      NodeComment = \""+length+"\"\n").and(
			before("  object Mesh_GEN_VARIABLE", "  object Timeline_0_Template: TimelineTemplate\n    Note = \""+length+"\"\n    UpdateFunctionName = Timeline_0__UpdateFunc\n"),
			before("  variable Health", "  Timelines = [@Timeline_0_Template]\n"))...).Document(t)
	}
	docs := [3]*core.Document{fixture.Blueprint.Document(t), side("A", "short"), side("B", "long")}
	result := merged(t, docs, merge.Ours)
	checkClean(t, docs, result)
	doc, found := result.Document, 0
	class := doc.Object(doc.Asset()).Fields.Ref("GeneratedClass")
	for node := range doc.Exports() {
		if name := node.Fields.Text("TimelineName"); name != "" {
			template := doc.Object(doc.Child(class, core.Name(name+"_Template"))).Fields
			if found++; template.Text("Note") != node.Fields.Text("NodeComment") || template.Text("UpdateFunctionName") != name+"__UpdateFunc" {
				t.Errorf("the node of %s leads to the template %q", name, template.Text("Note"))
			}
		}
	}
	if found != 2 {
		t.Errorf("%d of the two timelines arrived", found)
	}
}

func TestGeneratedClass(t *testing.T) {
	declared := func(name string) string { return "    - Property{Type = IntProperty, Name = " + name + "}\n" }
	compiled := before("  $Super =", "  $DefaultObject = @Default__BP_Door_C\n  $Children = [@Run]\n  $Properties = [...]\n"+declared("Health")+declared("Spare")+declared("Locked")).and(
		before(lockedVariable, "  variable Spare: int\n"),
		before("  object Mesh_GEN_VARIABLE", "  object Run: Function\n    $Script = Script{Size = 3, Statements = [[\"Return\", \"Nothing\"], [\"EndOfScript\"]]}\n"))
	base := fixture.Blueprint.With(t, compiled...)
	add := func(name string) edits {
		return before(lockedVariable, "  variable "+name+": int\n").and(before(declared("Locked"), declared(name)))
	}
	removeSpare := edits{"  variable Spare: int\n", "", declared("Spare"), ""}
	readSpare := edits{`"Return", "Nothing"`, `"Return", "InstanceVariable", FieldPath{Path = [Spare], Owner = @BP_Door_C}`, "Size = 3", "Size = 11", "locked", "shut"}
	for name, c := range map[string]struct {
		ours, theirs     edits
		properties, size int
	}{
		"it declares both sides' variables":        {add("Speed"), add("Owner"), 5, 3},
		"bytecode stays where its variables do":    {add("Speed"), readSpare, 4, 11},
		"bytecode that names a lost variable goes": {removeSpare, readSpare, 2, 3},
		"after a conflict it is the winner's":      {edits{"locked", "barred"}, readSpare, 3, 3},
		"a variable that is brought back is in it": {getter("Spare", "int"), removeSpare, 3, 3},
	} {
		doc := merged(t, [3]*core.Document{base.Document(t), base.With(t, c.ours...).Document(t), base.With(t, c.theirs...).Document(t)}, merge.Ours).Document
		class := doc.Object(doc.Object(doc.Asset()).Fields.Ref("GeneratedClass"))
		properties, size := len(class.Fields.Items("$Properties")), doc.Object(doc.Child(class.Ref, "Run")).Fields.Struct("$Script").Int("Size")
		if properties != c.properties || int(size) != c.size {
			t.Errorf("%s: %d properties, and bytecode of size %d", name, properties, size)
		}
	}
}
