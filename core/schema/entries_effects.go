package schema

import "slices"

// effectEntries are about Niagara and StateTree, which keep what they compiled beside what people edit.
func effectEntries() []Entry {
	const component, dataInterface = "+NiagaraComponent", "NiagaraDataInterface*"
	stateTree := derived.madeBy("compiled state tree")
	return slices.Concat(
		[]Entry{
			// A component copies its system's data interfaces each time that it loads. Those that
			// a person overrode are held elsewhere too, or before 4.26 are only flagged.
			{Owner: dataInterface, Outer: component, HeldAt: "InstanceParameterOverrides/*/DataInterface"},
			{Owner: dataInterface, Outer: component, HeldAt: "TemplateParameterOverrides/*/DataInterface"},
			{Owner: dataInterface, Outer: component, Has: "../EditorOverridesValue"},
			{Owner: dataInterface, Outer: component, Inside: true, Rule: derived},

			{Outer: "StateTree", HeldAt: "EditorData"},
			{Outer: "StateTree", Has: "../EditorData", Inside: true, Rule: stateTree},
		},
		fields(dataInterface, derived, "MergeId"),
		fields("NiagaraUserRedirectionParameterStore", derived, "DebugName"),
		// A graph declares a variable that it lacks as it loads, each time under a new GUID.
		fields("NiagaraVariableMetaData", derived, "VariableGuid"),
		fields("NiagaraPerAssetViewportSettings", cosmetic, "ViewLocation ViewRotation bUseOrbitMode"),
		fields("StateTree", derivedWhole.madeBy(stateTree.Build), "LastCompiledEditorDataHash Schema Frames States "+
			"Transitions Nodes Items Instances InstanceObjects DefaultInstanceData SharedInstanceData DefaultEvaluationScopeInstanceData "+
			"DefaultExecutionRuntimeData Parameters ParametersDataViewIndex PropertyBindings ContextDataDescs IDToStateMappings IDToNodeMappings "+
			"IDToTransitionMappings EvaluatorsBegin EvaluatorsNum GlobalTasksBegin GlobalTasksNum NumContextData NumGlobalInstanceData NumDataViews "+
			"CompletionGlobalTasksMask CompletionGlobalTasksControl bHasGlobalTransitionTasks"),

		fields("NiagaraSystem", derivedWhole.built(), "SystemCompiledData ScriptRuntimeCompiledDataForEditor"),
		fields("NiagaraScript", derivedWhole, "CachedScriptVM CachedScriptVMId CachedDefaultDataInterfaces CachedParameterCollectionReferences "+
			"ResolvedDataInterfaces"),
		fields("VersionedNiagaraScriptData", derivedWhole, "LastGeneratedVMId"),
		fields("NiagaraGraph", derivedWhole.built(), "CompilationScriptVariables"),
		fields("NiagaraGraph", derivedWhole, "CachedUsageInfo LastBuiltTraversalDataChangeId LastBuiltScriptVersionId"),
		fields("Niagara*", cacheKey, "ChangeId CachedChangeId"),
	)
}
