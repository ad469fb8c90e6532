package textconv

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/fixture"
)

// faulty panics at its first write, as a fault in the midst of a text would.
type faulty struct {
	text   strings.Builder
	struck bool
}

func (f *faulty) Write(p []byte) (int, error) {
	if !f.struck {
		f.struck = true
		panic("a fault")
	}
	return f.text.Write(p)
}

func TestAFaultStillGivesAText(t *testing.T) {
	file := filepath.Join(t.TempDir(), "T.uasset")
	fixture.Table.Write(t, file)
	for name, want := range map[string]string{file: "file blake3", file + ".absent": "a fault"} {
		var out faulty
		if Write(&out, snapshot.Folder(t.TempDir()).Source, name, true); !strings.Contains(out.text.String(), want) {
			t.Errorf("%s: got %q, want %q in it", name, out.text.String(), want)
		}
	}
}
