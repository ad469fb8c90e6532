package code_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/schema/nodetable"
	"github.com/git-nuif/git-nuif/core/schema/typed"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/textform"
	"github.com/git-nuif/git-nuif/textform/code"
)

// blueprint returns a Blueprint with one graph. Each line is a node, with its own lines after semicolons.
func blueprint(nodes ...string) fixture.Text {
	text := "nuif 1\nengine 5.4\nobject BP: Blueprint\n  graph EventGraph\n"
	for _, node := range nodes {
		text += "    node " + strings.ReplaceAll(node, "; ", "\n      ") + "\n"
	}
	return fixture.Text(text)
}

func event(name, rest string) string {
	return name + ": K2Node_CustomEvent; CustomFunctionName = " + name + "; " + rest
}

// call is a node that calls one of the engine's functions, named as the node is up to any digits.
func call(name, rest string) string {
	return name + ": K2Node_CallFunction; FunctionReference = MemberReference{MemberParent = @/Script/Engine.KismetMathLibrary, MemberName = " +
		strings.TrimRight(name, "0123456789") + "}; " + rest
}

func get(name, rest string) string {
	return name + ": K2Node_VariableGet; VariableReference = MemberReference{MemberName = " + name + "}; " + rest
}

func macro(name, rest string) string {
	return name + ": K2Node_MacroInstance; MacroGraphReference = GraphReference{MacroGraph = @/Engine/Macros.Macros." + name + "}; " + rest
}

func linesOf(doc *core.Document) (lines []code.Line) {
	w := code.New(doc, title.New(doc), nil)
	for _, g := range typed.Graphs(doc) {
		if w.Home(g.Ref) == g.Ref {
			lines = append(lines, w.Graph(g.Ref)...)
		}
	}
	return lines
}

func textOf(lines []code.Line) string {
	var text strings.Builder
	for _, line := range lines {
		for depth, row := range line.Rows {
			text.WriteString(strings.Repeat("  ", depth) + row + "\n")
		}
	}
	return text.String()
}

