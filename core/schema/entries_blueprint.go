package schema

import "slices"

// blueprintEntries are about Blueprints, widgets, and what compiling them makes.
func blueprintEntries() []Entry {
	compiled := func(owner, outer string) Entry { return Entry{Owner: owner, Outer: outer, Inside: true, Rule: derived} }
	return slices.Concat(
		// A generated class is derived, but component templates, construction
		// script nodes and timelines inside it are authored.
		owners(derived, "*GeneratedClass"),
		[]Entry{
			compiled("Function", ""), compiled("DelegateFunction", ""), compiled("ScriptStruct", "*GeneratedClass"),
			compiled("*Property", "*GeneratedClass"), compiled("*Binding", "*GeneratedClass"),
			compiled("WidgetTree", "*GeneratedClass"), compiled("WidgetAnimation", "*GeneratedClass"),
			compiled("MovieSceneCompiledData", ""),
			{Name: "WidgetArchetype", OwnClass: true, Inside: true, Rule: derived},
		},
		laidOut(keyed("Name"), "$Properties"),
		laidOut(set, "$Children"),
		laidOut(Rule{}, "$Functions"),
		laidOut(whole, "$Script"),
		laidOut(keyed("Class"), "$Interfaces"),

		fields("+Blueprint K2Node_FunctionEntry", keyed("VarGuid"), "NewVariables LocalVariables"),
		fields("BPVariableDescription SCS_Node", keyed("DataKey"), "MetaDataArray"),
		fields("+Blueprint", keyed("Interface"), "ImplementedInterfaces"),
		fields("BPInterfaceDescription", set, "Graphs"),
		fields("+Blueprint *GeneratedClass", set, "UbergraphPages FunctionGraphs MacroGraphs DelegateSignatureGraphs DynamicBindingObjects"),
		fields("+Blueprint *GeneratedClass", set, "Timelines ComponentTemplates"),
		fields("+Blueprint", set, "Extensions Animations"),
		fields("+Blueprint BehaviorTree", derivedWhole, "LastEditedDocuments"),
		fields("+Blueprint", derivedWhole, "EstimatedTemplateSize InclusiveWidgets TickPrediction TickPredictionReason"),
		// It counts the bindings, for the Content Browser.
		fields("*WidgetBlueprint", derived, "PropertyBindings"),
		fields("*_C", derivedWhole, "UberGraphFrame"),
		fields("+Blueprint", Rule{Combine: Ordered, Noise: NoisyElements}, "CategorySorting"),
		fields("+Blueprint", derivedSet, "GeneratedVariables"),
		fields("WidgetTree", derivedSet, "AllWidgets"),
		fields("+Blueprint", derived, "BlueprintGuid WidgetVariableNameToGuidMap"),
		fields("*GeneratedClass", derived, "PropertyGuids"),
		fields("+Blueprint", counter, "ComponentTemplateNameIndex"),

		fields("SCS_Node", identity, "VariableGuid"),
		fields("SimpleConstructionScript SCS_Node", set, "AllNodes RootNodes ChildNodes"),
		fields("InheritableComponentHandler", keyed("ComponentTemplate"), "Records"),
		fields("TimelineTemplate", keyed("TrackName"), "EventTracks FloatTracks VectorTracks LinearColorTracks"),

		fields("+Widget", ordered(), "Slots"),
		fields("WidgetBlueprint", keyed("ObjectName", "PropertyName"), "Bindings"),
		fields("WidgetBlueprintGeneratedClass", keyed("ObjectName", "PropertyName"), "Bindings"),
		fields("WidgetBlueprintGeneratedClass", set, "Animations NamedSlots"),
		fields("WidgetAnimation", keyed("AnimationGuid"), "AnimationBindings"),

		// An animation Blueprint's defaults hold a compiled copy of each node.
		fields("*_C", derivedWhole, "AnimGraphNode_* PaperZDAnimGraphNode_* AnimBlueprintExtension_* __*"),
		fields("AnimBlueprintExtension_*", derivedWhole, "Subsystem"),
		// Each node of a state machine has some, which get new GUIDs as it loads.
		fields("AnimNotifyEvent", derived, "Guid"),
		fields("MemberReference SimpleMemberReference DelegateEditorBinding EditorPropertyPathSegment", derived, "MemberGuid bWasDeprecated"),
	)
}
