package literal_test

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
)

func Example() {
	kind, _ := literal.ParseType("array(float)")
	v, _ := literal.Parse("[1, 2.5]", kind, nil)

	var printer literal.Printer
	fmt.Println(string(printer.AppendField(nil, core.Field{Name: "Speeds", Type: kind, Value: v})))
	fmt.Println(string(printer.Append(nil, v, nil)))
	// Output:
	// Speeds: ArrayProperty(FloatProperty) = [1.0, 2.5]
	// [1.0f, 2.5f]
}

// twins has two imports of one path, and names that need quotes.
func twins() *core.Document {
	return core.NewDocument(nil, []core.Object{
		{Ref: 2, Name: "/Game/My Door", Import: true},
		{Ref: 3, Outer: 2, Name: "null", Import: true},
		{Ref: 4, Outer: 2, Name: "null", Import: true},
		{Ref: 5, Name: core.MakeName("Door_3", 0)},
		{Ref: 6, Name: "Door_3"},
	}, core.Storage{})
}

func anyString() *rapid.Generator[string] {
	return rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }),
		rapid.SampledFrom([]string{"", "true", "set", "inf", "...", "A::B", "A:", "1e5", "float", "#", "a'\"\\", strings.Repeat("A", 32)}))
}

func anyName() *rapid.Generator[core.Name] {
	return rapid.Map(anyString(), func(s string) core.Name { return core.Name(s) })
}

func drawType(t *rapid.T, depth int) *core.Type {
	known := []core.Name{"IntProperty", "FloatProperty", "DoubleProperty", "ByteProperty", "StructProperty", "ArrayProperty", "MapProperty"}
	kind := &core.Type{Name: rapid.OneOf(rapid.SampledFrom(known), anyName()).Draw(t, "type"), Native: rapid.Bool().Draw(t, "native")}
	if rapid.Bool().Draw(t, "facts") {
		kind.PropertyID, kind.Extension = core.GUID{1: rapid.Uint32().Draw(t, "id")}, anyString().Draw(t, "extension")
	}
	for range rapid.IntRange(0, min(depth, 2)).Draw(t, "params") {
		kind.Params = append(kind.Params, drawType(t, depth-1))
	}
	return kind
}

func drawScalar(t *rapid.T) core.Value {
	bits := rapid.OneOf(rapid.Uint64(), rapid.Map(rapid.Float64(), math.Float64bits),
		rapid.SampledFrom([]uint64{1 << 63, 1 << 31, 0x7ff << 52, 0xfff << 52, 0xff << 23, 0x7fc00001, math.MaxUint64})).Draw(t, "bits")
	text, name := anyString().Draw(t, "string"), anyName().Draw(t, "name")
	return rapid.SampledFrom([]core.Value{
		core.Bool(bits%2 == 0), core.Int32(int32(bits)), core.Uint8(uint8(bits)), core.Int{N: int64(bits), Width: 64, Unsigned: bits%2 == 0},
		core.Float{Bits: bits, Width: 64}, core.Float{Bits: uint64(uint32(bits)), Width: 32}, core.GUID{uint32(bits), 0, 0, uint32(bits >> 32)},
		core.String(text), name, core.Ref(bits % 7), core.SoftPath{Package: name, Sub: text}, core.SoftPath{Package: "/A", Asset: name},
		core.Text{Parts: core.NewStruct("", core.Field{Name: "Key", Value: name}, core.Field{Name: "Source", Value: core.String(text)})},
		core.Text{Parts: core.NewStruct("")}, core.PayloadOf([]byte(strings.Repeat(text, 9))),
		&core.Opaque{Bytes: []byte(strings.Repeat(text, 9) + "12345678"), Reason: text, Anchors: []int{0}},
	}).Draw(t, "scalar")
}

func drawValue(t *rapid.T, depth int) core.Value {
	if depth == 0 {
		return drawScalar(t)
	}
	some := func() []core.Value {
		values := make([]core.Value, rapid.IntRange(0, 3).Draw(t, "members"))
		for i := range values {
			values[i] = drawValue(t, rapid.IntRange(0, depth-1).Draw(t, "depth"))
		}
		return values
	}
	var fields []core.Field
	var entries []core.Entry
	switch rapid.IntRange(0, 3).Draw(t, "container") {
	case 0:
		return core.NewList(some()...)
	case 1:
		return core.NewSet(some(), some())
	case 2:
		for _, v := range some() {
			entries = append(entries, core.Entry{Key: drawValue(t, depth-1), Value: v})
		}
		return core.NewMap(entries, some())
	}
	for i, v := range some() {
		f := core.Field{Name: anyName().Draw(t, "field"), Index: int32(i), Value: v}
		if rapid.Bool().Draw(t, "tagged") {
			f.Type = drawType(t, 2)
		}
		fields = append(fields, f)
	}
	return core.NewStruct(anyName().Draw(t, "label"), fields...)
}