func TestCode(t *testing.T) {
	for name, c := range map[string]struct {
		text fixture.Text
		want string
	}{
		"operators keep their order, and reroutes vanish": {blueprint(
			event("Go", "out then -> Knot.InputPin"), "Knot: K2Node_Knot; out OutputPin -> Use.execute", call("Use", "in execute; in Value: int"),
			call("Multiply_IntInt", "in A: int; in B: int = 2; out ReturnValue: int -> Use.Value"),
			call("Add_IntInt", "in A: int; in B: int = 1; out ReturnValue: int -> Multiply_IntInt.A"), get("Count", "out Count: int -> Add_IntInt.A"),
		), `
custom event Go():
  Use((Count + 1) * 2)`},
		"a pure node that is used twice gets a name, and defaults are left out": {blueprint(
			event("Go", "out then -> Aim.execute"), call("GetOwner", "out ReturnValue: Actor -> Aim.self, Aim.At"),
			call("Aim", `in execute; in self: Actor; in At: Actor; in Speed: float = "0.000000"; in Lead: float = "0.500000"`),
		), `
custom event Go():
  let owner = GetOwner()
  owner.Aim(owner, Lead=0.5)`},
		"arms that meet need no label": {blueprint(
			event("Go", "out then -> If.execute"), get("Ready", "out Ready: bool -> If.Condition"),
			"If: K2Node_IfThenElse; out then -> Fire.execute; out else -> Load.execute", call("Load", "out then -> Fire.execute"), call("Fire", "in execute"),
		), `
custom event Go():
  if not Ready:
    Load()
  Fire()`},
		"wires that join or loop get labels": {blueprint(
			event("A", "out then -> Wait.execute"), event("B", "out then -> Wait.execute"), call("Wait", "out then -> Step.execute"),
			call("Step", "out then -> Rest.execute"), call("Rest", "out then -> Step.execute"),
		), `
custom event A():
  goto Wait
label Wait:
  Wait()
  label Step
  Step()
  Rest()
  goto Step
custom event B():
  goto Wait`},
		"a loop, a cast and a break": {blueprint(
			event("Go", "out then -> ForEachLoopWithBreak.Exec"), get("Actors", "out Actors: Actor[] -> ForEachLoopWithBreak.Array"),
			macro("ForEachLoopWithBreak", "in Exec; in Break; out LoopBody -> Cast.execute; out 'Array Element': Actor -> Cast.Object; out Completed -> Done.execute"),
			"Cast: K2Node_DynamicCast; TargetType = @/Game/BP_Hero.BP_Hero_C; out then -> Heal.execute; out CastFailed; out AsHero: Actor -> Heal.self",
			call("Heal", "out then -> ForEachLoopWithBreak.Break"), call("Done", "in execute"),
		), `
custom event Go():
  for actor in Actors:
    cast actor to BP_Hero as hero:
      hero.Heal()
      break
  Done()`},
		"a switch inside a sequence": {blueprint(
			event("Go", "out then -> Seq.execute"), "Seq: K2Node_ExecutionSequence; out then_0 -> Switch.execute; out then_1",
			"Switch: K2Node_SwitchName; in Selection: name = Red; out Red -> Stop.execute; out Amber -> Stop.execute; out Green", call("Stop", "in execute"),
		), `
custom event Go():
  sequence:
    switch "Red":
      case Red, Amber:
        Stop()
      case Green: pass
  then: pass`},
		"an unknown class, comments and what nothing reaches": {blueprint(
			event("Go", "out then -> Spin.execute"), `Box: EdGraphNode_Comment; NodeComment = "Wheel\x1b[2J"`,
			`Spin: /Script/Game.MyNode_Spin; NodeComment = "Twice\nat most"; Turns = 2; in execute; out then; out Won -> Pay.execute`,
			call("Pay", "EnabledState = ENodeEnabledState::Disabled; in execute"), call("Old", "in execute"),
			call("Abs", "in A: int; out ReturnValue: int -> Abs.A"),
		), `
# "Wheel\x1b[2J"
custom event Go():
  # Twice
  # at most
  Spin(Turns=2):
    on Won:
      disabled Pay()
unreachable:
  Old()
unreachable:
  Abs(<cycle>)`},
		"a long call is broken": {blueprint(
			event("Go", "out then -> Say.execute"), call("Say", `in execute; in A: string = "`+strings.Repeat("a", 60)+`"; in B: string = "`+strings.Repeat("b", 60)+`"`),
		), `
custom event Go():
  Say(
      "` + strings.Repeat("a", 60) + `",
      B="` + strings.Repeat("b", 60) + `")`},
		"a material": {fixture.Material, `
let Tint = VectorParameter("Tint", DefaultValue=(R=0.5, G=0.25, B=0.125, A=1.0))
let Brightness = ScalarParameter("Brightness", DefaultValue=0.75)
BaseColor = Tint * Brightness`},
		"a behaviour tree": {fixture.Named("behaviour"), `
root:
  Wait(WaitTime=2.0):
    decorator Cooldown(CoolDownTime=9.0)`},
		"a state machine": {fixture.Named("animation"), `
state Idle:
  transition to Run [CrossfadeDuration=0.5]
state Run`},
	} {
		if got := textOf(linesOf(c.text.Document(t))); got != c.want[1:]+"\n" {
			t.Errorf("%s: got\n%swant%s", name, got, c.want)
		}
	}
}

// sketch is a node of a random graph. Its wires are the indices of other nodes, or -1.
type sketch struct {
	kind, x, value int
	next           [2]int
	input          int
	extra          string
}

const (
	kindEvent = iota
	kindCall
	kindBranch
	kindSequence
	kindPure
	kinds
)

func randomGraph(r *rand.Rand) []sketch {
	graph := make([]sketch, 3+r.IntN(12))
	for i := range graph {
		graph[i] = sketch{kind: r.IntN(kinds), value: 1 + r.IntN(9)}
	}
	for i := range graph {
		graph[i].next, graph[i].input = [2]int{pick(r, graph, true), pick(r, graph, true)}, pick(r, graph, false)
	}
	return graph
}

// pick returns a node that takes execution or one that gives a value, and sometimes -1.
func pick(r *rand.Rand, graph []sketch, exec bool) int {
	at := r.IntN(len(graph))
	if kind := graph[at].kind; exec && kind != kindEvent && kind != kindPure || !exec && (kind == kindPure || kind == kindCall) {
		return at
	}
	return -1
}

func (s sketch) outputs() int {
	return [kinds]int{kindEvent: 1, kindCall: 1, kindBranch: 2, kindSequence: 2}[s.kind]
}

func (s sketch) takesInput() bool { return s.kind != kindEvent && s.kind != kindSequence }

