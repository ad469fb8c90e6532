package codec_test

import (
	"bytes"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
)

var folder = flag.String("packages", "", "a `folder` of real packages for TestFolder")

// group sorts assets as docs/figures.md does.
func group(doc *core.Document) string {
	asset := doc.Object(doc.Asset())
	if doc.Object(asset.Outer).Import {
		return "external actors"
	}
	class := doc.ClassName(asset.Ref).String()
	for _, g := range [][2]string{
		{"ControlRig", "control rigs"}, {"WidgetBlueprint", "widgets"}, {"Blueprint", "Blueprints"}, {"MaterialInstance", "material instances"},
		{"PhysicalMaterial", "data assets and others"}, {"Material", "materials"}, {"Table", "tables"}, {"UserDefined", "structs and enums"},
		{"Input", "input"}, {"Texture", "textures"}, {"Mesh", "meshes"}, {"Sound", "sounds"}, {"Font", "fonts"}, {"Niagara", "Niagara"},
		{"MapBuildData", "built lighting"}, {"PCG", "PCG"}, {"Anim", "animation"}, {"BlendSpace", "animation"}, {"Skeleton", "animation"},
	} {
		if strings.Contains(class, g[0]) {
			return g[1]
		}
	}
	if class == "World" {
		return "levels"
	}
	return "data assets and others"
}

// tally counts export bytes, bulk data aside.
type tally struct{ packages, bytes, opaque, arrays int64 }

func (c *tally) add(doc *core.Document, header *codec.Header) {
	c.packages++
	for _, export := range header.Exports {
		c.bytes += export.Size
	}
	for export := range doc.Exports() {
		core.Walk(export.Fields, func(v core.Value) bool {
			switch v := v.(type) {
			case *core.Opaque:
				c.opaque += int64(len(v.Bytes))
			case *core.Payload:
				c.arrays += v.Size()
			case *core.Struct:
				c.arrays += int64(len(v.Text("VarData")) / 2)
				const afterExports = 1
				if data, ok := v.Get("Data").(*core.Payload); ok && v.Label() == "BulkData" && v.Int("Flags")&afterExports == 0 {
					c.bytes -= data.Size()
				}
				return !strings.HasSuffix(v.Label().String(), "BulkData")
			}
			return true
		})
	}
}

// TestFolder holds real packages to the codec's promises, and logs the figures.
func TestFolder(t *testing.T) {
	if *folder == "" {
		t.Skip("needs -packages")
	}
	groups, total, exempt := map[string]*tally{}, 0, 0
	err := filepath.WalkDir(*folder+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || ext != ".uasset" && ext != ".umap" {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		doc, err := codec.DecodeBytes(data)
		if err != nil {
			t.Error(path, err)
			return nil
		}
		if again, err := codec.EncodeBytes(doc); err != nil || !bytes.Equal(again, data) {
			t.Error(path, "encodes to other bytes", err)
		}
		if total++; slices.ContainsFunc(codec.Fidelity(doc), func(r codec.Record) bool { return r.HoldsIndices }) {
			exempt++
		} else if err := survivesNewTables(doc, 1); err != nil {
			t.Error(path, err)
		}
		header, err := codec.ReadHeader(bytes.NewReader(data), int64(len(data)))
		if name := group(doc); err == nil {
			if groups[name] == nil {
				groups[name] = &tally{}
			}
			groups[name].add(doc, header)
		}
		return err
	})
	if err != nil || total == 0 {
		t.Fatal("no packages", err)
	}
	t.Logf("%d packages, of which %d are exempt from new tables", total, exempt)
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		c := groups[name]
		share := func(undecoded int64) float64 { return float64((c.bytes-undecoded)*1e4/c.bytes) / 100 }
		t.Logf("%-24s %4d packages %10d bytes: %6.2f%% in named fields, %6.2f%% with arrays of numbers", name, c.packages, c.bytes, share(c.opaque+c.arrays), share(c.opaque))
	}
}
