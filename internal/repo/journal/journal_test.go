package journal

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/git-nuif/git-nuif/internal/base/diag"
	"github.com/git-nuif/git-nuif/internal/git"
	"github.com/git-nuif/git-nuif/internal/testing/gittest"
)

type failer interface {
	Helper()
	Fatal(...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// workTree returns every file outside .git, so that a stray temporary one shows too.
func workTree(t failer, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(root), ".", func(path string, d fs.DirEntry, err error) error {
		if path == ".git" {
			return fs.SkipDir
		}
		if err != nil || d.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(root, path))
		files[path] = string(data)
		return err
	}))
	return files
}

// edit commits one transaction, in which "" removes a file.
func edit(repo *git.Repo, files map[string]string, beforeStep func() error, staged ...string) error {
	tx, err := BeginIn(repo, "edit")
	if err != nil {
		return err
	}
	defer tx.Close()
	tx.journal.beforeStep = beforeStep
	for path, content := range files {
		if content == "" {
			err = tx.Remove(repo.Abs(path))
		} else {
			err = tx.Write(repo.Abs(path), Bytes([]byte(content)))
		}
		if err != nil {
			return err
		}
	}
	for _, path := range staged {
		tx.Stage(path)
	}
	return tx.Commit()
}

func turn(repo *git.Repo, number int, undo bool) error {
	j, err := Open(repo)
	if err != nil {
		return err
	}
	defer j.Close()
	_, err = j.turn(number, undo)
	return err
}

func TestAnySequenceUndoesAndRedoesToTheSameBytes(t *testing.T) {
	repo := gittest.New(t)
	edits := rapid.MapOfN(rapid.SampledFrom([]string{"a", "b", "deep/er/c", "日本 d"}), rapid.SampledFrom([]string{"", "x", "y\x00", "z"}), 1, 3)
	states := []map[string]string{{}}
	for seed := range 25 {
		must(t, edit(repo.Repo, edits.Example(seed), nil))
		if now := workTree(t, repo.Root); !maps.Equal(now, states[len(states)-1]) {
			states = append(states, now)
		}
	}
	for i := len(states) - 2; i >= 0; i-- {
		must(t, turn(repo.Repo, Latest, true))
		if got := workTree(t, repo.Root); !maps.Equal(got, states[i]) {
			t.Fatalf("undo to state %d gave %q, want %q", i, got, states[i])
		}
	}
	if err := turn(repo.Repo, Latest, true); !diag.Is(err, Nothing) {
		t.Fatalf("undo beyond the first: %v", err)
	}
	for _, want := range states[1:] {
		must(t, turn(repo.Repo, Latest, false))
		if got := workTree(t, repo.Root); !maps.Equal(got, want) {
			t.Fatalf("redo gave %q, want %q", got, want)
		}
	}
}

func TestUndoRefusesWhenAnyFileHasChanged(t *testing.T) {
	repo := gittest.New(t)
	must(t, edit(repo.Repo, map[string]string{"a": "1", "b": "1"}, nil))
	repo.Write("b", "saved by the editor")
	err := turn(repo.Repo, Latest, true)
	if !diag.Is(err, FileChanged) || diag.From(err).File != "b" || repo.Read("a") != "1" || repo.Read("b") != "saved by the editor" {
		t.Fatalf("got %v and %q", err, workTree(t, repo.Root))
	}
}

func TestCommitRefusesToOverwriteASaveMadeMeanwhile(t *testing.T) {
	repo := gittest.New(t)
	tx, err := beginAround(t, repo.Abs("new/a"), "edit")
	must(t, err)
	defer tx.Close()
	must(t, tx.Write(repo.Abs("new/a"), Bytes([]byte("ours"))))
	repo.Write("new/a", "the editor's")
	if err := tx.Commit(); !diag.Is(err, FileChanged) || repo.Read("new/a") != "the editor's" {
		t.Fatalf("got %v", err)
	}
}

func TestReadOnlyFilesStayReadOnly(t *testing.T) {
	repo := gittest.New(t)
	for _, name := range []string{"changed", "removed"} {
		repo.Write(name, "old")
		must(t, os.Chmod(repo.Abs(name), 0o444))
	}
	must(t, edit(repo.Repo, map[string]string{"changed": "new", "removed": ""}, nil))
	must(t, turn(repo.Repo, Latest, true))
	for _, name := range []string{"changed", "removed"} {
		if info, err := os.Stat(repo.Abs(name)); err != nil || info.Mode()&0o200 != 0 {
			t.Errorf("%s: %v, %v", name, info, err)
		}
	}
}

