package lfs_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/lfs"
)

func storeOf(t *testing.T, dir string) *lfs.Store {
	t.Helper()
	repo, err := git.Open(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	store, err := lfs.OpenStore(repo)
	if err != nil {
		t.Fatal(err)
	}
	return store
}

func pointerTo(content string) lfs.Pointer {
	p, _ := lfs.PointerTo(strings.NewReader(content))
	return p
}

func TestStoreIsWhereGitLFSSays(t *testing.T) {
	repo := gittest.New(t)
	repo.CommitAll("start")
	linked := filepath.Join(t.TempDir(), "linked")
	repo.Git("worktree", "add", linked)
	for _, storage := range []string{"", "elsewhere", t.TempDir()} {
		if storage != "" {
			repo.Git("config", "lfs.storage", storage)
		}
		for _, dir := range []string{repo.Root, linked} {
			if got, env := storeOf(t, dir).Dir(), repo.Git("-C", dir, "lfs", "env"); !strings.Contains(env, "LocalMediaDir="+got+"\n") {
				t.Errorf("with lfs.storage=%q in %s: %s is not in\n%s", storage, dir, got, env)
			}
		}
	}
}

// With a pointer in the work tree, `git lfs clean -- PATH` would keep only 1,024 bytes.
func TestPutStoresAllThatGitLFSThenSmudges(t *testing.T) {
	repo := gittest.New(t)
	repo.TrackWithLFS()
	repo.Write("A.uasset", helloPointer)
	content := strings.Repeat("package ", 1000)
	p, err := storeOf(t, repo.Root).Put(strings.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := repo.Feed(strings.NewReader(string(p.Bytes())), "lfs", "smudge"); err != nil || string(got) != content {
		t.Fatalf("smudged %d bytes, %v", len(got), err)
	}
}

func TestPutMendsADamagedObject(t *testing.T) {
	store := storeOf(t, gittest.New(t).Root)
	p, err := store.Put(strings.NewReader("hello"))
	if err := errors.Join(err, os.WriteFile(filepath.Join(store.Dir(), "2c", "f2", helloID), []byte("jello"), 0o666)); err != nil {
		t.Fatal(err)
	}
	if err := store.Verify(p); !errors.Is(err, lfs.ErrDamaged) {
		t.Fatalf("got %v", err)
	}
	if _, err := store.Put(strings.NewReader("hello")); errors.Join(err, store.Verify(p)) != nil {
		t.Fatal("the object is still damaged")
	}
}

// Under each of these settings `git lfs smudge` hands the pointer back.
func TestFetchIgnoresSettingsThatSkipDownloads(t *testing.T) {
	origin := gittest.New(t)
	origin.TrackWithLFS()
	origin.Write("A.uasset", "first")
	origin.Write("B.uasset", "second")
	origin.CommitAll("add")
	t.Setenv("GIT_LFS_SKIP_SMUDGE", "1")
	store := storeOf(t, origin.Clone("--config", "lfs.fetchexclude=*").Root)
	first, second := pointerTo("first"), pointerTo("second")
	if store.Has(first) {
		t.Fatal("the clone already has the content")
	}
	if err := store.Fetch(first, second, first); errors.Join(err, store.Verify(first), store.Verify(second)) != nil {
		t.Fatalf("not fetched: %v", err)
	}
	if err := store.Fetch(pointerTo("nowhere")); !errors.Is(err, lfs.ErrMissing) {
		t.Fatalf("got %v", err)
	}
}

func TestLocksAreOnlyRead(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("%s %s", r.Method, r.URL)
		}
		w.Header().Set("Content-Type", "application/vnd.git-lfs+json")
		_, _ = io.WriteString(w, `{"locks": [{"id": "7", "path": "A.uasset", "owner": {"name": "Artist"}, "locked_at": "2025-01-02T03:04:05Z"}]}`)
	}))
	defer server.Close()
	repo := gittest.New(t)
	repo.CommitAll("start")
	repo.Git("remote", "add", "origin", server.URL+"/game.git")
	locks, err := storeOf(t, repo.Root).Locks()
	if err != nil || len(locks) != 1 || locks[0].Owner != "Artist" || locks[0].Path != "A.uasset" || locks[0].Since.Year() != 2025 {
		t.Fatalf("got %v, %v", locks, err)
	}
}
