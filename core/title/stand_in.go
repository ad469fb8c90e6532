package title

import (
	"cmp"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// standIn returns the title of a node that stands for another object, such as a
// behaviour tree's task, a sound or an animation, or "".
func (t *Titles) standIn(kind string, node core.Object) string {
	fields := node.Fields
	switch {
	case kind == "AnimStateTransitionNode":
		return t.transition(node)
	case kind == "Root" && strings.HasPrefix(string(t.doc.ClassName(node.Ref)), "AnimGraphNode"):
		return "Output Pose"
	case kind == "AnimStateAliasNode":
		return firstText(fields, "StateAliasName")
	case kind == "Slot":
		return join("Slot", firstText(fields.Struct("Node"), "SlotName"))
	case kind == "StateResult":
		return "Output Animation Pose"
	case strings.HasSuffix(kind, "Player") || strings.HasSuffix(kind, "Evaluator"):
		return t.named(fields.Struct("Node"), "Sequence", "BlendSpace")
	case kind == "PCGNode" && fields.Get("NodeTitle") != nil:
		return firstText(fields, "NodeTitle")
	}
	instance := t.doc.Object(cmp.Or(fields.Ref("NodeInstance"), fields.Ref("SoundNode"), fields.Ref("SettingsInterface")))
	if generator := instance.Fields.Ref("Generator"); generator != core.None {
		instance = t.doc.Object(generator)
	}
	if !instance.Exists() {
		return ""
	}
	if wave, _ := instance.Fields.Get("SoundWaveAssetPtr").(core.SoftPath); wave.Asset != "" {
		return "Wave Player: " + wave.Asset.String()
	}
	class := strings.TrimSuffix(strings.TrimSuffix(t.doc.ClassName(instance.Ref).String(), "_C"), "Settings")
	for _, family := range [...]string{"BTComposite_", "BTTask_", "BTDecorator_", "BTService_", "EnvQueryTest_", "EnvQueryGenerator_", "SoundNode", "PCG"} {
		class = strings.TrimPrefix(class, family)
	}
	return cmp.Or(firstText(instance.Fields, "NodeName"), Words(class))
}

// transition returns "Idle to Walk", or "" when the states are not known.
func (t *Titles) transition(node core.Object) string {
	var states []string
	for _, item := range node.Fields.Items(core.FieldPins) {
		pin, _ := item.(*core.Struct)
		if links := pin.Items("LinkedTo"); len(links) > 0 {
			link, _ := links[0].(*core.Struct)
			states = append(states, t.Object(link.Ref("Node")))
		}
	}
	if len(states) != 2 {
		return ""
	}
	return states[0] + " to " + states[1]
}
