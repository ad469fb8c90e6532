package textform_test

import (
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
	"github.com/git-nuif/git-nuif/textform"
)

func full(t rapid.TB, doc *core.Document) fixture.Text {
	t.Helper()
	var text strings.Builder
	if err := textform.Full(&text, doc); err != nil {
		t.Fatal(err)
	}
	return fixture.Text(text.String())
}

func TestFullFormGivesTheSameBytesOnEveryEngine(t *testing.T) {
	for _, engine := range versions.Engines() {
		if engine.Major == 4 && engine.Minor < 15 {
			continue // Pins were objects of their own, which the short form does not write.
		}
		for name, text := range fixture.All() {
			t.Run(engine.String()+"/"+name, func(t *testing.T) {
				text = text.With(t, "engine 5.4", "engine "+engine.String())
				if !bytes.Equal(full(t, text.Document(t)).Bytes(t), text.Bytes(t)) {
					t.Error("the bytes differ")
				}
			})
		}
	}
}

func TestTextReadsTheSameHoweverItIsSaved(t *testing.T) {
	clean := string(full(t, fixture.Table.With(t, "Iron sword", "Épée 剣", "Sword", "'Меч'").Document(t)))
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, "\n", "\r\n"))
	for name, saved := range map[string]string{
		"byte-order mark": "\ufeff" + clean,
		"UTF-16 and CRLF": utf16,
		"no last newline": strings.TrimSpace(clean),
		"no-break spaces": strings.ReplaceAll(clean, "  ", "\u00a0\u00a0"),
		"a bare name":     strings.ReplaceAll(clean, "'Меч'", "Меч"),
		"tabs":            strings.ReplaceAll(clean, "  ", "\t"),
		"comments":        "\n# top\n" + strings.ReplaceAll(clean, "\n", "  # note\n\n"),
	} {
		if !bytes.Equal(fixture.Text(saved).Bytes(t), fixture.Text(clean).Bytes(t)) {
			t.Errorf("%s: the bytes differ", name)
		}
	}
}

func TestObjectsCanBeDeletedFromAFullText(t *testing.T) {
	text := string(full(t, fixture.Level.Document(t)))
	start, end := strings.Index(text, "    object PointLight_0"), strings.Index(text, "    object StaticMeshActor_0")
	text = strings.Replace(text[:start]+text[end:], "      - @Hub.PersistentLevel.PointLight_0\n", "", 1)
	if got := review(t, fixture.Text(text).Document(t)); strings.Contains(got, "Sun") || !strings.Contains(got, "Crate") {
		t.Error(got)
	}
}

// TestAnyTreeOfObjectsComesBack covers what real packages seldom have: siblings
// of one name, exports inside imports and imports inside exports, and keywords as names.
func TestAnyTreeOfObjectsComesBack(t *testing.T) {
	names := rapid.SampledFrom([]core.Name{"A", "a", "object", "in", "/Game/A", "A.B", "Door_3", "Door_3\x00", "None"})
	rapid.Check(t, func(t *rapid.T) {
		objects := make([]core.Object, rapid.IntRange(1, 8).Draw(t, "objects"))
		anyRef := func(limit int) core.Ref {
			if n := rapid.IntRange(0, limit).Draw(t, "ref"); n > 0 {
				return core.Root + core.Ref(n)
			}
			return core.None
		}
		for i := range objects {
			fields := core.NewStruct("", core.Field{Name: names.Draw(t, "field"), Type: core.NewType("ObjectProperty"), Value: anyRef(len(objects))},
				core.Field{Name: "$Place", Value: core.Int32(int32(i))})
			objects[i] = core.Object{Ref: core.Ref(i + 2), Outer: anyRef(i), Name: names.Draw(t, "name"), Import: rapid.Bool().Draw(t, "import")}
			if class := anyRef(len(objects)); class != core.None && !objects[i].Import {
				fields = fields.WithValue(core.FieldClass, class)
			}
			objects[i].Fields = fields
		}
		header := core.NewStruct("", core.Field{Name: core.HeaderUE4Version, Value: core.Int32(versions.UE4Newest)})
		text := full(t, core.NewDocument(header, objects, core.Storage{}))
		doc, err := textform.Parse([]byte(text))
		if err != nil {
			t.Fatalf("%s\n%v", text, err)
		}
		original := func(ref core.Ref) core.Ref {
			if ref == core.None {
				return ref
			}
			return core.Ref(doc.Object(ref).Fields.Int("$Place") + 2)
		}
		parsed := slices.Collect(doc.Objects())
		for _, o := range parsed {
			fields := core.Rewrite(o.Fields, func(v core.Value) core.Value {
				if ref, ok := v.(core.Ref); ok {
					return original(ref)
				}
				return v
			})
			if want := objects[original(o.Ref)-2]; len(parsed) != len(objects) || o.Name != want.Name || o.Import != want.Import ||
				original(o.Outer) != want.Outer || !core.Equal(fields, want.Fields) {
				t.Fatalf("%s\ncame back as\n%s", text, full(t, doc))
			}
		}
	})
}

func TestFaultsGiveLineColumnAndWhatWasExpected(t *testing.T) {
	const start = "nuif 1\nengine 5.4\nobject A: Blueprint\n"
	for text, want := range map[string]string{
		"":                                       `line 1, column 1: expected "nuif 1" as the first line`,
		"package saved by engine 5.4":            `line 1, column 1: expected "nuif 1" as the first line, found "package"`,
		"nuif 2":                                 "line 1, column 6: the text has version 2, and this program reads version 1",
		"nuif 1\nobject A":                       `expected a line such as "engine 5.4"`,
		"nuif 1\nengine 3.0":                     "line 2, column 8: expected a release from 4.",
		start + "objcet B":                       `line 4, column 1: expected engine, package, import, object or storage, found "objcet"`,
		start + "object A":                       "line 4, column 8: A is declared twice",
		start + "object B.C":                     "line 4, column 8: there is no object B",
		start + "  B = 1\n  B = 2":               "line 5, column 3: B is given twice",
		start + "  B = @Nowhere":                 "line 4, column 8: there is no object Nowhere",
		start + "  B = []":                       "line 4, column 3: B: the value does not tell its type",
		start + "  B = 1\n    C = 2":             "line 5, column 5: expected an indentation of 2",
		start + "  out then -> A.execute":        "line 4, column 15: expected a wire to end at a node",
		start + "  X = opaque\"\"{Indices=true}": "they need the tables that they were read with",
		start + "storage\n  Names = [1]":         "line 5, column 3: expected a list of Names",
	} {
		_, err := textform.Parse([]byte(text))
		if _, ok := errors.AsType[*literal.SyntaxError](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range fixture.All() {
		f.Add([]byte(text))
	}
	f.Add([]byte(full(f, fixture.Table.Document(f))))
	f.Fuzz(func(t *testing.T, text []byte) {
		doc, err := textform.Parse(text)
		if err != nil {
			return
		}
		review(t, doc)
		_, _ = fixture.Text(text).Build()
		printed := full(t, doc)
		if _, err := textform.Parse([]byte(printed)); err != nil {
			t.Fatalf("%s\n%v", printed, err)
		}
	})
}
