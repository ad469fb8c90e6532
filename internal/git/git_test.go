package git_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

func readBlob(repo *git.Repo, name string, most int64) (content string, err error) {
	err = repo.ReadBlob(name, func(blob git.Blob) error {
		data, err := io.ReadAll(io.LimitReader(blob, most))
		content = string(data)
		return err
	})
	return content, err
}

func TestBlobsAreReadInEveryKindOfRepository(t *testing.T) {
	fill := func(repo *gittest.Repo) *gittest.Repo {
		repo.Write("Content/a b", "first")
		repo.Write("big", strings.Repeat("x", 2<<20))
		repo.CommitAll("add")
		repo.Git("config", "uploadpack.allowFilter", "true")
		return repo
	}
	origin := fill(gittest.New(t))
	for name, repo := range map[string]*gittest.Repo{
		"plain":   origin,
		"SHA-256": fill(gittest.New(t, "--object-format=sha256")),
		"bare":    origin.Clone("--bare"),
		"partial": origin.Clone("--filter=blob:none", "--no-checkout"),
		"sparse":  origin.Clone("--sparse"),
	} {
		// Neither a blob left unread nor a missing one may disturb the next.
		for _, c := range []struct {
			name, want string
		}{{"HEAD:big", "xxx"}, {"HEAD:Content/a b", "fir"}, {"HEAD:no such", ""}, {"HEAD:Content", ""}, {"HEAD:a\nb", ""}, {"HEAD:Content/a b", "fir"}} {
			if got, err := readBlob(repo.Repo, c.name, 3); got != c.want || diag.Is(err, git.ObjectMissing) != (c.want == "") {
				t.Errorf("%s: %q is %q, %v", name, c.name, got, err)
			}
		}
	}
}

func TestPathsFromASubfolder(t *testing.T) {
	scratch := gittest.New(t)
	scratch.Write("Content/Maps/Hub.umap", "map")
	repo, err := git.Open(t.Context(), scratch.Abs("Content"))
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]string{"Maps/Hub.umap": "Content/Maps/Hub.umap", "../x": "x", scratch.Abs("new/y"): "new/y", "../../x": ""} {
		if got, err := repo.Rel(typed); got != want || diag.Is(err, git.OutsideWorkTree) != (want == "") {
			t.Errorf("%s: got %q, %v", typed, got, err)
		}
	}
	if got := repo.Display("Config/A.ini"); got != "../Config/A.ini" {
		t.Errorf("displayed as %s", got)
	}
}

func TestFailuresHaveCodes(t *testing.T) {
	repo := gittest.New(t, "--bare")
	outside := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(outside))
	_, notRepo := git.Open(t.Context(), outside)
	bare := repo.NeedWorkTree()
	_, flag := repo.Commit("--all")
	t.Setenv("PATH", outside)
	_, noGit := git.Open(t.Context(), outside)
	for code, err := range map[diag.Code]error{git.NotARepository: notRepo, git.NoWorkTree: bare, git.UnknownRevision: flag, git.NotInstalled: noGit} {
		if !diag.Is(err, code) {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

func TestChanges(t *testing.T) {
	repo := gittest.New(t)
	for _, name := range []string{"edited", "moved", "removed"} {
		repo.Write(name, strings.Repeat(name, 20))
	}
	repo.CommitAll("add")
	repo.Write("edited", "new")
	repo.Git("mv", "moved", "日本 語")
	repo.Git("rm", "removed")
	changes, err := repo.Changes(git.Comparison{Revisions: []string{"HEAD"}})
	var got []string
	for _, c := range changes {
		got = append(got, fmt.Sprintf("%c %s>%s", c.Status, c.Old.Path, c.New.Path))
	}
	if want := []string{"M edited>edited", "D moved>", "D removed>", "A >日本 語"}; err != nil || !slices.Equal(got, want) {
		t.Fatalf("got %q, %v", got, err)
	}
}

func TestConflictStagesCanBePutBack(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("a", "base")
	repo.CommitAll("base")
	repo.Git("switch", "-c", "other")
	repo.Write("a", "theirs")
	theirs := repo.CommitAll("theirs")
	repo.Git("switch", "main")
	repo.Write("a", "ours")
	repo.CommitAll("ours")
	_, _ = repo.Output("merge", "other")
	if operation, commit := repo.Incoming(); operation != git.Merge || commit != theirs {
		t.Errorf("incoming is %s %s", operation, commit)
	}
	stages, _ := repo.ListUnmerged()
	if err := repo.Add("a"); err != nil || len(stages) != 3 {
		t.Fatalf("%v, %v", stages, err)
	}
	if resolved, _ := repo.ListResolved(); len(resolved) != 3 {
		t.Errorf("resolved stages: %v", resolved)
	}
	err := repo.SetIndex([]string{"a"}, stages)
	if again, _ := repo.ListIndex(); err != nil || !slices.Equal(again, stages) {
		t.Errorf("got %v, %v", again, err)
	}
}

func TestStrangerSeesOnlyTheWorkTreesAttributes(t *testing.T) {
	repo := gittest.New(t)
	repo.TrackWithLFS()
	repo.Write(".git/info/attributes", "*.uasset merge=binary\n")
	stranger, err := repo.Stranger()
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(stranger.GitDir)
	for want, judge := range map[string]*git.Repo{"binary": repo.Repo, "lfs": stranger} {
		if got, err := judge.Attributes([]string{"a.uasset"}, "merge"); got["a.uasset"]["merge"] != want {
			t.Errorf("got %v, %v, want %s", got, err, want)
		}
	}
}

func TestCommandsEndWithTheContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	repo, err := git.Open(ctx, gittest.New(t).Root)
	if err != nil {
		t.Fatal(err)
	}
	cancel()
	if _, err := repo.ListIndex(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
