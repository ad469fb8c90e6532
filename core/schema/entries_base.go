package schema

import (
	"slices"
	"strings"

	"github.com/git-nuif/git-nuif/core"
)

// baseEntries tell which engine class an object descends from, whatever its own class is
// called. A subclass cannot declare a field that its parent has, so once the base is known,
// a field with the name of one of the base's is that field.
func baseEntries() []Entry {
	return slices.Concat(
		signs("Blueprint", "BlueprintSystemVersion UbergraphPages NewVariables"),
		signs("EdGraph", "GraphGuid"),
		signs("DataTable", "$Rows"),
		signs("SceneComponent", "AttachParent"),
		[]Entry{
			{Base: "Widget", Outer: "WidgetTree"}, {Base: "PanelWidget", Outer: "WidgetTree", Has: "Slots"},
			{Base: "BTCompositeNode", Outer: "BehaviorTree", Has: "Children"},
		},
		signs("InstancedStaticMeshComponent", "$Instances"),
	)
}

// signs says that an object with any of some fields descends from base.
func signs(base, fields string) (entries []Entry) {
	for field := range strings.FieldsSeq(fields) {
		entries = append(entries, Entry{Base: base, Has: core.Name(field)})
	}
	return entries
}
