package wininstall

import (
	"archive/zip"
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestUnpackReplacesAnEarlierRelease(t *testing.T) {
	installer, dir := filepath.Join(t.TempDir(), "setup.exe"), filepath.Join(t.TempDir(), "Programs", "git-nuif")
	for _, content := range []string{"first", "second"} {
		file := bytes.NewBufferString("MZ the installer's own program")
		archive := zip.NewWriter(file)
		w, _ := archive.Create("docs/versions.md")
		_, err := w.Write([]byte(content))
		if err := errors.Join(err, archive.Close(), os.WriteFile(installer, file.Bytes(), 0o666), Unpack(installer, dir)); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(filepath.Join(dir, "docs", "versions.md")); string(got) != content {
			t.Errorf("unpacked %q, want %q", got, content)
		}
	}
}

func TestPathKeepsItsOtherEntries(t *testing.T) {
	const dir = `C:\Users\Ann\git-nuif`
	for _, list := range []string{"", `%USERPROFILE%\bin`, `C:\a;"C:\b c";`} {
		added := WithFolder(list, dir)
		if added == list || WithFolder(added, dir) != added || WithoutFolder(added, dir) != list {
			t.Errorf("%q became %q", list, added)
		}
	}
	if got := WithoutFolder(`c:\users\ann\GIT-NUIF\;C:\a`, dir); got != `C:\a` {
		t.Errorf("left %q", got)
	}
}
