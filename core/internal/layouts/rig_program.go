package layouts

import (
	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// rigClass is the class of a Control Rig, with a copy of its program.
func rigClass(a *stream) {
	generatedClass(a)
	a.Field("$Program", archive.Struct("RigVM", rigProgram))
	if a.Has(versions.RigFunctionsInClass) {
		a.Field("$PublicFunctions", archive.List(archive.Struct("RigFunction", rigFunction)))
	}
}

func rigMemoryClass(a *stream) {
	generatedClass(a)
	a.Field("$PropertyPaths", rigPropertyPaths)
	a.Field("$MemoryType", archive.Uint8)
}

func rigPropertyPaths(a *stream, v value) value {
	return archive.List(archive.Struct("RigVMPropertyPath", func(a *stream) {
		a.Field("Property", archive.Int32)
		sparse(archive.String, "Type", "Path")(a)
	}))(a, v)
}

// rigProgram is what a Control Rig's graphs compile to.
func rigProgram(a *stream) {
	if !a.Has(versions.RigVersioned) {
		a.Expect(a.Has(versions.RigMemoryInClasses), "a program whose memory is in classes")
		a.Constant(0, "a program whose memory is in classes")
		if a.Has(versions.RigContextPath) && !a.Has(versions.RigExternalContext) {
			a.Field("Context", archive.String)
		}
	}
	if a.Has(versions.RigHash) {
		a.Field("Hash", archive.Uint32)
	}
	if a.Has(versions.RigCanonicalHash) {
		a.Field("CanonicalHash", archive.Uint32)
	}
	a.Field("ExternalPaths", rigPropertyPaths)
	a.Field("Functions", archive.List(archive.Name))
	rigCode(a)
	a.Constant(0, "a program without parameters")
	if hasDebugRegisters(a) {
		a.Field("DebugRegisters", archive.Map(rigOperand, archive.List(rigOperand)))
	}
	if !a.Has(versions.RigUserTypesInHost) && a.Has(versions.RigUserStructs) {
		a.Field("UserStructs", archive.Map(archive.String, archive.SoftPath))
	}
	if !a.Has(versions.RigUserTypesInHost) && a.Has(versions.RigUserEnums) {
		a.Field("UserEnums", archive.Map(archive.String, archive.SoftPath))
	}
	memory := archive.Struct("RigVMMemory", func(a *stream) {
		propertyBag(a)
		a.Field("MemoryType", archive.Uint8)
		a.Field("PropertyPaths", rigPropertyPaths)
	})
	if a.Has(versions.RigLiteralMemory) {
		a.Field("Literals", memory)
	}
	if a.Has(versions.RigDefaultMemory) {
		sparse(memory, "Work", "Debug")(a)
	}
	if a.Has(versions.RigRegistry) {
		a.Optional("Registry", archive.Struct("RigVMRegistry", rigRegistry))
	}
}

// rigRegistry lists the types and the functions that a program uses, after a size that counts itself.
func rigRegistry(a *stream) {
	a.Expect(a.Has(versions.RigSizedRegistry), "a registry that states its size")
	start := a.Offset()
	size := a.I64(0)
	types := archive.List(archive.Struct("RigVMType", func(a *stream) {
		a.Field("Name", archive.Name)
		a.Field("Object", archive.Ref)
	}))
	a.Field("Classes", archive.List(archive.Ref))
	a.Field("Types", types)
	a.Field("Factories", archive.Map(archive.Ref, archive.List(archive.Struct("RigVMTemplateArgument", func(a *stream) {
		a.Field("Name", archive.Name)
		a.Field("Direction", archive.Int32)
		a.Field("Types", types)
	}))))
	a.Field("Functions", archive.List(archive.Struct("RigVMFunction", func(a *stream) {
		a.Field("Name", archive.String)
		sparse(archive.Ref, "Struct", "Factory")(a)
		a.Field("Arguments", archive.List(archive.Struct("RigVMFunctionArgument", func(a *stream) {
			sparse(archive.String, "Name", "Type")(a)
			a.Field("Direction", archive.Int32)
		})))
	})))
	if a.Writing() {
		a.Patch64(start, int64(a.Offset()-start))
	} else {
		a.Expect(size == int64(a.Offset()-start), "a registry of the size that it states")
	}
}

func rigCallable(a *stream) {
	a.Field("Index", archive.Int32)
	a.Field("Name", archive.String)
	a.Field("Hash", archive.Uint32)
	a.Field("Arguments", archive.List(archive.Struct("RigVMCallableArgument", func(a *stream) {
		a.Field("Name", archive.Name)
		a.Field("Type", archive.String)
		sparse(rigOperand, "Interface", "Forwarded")(a)
		a.Field("Direction", archive.Uint8)
	})))
	sparse(archive.Int32, "First", "Last")(a)
}

func hasDebugRegisters(a *stream) bool {
	return (a.Has(versions.RigDebugRegisters) || a.Has(versions.RigDebugRegistersMain)) && !a.Has(versions.RigWithoutDebugRegisters)
}

func rigOperand(a *stream, v value) value {
	return a.Struct("RigVMOperand", v, func() {
		a.Field("Memory", archive.Uint8)
		sparse(archive.Uint16, "Register", "Offset")(a)
	})
}

func rigCode(a *stream) {
	a.Field("Instructions", archive.List(archive.Struct("RigVMInstruction", rigInstruction)))
	a.Field("Entries", archive.List(archive.String))
	if a.Has(versions.RigBranches) {
		a.Field("Branches", archive.List(archive.Struct("RigVMBranch", rigBranch)))
	}
	if a.Has(versions.RigCallables) {
		a.Field("Callables", archive.List(archive.Struct("RigVMCallable", rigCallable)))
	}
	switch {
	case a.Has(versions.RigContextAsset):
		sparse(archive.Name, "ContextPackage", "ContextStruct")(a)
	case a.Has(versions.RigPublicContext):
		a.Field("PublicContext", archive.String)
	}
}

func rigBranch(a *stream) {
	a.Field("Index", archive.Int32)
	a.Field("Label", archive.String)
	sparse(archive.Int32, "Instruction", "Argument")(a)
	if a.Has(versions.RigCompactCode) {
		sparse(archive.Int32, "First", "Last")(a)
	} else {
		sparse(archive.Uint16, "First", "Last")(a)
	}
}

// The codes of a rig's instructions. Those up to rigLastCall call a function with
// that many operands.
const (
	rigLastCall     = 64
	rigCopy         = 68
	rigFirstJump    = 73
	rigFirstJumpIf  = 76
	rigChangeType   = 79
	rigExit         = 80
	rigEndBlock     = 82
	rigInvoke       = 99
	rigJumpToBranch = 100
	rigCall         = 101
	rigRun          = 102
	// rigOperandCounts has a digit for each code after rigLastCall.
	rigOperandCounts = "111211330001110020122333324226233101011"
)

func rigInstruction(a *stream) {
	code := int(a.Int("Code", archive.Uint8))
	if code == rigExit || code == rigEndBlock {
		return
	}
	if code == rigChangeType || code > rigLastCall+len(rigOperandCounts) || int(a.U8(uint8(code))) != code {
		a.Fail("a known instruction, and its code again")
		return
	}
	if code <= rigLastCall || code == rigCall {
		rigCallOperands(a, code)
		return
	}
	a.Field("Operands", archive.Array(int(rigOperandCounts[code-rigLastCall-1]-'0'), rigOperand))
	switch {
	case code == rigCopy:
		if !a.Has(versions.RigCompactCode) {
			a.Field("Size", archive.Uint16)
		}
		a.Field("RegisterType", archive.Uint8)
	case code == rigInvoke:
		a.Field("Entry", archive.String)
	case code == rigRun:
		sparse(archive.Int32, "First", "Last")(a)
	case code == rigJumpToBranch, code >= rigFirstJump && code < rigFirstJumpIf:
		a.Field("Target", archive.Int32)
	case code >= rigFirstJumpIf && code < rigChangeType:
		a.Field("Target", archive.Int32)
		a.Field("Condition", archive.Bool)
	}
}

func rigCallOperands(a *stream, code int) {
	a.Field("Function", archive.Uint16)
	count := code
	if code == rigCall {
		count = int(a.U16(uint16(len(listItems(a, a.Get("Operands"))))))
	}
	if a.Has(versions.RigPredicates) {
		sparse(archive.Uint16, "FirstPredicate", "PredicateCount")(a)
	}
	a.Field("Operands", archive.Array(count, rigOperand))
}

// rigFunction is a function that other rigs may call.
func rigFunction(a *stream) {
	rigFunctionHeader(a)
	rigCode(a)
	a.Field("Functions", archive.List(archive.Name))
	property := archive.Struct("RigVMProperty", func(a *stream) {
		a.Field("Name", archive.Name)
		a.Field("Type", archive.String)
		a.Field("TypeObject", archive.SoftPath)
		a.Field("Default", archive.String)
	})
	for _, memory := range [...]core.Name{"Work", "Literal", "Debug", "External"} {
		a.Field(memory+"Properties", archive.List(property))
		a.Field(memory+"Paths", rigPropertyPaths)
	}
	a.Field("Variables", archive.Map(archive.Int32, archive.Name))
	a.Field("Operands", archive.Map(archive.String, rigOperand))
	if a.Has(versions.RigCallables) {
		a.Field("InterfaceOperands", archive.Map(archive.Name, rigOperand))
	}
	a.Field("Hash", archive.Uint32)
	if hasDebugRegisters(a) {
		a.Expect(a.U8(0) == 0, "a function that nobody watches")
	}
	if a.Has(versions.RigFunctionGraph) {
		a.Field("Graph", archive.String)
	}
	if a.Has(versions.RigVariableGUIDs) {
		a.Field("VariableIds", archive.Map(archive.GUID, archive.Int32))
	}
	if a.Has(versions.RigFunctionArchive) {
		a.Field("Archive", archive.Payload)
		sparse(archive.Int32, "ArchiveSize", "ArchiveCompressedSize")(a)
		a.Field("ArchiveIsCompressed", archive.Bool)
	}
}

func rigFunctionID(a *stream, v value) value {
	return a.Struct("RigFunctionId", v, func() {
		if a.Has(versions.RigFunctionNodePath) {
			a.Field("Node", archive.String)
		} else {
			a.Field("Node", archive.SoftPath)
		}
		a.Field("Host", archive.SoftPath)
	})
}

func rigFunctionHeader(a *stream) {
	a.Field("Id", rigFunctionID)
	if a.Has(versions.RigFunctionVariants) {
		a.Field("Variant", archive.GUID)
		a.Field("VariantTags", archive.List(archive.Struct("RigVMTag", func(a *stream) {
			a.Field("Name", archive.Name)
			a.Field("Label", archive.String)
			a.Field("ToolTip", Text)
			a.Keep("Color", math("LinearColor"))
			sparse(archive.Bool, "Shown", "MarksInvalid")(a)
		})))
	}
	a.Field("Name", archive.Name)
	a.Field("Title", archive.String)
	a.Keep("Color", math("LinearColor"))
	if a.Has(versions.RigFunctionDescription) {
		a.Field("Description", archive.String)
	} else {
		a.Field("Description", Text)
	}
	sparse(archive.String, "Category", "Keywords")(a)
	a.Field("Arguments", archive.List(archive.Struct("RigArgument", rigArgument)))
	a.Field("Dependencies", archive.Map(rigFunctionID, archive.Uint32))
	a.Field("ExternalVariables", archive.List(archive.Struct("RigVariable", func(a *stream) {
		sparse(archive.Name, "Name", "Type")(a)
		a.Field("TypeObject", archive.SoftPath)
		sparse(archive.Bool, "IsArray", "IsPublic", "IsReadOnly")(a)
		a.Field("Size", archive.Int32)
	})))
	if a.Has(versions.RigFunctionLayout) {
		a.Field("PinCategories", archive.List(archive.Struct("RigPinCategory", func(a *stream) {
			a.Field("Path", archive.String)
			a.Field("Pins", archive.List(archive.String))
			a.Field("Expanded", archive.Bool)
		})))
		a.Field("PinIndices", archive.Map(archive.String, archive.Int32))
		a.Field("PinNames", archive.Map(archive.String, archive.String))
	}
}

func rigArgument(a *stream) {
	sparse(archive.Name, "Name", "DisplayName", "Type")(a)
	a.Field("TypeObject", archive.SoftPath)
	a.Field("IsArray", archive.Bool)
	a.Field("Direction", archive.Uint8)
	a.Field("Default", archive.String)
	a.Field("IsConst", archive.Bool)
	a.Field("ToolTips", archive.Map(archive.String, Text))
	if a.Has(versions.RigInputVariables) {
		a.Field("IsInputVariable", archive.Bool)
	}
}