func TestBudgetDropsTheOldestAndKeepsTheLatest(t *testing.T) {
	repo := gittest.New(t)
	repo.Git("config", BudgetKey, "25k")
	numbers := func() (kept []int) {
		j, err := Open(repo.Repo)
		must(t, err)
		defer j.Close()
		records, err := j.Records()
		must(t, err)
		for _, r := range records {
			kept = append(kept, r.Number)
		}
		return kept
	}
	for i := range 4 {
		must(t, edit(repo.Repo, map[string]string{fmt.Sprint(i): strings.Repeat(fmt.Sprint(i), 10_000)}, nil))
	}
	if got := fmt.Sprint(numbers()); got != "[4 3]" {
		t.Errorf("kept %s", got)
	}
	must(t, edit(repo.Repo, map[string]string{"big": strings.Repeat("x", 50_000)}, nil))
	if got := fmt.Sprint(numbers()); got != "[5]" {
		t.Errorf("kept %s", got)
	}
	if content := workTree(t, filepath.Join(directory(repo.GitDir), "content")); len(content) != 1 {
		t.Errorf("%d copies remain", len(content))
	}
	must(t, turn(repo.Repo, Latest, true))
}

func TestDamagedJournalChangesNothing(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("a", "old")
	must(t, edit(repo.Repo, map[string]string{"a": "new"}, nil))
	old, _ := hashed(io.Discard, Bytes([]byte("old")))
	repo.Write(".git/nuif/journal/content/"+string(old), "rot")
	if err := turn(repo.Repo, Latest, true); !diag.Is(err, Damaged) || repo.Read("a") != "new" {
		t.Errorf("damaged copy: %v", err)
	}
	repo.Write(".git/nuif/journal/records/1.json", `{"version": 3, "files": "anything"}`)
	if err := turn(repo.Repo, Latest, true); !diag.Is(err, TooNew) {
		t.Errorf("later format: %v", err)
	}
}

// A lock is held by an open file, so goroutines contend as processes do.
func TestConcurrentCommandsLoseNoUpdate(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("tally", "")
	var group sync.WaitGroup
	for range 6 {
		group.Go(func() {
			tx, err := beginAround(t, repo.Root, "count")
			if err != nil {
				t.Error(err)
				return
			}
			defer tx.Close()
			tally, err := os.ReadFile(repo.Abs("tally"))
			if err := errors.Join(err, tx.Write(repo.Abs("tally"), Bytes(append(tally, '|'))), tx.Commit()); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if got := repo.Read("tally"); got != "||||||" {
		t.Fatalf("tally is %q", got)
	}
}

func TestOutsideARepositoryAFailureStillChangesNothing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(dir))
	must(t, WriteFile(t.Context(), filepath.Join(dir, "a"), "build", Bytes([]byte("1"))))
	tx, err := beginAround(t, dir, "edit")
	must(t, err)
	defer tx.Close()
	must(t, tx.Write(filepath.Join(dir, "a"), Bytes([]byte("2"))))
	must(t, tx.Write(filepath.Join(dir, "b"), Bytes([]byte("2"))))
	tx.journal.beforeStep = atStep(5, func() error { return errors.New("no space") })
	if err := tx.Commit(); err == nil || !maps.Equal(workTree(t, dir), map[string]string{"a": "1"}) {
		t.Fatalf("got %v and %q", err, workTree(t, dir))
	}
}

func TestExportGivesTheAttachedPatch(t *testing.T) {
	repo := gittest.New(t)
	tx, err := BeginIn(repo.Repo, "set")
	must(t, err)
	defer tx.Close()
	must(t, errors.Join(tx.Write(repo.Abs("a"), Bytes([]byte("1"))), tx.SetPatch([]byte("inverse")), tx.Commit()))
	tx.journal.trim()
	var out bytes.Buffer
	if err := tx.journal.Export(&out, Latest); err != nil || out.String() != "inverse" {
		t.Fatalf("got %q, %v", &out, err)
	}
}

func beginAround(t *testing.T, name, command string) (*Transaction, error) {
	repo, err := WorkTreeFor(t.Context(), name)
	if err != nil {
		return nil, err
	}
	return BeginIn(repo, command)
}
