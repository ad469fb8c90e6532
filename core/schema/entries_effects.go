package schema

import "slices"

// effectEntries are about Niagara, which keeps what it compiled beside its graphs.
func effectEntries() []Entry {
	return slices.Concat(
		fields("NiagaraSystem", derivedWhole.built(), "SystemCompiledData ScriptRuntimeCompiledDataForEditor"),
		fields("NiagaraScript", derivedWhole, "CachedScriptVM CachedScriptVMId CachedDefaultDataInterfaces CachedParameterCollectionReferences "+
			"ResolvedDataInterfaces"),
		fields("VersionedNiagaraScriptData", derivedWhole, "LastGeneratedVMId"),
		fields("NiagaraGraph", derivedWhole.built(), "CompilationScriptVariables"),
		fields("NiagaraGraph", derivedWhole, "CachedUsageInfo LastBuiltTraversalDataChangeId LastBuiltScriptVersionId"),
		fields("Niagara*", cacheKey, "ChangeId CachedChangeId"),
	)
}
