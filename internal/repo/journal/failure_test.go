package journal

import (
	"context"
	"errors"
	"maps"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"

	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

var (
	oldFiles = map[string]string{"changed": "old", "removed": "old", "staged": "old"}
	theEdit  = map[string]string{"changed": "new", "removed": "", "staged": "new", "folder/made": "new"}
	newFiles = map[string]string{"changed": "new", "staged": "new", "folder/made": "new"}
)

// atStep runs fail at the nth write to the disk, counting from 1.
func atStep(n int, fail func() error) func() error {
	return func() error {
		if n--; n == 0 {
			return fail()
		}
		return nil
	}
}

func oldRepo(t *testing.T) *gittest.Repo {
	repo := gittest.New(t)
	for path, content := range oldFiles {
		repo.Write(path, content)
	}
	repo.CommitAll("old")
	return repo
}

// wantWhole checks that files and index are all old or all new, and leaves them old.
func wantWhole(t *testing.T, repo *gittest.Repo, step int) (landed bool) {
	t.Helper()
	if landed = maps.Equal(workTree(t, repo.Root), newFiles); landed {
		if staged := repo.Git("show", ":staged"); staged != "new" {
			t.Fatalf("step %d: the files landed and the index has %q", step, staged)
		}
		must(t, turn(repo.Repo, Latest, true))
	}
	if got, staged := workTree(t, repo.Root), repo.Git("show", ":staged"); !maps.Equal(got, oldFiles) || staged != "old" {
		t.Fatalf("step %d left %q, and %q staged", step, got, staged)
	}
	return landed
}

func TestFullDiskAtEachStepChangesNothing(t *testing.T) {
	repo := oldRepo(t)
	for step := 1; ; step++ {
		err := edit(repo.Repo, theEdit, atStep(step, func() error { return syscall.ENOSPC }), "staged")
		if landed := wantWhole(t, repo, step); landed != (err == nil) {
			t.Fatalf("step %d: landed is %v, with the error %v", step, landed, err)
		}
		if err == nil {
			if step < 10 {
				t.Fatalf("only %d steps were tried", step)
			}
			return
		}
	}
}

func TestDiskThatStaysFullIsRecoveredByTheNextRun(t *testing.T) {
	repo := oldRepo(t)
	for step, err := 1, error(syscall.ENOSPC); err != nil; step++ {
		left := step
		err = edit(repo.Repo, theEdit, func() error {
			if left--; left <= 0 {
				return syscall.ENOSPC
			}
			return nil
		}, "staged")
		must(t, Recover(repo.Repo))
		wantWhole(t, repo, step)
	}
}

func TestLockedIndexPutsTheFilesBack(t *testing.T) {
	repo := oldRepo(t)
	repo.Write(".git/index.lock", "")
	if err := edit(repo.Repo, theEdit, nil, "staged"); err == nil || wantWhole(t, repo, 0) {
		t.Fatalf("got %v", err)
	}
}

const killStep = "JOURNAL_TEST_KILL_STEP"

func TestMain(m *testing.M) {
	step, err := strconv.Atoi(os.Getenv(killStep))
	if err != nil {
		os.Exit(m.Run())
	}
	repo, err := git.Open(context.Background(), ".")
	if err == nil {
		err = edit(repo, theEdit, atStep(step, killSelf), "staged")
	}
	if err != nil {
		panic(err)
	}
}

func killSelf() error {
	self, err := os.FindProcess(os.Getpid())
	if err := errors.Join(err, self.Kill()); err != nil {
		return err
	}
	select {}
}

// editUntilKilled reports whether the process was still at work at that step.
func editUntilKilled(t *testing.T, repo *gittest.Repo, step int) bool {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.Command(self)
	cmd.Dir, cmd.Env = repo.Root, append(os.Environ(), killStep+"="+strconv.Itoa(step))
	out, err := cmd.CombinedOutput()
	if len(out) > 0 {
		t.Fatalf("step %d: %s", step, out)
	}
	return err != nil
}

func TestKillAtEachStepIsRecoveredByTheNextRun(t *testing.T) {
	repo := oldRepo(t)
	completed, rolledBack := 0, 0
	for step := 1; editUntilKilled(t, repo, step); step++ {
		must(t, Recover(repo.Repo))
		if wantWhole(t, repo, step) {
			completed++
		} else {
			rolledBack++
		}
	}
	if completed == 0 || rolledBack == 0 {
		t.Fatalf("%d were completed and %d rolled back", completed, rolledBack)
	}
}

func TestRecoveryKeepsASaveMadeAfterTheKill(t *testing.T) {
	repo := oldRepo(t)
	for step := 1; repo.Read("changed") == "old"; step++ {
		must(t, Recover(repo.Repo))
		editUntilKilled(t, repo, step)
	}
	repo.Write("changed", "saved since")
	must(t, Recover(repo.Repo))
	want := maps.Clone(oldFiles)
	want["changed"] = "saved since"
	if got := workTree(t, repo.Root); !maps.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
}
