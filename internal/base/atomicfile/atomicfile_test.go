package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/base/diag"
)

func TestFailedWriteLeavesTheFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, strings.Repeat("n", 255))
	if err := errors.Join(WriteFile(path, []byte("first")), os.Chmod(path, 0o444), WriteFile(path, []byte("second"))); err != nil {
		t.Fatal(err)
	}
	gaveUp := errors.New("gave up")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return gaveUp
	})
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(dir)
	if !errors.Is(err, gaveUp) || string(content) != "second" || len(entries) != 1 {
		t.Fatalf("got %v, %q and %d files", err, content, len(entries))
	}
	if info, _ := os.Stat(path); info.Mode()&0o200 != 0 {
		t.Error("the file is no longer read-only")
	}
}

func TestErrorNamesTheFileAndNotItsTemporary(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "A.uasset")
	if err := WriteFile(path, nil); !diag.Is(err, WriteFailed) || diag.From(err).File != path || strings.Contains(err.Error(), ".tmp") {
		t.Fatalf("got %v", err)
	}
}
