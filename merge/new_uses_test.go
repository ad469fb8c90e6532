package merge_test

import (
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/merge"
)

const (
	endOfGraphs = "\nobject BP_Door_C"
	zeros       = "000000000000000000000000000000"
)

func TestUsesOfChangedDeclarations(t *testing.T) {
	callOpen := before(endOfEventGraph, "    node Call: K2Node_CallFunction\n      FunctionReference = MemberReference{MemberName = Open, bSelfContext = true}\n      in execute\n")
	const implemented = "  ImplementedInterfaces = [BPInterfaceDescription{Interface = @/Script/Shooter.Usable}]\n"
	macro := before("  variable Health", "  MacroGraphs = [@Gate]\n").and(before(endOfGraphs, "  object Gate: EdGraph\n    GraphGuid = AA"+zeros+"\n"+
		"    node Inputs: K2Node_Tunnel\n      bCanHaveOutputs = true\n      $UserPins = [{Name = Limit, Type = {Category = int}}]\n      out Limit: int\n"))
	run(t, fixture.Blueprint, []scenario{
		{name: "a call of a function that became pure", ours: before("      FunctionReference = MemberReference{MemberName = Open}", "      ExtraFlags = 268435456\n"),
			theirs: callOpen, code: merge.RemovedAndUsed, path: "Open"},
		{name: "an event of a removed interface", base: before("  variable Health", implemented), ours: edits{implemented, ""},
			theirs: before(endOfEventGraph, "    node Use: K2Node_Event\n      EventReference = MemberReference{MemberParent = @/Script/Shooter.Usable, MemberName = Use}\n      out then\n"),
			code:   merge.RemovedAndUsed, path: "Usable"},
		{name: "an instance of a retyped macro", base: macro, ours: edits{"Category = int", "Category = string", "Limit: int", "Limit: string"},
			theirs: before(endOfEventGraph, "    node Gated: K2Node_MacroInstance\n      MacroGraphReference = GraphReference{MacroGraph = @Gate}\n      in Limit: int\n"),
			code:   merge.RemovedAndUsed, path: "Gate"},
	})
}

func TestUsesFollowARename(t *testing.T) {
	t.Run("a variable whose name another took", func(t *testing.T) {
		declared := func(name, id string) string {
			return "  variable " + name + ": int\n    VarGuid = " + id + zeros + "\n"
		}
		base := fixture.Blueprint.With(t, before(lockedVariable, declared("Spare", "AA"))...)
		ours := edits{declared("Spare", "AA"), declared("Keys", "AA") + declared("Spare", "BB")}
		docs := [3]*core.Document{base.Document(t), base.With(t, ours...).Document(t), base.With(t, getter("Spare", "int")...).Document(t)}
		result := merged(t, docs, merge.Ours)
		checkClean(t, docs, result)
		checkContent(t, result.Document, base.With(t, ours.and(getter("Keys", "int"))...).Document(t))
	})
	t.Run("a function", func(t *testing.T) {
		base := fixture.Blueprint.With(t, endOfEventGraph, endOfEventGraph+"    GraphGuid = AA"+zeros+"\n",
			"    node Entry: K2Node_FunctionEntry\n", "    node Entry: K2Node_FunctionEntry\n      NodeGuid = BB"+zeros+"\n")
		local := func(scope string) edits {
			return before("    node Entry", "    node Get: K2Node_VariableGet\n      NodeGuid = CC"+zeros+"\n"+
				"      VariableReference = MemberReference{MemberScope = \""+scope+"\", MemberName = Count}\n      out Count: int\n")
		}
		rename, addition := edits{"graph Open", "graph Unlock", "MemberName = Open", "MemberName = Unlock"}, before(endOfGraphs, call("Ring", "DD"))
		run(t, base, []scenario{{name: "its local variable", ours: rename.and(addition), theirs: local("Open"), want: rename.and(addition, local("Unlock"))}})
	})
}

func TestRenamedComponentKeepsTheOtherSidesEdit(t *testing.T) {
	run(t, fixture.Blueprint, []scenario{{
		name: "its intensity", ours: edits{"Name = Lamp", "Name = Torch", "@Lamp_GEN", "@Torch_GEN", "object Lamp_GEN", "object Torch_GEN"}, theirs: edits{"5000.0", "10.0"},
	}})
}

func TestSlotUsedAgain(t *testing.T) {
	ours, theirs := edits{"@Play", "@Logo", "Play: Button", "Logo: Image"}, edits{"12.0f", "20.0f"}
	resolved(t, fixture.Widget, ours, theirs, merge.BothChanged, [2]edits{ours, ours.and(theirs)})
}

