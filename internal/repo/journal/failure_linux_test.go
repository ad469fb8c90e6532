package journal

import (
	"strings"
	"syscall"
	"testing"

	"github.com/git-nuif/git-nuif/internal/base/atomicfile"
	"github.com/git-nuif/git-nuif/internal/base/diag"
)

// A limit on the size of files makes the system itself fail a write halfway.
func TestWriteThatTheSystemCutsShort(t *testing.T) {
	repo := oldRepo(t)
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: usual.Max}))
	err := edit(repo.Repo, map[string]string{"changed": strings.Repeat("x", 2<<20), "removed": ""}, nil)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if !diag.Is(err, atomicfile.WriteFailed) || !strings.HasSuffix(diag.From(err).File, "changed") || wantWhole(t, repo, 0) {
		t.Fatalf("got %v", err)
	}
}
