package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// effectClass knows Niagara and the particle systems before it.
func effectClass(class core.Name) archive.Layout {
	switch class {
	case "NiagaraSystem":
		return func(a *stream) { a.Field("$EmitterCompiledData", archive.List(tagged("NiagaraEmitterCompiledData"))) }
	case "NiagaraScript":
		return func(a *stream) { a.Trailing("$ShaderCount", zeroCount) }
	case "NiagaraDataInterfaceTexture":
		return func(a *stream) { a.Trailing("$Pixels", archive.Payload) }
	case "ParticleModuleRequired":
		return func(a *stream) {
			if a.Has(versions.ParticleCutouts) {
				notCooked(a)
			}
		}
	case "VectorFieldStatic":
		return func(a *stream) { a.Field("$Source", bulkData) }
	}
	return nil
}

// zeroCount counts things that only a cooked package has.
func zeroCount(a *stream, _ value) value {
	notCooked(a)
	return core.Int32(0)
}

func effectStruct(name core.Name) archive.Layout {
	switch name {
	case "NiagaraVariableBase", "NiagaraDataChannelVariable":
		return niagaraVariable
	case "NiagaraVariable":
		return func(a *stream) { niagaraVariable(a); a.Field("VarData", shortBytes) }
	case "NiagaraVariableWithOffset":
		return func(a *stream) { niagaraVariable(a); a.Field("Offset", archive.Int32) }
	case "NiagaraDataInterfaceGPUParamInfo":
		return gpuParameter
	}
	return nil
}

func niagaraVariable(a *stream) {
	a.Expect(a.Has(versions.NiagaraNativeVariables), "a version with native variables")
	a.Keep("Name", archive.Name)
	a.Keep("TypeDef", tagged("NiagaraTypeDefinition"))
}

// shortBytes is a count and that many bytes, in hexadecimal.
func shortBytes(a *stream, v value) value {
	digits := archive.As[core.String](a, v, "hexadecimal digits")
	return archive.Hex(a.Count(len(digits)/2))(a, v)
}

func gpuParameter(a *stream) {
	sparse(archive.String, "Symbol", "Class")(a)
	if !a.Has(versions.NiagaraGeneratedFunctions) {
		return
	}
	reference := archive.Struct("NiagaraVariableReference", func(a *stream) {
		a.Field("Name", archive.Name)
		a.Field("Type", archive.Ref)
	})
	a.Field("Functions", archive.List(archive.Struct("NiagaraGeneratedFunction", func(a *stream) {
		a.Field("Definition", archive.Name)
		a.Field("Instance", archive.String)
		a.Field("Specifiers", archive.Map(archive.Name, archive.Name))
		if a.Has(versions.NiagaraVariadicFunctions) {
			sparse(archive.List(reference), "VariadicInputs", "VariadicOutputs")(a)
		}
		if a.Has(versions.NiagaraFunctionUsage) {
			a.Field("Usage", archive.Uint16)
		}
	})))
}