func TestBindingToARemovedWidget(t *testing.T) {
	binding := func(widget string) string {
		return "    - DelegateEditorBinding{ObjectName = \"" + widget + "\", PropertyName = ToolTipText}\n"
	}
	base := fixture.Widget.With(t, before("  graph EventGraph", "  Bindings = [...]\n"+binding("Panel"))...)
	ours, clean := edits{"@Play", "@Start", "Play: Button", "Start: Button"}, before("  graph EventGraph", binding("Title"))
	docs := [3]*core.Document{base.Document(t), base.With(t, ours...).Document(t), base.With(t, clean.and(before("  graph EventGraph", binding("Play")))...).Document(t)}
	checkContent(t, merged(t, docs, merge.Ours).Document, base.With(t, ours.and(clean)...).Document(t))
}

func TestMaterialParameterAddedTwice(t *testing.T) {
	parameter := func(name, id, value string) edits {
		return before("@MaterialExpressionMultiply_0]", "@"+name+", ").and(before("  object MaterialExpressionMultiply_0",
			"  object "+name+": MaterialExpressionScalarParameter\n    DefaultValue: float = "+value+"\n    ParameterName = Strength\n    MaterialExpressionGuid = "+id+zeros+"\n"))
	}
	resolved(t, fixture.Material, parameter("A", "AA", "1.0"), parameter("B", "BB", "2.0"), merge.BothAdded,
		[2]edits{parameter("A", "AA", "1.0").and(parameter("B", "BB", "1.0")), parameter("A", "AA", "2.0").and(parameter("B", "BB", "2.0"))})
}

func TestBehaviourRunsLeftToRight(t *testing.T) {
	branch := func(name string) string { return "      - BTCompositeChild{ChildTask = @" + name + "}\n" }
	task := func(name, x string) string {
		return "  object " + name + ": BTTask_Wait\n  object " + name + "Node: BehaviorTreeGraphNode_Task\n    NodeInstance = @" + name + "\n    NodePosX = " + x + "\n"
	}
	const composite = "  object Sequence: BTComposite_Sequence\n"
	tree := asset("BehaviorTree", task("Walk", "100")+task("Rest", "900")+composite+"    Children = [...]\n"+branch("Walk")+branch("Rest"))
	between := func(name, x string) edits {
		return before(composite, task(name, x)).and(before(branch("Rest"), branch(name)))
	}
	run(t, tree, []scenario{
		{name: "a task each", ours: between("Look", "300"), theirs: between("Shout", "600")},
		{name: "a task each, the other way round", ours: between("Look", "600"), theirs: between("Shout", "300"), want: between("Shout", "300").and(between("Look", "600"))},
		{name: "two moves that cross", ours: edits{"= 100", "= 800"}, theirs: edits{"= 900", "= 200"}, code: merge.BothOrdered, path: "Children"},
	})
}

func TestConflictShowsWhereLongValuesDiffer(t *testing.T) {
	story := func(end string) *core.Document {
		return dataAsset.With(t, "none", strings.Repeat("and then ", 100)+end).Document(t)
	}
	c := merged(t, [3]*core.Document{story("nothing"), story("rain"), story("snow")}, merge.Ours).Conflicts[0]
	if !strings.Contains(c.Base, "nothing") || !strings.Contains(c.Ours, "rain") || !strings.Contains(c.Theirs, "snow") {
		t.Errorf("the values are %q, %q and %q", c.Base, c.Ours, c.Theirs)
	}
}

func TestMaterialWiresThatMakeALoop(t *testing.T) {
	base := fixture.Material + "  object Sum: MaterialExpressionAdd\n    Desc = \"sum\"\n"
	ours := before("    Desc", "    A = ExpressionInput{Expression = @MaterialExpressionMultiply_0}\n")
	theirs := edits{"Expression = @MaterialExpressionScalarParameter_0", "Expression = @Sum"}
	resolved(t, base, ours, theirs, merge.Inconsistent, [2]edits{ours, theirs})
}