func build(t *testing.T, graph []sketch, order []int) *core.Document {
	name := func(i int) string { return "N" + string(rune('a'+i)) }
	var nodes []string
	for _, i := range order {
		s := graph[i]
		rest := fmt.Sprintf("NodePosX = %d%s", s.x, s.extra)
		if s.kind != kindEvent && s.kind != kindPure {
			rest += "; in execute"
		}
		if s.takesInput() {
			rest += fmt.Sprintf("; in Condition: int = %d", s.value)
		}
		for k, out := range []string{"then", "else"}[:s.outputs()] {
			if rest += "; out " + out; s.next[k] >= 0 {
				rest += " -> " + name(s.next[k]) + ".execute"
			}
		}
		if s.kind == kindPure || s.kind == kindCall {
			var users []string
			for k, user := range graph {
				if user.input == i && user.takesInput() {
					users = append(users, name(k)+".Condition")
				}
			}
			rest += strings.TrimSuffix("; out ReturnValue: int -> "+strings.Join(users, ", "), " -> ")
		}
		nodes = append(nodes, [kinds]string{
			event(name(i), rest), call(name(i), rest), name(i) + ": K2Node_IfThenElse; " + rest, name(i) + ": K2Node_ExecutionSequence; " + rest, call(name(i), rest),
		}[s.kind])
	}
	return blueprint(nodes...).Document(t)
}

// edit returns the graph with one authored change, and whether the code must show it. Branches and
// sequences can be twins, and which of two a wire leads to shows only in the digest.
func edit(r *rand.Rand, graph []sketch) (edited []sketch, shows bool) {
	for {
		edited = slices.Clone(graph)
		s := &edited[r.IntN(len(edited))]
		switch k := r.IntN(2); r.IntN(5) {
		case 0:
			if s.takesInput() {
				s.value += 10
				return edited, s.input < 0
			}
		case 1:
			if was, to := s.next[k], pick(r, graph, true); k < s.outputs() && to != was {
				s.next[k] = to
				return edited, was < 0 || to < 0 || graph[was].kind == kindCall || graph[to].kind == kindCall
			}
		case 2:
			if from := pick(r, graph, false); s.takesInput() && from != s.input {
				s.input = from
				return edited, true
			}
		case 3:
			s.extra = []string{"; EnabledState = ENodeEnabledState::Disabled", `; NodeComment = "Why"`, "; bNewSetting = true"}[r.IntN(3)]
			return edited, true
		default:
			return append(edited, sketch{kind: r.IntN(kinds), next: [2]int{-1, -1}, input: -1}), true
		}
	}
}

func TestEditsChangeTheTextAndMovesDoNot(t *testing.T) {
	whole := func(doc *core.Document) string {
		var text strings.Builder
		if err := textform.Code(&text, doc, nil, nil); err != nil {
			t.Fatal(err)
		}
		return text.String()
	}
	for seed := range uint64(500) {
		r := rand.New(rand.NewPCG(seed, 0))
		graph := randomGraph(r)
		doc := build(t, graph, r.Perm(len(graph)))
		lines := linesOf(doc)
		expectEachNodeOnce(t, doc, lines)

		moved := slices.Clone(graph)
		for i := range moved {
			moved[i].x = r.IntN(5000)
		}
		if after := whole(build(t, moved, r.Perm(len(moved)))); after != whole(doc) {
			t.Fatalf("seed %d: moving nodes changed\n%sto\n%s", seed, whole(doc), after)
		}

		edited, shows := edit(r, graph)
		after := build(t, edited, r.Perm(len(edited)))
		if whole(after) == whole(doc) || shows && textOf(linesOf(after)) == textOf(lines) {
			t.Fatalf("seed %d: the edit of\n%v to\n%v does not show in\n%s", seed, graph, edited, whole(doc))
		}
	}
}

// expectEachNodeOnce checks that no node is left out, that no statement is repeated, and that each jump has its label.
func expectEachNodeOnce(t *testing.T, doc *core.Document, lines []code.Line) {
	t.Helper()
	told, labels := map[core.Ref]int{}, map[string]bool{}
	for _, line := range lines {
		if label, is := strings.CutPrefix(line.Text(), "label "); is {
			labels[strings.TrimSuffix(label, ":")] = true
		}
		for _, ref := range line.Nodes {
			if !line.Comment {
				told[ref]++
			}
		}
	}
	for _, line := range lines {
		label, is := strings.CutPrefix(line.Text(), "goto ")
		if label, _, _ = strings.Cut(label, "."); is && !labels[label] && label[0] != '<' {
			t.Fatalf("%s: there is no label %s in\n%s", doc.PathName(doc.Asset()), label, textOf(lines))
		}
	}
	w := code.New(doc, title.New(doc), nil)
	for _, g := range typed.Graphs(doc) {
		for _, node := range g.Nodes() {
			shape := nodetable.For(node).Shape
			if w.Home(node.Ref) == core.None || node.Ref == g.Ref || shape == nodetable.Knot || shape == nodetable.CommentBox {
				continue
			}
			if n := told[node.Ref]; n == 0 || n > 1 && slices.ContainsFunc(node.Pins(), typed.Pin.IsExec) {
				t.Fatalf("%s is written %d times", doc.PathName(node.Ref), n)
			}
		}
	}
}
