package graphdiff_test

import (
	"flag"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/git-nuif/git-nuif/core/codec"
	"github.com/git-nuif/git-nuif/core/title"
	"github.com/git-nuif/git-nuif/graphdiff"
)

var savedPackages = flag.String("packages", "", "a `folder` of packages that the editor saved, for TestEditorSavesAreValid")

// A rule that the editor's own saves break is no rule.
func TestEditorSavesAreValid(t *testing.T) {
	if *savedPackages == "" {
		t.Skip("needs -packages")
	}
	count := 0
	err := filepath.WalkDir(*savedPackages+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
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
		count++
		for _, v := range graphdiff.Validate(doc, nil) {
			t.Errorf("%s: %s: %s: %s", path, title.New(doc).Path(v.Sites[0].Object, v.Sites[0].Path), v.Kind, v.Message)
		}
		return nil
	})
	if err != nil || count == 0 {
		t.Fatalf("read %d packages: %v", count, err)
	}
	t.Logf("validated %d packages", count)
}
