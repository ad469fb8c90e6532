package archive

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"strings"
	"testing"
	"unicode/utf16"

	"pgregory.net/rapid"

	"github.com/git-nuif/git-nuif/core"
)

const (
	someImport = core.Root + 1 + iota
	someExport
)

func tables() core.Tables {
	return core.Tables{Names: []string{"None", "Door"}, Imports: []core.Ref{someImport}, Exports: []core.Ref{someExport}}
}

func reader(data []byte) *Archive {
	return NewReader(data, &Source{Tables: new(tables()), Names: []core.Value{NoName, core.Name("Door")}, File: bytes.NewReader(data)})
}

func writer() *Archive {
	doc := core.NewDocument(nil, []core.Object{{Ref: someImport, Import: true}, {Ref: someExport}}, core.Storage{})
	return NewWriter(NewSink(doc, tables()), core.Versions{})
}

func unhex(t *testing.T, digits string) []byte {
	t.Helper()
	data, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// sample has a field of each manner of being present.
func sample(a *Archive) {
	a.Field("Name", Name)
	a.Keep("Owner", Ref)
	a.FieldOr("Weight", Int16, core.Int{N: 1, Width: 16})
	if a.Bool("HasTags") {
		a.Field("Tags", Map(String, Bool8))
	}
	a.Optional("Size", Float32)
	a.Sized(func() { a.Trailing("Data", Payload) })
}

func TestValuesAndTheirBytes(t *testing.T) {
	owner := core.Field{Name: "Owner", Value: core.None}
	for _, c := range []struct {
		codec  Codec
		value  core.Value
		digits string
	}{
		{Bool, core.Bool(true), "01000000"},
		{Int8, core.Int{N: -2, Width: 8}, "fe"},
		{Uint16, core.Int{N: 258, Width: 16, Unsigned: true}, "0201"},
		{Uint64, core.Int{N: -1, Width: 64, Unsigned: true}, "ffffffffffffffff"},
		{Float32, core.Float32(1), "0000803f"},
		{GUID, core.GUID{1, 2, 3, 4}, "01000000 02000000 03000000 04000000"},
		{String, core.String(""), "00000000"},
		{String, core.String("Hi"), "03000000 486900"},
		{String, core.String("é"), "feffffff e900 0000"},
		{Hex(2), core.String("beef"), "beef"},
		{Name, core.Name("Door_3"), "01000000 04000000"},
		{Ref, someImport, "ffffffff"},
		{Ref, someExport, "01000000"},
		{List(Uint8), core.NewList(core.Uint8(7), core.Uint8(8)), "02000000 0708"},
		{Payload, core.PayloadOf([]byte{9}), "01000000 09"},
		{Struct("", sample), core.NewStruct("", owner), "0000000000000000 00000000 0100 00000000 00000000 00000000"},
		{
			Struct("", sample), core.NewStruct("", owner, core.Field{Name: "Size", Value: core.Float32(0)}),
			"0000000000000000 00000000 0100 00000000 01000000 00000000 00000000",
		},
	} {
		data := unhex(t, c.digits)
		r, w := reader(data), writer()
		if got := c.codec(r, nil); !r.OK() || r.Left() != 0 || !core.Equal(got, c.value) {
			t.Errorf("%s reads as %v (%v), want %v", c.digits, got, r.Failure(), c.value)
		}
		if c.codec(w, c.value); !w.OK() || !bytes.Equal(w.Bytes(), data) {
			t.Errorf("%v is written as %x (%v), want %s", c.value, w.Bytes(), w.Failure(), c.digits)
		}
	}
}

func TestReadingRefusesWhatWouldNotBeWrittenBack(t *testing.T) {
	for _, c := range []struct {
		codec            Codec
		digits, expected string
	}{
		{Bool, "02000000", "a flag of 0 or 1"},
		{Int32, "010203", "more bytes"},
		{String, "02000000 4141", "a string's terminator"},
		{String, "feffffff 4100 0000", "a string as the engine writes it"},
		{String, "02000000 e900", "a string as the engine writes it"},
		{Name, "02000000 00000000", "a name"},
		{Ref, "02000000", "a reference"},
		{List(Uint8), "ffffff7f 00", "a count that fits the bytes left"},
		{List(Struct("", func(*Archive) {})), "01000000 00", "an element that takes some bytes"},
	} {
		r := reader(unhex(t, c.digits))
		if c.codec(r, nil); r.OK() || r.Failure().Expected != c.expected {
			t.Errorf("%s: got %v, want %q", c.digits, r.Failure(), c.expected)
		}
	}
}

func TestWritingRefusesWhatWouldBeLost(t *testing.T) {
	for expected, write := range map[string]func(*Archive){
		"a number that fits 8 bits, not 256":            func(a *Archive) { Uint8(a, core.Int32(256)) },
		"a string":                                      func(a *Archive) { String(a, core.Bool(true)) },
		"a reference to an object that the package has": func(a *Archive) { Ref(a, core.Ref(99)) },
		"another number of elements":                    func(a *Archive) { Array(2, Uint8)(a, core.NewList(core.Uint8(1))) },
		"no field Colour": func(a *Archive) {
			Struct("", sample)(a, core.NewStruct("", core.Field{Name: "Colour", Value: core.Bool(true)}))
		},
	} {
		w := writer()
		if write(w); w.OK() || !strings.HasPrefix(w.Failure().Expected, expected) {
			t.Errorf("got %v, want %q", w.Failure(), expected)
		}
	}
}

func TestFailedTryLeavesNoTrace(t *testing.T) {
	r := reader(unhex(t, "05000000"))
	s := r.Struct("", nil, func() {
		if r.Try(func() { r.Field("Low", Uint16); r.Field("Rest", Int32) }) == nil {
			t.Error("six bytes were read from four")
		}
		r.Field("Whole", Int32)
	})
	if !r.OK() || len(s.Fields()) != 1 || s.Int("Whole") != 5 {
		t.Errorf("got %v and %v", s.Fields(), r.Failure())
	}
}

func TestOpaqueBytesKeepPointingPastTheirOffset(t *testing.T) {
	data := binary.LittleEndian.AppendUint64([]byte{0xAA}, 9)
	opaque := Opaque("")(reader(data), nil)
	w := writer()
	w.U16(0)
	if Opaque("")(w, opaque); binary.LittleEndian.Uint64(w.Bytes()[3:]) != 11 {
		t.Errorf("got %x, want the offset 11 at the end", w.Bytes())
	}
}

func TestWhatIsReadIsWrittenBack(t *testing.T) {
	// Small numbers make bytes that the layout often accepts.
	word := rapid.SampledFrom([][]byte{{0, 0, 0, 0}, {0, 0, 0, 0}, {1, 0, 0, 0}, {2, 0, 0, 0}, {0xFF, 0xFF, 0xFF, 0xFF}, {0, 0}, {0}, {'A'}})
	accepted := 0
	rapid.Check(t, func(t *rapid.T) {
		data := append(bytes.Join(rapid.SliceOfN(word, 0, 6).Draw(t, "words"), nil), make([]byte, 64)...)
		r, w := reader(data), writer()
		v := Struct("", sample)(r, nil)
		if !r.OK() {
			return
		}
		accepted++
		if Struct("", sample)(w, v); !w.OK() || !bytes.Equal(w.Bytes(), data[:r.Offset()]) {
			t.Fatalf("read %x, wrote %x (%v)", data[:r.Offset()], w.Bytes(), w.Failure())
		}
	})
	if accepted == 0 {
		t.Error("the layout accepted no input")
	}
}

func TestAnyUTF16Survives(t *testing.T) {
	unit := rapid.OneOf(rapid.Uint16(), rapid.Uint16Range(0xD800, 0xDFFF))
	rapid.Check(t, func(t *rapid.T) {
		units := rapid.SliceOf(unit).Draw(t, "units")
		data, _ := binary.Append(nil, binary.LittleEndian, units)
		if back := AppendUTF16(nil, DecodeUTF16(data)); !bytes.Equal(back, data) {
			t.Fatalf("%q came back as %x", string(utf16.Decode(units)), back)
		}
	})
}
