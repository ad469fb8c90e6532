package layouts

import (
	"sync"

	"github.com/git-nuif/git-nuif/core"
)

// instruction is one kind of bytecode expression. Each letter is an operand:
//
//	e  an expression           *  expressions, up to one that is marked .
//	o  an object               n  a name
//	p  a property              P  a property, from 4.9
//	b  8 bits                  k  8 bits, before 4.9
//	h  16 bits                 i, u, l, L  32 and 64 bits, signed and unsigned
//	f  a float                 d  a double
//	r  a coordinate            s, S  a narrow and a wide string
//	t  a text                  w  the cases of a switch
//	v  a profiler's event
type instruction struct {
	mnemonic value
	operands string
}

var instructions = [...]instruction{
	0x00: {core.String("LocalVariable"), "p"},
	0x01: {core.String("InstanceVariable"), "p"},
	0x02: {core.String("DefaultVariable"), "p"},
	0x04: {core.String("Return"), "e"},
	0x06: {core.String("Jump"), "u"},
	0x07: {core.String("JumpIfNot"), "ue"},
	0x09: {core.String("Assert"), "hbe"},
	0x0B: {core.String("Nothing"), ""},
	0x0C: {core.String("NothingInt32"), "i"},
	0x0F: {core.String("Let"), "Pee"},
	0x11: {core.String("BitFieldConst"), "pb"},
	0x12: {core.String("ClassContext"), "eupke"},
	0x13: {core.String("MetaCast"), "oe"},
	0x14: {core.String("LetBool"), "ee"},
	0x15: {core.String("EndParmValue"), ""},
	0x16: {core.String("EndFunctionParms"), "."},
	0x17: {core.String("Self"), ""},
	0x18: {core.String("Skip"), "ue"},
	0x19: {core.String("Context"), "eupke"},
	0x1A: {core.String("ContextFailSilent"), "eupke"},
	0x1B: {core.String("VirtualFunction"), "n*"},
	0x1C: {core.String("FinalFunction"), "o*"},
	0x1D: {core.String("IntConst"), "i"},
	0x1E: {core.String("FloatConst"), "f"},
	0x1F: {core.String("StringConst"), "s"},
	0x20: {core.String("ObjectConst"), "o"},
	0x21: {core.String("NameConst"), "n"},
	0x22: {core.String("RotationConst"), "rrr"},
	0x23: {core.String("VectorConst"), "rrr"},
	0x24: {core.String("ByteConst"), "b"},
	0x25: {core.String("IntZero"), ""},
	0x26: {core.String("IntOne"), ""},
	0x27: {core.String("True"), ""},
	0x28: {core.String("False"), ""},
	0x29: {core.String("TextConst"), "t"},
	0x2A: {core.String("NoObject"), ""},
	0x2B: {core.String("TransformConst"), "rrrrrrrrrr"},
	0x2C: {core.String("IntConstByte"), "b"},
	0x2D: {core.String("NoInterface"), ""},
	0x2E: {core.String("DynamicCast"), "oe"},
	0x2F: {core.String("StructConst"), "oi*"},
	0x30: {core.String("EndStructConst"), "."},
	0x31: {core.String("SetArray"), "e*"},
	0x32: {core.String("EndArray"), "."},
	0x33: {core.String("PropertyConst"), "p"},
	0x34: {core.String("UnicodeStringConst"), "S"},
	0x35: {core.String("Int64Const"), "l"},
	0x36: {core.String("UInt64Const"), "L"},
	0x37: {core.String("DoubleConst"), "d"},
	0x38: {core.String("Cast"), "be"},
	0x39: {core.String("SetSet"), "ei*"},
	0x3A: {core.String("EndSet"), "."},
	0x3B: {core.String("SetMap"), "ei*"},
	0x3C: {core.String("EndMap"), "."},
	0x3D: {core.String("SetConst"), "pi*"},
	0x3E: {core.String("EndSetConst"), "."},
	0x3F: {core.String("MapConst"), "ppi*"},
	0x40: {core.String("EndMapConst"), "."},
	0x41: {core.String("Vector3fConst"), "fff"},
	0x42: {core.String("StructMemberContext"), "pe"},
	0x43: {core.String("LetMulticastDelegate"), "ee"},
	0x44: {core.String("LetDelegate"), "ee"},
	0x45: {core.String("LocalVirtualFunction"), "n*"},
	0x46: {core.String("LocalFinalFunction"), "o*"},
	0x48: {core.String("LocalOutVariable"), "p"},
	0x4A: {core.String("Deprecated"), ""},
	0x4B: {core.String("InstanceDelegate"), "n"},
	0x4C: {core.String("PushExecutionFlow"), "u"},
	0x4D: {core.String("PopExecutionFlow"), ""},
	0x4E: {core.String("ComputedJump"), "e"},
	0x4F: {core.String("PopExecutionFlowIfNot"), "e"},
	0x50: {core.String("Breakpoint"), ""},
	0x51: {core.String("InterfaceContext"), "e"},
	0x52: {core.String("ObjectToInterfaceCast"), "oe"},
	0x53: {core.String("EndOfScript"), ""},
	0x54: {core.String("CrossInterfaceCast"), "oe"},
	0x55: {core.String("InterfaceToObjectCast"), "oe"},
	0x5A: {core.String("WireTracepoint"), ""},
	0x5B: {core.String("SkipOffsetConst"), "u"},
	0x5C: {core.String("AddMulticastDelegate"), "ee"},
	0x5D: {core.String("ClearMulticastDelegate"), "e"},
	0x5E: {core.String("Tracepoint"), ""},
	0x5F: {core.String("LetObject"), "ee"},
	0x60: {core.String("LetWeakObject"), "ee"},
	0x61: {core.String("BindDelegate"), "nee"},
	0x62: {core.String("RemoveMulticastDelegate"), "ee"},
	0x63: {core.String("CallMulticastDelegate"), "o*"},
	0x64: {core.String("LetValueOnPersistentFrame"), "pe"},
	0x65: {core.String("ArrayConst"), "pi*"},
	0x66: {core.String("EndArrayConst"), "."},
	0x67: {core.String("SoftObjectConst"), "e"},
	0x68: {core.String("CallMath"), "o*"},
	0x69: {core.String("SwitchValue"), "w"},
	0x6A: {core.String("InstrumentationEvent"), "v"},
	0x6B: {core.String("ArrayGetByRef"), "ee"},
	0x6C: {core.String("ClassSparseDataVariable"), "p"},
	0x6D: {core.String("FieldPathConst"), "e"},
}

// opcodes gives one more than each mnemonic's code.
var opcodes = sync.OnceValue(func() map[value]int {
	codes := make(map[value]int, len(instructions))
	for code, op := range instructions {
		if op.mnemonic != nil {
			codes[op.mnemonic] = code + 1
		}
	}
	return codes
})
