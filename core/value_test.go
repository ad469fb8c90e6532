package core_test

import (
	"math"
	"testing"

	"github.com/git-nuif/git-nuif/core"
)

func TestNamesSplitAsTheEngineStoresThem(t *testing.T) {
	for _, c := range []struct {
		entry  string
		number int32
		shown  string
	}{{"Door", 0, "Door"}, {"Door", 1, "Door_0"}, {"Door", 4, "Door_3"}, {"Door_3", 0, "Door_3"}, {"Door_03", 0, "Door_03"}, {"Door_3", 2, "Door_3_1"}, {"_1", 0, "_1"}} {
		name := core.MakeName(c.entry, c.number)
		if entry, number := name.Split(); entry != c.entry || number != c.number || name.String() != c.shown {
			t.Errorf("%q with %d is shown as %q, and splits into %q and %d", c.entry, c.number, name, entry, number)
		}
	}
	if core.MakeName("Door_3", 0) == core.MakeName("Door", 4) {
		t.Error("an entry that ends in a number is taken for the numbered name")
	}
}

func TestGUIDsReadWithAnyPunctuation(t *testing.T) {
	want := core.GUID{0x01020304, 0x05060708, 0x090A0B0C, 0x0D0E0F10}
	for _, text := range []string{want.String(), "{01020304-0506-0708-090a-0b0c0d0e0f10}"} {
		if got, err := core.ParseGUID(text); err != nil || got != want {
			t.Errorf("%s gives %s, %v", text, got, err)
		}
	}
	if _, err := core.ParseGUID("0102"); err == nil {
		t.Error("a short GUID was accepted")
	}
}

func field(name core.Name, v core.Value) core.Field { return core.Field{Name: name, Value: v} }

func text(key, source core.String) core.Value {
	return core.Text{Parts: core.NewStruct("", field("Key", key), field("Source", source))}
}

func TestEqualAndAlike(t *testing.T) {
	a, b := field("A", core.Int32(1)), field("B", core.Int32(2))
	typed := func(kind core.Name, v core.Value) core.Value {
		return core.NewStruct("", core.Field{Name: "A", Type: core.NewType(kind), Value: v})
	}
	for name, c := range map[string]struct {
		a, b         core.Value
		equal, alike bool
	}{
		"fields in another order":   {core.NewStruct("", a, b), core.NewStruct("", b, a), true, true},
		"a missing field":           {core.NewStruct("", a, b), core.NewStruct("", a), false, false},
		"elements in another order": {core.NewList(a.Value, b.Value), core.NewList(b.Value, a.Value), false, false},
		"one NaN":                   {core.Float64(math.NaN()), core.Float64(math.NaN()), true, true},
		"the two zeros":             {core.Float64(0), core.Float64(math.Copysign(0, -1)), false, false},
		"a widened float":           {typed("FloatProperty", core.Float32(0.5)), typed("DoubleProperty", core.Float64(0.5)), false, true},
		"another type":              {typed("IntProperty", core.Int32(1)), typed("Int64Property", core.Int32(1)), false, false},
		"a string become a name":    {core.String("Open"), core.Name("Open"), false, true},
		"a new text key":            {text("AA000000000000000000000000000001", "Play"), text("AA000000000000000000000000000002", "Play"), false, true},
		"a key that a person chose": {text("AA000000000000000000000000000001", "Play"), text("Menu_Play", "Play"), false, false},
		"new words":                 {text("1", "Play"), text("1", "Start"), false, false},
		"absent and zero":           {nil, core.Int32(0), false, false},
		"equal payloads":            {core.PayloadOf([]byte("ab")), core.PayloadOf([]byte("ab")), true, true},
		"other payloads":            {core.PayloadOf([]byte("ab")), core.PayloadOf([]byte("ac")), false, false},
	} {
		if equal, alike := core.Equal(c.a, c.b), core.Alike(c.a, c.b); equal != c.equal || alike != c.alike {
			t.Errorf("%s: equal %t, alike %t", name, equal, alike)
		}
	}
}

func TestOpaqueBytesCompareByMeaning(t *testing.T) {
	region := func(index byte, names ...string) core.Value {
		return &core.Opaque{Bytes: []byte{0xEE, 0xEE, index, 0, 0, 0}, Tables: &core.Tables{Names: names}}
	}
	old := region(1, "Ant", "Cat", "Dog")
	if !core.Equal(old, region(2, "Ant", "Bee", "Cat", "Dog")) {
		t.Error("a shifted table counts as a change")
	}
	if core.Equal(old, region(3, "Ant", "Bee", "Cat", "Dog")) {
		t.Error("another name counts as the same")
	}
	if core.Equal(old, region(1, "Ant", "Cow", "Dog")) {
		t.Error("a replaced entry counts as the same")
	}
}
