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
			{Name: "WidgetArchetype", Inside: true, Rule: derived},
		},
		fields("", keyed("Name"), "$Properties"),
		fields("", set, "$Children"),
		fields("", Rule{}, "$Functions"),
		fields("", whole, "$Script"),
		fields("", keyed("Class"), "$Interfaces"),

		fields("", keyed("VarGuid"), "NewVariables LocalVariables"),
		fields("", keyed("DataKey"), "MetaDataArray"),
		fields("", keyed("Interface"), "ImplementedInterfaces"),
		fields("BPInterfaceDescription", set, "Graphs"),
		fields("", set, "UbergraphPages FunctionGraphs MacroGraphs DelegateSignatureGraphs DynamicBindingObjects"),
		fields("*Blueprint* *BP *GeneratedClass", set, "Timelines ComponentTemplates"),
		fields("*Blueprint", set, "Extensions Animations"),
		fields("", derivedWhole, "LastEditedDocuments UberGraphFrame EstimatedTemplateSize InclusiveWidgets TickPrediction TickPredictionReason"),
		fields("", derivedSet, "CategorySorting AllWidgets GeneratedVariables"),
		fields("", derived, "BlueprintGuid WidgetVariableNameToGuidMap PropertyGuids"),
		fields("", counter, "ComponentTemplateNameIndex"),

		fields("SCS_Node", identity, "VariableGuid"),
		fields("SimpleConstructionScript SCS_Node", set, "AllNodes RootNodes ChildNodes"),
		fields("InheritableComponentHandler", keyed("ComponentTemplate"), "Records"),
		fields("TimelineTemplate", keyed("TrackName"), "EventTracks FloatTracks VectorTracks LinearColorTracks"),

		fields("", ordered(), "Slots"),
		fields("WidgetBlueprint", keyed("ObjectName", "PropertyName"), "Bindings"),
		fields("WidgetBlueprintGeneratedClass", keyed("ObjectName", "PropertyName"), "Bindings"),
		fields("WidgetBlueprintGeneratedClass", set, "Animations NamedSlots"),
		fields("WidgetAnimation", keyed("AnimationGuid"), "AnimationBindings"),

		// An animation Blueprint's defaults hold a compiled copy of each node.
		fields("", derivedWhole, "AnimGraphNode_* AnimBlueprintExtension_* __*"),
		fields("", derived, "MemberGuid bWasDeprecated"),
	)
}
