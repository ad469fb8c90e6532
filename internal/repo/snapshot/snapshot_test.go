package snapshot_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/repo/snapshot"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
	"github.com/git-nuif/git-nuif/lfs"
)

// text returns a file's content, or the code of the failure to open it.
func text(f *snapshot.File, err error) string {
	if err != nil {
		return string(diag.From(err).Code)
	}
	defer f.Close()
	data, _ := f.Bytes()
	return string(data)
}

func TestEachSnapshotHasItsOwnVersion(t *testing.T) {
	repo := gittest.New(t)
	repo.TrackWithLFS()
	repo.Write("Content/A.uasset", "committed")
	repo.CommitAll("add")
	repo.Write("Content/A.uasset", "staged")
	repo.Git("add", ".")
	repo.Write("Content/A.uasset", "saved")
	source := snapshot.NewSource(repo.Repo, snapshot.Offline)
	for want, open := range map[string]func() (*snapshot.Snapshot, error){
		"committed": func() (*snapshot.Snapshot, error) { return source.Revision("HEAD") },
		"staged":    source.Index,
		"saved":     source.WorkTree,
	} {
		files, err := open()
		if err != nil {
			t.Fatal(err)
		}
		if got := text(files.Open("Content/A.uasset")); got != want {
			t.Errorf("%s has %q", files.Name, got)
		}
		if _, err := files.Open("Content/B.uasset"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: an absent file gives %v", files.Name, err)
		}
		if packages, err := files.Packages(); len(packages) != 1 {
			t.Errorf("%s lists %v, %v", files.Name, packages, err)
		}
	}
	t.Chdir(repo.Abs("Content"))
	source = snapshot.LazySource(t.Context(), ".", func() (*git.Repo, error) { return git.Open(t.Context(), ".") }, snapshot.Offline)
	for arg, want := range map[string]string{"A.uasset": "saved", ":./A.uasset": "staged", "HEAD:Content/A.uasset": "committed", "HEAD:B": "file.not-found", ".": "file.access"} {
		if got := text(source.OpenArgument(arg)); got != want {
			t.Errorf("%s is %q, want %q", arg, got, want)
		}
	}
}

func TestOnlyADownloadingSourceFetches(t *testing.T) {
	origin := gittest.New(t)
	origin.TrackWithLFS()
	origin.Write("A.uasset", "content")
	origin.CommitAll("add")
	t.Setenv("GIT_LFS_SKIP_SMUDGE", "1")
	clone := origin.Clone()
	if _, err := snapshot.NewSource(clone.Repo, snapshot.Offline).OpenArgument("HEAD:A.uasset"); !errors.Is(err, lfs.ErrMissing) {
		t.Errorf("offline: %v", err)
	}
	if got := text(snapshot.NewSource(clone.Repo, snapshot.Download).OpenArgument(clone.Abs("A.uasset"))); got != "content" {
		t.Errorf("online: %s", got)
	}
}

func TestWorkTreeFollowsNoLinkOutOfItself(t *testing.T) {
	repo := gittest.New(t)
	outside := t.TempDir()
	if err := errors.Join(os.WriteFile(filepath.Join(outside, "secret"), []byte("secret"), 0o666),
		os.Symlink(outside, repo.Abs("folder")), os.Symlink(filepath.Join(outside, "secret"), repo.Abs("file"))); err != nil {
		t.Skip(err)
	}
	files, _ := snapshot.NewSource(repo.Repo, snapshot.Offline).WorkTree()
	for _, path := range []string{"file", "folder/secret", "../" + filepath.Base(outside) + "/secret"} {
		if text(files.Open(path)) == "secret" {
			t.Errorf("%s was read", path)
		}
	}
}

func TestSpoolKeepsMoreThanFitsInMemory(t *testing.T) {
	chunk := strings.Repeat("0123456789", 1<<20)
	got := text(snapshot.Spool("big", func(w io.Writer) error {
		_, first := io.WriteString(w, chunk)
		_, second := io.WriteString(w, chunk+"end")
		return errors.Join(first, second)
	}))
	if got != chunk+chunk+"end" {
		t.Fatalf("got %d bytes", len(got))
	}
}