func TestWhatIsKeptComesBackWhole(t *testing.T) {
	t.Run("a timeline", func(t *testing.T) {
		parts := []string{
			"    node Swing: K2Node_Timeline\n      TimelineName = Swing\n      in Play: exec\n",
			"  object Swing_Template: TimelineTemplate\n    TimelineLength: float = 3.0\n", "  Timelines = [@Swing_Template]\n",
		}
		base := fixture.Blueprint.With(t, before(endOfEventGraph, parts[0]).and(before("  object Mesh_GEN_VARIABLE", parts[1]), before("  variable Health", parts[2]))...)
		ours, longer, wired := edits{parts[0], "", parts[1], "", parts[2], ""}, edits{"= 3.0", "= 4.0"}, edits{"out else", "out else -> Swing.Play"}
		resolved(t, base, ours, longer, merge.RemovedAndEdited, [2]edits{ours, longer})
		resolved(t, base, ours, wired, merge.RemovedAndUsed, [2]edits{ours, wired})
	})
	t.Run("an animated widget", func(t *testing.T) {
		const id, fade = "AA" + zeros, "    object Fade: MovieSceneFloatTrack\n      Opacity = 1\n"
		parts := []string{
			"  AnimationBindings = [WidgetAnimationBinding{WidgetName = Title, AnimationGuid = " + id + "}]\n",
			"    Possessables = [MovieScenePossessable{Guid = " + id + "}]\n", "    ObjectBindings = [MovieSceneBinding{ObjectGuid = " + id + ", Tracks = [@Fade]}]\n",
		}
		base := asset("WidgetAnimation", parts[0]+"  object Scene: MovieScene\n"+parts[1]+parts[2]+fade)
		ours, edited := edits{parts[0], "", parts[1], "", parts[2], "", fade, ""}, edits{"Opacity = 1", "Opacity = 0"}
		added := edits{"[@Fade]", "[@Fade, @Tint]"}.and(before(fade, "    object Tint: MovieSceneColorTrack\n"))
		resolved(t, base, ours, edited, merge.RemovedAndEdited, [2]edits{ours, edited})
		resolved(t, base, ours, added, merge.RemovedAndEdited, [2]edits{ours, added})
	})
}

func TestConflictKeepsItsIDWhateverIsChosen(t *testing.T) {
	twins := func(first, second string) *core.Document {
		return fixture.Level.With(t, before(beforeSun, actor("A", "C0", "Twin", "      Size = "+first+"\n")+actor("B", "C1", "Twin", "      Size = "+second+"\n"))...).Document(t)
	}
	docs := [3]*core.Document{twins("1", "1"), twins("2", "2"), twins("3", "3")}
	ours, theirs := merged(t, docs, merge.Ours).Conflicts, merged(t, docs, merge.Theirs).Conflicts
	if len(ours) != 2 || len(theirs) != 2 || ours[0].ID == ours[1].ID || ours[0].ID != theirs[0].ID || ours[1].ID != theirs[1].ID {
		t.Errorf("%+v, and then %+v", ours, theirs)
	}
}

func TestGetterOfAWidgetThatIsNoLongerAVariable(t *testing.T) {
	const slot = "      Slot = @Panel.VerticalBoxSlot_1\n"
	get := before("  object WidgetTree", "    node Get: K2Node_VariableGet\n      VariableReference = MemberReference{MemberName = Play, bSelfContext = true}\n      out Play: bool\n")
	run(t, fixture.Widget, []scenario{
		{name: "cleared", ours: before(slot, "      bIsVariable = false\n"), theirs: get, code: merge.RemovedAndUsed, path: "Play"},
		{name: "set", ours: before(slot, "      bIsVariable = true\n"), theirs: get},
	})
}

func TestDefaultOfARetypedMember(t *testing.T) {
	base := asset("UserDefinedStructEditorData", "  VariablesDescriptions = [StructVariableDescription{VarGuid = AA"+zeros+", FriendlyName = \"Size\", Category = string, DefaultValue = \"\"}]\n")
	ours, theirs := edits{"= string", "= int"}, edits{`Value = ""`, `Value = "large"`}
	resolved(t, base, ours, theirs, merge.BothChanged, [2]edits{ours, theirs})
}

func TestChildOfARemovedComponent(t *testing.T) {
	const (
		lamp = "    object SCS_Node_1: SCS_Node\n      ComponentClass = @/Script/Engine.PointLightComponent\n      ComponentTemplate = @Lamp_GEN_VARIABLE\n" +
			"      VariableGuid = " + zeros + "A1\n      InternalVariableName = Lamp\n"
		template = "  object Lamp_GEN_VARIABLE: PointLightComponent\n    Intensity: float = 5000.0\n    RelativeLocation = Vector{X = 0.0, Y = 0.0, Z = 220.0}\n"
	)
	bulb := before("  object Mesh_GEN_VARIABLE", "    object SCS_Node_2: SCS_Node\n      VariableGuid = "+zeros+"A2\n      InternalVariableName = Bulb\n").and(
		edits{"AllNodes = [@SCS_Node_0, @SCS_Node_1", "AllNodes = [@SCS_Node_0, @SCS_Node_1, @SCS_Node_2"})
	removed := edits{lamp, "", template, "", ", @SCS_Node_1", ""}
	theirs := bulb.and(before("      InternalVariableName = Lamp", "      ChildNodes = [@SCS_Node_2]\n"))
	resolved(t, fixture.Blueprint, removed.and(edits{"      ChildNodes = [@SCS_Node_1]\n", ""}), theirs, merge.RemovedAndEdited,
		[2]edits{bulb.and(removed, edits{"[@SCS_Node_1]", "[@SCS_Node_2]"}), theirs})
}
