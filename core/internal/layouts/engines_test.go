package layouts_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/git-nuif/git-nuif/core"
	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/versions"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// oldest is a release from before the table of engines, with no custom versions.
const oldest = "4.11"

// releases returns the names of the releases from first to last. An empty name
// leaves that end open.
func releases(t *testing.T, first, last string) []string {
	t.Helper()
	names := []string{oldest}
	for _, engine := range versions.Engines() {
		names = append(names, engine.String())
	}
	from, to := 0, len(names)-1
	if first != "" {
		from = slices.Index(names, first)
	}
	if last != "" {
		to = slices.Index(names, last)
	}
	if from < 0 || to < from {
		t.Fatalf("no releases from %q to %q", first, last)
	}
	return names[from : to+1]
}

// packageText returns a package of one release that holds objects.
func packageText(release, objects string) fixture.Text {
	header := fmt.Sprintf("engine %s\npackage /Game/Test\n", release)
	if release == oldest {
		header = "package\n  LegacyVersion = -6\n  UE4Version = 490\n  Name = \"None\"\n  Assets = []\n"
	}
	return fixture.Text("nuif 1\n" + header + objects + "\n")
}

func decode(t *testing.T, data []byte) *core.Document {
	t.Helper()
	doc, err := codec.DecodeBytes(data)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func encode(t *testing.T, doc *core.Document) []byte {
	t.Helper()
	data, err := codec.EncodeBytes(doc)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// export returns the export of that name, wherever it lies.
func export(t *testing.T, doc *core.Document, name core.Name) core.Object {
	t.Helper()
	for o := range doc.Exports() {
		if o.Name == name {
			return o
		}
	}
	t.Fatalf("no export %s", name)
	return core.Object{}
}