func TestAnyValueComesBackFromOneLineAndFromABlock(t *testing.T) {
	refs := literal.NewRefs(twins())
	rapid.Check(t, func(t *rapid.T) {
		v, kind := drawValue(t, rapid.IntRange(0, 3).Draw(t, "depth")), drawType(t, 2)
		printer := literal.Printer{Ref: refs.Append}
		var block strings.Builder
		w := literal.NewWriter(&block, printer)
		if w.Value(w.Line(0), 0, v, kind); w.Flush() != nil {
			t.Fatal(w.Err())
		}
		line := string(printer.Append(nil, v, kind))
		for _, text := range []string{line, block.String(), strings.ReplaceAll(block.String(), "\n", "\r\n")} {
			got, err := literal.Parse(text, kind, refs.Resolve)
			// Printing again also compares the labels, which Equal does not.
			if err != nil || !core.Equal(got, v) || string(printer.Append(nil, got, kind)) != line {
				t.Fatalf("%s\ncame back as %s, %v", text, printer.Append(nil, got, kind), err)
			}
		}
		if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r == '\u202e' }) {
			t.Fatalf("%q could steer a terminal", line)
		}
	})
}

func TestAnyPathComesBack(t *testing.T) {
	refs := literal.NewRefs(twins())
	printer := literal.Printer{Ref: refs.Append}
	rapid.Check(t, func(t *rapid.T) {
		path := core.Path(rapid.SliceOfN(rapid.Custom(func(t *rapid.T) core.Step {
			name, key := anyName().Draw(t, "name"), drawValue(t, rapid.IntRange(0, 1).Draw(t, "depth"))
			return rapid.SampledFrom([]core.Step{
				core.FieldStep(name, 2), core.FieldStep(name, 0), core.KeyStep(key), core.PositionStep(3),
				core.MatchStep(core.NewStruct("", core.Field{Name: name, Value: key}), name, name+"Absent"),
			}).Draw(t, "step")
		}), 1, 4).Draw(t, "path"))
		s := literal.NewScanner(string(printer.AppendPath(nil, path)))
		s.Resolve = refs.Resolve
		got := s.Path()
		for i, step := range path {
			if s.Err() != nil || len(got) != len(path) || got[i].Kind != step.Kind || got[i].Name != step.Name ||
				got[i].Index != step.Index || !core.Equal(got[i].Key, step.Key) {
				t.Fatalf("%s came back as %s, %v", printer.AppendPath(nil, path), printer.AppendPath(nil, got), s.Err())
			}
		}
	})
}

func TestErrorsSayWhereAndWhat(t *testing.T) {
	for text, want := range map[string]string{
		``:                          `line 1, column 1: expected a value, found the end of the line`,
		`{A = 1 B = 2}`:             `line 1, column 8: expected "," or "}", found "B"`,
		`["é", "open]`:              `line 1, column 7: expected a closing " on this line`,
		`"a\qb"`:                    `line 1, column 3: expected an escape`,
		"\"caf\xe9\"":               `line 1, column 5: expected UTF-8, found the byte 0xE9`,
		`300u8`:                     `line 1, column 1: expected a whole number that fits u8, found "300u8"`,
		`1e60f`:                     `expected a number that fits a float of 32 bits`,
		`nan(1)`:                    `expected the bits of a NaN`,
		"[...]\n  - 1\n   - 2":      `line 3, column 4: expected an indentation of 2`,
		"[...]\n  1":                `line 2, column 3: expected "- " and an element`,
		`[(default)]`:               `only a field can be (default)`,
		`@A`:                        `a reference cannot stand here`,
		`opaque"AA=="{Anchors=[0]}`: `expected each anchor`,
		strings.Repeat("[", 1000):   `nests too deeply`,
	} {
		_, err := literal.Parse(text, nil, nil)
		if _, ok := errors.AsType[*literal.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`Pin{A: array(Vector)<Native> = [{X = 1.5f}], B(2) = map[text"a"{Key = "k"} => soft"/A.B:C", !inf]}`)
	f.Add("set[...]\n  - opaque\"...\"{Reason = \"r\"}\n    AAAA\n  ! nan(0x7fc00000)")
	f.Fuzz(func(t *testing.T, text string) {
		v, err := literal.Parse(text, nil, nil)
		if err != nil {
			return
		}
		var printer literal.Printer
		printed := string(printer.Append(nil, v, nil))
		if again, err := literal.Parse(printed, nil, nil); err != nil || string(printer.Append(nil, again, nil)) != printed {
			t.Fatalf("%s does not come back: %v", printed, err)
		}
	})
}
