package layouts_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/literal"
	"github.com/git-nuif/git-nuif/textform"
)

// Each file of testdata is the objects of a package, after a line that names the
// releases which store them so: "# 4.25 to 5.8".
func TestWhatIsWrittenIsReadBack(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatal("no cases", err)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		heading, objects, _ := strings.Cut(strings.ReplaceAll(string(content), "\r\n", "\n"), "\n")
		first, last, _ := strings.Cut(strings.TrimPrefix(heading, "# "), " to ")
		for _, release := range releases(t, first, last) {
			t.Run(filepath.Base(file)+"/"+release, func(t *testing.T) { checkReadBack(t, release, objects) })
		}
	}
}

func checkReadBack(t *testing.T, release, objects string) {
	t.Helper()
	written, err := textform.Parse([]byte(packageText(release, objects)))
	if err != nil {
		t.Fatal(err)
	}
	data := encode(t, written)
	read := decode(t, data)
	if records := codec.Fidelity(read); len(records) > 0 {
		t.Fatalf("%s has opaque bytes: %+v", read.PathName(records[0].Object), records[0])
	}
	if !bytes.Equal(encode(t, read), data) {
		t.Error("the bytes differ after decoding and encoding")
	}
	for o := range written.Exports() {
		for _, field := range o.Fields.Fields() {
			if want, got := plain(written, field.Value), plain(read, export(t, read, o.Name).Fields.Get(field.Name)); want != got {
				t.Errorf("%s.%s\n got %s\nwant %s", o.Name, field.Name, got, want)
			}
		}
	}
}

// plain spells a value without the widths, labels and handles that a text written
// by hand does not share with a decoded package.
func plain(doc *core.Document, v core.Value) string {
	var parts []string
	switch v := v.(type) {
	case *core.Struct:
		members := map[string]string{}
		for _, f := range v.Fields() {
			members[f.Name.String()] = plain(doc, f.Value)
		}
		return fmt.Sprint(members)
	case *core.List:
		for _, item := range v.Items() {
			parts = append(parts, plain(doc, item))
		}
	case *core.Map:
		for _, e := range v.Entries() {
			parts = append(parts, plain(doc, e.Key)+"=>"+plain(doc, e.Value))
		}
	case core.Int:
		return fmt.Sprint(v.N)
	case core.Float:
		return fmt.Sprint(float32(v.Number()))
	case core.Name, core.String:
		return fmt.Sprint(v)
	case core.Ref:
		return doc.PathName(v)
	default:
		return literal.Brief(doc, v)
	}
	return fmt.Sprint(parts)
}

// These sizes are those of real packages, so they hold each layout's version tests
// to more than agreeing with themselves.
func TestSizeAfterTheTags(t *testing.T) {
	for _, c := range []struct {
		class string
		sizes map[string]int64
	}{
		{"StaticMeshComponent", map[string]int64{"4.26": 4, "5.0": 4, "5.1": 8, "5.4": 8, "5.5": 12, "5.8": 12}},
		{"InstancedStaticMeshComponent", map[string]int64{"4.26": 24, "5.0": 24, "5.4": 32, "5.6": 36}},
		{"FoliageInstancedStaticMeshComponent", map[string]int64{"5.4": 40}},
		{"SkyAtmosphereComponent", map[string]int64{"5.0": 16, "5.2": 20, "5.7": 20}},
		{"PointLightComponent", map[string]int64{oldest: 76, "4.27": 0, "5.4": 4}},
		{"LandscapeComponent", map[string]int64{"4.26": 40, "5.4": 28, "5.7": 28}},
		{"InstancedFoliageActor", map[string]int64{"5.0": 20, "5.3": 20}},
		{"World", map[string]int64{"4.24": 12, "5.7": 12}},
		{"Material", map[string]int64{"4.25": 4, "5.0": 8, "5.7": 12}},
		{"MaterialInstanceDynamic", map[string]int64{"5.0": 8, "5.7": 8}},
		{"BodySetup", map[string]int64{oldest: 20, "5.4": 20}},
		{"AnimMontage", map[string]int64{"4.25": 16, "5.3": 16}},
		{"SoundNodeWavePlayer", map[string]int64{oldest: 6, "4.25": 10, "5.3": 10}},
		{"Texture2D", map[string]int64{oldest: 28, "4.26": 28, "5.0": 64}},
	} {
		for release, want := range c.sizes {
			data := packageText(release, "object A: /Script/Engine.Object\nobject B: /Script/Engine."+c.class).Bytes(t)
			header, err := codec.ReadHeader(bytes.NewReader(data), int64(len(data)))
			if err != nil {
				t.Fatal(err)
			}
			if got := header.Exports[1].Size - header.Exports[0].Size; got != want {
				t.Errorf("%s in %s: %d bytes, want %d", c.class, release, got, want)
			}
		}
	}
}

func TestFieldThatTheVersionLacks(t *testing.T) {
	_, err := packageText("4.27", "object C: StaticMeshComponent\n  $ModifiedProperties = [{MemberName = Mobility}]").Build()
	if err == nil || !strings.Contains(err.Error(), "$ModifiedProperties") {
		t.Errorf("got %v, want an error that names the field", err)
	}
}

func TestReturnOnlyScript(t *testing.T) {
	for _, release := range releases(t, "", "") {
		doc := packageText(release, "object F: /Script/CoreUObject.Function").Document(t)
		f := export(t, doc, "F")
		objects := []core.Object{}
		for o := range doc.Objects() {
			if o.Ref == f.Ref {
				o.Fields = o.Fields.WithValue("$Script", codec.ReturnOnlyScript())
			}
			objects = append(objects, o)
		}
		data := encode(t, core.NewDocument(doc.Header(), objects, doc.Storage()))
		if !bytes.Contains(data, []byte{3, 0, 0, 0, 3, 0, 0, 0, 0x04, 0x0B, 0x53}) {
			t.Errorf("%s: the package lacks both sizes and Return, Nothing, EndOfScript", release)
		}
		if got := export(t, decode(t, data), "F").Fields.Get("$Script"); !core.Equal(got, codec.ReturnOnlyScript()) {
			t.Errorf("%s: read back %s", release, plain(doc, got))
		}
	}
}
