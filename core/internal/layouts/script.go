package layouts

import (
	"bytes"
	"strings"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/internal/archive"
	"github.com/git-nuif/git-nuif/core/versions"
)

// script is a function's bytecode: its Size in memory, which jumps count in, and
// its Statements. Each statement is a flat list in prefix order, of the
// instructions' mnemonics as Strings and of their operands:
//
//	["JumpIfNot", 210, "LocalVariable", FieldPath{Path: [Done], Owner: Tick}]
func script(a *stream, v value) value {
	return a.Struct("Script", v, func() {
		a.Field("Size", archive.Int32)
		a.Sized(func() { a.Field("Statements", statements) })
	})
}

// ReturnOnlyScript returns the bytecode of a function that does nothing.
func ReturnOnlyScript() core.Value {
	const size = 3
	return core.NewStruct("Script",
		core.Field{Name: "Size", Value: core.Int32(size)},
		core.Field{Name: "Statements", Value: core.NewList(
			core.NewList(core.String("Return"), core.String("Nothing")),
			core.NewList(core.String("EndOfScript")))})
}

func statements(a *stream, v value) value {
	t := tape{a: a}
	if a.Writing() {
		for _, statement := range archive.As[*core.List](a, v, "a list of statements").Items() {
			t.items = archive.As[*core.List](a, statement, "a statement").Items()
			t.expression()
			a.Expect(len(t.items) == 0, "one statement in each list")
		}
		return v
	}
	var list []value
	for a.Left() > 0 {
		t.items = t.items[:0]
		t.expression()
		list = append(list, a.CopyList(t.items))
	}
	return core.NewList(list...)
}

// tape holds a statement's items: those read so far, or those still to write.
type tape struct {
	a     *stream
	items []value
	depth int
}

func (t *tape) pass(codec archive.Codec) value {
	if !t.a.Writing() {
		v := codec(t.a, nil)
		t.items = append(t.items, v)
		return v
	}
	if len(t.items) == 0 {
		t.a.Fail("the rest of a statement")
		return nil
	}
	v := t.items[0]
	t.items = t.items[1:]
	return codec(t.a, v)
}

func (t *tape) number(codec archive.Codec) int64 {
	n, _ := t.pass(codec).(core.Int)
	return n.N
}

// expression passes one instruction with its operands, and reports whether it
// ends a list of expressions.
func (t *tape) expression() (ends bool) {
	const deepest = 1000
	t.depth++
	t.a.Expect(t.depth < deepest, "less deeply nested bytecode")
	if !t.a.OK() {
		return true
	}
	var op instruction
	t.pass(func(a *stream, v value) value {
		op = passInstruction(a, v)
		return op.mnemonic
	})
	for i := 0; i < len(op.operands) && t.a.OK(); i++ {
		t.operand(op.operands[i])
	}
	t.depth--
	return op.operands == "."
}

func passInstruction(a *stream, v value) instruction {
	code := 0
	if a.Writing() {
		code = opcodes()[v] - 1
	}
	if code = int(a.U8(uint8(code))); code >= len(instructions) || instructions[code].mnemonic == nil {
		a.Fail("a known instruction")
		return instruction{}
	}
	return instructions[code]
}

func (t *tape) operand(kind byte) {
	switch kind {
	case '.':
	case 'e':
		t.expression()
	case '*':
		for !t.expression() {
			continue
		}
	case 'p':
		t.property()
	case 'P':
		if t.a.UE4 >= versions.UE4ScriptLetProperty {
			t.property()
		}
	case 'k':
		if t.a.UE4 < versions.UE4ScriptLetProperty {
			t.pass(archive.Uint8)
		}
	case 't':
		t.text()
	case 'w':
		t.cases()
	case 'v':
		const inlineEvent = 4
		if t.number(archive.Uint8) == inlineEvent {
			t.pass(archive.Name)
		}
	default:
		t.pass(plainOperand(kind))
	}
}

func (t *tape) property() {
	if t.a.Has(versions.PropertiesAsFields) {
		t.pass(fieldPath)
	} else {
		t.pass(archive.Ref)
	}
}

func (t *tape) cases() {
	count := t.number(archive.Uint16)
	t.operands("ue")
	for ; count > 0 && t.a.OK(); count-- {
		t.operands("eue")
	}
	t.expression()
}

func (t *tape) operands(kinds string) {
	for i := range len(kinds) {
		t.operand(kinds[i])
	}
}

// text is a text literal: its kind, and the strings that this kind has.
func (t *tape) text() {
	kinds := []string{"", "eee", "e", "e", "oee"}
	switch {
	case t.a.UE4 < versions.UE4ScriptTextKinds:
		t.operands("eee")
		return
	case t.a.Has(versions.TextDeveloperNotes):
		kinds = []string{"", "eee", "eeee", "e", "e", "oee"}
	}
	if kind := t.number(archive.Uint8); kind < int64(len(kinds)) {
		t.operands(kinds[kind])
	} else {
		t.a.Fail("a known kind of text literal")
	}
}

func plainOperand(kind byte) archive.Codec {
	switch kind {
	case 'o':
		return archive.Ref
	case 'n':
		return archive.Name
	case 'b':
		return archive.Uint8
	case 'h':
		return archive.Uint16
	case 'i':
		return archive.Int32
	case 'u':
		return archive.Uint32
	case 'l':
		return archive.Int64
	case 'L':
		return archive.Uint64
	case 'f':
		return archive.Float32
	case 'd':
		return archive.Float64
	case 'r':
		return archive.Real
	case 's':
		return narrowLiteral
	}
	return wideLiteral
}

func literalToWrite(a *stream, v value) string {
	s := string(archive.As[core.String](a, v, "a string"))
	a.Expect(!strings.Contains(s, "\x00"), "a string with no NUL")
	return s
}

// narrowLiteral is Latin-1 up to a NUL.
func narrowLiteral(a *stream, v value) value {
	if a.Writing() {
		for _, r := range literalToWrite(a, v) + "\x00" {
			a.Expect(r <= 0xFF, "a string in Latin-1")
			a.U8(uint8(r))
		}
		return v
	}
	var s strings.Builder
	for c := a.U8(0); c != 0; c = a.U8(0) {
		s.WriteRune(rune(c))
	}
	return core.String(s.String())
}

// wideLiteral is UTF-16 up to a NUL.
func wideLiteral(a *stream, v value) value {
	if a.Writing() {
		b := archive.AppendUTF16(nil, literalToWrite(a, v)+"\x00")
		a.Raw(b, len(b))
		return v
	}
	start := a.Offset()
	for a.U16(0) != 0 {
		continue
	}
	return core.String(archive.DecodeUTF16(bytes.TrimSuffix(a.Since(start), []byte{0, 0})))
}
